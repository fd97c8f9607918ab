#include "ui/panels/study/offer_bar.hpp"

#include <QAccessible>
#include <QHBoxLayout>

#include "ui/panels/widgets/text.hpp"

namespace meander {

OfferBar::OfferBar(const QString& name) : message_(plainLabel()) {
  setObjectName(name);
  setProperty("offer", true);
  message_->setObjectName(name + "Message");
  message_->setWordWrap(true);
  message_->setMinimumWidth(1);
  accept_->setObjectName(name + "Accept");
  accept_->setProperty("primary", true);
  decline_->setObjectName(name + "Decline");
  // A copy runs, since an answer may bring the next offer.
  connect(accept_, &QPushButton::clicked, this, [this] {
    if (const auto act = onAccept_) act();
  });
  connect(decline_, &QPushButton::clicked, this, [this] {
    hide();
    if (const auto act = onDecline_) act();
  });
  auto* layout = new QHBoxLayout(this);
  layout->setContentsMargins(14, 5, 8, 5);
  layout->addWidget(message_, 1);
  layout->addWidget(accept_);
  layout->addWidget(decline_);
  hide();
}

void OfferBar::offer(const QString& message, Answer accept, Answer decline) {
  message_->setText(message);
  accept_->setText(accept.title);
  decline_->setText(decline.title);
  onAccept_ = std::move(accept.act);
  onDecline_ = std::move(decline.act);
  show();
  QAccessibleAnnouncementEvent announcement(this, message);
  QAccessible::updateAccessibility(&announcement);
}

}  // namespace meander
