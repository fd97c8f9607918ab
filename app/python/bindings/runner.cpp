#include "app/python/bindings/runner.hpp"

#include <tbb/task_arena.h>

#include <atomic>
#include <future>
#include <mutex>
#include <vector>

#include "app/python/bindings/standby_threads.hpp"
#include "app/python/bindings/text.hpp"

namespace nb = nanobind;

namespace meander::python {
namespace {

using namespace std::chrono_literals;

struct Task {
  /// It may own Python's arrays, so it is destroyed with the task, by a thread that holds the GIL.
  std::function<void(const Progress&)> work;
  std::stop_source stop;
  std::mutex mutex;
  std::string stage;
  double fraction = 0;
  std::shared_future<void> done;

  bool endsWithin(std::chrono::milliseconds time) const { return done.wait_for(time) == std::future_status::ready; }
};

/// Those that may still run. The GIL guards it. Never destroyed, since a forked child has none of their threads.
auto* tasks = new std::vector<std::shared_ptr<Task>>;
auto* standby = new StandbyThreads;
/// The thread that is ending the interpreter, once there is one.
std::atomic<std::thread::id> exitingThread;

void perform(Task& task, int threads) {
  const Progress progress{task.stop.get_token(), [&task](std::string_view stage, double fraction) {
                            const std::scoped_lock lock(task.mutex);
                            task.stage = stage;
                            task.fraction = fraction;
                          }};
  withThreads(threads, [&] { task.work(progress); });
}

bool waitBriefly(const Task& task) {
  bool hasEnded = false;
  withoutGil([&] { hasEnded = task.endsWithin(50ms); });
  return hasEnded;
}

/// Work must not outlive the statics that it uses.
void stopAllWork() {
  exitingThread = std::this_thread::get_id();
  for (const auto& task : *tasks) task->stop.request_stop();
  for (const auto& task : *tasks) task->done.wait();
  tasks->clear();
}

}  // namespace

void withoutGil(const std::function<void()>& wait) {
  const nb::gil_scoped_release released;
  wait();
  // A daemon thread that asked for the GIL now would be unwound by force, which ends the process.
  while (exitingThread != std::thread::id() && exitingThread != std::this_thread::get_id())
    std::this_thread::sleep_for(1h);
}

void withThreads(int threads, const std::function<void()>& work) {
  if (threads == 0) return work();
  tbb::task_arena(std::min(threads, tbb::this_task_arena::max_concurrency())).execute(work);
}

void Runner::await(std::function<void(const Progress&)> work) const {
  const auto task = std::make_shared<Task>(std::move(work));
  task->done = standby->start([&own = *task, most = threads] { perform(own, most); });
  tasks->push_back(task);
  try {
    while (!waitBriefly(*task)) {
      if (PyErr_CheckSignals() != 0) throw nb::python_error();
      if (serve) serve();
      if (report.is_none()) continue;
      std::unique_lock lock(task->mutex);
      const Text stage{task->stage};
      const double fraction = task->fraction;
      lock.unlock();
      report(stage, fraction);
    }
  } catch (...) {
    task->stop.request_stop();
    throw;
  }
  // Destroying a task can let go of the GIL, so the list is put in order first.
  const auto ended = std::ranges::partition(*tasks, [](const auto& other) { return !other->endsWithin(0ms); });
  const std::vector<std::shared_ptr<Task>> leaving(ended.begin(), ended.end());
  tasks->erase(ended.begin(), ended.end());
  task->done.get();
}

void bindRunner(nb::module_& module) {
  using namespace nb::literals;
  nb::class_<Runner>(module, "Runner").def(nb::init<int, nb::object>(), "threads"_a, "report"_a.none());
  nb::module_::import_("atexit").attr("register")(nb::cpp_function(stopAllWork));
  const auto forgetThreads = [] {
    tasks = new std::vector<std::shared_ptr<Task>>;
    standby = new StandbyThreads;
  };
  nb::module_::import_("os").attr("register_at_fork")("after_in_child"_a = nb::cpp_function(forgetThreads));
}

}  // namespace meander::python
