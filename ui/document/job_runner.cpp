#include "ui/document/job_runner.hpp"

#include <algorithm>

namespace meander {

struct JobRunner::Entry {
  int lane;
  Job job;
  FailureHandler onFailure;
};

JobRunner::JobRunner(std::function<bool(const DeviceError&)> recover)
    : recover_(std::move(recover)), worker_([this](const std::stop_token& closing) { work(closing); }) {}

JobRunner::~JobRunner() {
  withdraw([](int) { return true; });
}

void JobRunner::replace(int lane, Job job, FailureHandler onFailure) {
  withdraw([lane](int other) { return other == lane; });
  append(lane, std::move(job), std::move(onFailure));
}

void JobRunner::append(int lane, Job job, FailureHandler onFailure) {
  outstanding_.push_back(std::make_shared<Entry>(lane, std::move(job), std::move(onFailure)));
  {
    const std::scoped_lock lock(mutex_);
    queue_.push_back(outstanding_.back());
    if (running_ && running_->lane > lane) stopRunning_.request_stop();
  }
  wake_.notify_one();
  emit jobsChanged();
}

void JobRunner::cancel(int lane) {
  withdraw([lane](int other) { return other == lane; });
  emit jobsChanged();
}

void JobRunner::cancelAll() {
  withdraw([](int) { return true; });
  emit jobsChanged();
}

bool JobRunner::busy(int lane) const {
  return std::ranges::any_of(outstanding_, [lane](const auto& entry) { return entry->lane == lane; });
}

void JobRunner::withdraw(const std::function<bool(int lane)>& chosen) {
  const auto isChosen = [&](const std::shared_ptr<Entry>& entry) { return chosen(entry->lane); };
  std::erase_if(outstanding_, isChosen);
  const std::scoped_lock lock(mutex_);
  std::erase_if(queue_, isChosen);
  if (running_ && isChosen(running_)) stopRunning_.request_stop();
}

void JobRunner::work(const std::stop_token& closing) {
  std::unique_lock lock(mutex_);
  while (wake_.wait(lock, closing, [this] { return !queue_.empty(); })) {
    const auto entry = running_ = *std::ranges::min_element(queue_, {}, &Entry::lane);
    stopRunning_ = {};
    const std::stop_token stop = stopRunning_.get_token();
    lock.unlock();
    const bool ended = run(entry, stop);
    lock.lock();
    running_.reset();
    if (ended) std::erase(queue_, entry);
  }
}

bool JobRunner::run(const std::shared_ptr<Entry>& entry, const std::stop_token& stop) {
  JobContext context;
  context.stop = stop;
  context.onProgress = [this](std::string_view name, double fraction) {
    stage_.put({QString::fromUtf8(name), fraction});
  };
  context.post = [this, entry](std::function<void()> action) { post(entry, std::move(action)); };
  std::optional<QString> failure;
  try {
    entry->job(context);
  } catch (const Cancelled&) {
    if (stop.stop_requested()) return false;
  } catch (const DeviceError& error) {
    if (recover_ && recover_(error)) return false;
    failure = QString::fromUtf8(error.what());
  } catch (const std::bad_alloc&) {
    failure = tr("There is not enough memory.");
  } catch (const std::exception& error) {
    failure = QString::fromUtf8(error.what());
  }
  post(entry, [this, entry, failure] {
    std::erase(outstanding_, entry);
    if (failure) entry->onFailure(*failure);
    emit jobsChanged();
  });
  return true;
}

void JobRunner::post(const std::shared_ptr<Entry>& entry, std::function<void()> action) {
  const auto deliver = [this, entry, action = std::move(action)] {
    if (std::ranges::find(outstanding_, entry) != outstanding_.end()) action();
  };
  QMetaObject::invokeMethod(this, deliver, Qt::QueuedConnection);
}

}  // namespace meander
