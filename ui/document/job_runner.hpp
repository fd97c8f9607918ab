#pragma once

#include <QObject>
#include <QString>

#include <condition_variable>
#include <functional>
#include <memory>
#include <thread>
#include <vector>

#include "core/model/progress.hpp"
#include "ui/document/mailbox.hpp"

namespace meander {

/// What a job sees of its runner.
struct JobContext : Progress {
  /// Runs a function on the runner's own thread, unless the job has been replaced or cancelled by then.
  std::function<void(std::function<void()>)> post;
};

/// Runs jobs one at a time on a worker thread. Each job has a lane, and lower lanes go first: they interrupt a job of a
/// higher lane, which later starts again from its top. Call it only on the thread that made it.
class JobRunner : public QObject {
  Q_OBJECT

 public:
  using Job = std::function<void(const JobContext&)>;
  /// Gets the message of what a job threw, on the runner's own thread.
  using FailureHandler = std::function<void(const QString&)>;

  struct Stage {
    QString name;
    double fraction = 0;
  };

  /// When a job throws DeviceError, `recover` is called on the worker thread; if it returns true, the job starts again.
  explicit JobRunner(std::function<bool(const DeviceError&)> recover = {});
  /// Stops the running job and waits for it.
  ~JobRunner() override;

  /// The newest wins: cancels the lane's other jobs.
  void replace(int lane, Job job, FailureHandler onFailure);
  void append(int lane, Job job, FailureHandler onFailure);
  void cancel(int lane);
  void cancelAll();

  /// False only once everything that the jobs posted has been delivered.
  bool busy() const { return !outstanding_.empty(); }
  bool busy(int lane) const;
  /// The latest progress, if there is any since the last call.
  std::optional<Stage> takeStage() { return stage_.take(); }

 signals:
  /// A job was added, or has ended.
  void jobsChanged();

 private:
  struct Entry;

  void withdraw(const std::function<bool(int lane)>& chosen);
  void work(const std::stop_token& closing);
  /// False if the job must start again.
  bool run(const std::shared_ptr<Entry>& entry, const std::stop_token& stop);
  void post(const std::shared_ptr<Entry>& entry, std::function<void()> action);

  std::vector<std::shared_ptr<Entry>> outstanding_;  ///< The owning thread's alone.
  Mailbox<Stage> stage_;
  const std::function<bool(const DeviceError&)> recover_;

  std::mutex mutex_;                           ///< Guards the next three.
  std::vector<std::shared_ptr<Entry>> queue_;  ///< In order of arrival; the running job stays in it.
  std::shared_ptr<Entry> running_;
  std::stop_source stopRunning_;
  std::condition_variable_any wake_;
  std::jthread worker_;
};

}  // namespace meander
