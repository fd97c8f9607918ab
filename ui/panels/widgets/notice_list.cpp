#include "ui/panels/widgets/notice_list.hpp"

#include <QPainter>

#include <QPushButton>

#include "ui/panels/widgets/text.hpp"
#include "ui/panels/widgets/theme.hpp"

namespace meander {

Message messageOf(const Notice& notice) {
  QStringList sentences = qs(notice.text).split(". ");
  // The buttons stand for the sentences that name the remedies' flags.
  while (!notice.remedies.empty() && sentences.size() > 1 && sentences.back().contains("--")) sentences.removeLast();
  return {notice.level == Notice::Level::Warning ? Message::Level::Warning : Message::Level::Info, sentences.join(". "),
          notice.remedies};
}

QIcon iconOf(Message::Level level) {
  if (level == Message::Level::Info) return themedIcon("info", "muted");
  return themedIcon("warning", level == Message::Level::Warning ? "amber" : "red");
}

NoticeList::NoticeList(std::function<void(const Remedy&)> mend)
    : mend_(std::move(mend)), layout_(new QVBoxLayout(this)) {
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
    auto* column = new QVBoxLayout;
    column->addWidget(label);
    if (mend_ && !message.remedies.empty()) column->addLayout(remedyButtons(message));
    row->addLayout(column, 1);
    layout_->addWidget(frame);
    frame->show();
  }
  setVisible(!messages.isEmpty());
}

QLayout* NoticeList::remedyButtons(const Message& message) {
  auto* buttons = new QVBoxLayout;
  buttons->setSpacing(4);
  for (const Remedy& remedy : message.remedies) {
    auto* button = new QPushButton(withoutMnemonic(qs(remedy.title)));
    button->setObjectName("mend");
    button->setMinimumWidth(1);
    // Queued, since mending removes the message, and the button with it.
    connect(button, &QPushButton::clicked, this, [this, remedy] { mend_(remedy); }, Qt::QueuedConnection);
    buttons->addWidget(button);
  }
  return buttons;
}

IconLabel::IconLabel(QIcon icon, int side) : icon_(std::move(icon)) { setFixedSize(side, side); }

void IconLabel::paintEvent(QPaintEvent*) {
  QPainter painter(this);
  icon_.paint(&painter, rect());
}

}  // namespace meander
