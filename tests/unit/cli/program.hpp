#pragma once

#include <QJsonArray>
#include <QJsonObject>
#include <QMap>
#include <QProcess>
#include <QTemporaryDir>

#include "tests/support/suites.hpp"

/// Drives the real meander-cli.
namespace meander::test {

struct Outcome {
  int code;  ///< -1 if a signal ended it.
  QByteArray out;
  QByteArray err;
};

/// A temporary folder in which the program runs.
class Workspace {
 public:
  QString path(const QString& name) const { return folder_.filePath(name); }
  void write(const QString& name, const QByteArray& bytes) const;
  QByteArray read(const QString& name) const;
  QStringList names() const;
  /// Of every file, by name.
  QMap<QString, QByteArray> contents() const;

  /// A script for `sh`, in which $CLI is the program and $GOLD the sample trajectory. MEANDER_CLI in the
  /// environment names another program to test, such as a packaged one.
  void start(QProcess& process, const QString& script) const;
  Outcome shell(const QString& script) const;
  /// The words after `meander-cli`, as a shell reads them.
  Outcome run(const QString& arguments) const { return shell("exec \"$CLI\" " + arguments); }

 private:
  QTemporaryDir folder_;
};

Outcome finish(QProcess& process);

/// A periodic simple cubic lattice of spacing 1 as a dump frame, with types 1 and 2 in layers along z and the column
/// c_n counting the atoms. A `seed` other than 0 removes about a fifth of them.
QByteArray latticeFrame(int timestep, unsigned seed = 0, int side = 6);
/// Frames with the timesteps 0, 100, …, each diluted differently.
QByteArray latticeTrajectory(int frames);
/// One whose first coordinate is no number.
QByteArray damagedFrame(int timestep);

/// Those that have their end.
QByteArrayList linesOf(const QByteArray& text);
QList<QJsonObject> jsonRows(const QByteArray& text);
/// For CSV without quoted line breaks.
QList<QMap<QString, QString>> csvRows(const QByteArray& text);
QList<int> integersOf(const QList<QJsonObject>& rows, const char* column);

/// Compares with the oracle's 36 rows for the gold sample under a cutoff of 3.5.
void compareWithGoldOracle(const QList<QJsonObject>& rows);

}  // namespace meander::test

/// Fails, showing standard error, unless the program ended with this code. Evaluates `outcome` once.
#define QVERIFY_EXIT(outcome, expected)                                                                           \
  do {                                                                                                            \
    const meander::test::Outcome& verified = (outcome);                                                           \
    QVERIFY2(verified.code == (expected), (QByteArray::number(verified.code) + ": " + verified.err).constData()); \
  } while (false)

#define QVERIFY_CONTAINS(text, part) QVERIFY2((text).contains(part), (text).constData())
