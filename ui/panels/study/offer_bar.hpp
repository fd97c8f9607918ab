#pragma once

#include <QFrame>
#include <QLabel>
#include <QPushButton>

#include <functional>

namespace meander {

/// Offers something above the view, without standing in the way. It hides until there is an offer.
class OfferBar : public QFrame {
 public:
  struct Answer {
    QString title;
    std::function<void()> act;  ///< Optional.
  };

  /// Its parts are named `name` + "Message", "Accept" and "Decline".
  explicit OfferBar(const QString& name);

  /// Declining hides it. After accepting, that is up to the caller, once the offer has been met.
  void offer(const QString& message, Answer accept, Answer decline);

 private:
  QLabel* message_;
  QPushButton* accept_ = new QPushButton(tr("Yes"));
  QPushButton* decline_ = new QPushButton(tr("No"));
  std::function<void()> onAccept_;
  std::function<void()> onDecline_;
};

}  // namespace meander
