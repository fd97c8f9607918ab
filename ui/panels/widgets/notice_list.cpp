#include "ui/panels/widgets/notice_list.hpp"

#include <QPainter>

#include "ui/panels/widgets/text.hpp"
#include "ui/panels/widgets/theme.hpp"

namespace meander {

Message messageOf(const Notice& notice) {
  return {notice.level == Notice::Level::Warning ? Message::Level::Warning : Message::Level::Info, qs(notice.text)};
}

QIcon iconOf(Message::Level level) {
  if (level == Message::Level::Info) return themedIcon("info", "muted");
  return themedIcon("warning", level == Message::Level::Warning ? "amber" : "red");
}

NoticeList::NoticeList() : layout_(new QVBoxLayout(this)) {
  layout_->setContentsMargins({});
  layout_->setSpacing(4);
  hide();
}

void NoticeList::display(const QList<Message>& messages) {
  if (messages == messages_) return;
  messages_ = messages;
  qDeleteAll(findChildren<QFrame*>(Qt::FindDirectChildrenOnly));
  for (const Message& message : messages) {
    const bool quiet = message.level == Message::Level::Info;
    auto* frame = new QFrame;
    frame->setObjectName("notice");
    frame->setProperty("level", quiet ? "info" : message.level == Message::Level::Warning ? "warning" : "error");
    QLabel* label = plainLabel(asSentence(message.text), quiet ? "muted" : "");
    label->setWordWrap(true);
    label->setTextInteractionFlags(Qt::TextSelectableByMouse);
    // A long path must not widen the column.
    label->setMinimumWidth(1);
    auto* row = new QHBoxLayout(frame);
    row->setContentsMargins(quiet ? QMargins(0, 2, 0, 2) : QMargins(7, 6, 7, 6));
    row->setSpacing(7);
    row->addWidget(new IconLabel(iconOf(message.level), 15), 0, Qt::AlignTop);
    row->addWidget(label, 1);
    layout_->addWidget(frame);
    frame->show();
  }
  setVisible(!messages.isEmpty());
}

IconLabel::IconLabel(QIcon icon, int side) : icon_(std::move(icon)) { setFixedSize(side, side); }

void IconLabel::paintEvent(QPaintEvent*) {
  QPainter painter(this);
  icon_.paint(&painter, rect());
}

}  // namespace meander
