#include "core/model/memory.hpp"

#include <QTemporaryDir>
#include <fstream>
#include <map>

#include "tests/support/suites.hpp"

namespace meander::test {

class MemoryTest : public QObject {
  Q_OBJECT

  static constexpr const char* kUnifiedMount = "30 23 0:26 / /sys/fs/cgroup rw shared:4 - cgroup2 cgroup2 rw\n";

  /// Of a machine with 1,024,000 bytes, half of them free, and these files.
  static HostMemory memoryWith(std::map<std::string, std::string> files) {
    files["proc/meminfo"] = "MemTotal:  1000 kB\nMemFree:  10 kB\nMemAvailable:  500 kB\n";
    const QTemporaryDir folder;
    const std::filesystem::path root = folder.path().toStdString();
    for (const auto& [name, text] : files) {
      std::filesystem::create_directories((root / name).parent_path());
      std::ofstream(root / name) << text;
    }
    return hostMemory(root);
  }

 private slots:
  void withoutALimitItIsTheMachines() {
    for (const HostMemory memory : {memoryWith({}), memoryWith({{"proc/self/cgroup", "0::/job\n"},
                                                                {"proc/self/mountinfo", kUnifiedMount},
                                                                {"sys/fs/cgroup/job/memory.max", "max\n"},
                                                                {"sys/fs/cgroup/other/memory.max", "5\n"}})}) {
      QCOMPARE(memory.total, 1'024'000U);
      QCOMPARE(memory.free, 512'000U);
    }
  }

  void version2TakesTheTightestAncestorAndLeavesOutTheCache() {
    const HostMemory memory = memoryWith({
        {"proc/self/cgroup", "0::/slurm/job_7/step_0/task_0\n"},
        {"proc/self/mountinfo", kUnifiedMount},
        {"sys/fs/cgroup/slurm/job_7/memory.max", "9000\n"},
        {"sys/fs/cgroup/slurm/job_7/memory.current", "8500\n"},
        {"sys/fs/cgroup/slurm/job_7/memory.stat",
         "anon 6000\nfile 2500\nshmem 500\ninactive_file 1500\nactive_file 500\n"},
        {"sys/fs/cgroup/slurm/job_7/step_0/memory.max", "max\n"},
        {"sys/fs/cgroup/slurm/job_7/step_0/memory.high", "6000\n"},
        {"sys/fs/cgroup/slurm/job_7/step_0/memory.current", "1000\n"},
    });
    QCOMPARE(memory.total, 6000U);
    QCOMPARE(memory.free, 2500U);
  }

  void version1BesideAnEmptyVersion2() {
    const HostMemory memory = memoryWith({
        {"proc/self/cgroup", "5:cpu,cpuacct:/other\n4:memory:/slurm/job_7\n0::/\n"},
        {"proc/self/mountinfo",
         "37 36 0:33 / /cg/cpu rw - cgroup cgroup rw,cpu,cpuacct\n"
         "40 36 0:36 / /cg/my\\040memory rw - cgroup cgroup rw,memory\n"
         "46 36 0:42 / /cg/unified rw - cgroup2 cgroup2 rw\n"},
        {"cg/my memory/memory.limit_in_bytes", "9223372036854771712\n"},
        {"cg/my memory/other/memory.limit_in_bytes", "5\n"},
        {"cg/my memory/slurm/job_7/memory.limit_in_bytes", "8000\n"},
        {"cg/my memory/slurm/job_7/memory.usage_in_bytes", "7000\n"},
        {"cg/my memory/slurm/job_7/memory.stat", "inactive_file 1\ntotal_inactive_file 3000\ntotal_active_file 1000\n"},
    });
    QCOMPARE(memory.total, 8000U);
    QCOMPARE(memory.free, 5000U);
  }

  void aContainerMountsOnlyItsOwnGroup() {
    const HostMemory memory = memoryWith({
        {"proc/self/cgroup", "4:memory:/docker/ab:cd\n"},
        {"proc/self/mountinfo",
         "39 36 0:36 /docker/other /mnt rw - cgroup cgroup rw,memory\n"
         "40 36 0:36 /docker/ab:cd /sys/fs/cgroup/memory ro - cgroup cgroup rw,memory\n"},
        {"mnt/memory.limit_in_bytes", "5\n"},
        {"sys/fs/cgroup/memory/memory.limit_in_bytes", "4000\n"},
        {"sys/fs/cgroup/memory/memory.usage_in_bytes", "1000\n"},
    });
    QCOMPARE(memory.total, 4000U);
    QCOMPARE(memory.free, 3000U);
  }

  void aGroupOverItsLimitHasNothingFree() {
    const HostMemory memory = memoryWith({{"proc/self/cgroup", "0::/\n"},
                                          {"proc/self/mountinfo", kUnifiedMount},
                                          {"sys/fs/cgroup/memory.max", "4000\n"},
                                          {"sys/fs/cgroup/memory.current", "4100\n"}});
    QCOMPARE(memory.total, 4000U);
    QCOMPARE(memory.free, 0U);
  }
};

MEANDER_SUITE(MemoryTest);

}  // namespace meander::test

#include "memory_test.moc"
