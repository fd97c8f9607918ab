#include "ui/panels/banner.hpp"

#include <QAccessible>
#include <QHBoxLayout>

#include "ui/panels/widgets/controls.hpp"
#include "ui/panels/widgets/notice_list.hpp"
#include "ui/panels/widgets/text.hpp"

namespace meander {

Banner::Banner() : message_(plainLabel()), button_(new QPushButton) {
  setObjectName("banner");
  message_->setObjectName("bannerMessage");
  message_->setWordWrap(true);
  message_->setMinimumWidth(1);
  message_->setTextInteractionFlags(Qt::TextSelectableByMouse);
  button_->setObjectName("remedy");
  connect(button_, &QPushButton::clicked, this, [this] { remedy_(); });
  auto* layout = new QHBoxLayout(this);
  layout->setContentsMargins(12, 6, 8, 6);
  layout->setSpacing(8);
  layout->addWidget(new IconLabel(iconOf(Message::Level::Error)));
  layout->addWidget(message_, 1);
  layout->addWidget(button_);
  layout->addWidget(iconButton("close", tr("Dismiss"), [this] { hide(); }));
  hide();
}

void Banner::display(const QString& message, const QString& remedyTitle, std::function<void()> remedy) {
  message_->setText(asSentence(message));
  remedy_ = std::move(remedy);
  button_->setText(remedyTitle);
  button_->setVisible(remedy_ != nullptr);
  show();
  QAccessibleAnnouncementEvent announcement(this, message);
  QAccessible::updateAccessibility(&announcement);
}

}  // namespace meander
