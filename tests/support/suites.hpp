#pragma once

#include <QObject>
#include <QTest>

#include <cmath>
#include <filesystem>
#include <functional>
#include <memory>

namespace meander::test {

/// A path below the repository's root. MEANDER_SOURCE_DIR in the environment overrides the root, for tests that were
/// copied to another machine.
std::filesystem::path sourcePath(const std::filesystem::path& relative);

bool registerSuite(std::function<std::unique_ptr<QObject>()> make);

/// Runs every registered suite, or only the one that the first argument names. Returns the exit code.
int runSuites(int argc, char** argv);

}  // namespace meander::test

/// Adds a Qt Test class to its program. Many suites share a program, which keeps links few.
#define MEANDER_SUITE(Class) \
  [[maybe_unused]] static const bool registered##Class = meander::test::registerSuite(std::make_unique<Class>)

/// Fails unless `actual` is within `tolerance` of `expected`, relative to `expected`.
#define QCOMPARE_CLOSE(actual, expected, tolerance)                                                         \
  do {                                                                                                      \
    const double closeActual = (actual);                                                                    \
    const double closeExpected = (expected);                                                                \
    QVERIFY2(std::abs(closeActual - closeExpected) <= (tolerance) * std::abs(closeExpected),                \
             qPrintable(QString::asprintf("%s is %.12g, not %.12g", #actual, closeActual, closeExpected))); \
  } while (false)
