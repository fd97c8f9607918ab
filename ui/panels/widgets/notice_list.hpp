#pragma once

#include <QVBoxLayout>
#include <QWidget>

#include "core/model/notice.hpp"

namespace meander {

struct Message {
  enum class Level { Info, Warning, Error };

  Level level = Level::Info;
  QString text;
  std::vector<Remedy> remedies;

  bool operator==(const Message&) const = default;
};

Message messageOf(const Notice& notice);
QIcon iconOf(Message::Level level);

/// Plain sentences, each with a sign of how much it matters. Hidden while there are none.
class NoticeList : public QWidget {
 public:
  /// With `mend`, a message has a button for each of its remedies.
  explicit NoticeList(std::function<void(const Remedy&)> mend = {});
  void display(const QList<Message>& messages);
  const QList<Message>& messages() const { return messages_; }

 private:
  QLayout* remedyButtons(const Message& message);

  std::function<void(const Remedy&)> mend_;
  QVBoxLayout* layout_;
  QList<Message> messages_;
};

/// Draws an icon, in the colours of whichever theme is current.
class IconLabel : public QWidget {
 public:
  explicit IconLabel(QIcon icon, int side = 16);

 protected:
  void paintEvent(QPaintEvent* event) override;

 private:
  QIcon icon_;
};

}  // namespace meander
