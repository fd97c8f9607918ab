#include "tests/support/suites.hpp"

#include <cstdlib>
#include <vector>

namespace meander::test {
namespace {

std::vector<std::function<std::unique_ptr<QObject>()>>& suites() {
  static std::vector<std::function<std::unique_ptr<QObject>()>> all;
  return all;
}

}  // namespace

std::filesystem::path sourcePath(const std::filesystem::path& relative) {
  const char* root = std::getenv("MEANDER_SOURCE_DIR");
  return std::filesystem::path(root != nullptr ? root : MEANDER_SOURCE_DIR) / relative;
}

bool registerSuite(std::function<std::unique_ptr<QObject>()> make) {
  suites().push_back(std::move(make));
  return true;
}

int runSuites(int argc, char** argv) {
  QStringList arguments;
  for (int i = 0; i < argc; ++i) arguments << QString::fromLocal8Bit(argv[i]);
  const QString only = arguments.size() > 1 && !arguments[1].startsWith('-') ? arguments.takeAt(1) : QString();
  int ran = 0;
  int failed = 0;
  for (const auto& make : suites()) {
    const auto suite = make();
    if (!only.isEmpty() && only != QString(suite->metaObject()->className()).section("::", -1)) continue;
    failed += QTest::qExec(suite.get(), arguments);
    ++ran;
  }
  if (ran == 0) qWarning("No suite is named %s", qPrintable(only));
  return ran > 0 && failed == 0 ? EXIT_SUCCESS : EXIT_FAILURE;
}

}  // namespace meander::test
