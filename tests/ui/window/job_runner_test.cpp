#include <semaphore>

#include "tests/ui/window/driver.hpp"

namespace meander::test {

class RunningJobs : public QObject {
  Q_OBJECT

  static void waitForStop(const JobContext& context) {
    std::binary_semaphore stopped(0);
    const std::stop_callback wake(context.stop, [&stopped] { stopped.release(); });
    stopped.acquire();
    context.throwIfStopped();
  }

 private slots:
  void deliversNothingOfAReplacedJob() {
    QStringList heard;
    std::binary_semaphore posted(0);
    JobRunner runner;
    runner.replace(0,
                   [&](const JobContext& context) {
                     context.post([&] { heard << "old"; });
                     posted.release();
                     waitForStop(context);
                   },
                   {});
    posted.acquire();
    runner.replace(0, [&](const JobContext& context) { context.post([&] { heard << "new"; }); }, {});
    Driver::waitFor([&] { return !runner.busy(); }, "the jobs");
    QCOMPARE(heard, QStringList{"new"});
  }

  void runsAnInterruptedJobAgain() {
    QStringList heard;
    std::binary_semaphore started(0);
    int runs = 0;
    JobRunner runner;
    runner.append(
        1,
        [&](const JobContext& context) {
          if (++runs == 1) started.release(), waitForStop(context);
          throw InputError("late");
        },
        [&](const QString& message) { heard << message; });
    started.acquire();
    runner.append(0, [&](const JobContext& context) { context.post([&] { heard << "urgent"; }); }, {});
    Driver::waitFor([&] { return !runner.busy(); }, "the jobs");
    QCOMPARE(heard, (QStringList{"urgent", "late"}));
  }
};

MEANDER_SUITE(RunningJobs);

}  // namespace meander::test

#include "job_runner_test.moc"
