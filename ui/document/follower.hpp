#pragma once

#include <QDeadlineTimer>

#include "ui/document/document.hpp"

namespace meander {

/// Reloads a document whenever its files have changed, as a running simulation's do. It looks at them in turns, since
/// the file systems of clusters tell no other machine of a change.
class Follower : public QObject {
  Q_OBJECT

 public:
  static constexpr std::chrono::milliseconds kInterval{1000};

  /// While `mayReload` is false, it waits.
  Follower(Document& document, std::function<bool()> mayReload);

  bool following() const { return turns_.isActive(); }
  void setFollowing(bool following);
  void setInterval(std::chrono::milliseconds interval) { turns_.setInterval(interval); }

 signals:
  /// The files have changed, but cannot be read as they are. It tries again after their next change.
  void failed(const QString& message);

 private:
  /// Whether a reload would cut no work short, but that on other frames and samples.
  bool ready() const;
  void look();
  void reload(const FileStamp& found);

  Document& document_;
  std::function<bool()> mayReload_;
  QTimer turns_;
  FileStamp unreadable_;
  std::optional<std::size_t> newest_;  ///< The frame that it last turned to. It moves on until the user leaves that.
  bool turnsToNewest_ = false;
  QElapsedTimer reloading_;
  QDeadlineTimer rest_{0};
  JobRunner runner_;
};

}  // namespace meander
