#include "ui/document/follower.hpp"

namespace meander {
namespace {

/// A long file is indexed again at each reload. A rest of this many times as long leaves the worker to the frames.
constexpr int kRestPerReload = 3;

}  // namespace

Follower::Follower(Document& document, std::function<bool()> mayReload)
    : document_(document), mayReload_(std::move(mayReload)) {
  turns_.setInterval(kInterval);
  connect(&turns_, &QTimer::timeout, this, &Follower::look);
  connect(&document, &Document::opened, this, [this] { newest_.reset(); });
  connect(&document, &Document::reloaded, this, [this] {
    if (!reloading_.isValid()) return;
    rest_.setRemainingTime(kRestPerReload * reloading_.elapsed());
    reloading_.invalidate();
    // The last frame itself may be half written.
    if (turnsToNewest_ && document_.frame() + 2 >= document_.frameCount()) newest_ = document_.frame();
  });
}

void Follower::setFollowing(bool following) {
  following ? turns_.start() : turns_.stop();
  runner_.cancelAll();
  unreadable_ = {};
}

bool Follower::ready() const {
  const Document& document = document_;
  const bool works = document.opening() || document.solvingRows() || document.solvingLabels() || document.checking() ||
                     document.solvingSubVolumes() || document.hasTasks() || document.dragging();
  return document.isOpen() && !works && rest_.hasExpired() && mayReload_();
}

void Follower::look() {
  if (runner_.busy() || !ready()) return;
  const auto job = [this, words = document_.source().openFile->words()](const JobContext& context) {
    context.post([this, words, found = FileStamp(words)] {
      const auto file = document_.source().openFile;
      if (ready() && file->words() == words && found != file->stamp() && found != unreadable_) reload(found);
    });
  };
  runner_.replace(0, job, [this](const QString& message) { emit failed(message); });
}

void Follower::reload(const FileStamp& found) {
  turnsToNewest_ = document_.frame() == newest_ || document_.frame() + 1 == document_.frameCount();
  reloading_.start();
  document_.reload(turnsToNewest_ ? Reload::FollowNewest : Reload::Follow, [this, found](const QString& message) {
    reloading_.invalidate();
    unreadable_ = found;
    emit failed(message);
  });
}

}  // namespace meander
