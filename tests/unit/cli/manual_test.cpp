#include <QDir>
#include <QRegularExpression>

#include "tests/support/npy.hpp"
#include "tests/unit/cli/contact_files.hpp"
#include "tests/unit/cli/mpirun.hpp"

namespace meander::test {

/// Runs the manual's examples as a reader would type them, on small files under the names that they use.
class ManualTest : public QObject {
  Q_OBJECT

  struct Example {
    QString place;   ///< The page and line.
    QString script;  ///< The command, after the variables that its block has set.
  };

  static QString inRepository(const QString& name) { return sourcePath(name.toStdString()).c_str(); }

  static QByteArray repositoryFile(const QString& name) {
    QFile file(inRepository(name));
    if (!file.open(QIODevice::ReadOnly)) QTest::qFail(qPrintable("cannot read " + name), __FILE__, __LINE__);
    return file.readAll();
  }

  /// The commands in a page's `sh` blocks that call meander-cli, directly or through ./run or mpirun.
  static QList<Example> examplesIn(const QString& page, const QString& text) {
    static const QRegularExpression kAssignment(R"(^\w+=\S+$)");
    static const QRegularExpression kCall(R"((^|[|;&])\s*(\w+=\S+ +)*((\S*/)?(meander-cli|mpirun)\W?|\./run cli)\s)");
    QList<Example> examples;
    bool inShellBlock = false;
    QString variables;
    const QStringList lines = text.split('\n');
    for (qsizetype at = 0; at < lines.size(); ++at) {
      if (lines[at].trimmed().startsWith("```")) {
        inShellBlock = lines[at].trimmed() == "```sh";
        variables.clear();
      }
      if (!inShellBlock) continue;
      const QString place = QString("%1:%2").arg(page).arg(at + 1);
      QString command = lines[at];
      while (command.endsWith('\\')) command += '\n' + lines.value(++at);
      if (command.contains(kAssignment)) variables += command + '\n';
      if (command.contains(kCall)) examples.append({place, variables + command});
    }
    return examples;
  }

  static QList<Example> examplesInTheManual() {
    QStringList pages{"README.md"};
    for (const QString& name : QDir(inRepository("docs")).entryList({"*.md"})) pages << "docs/" + name;
    QList<Example> examples;
    for (const QString& page : pages) examples << examplesIn(page, repositoryFile(page));
    return examples;
  }

  /// An example that names a new file needs a line here.
  static void addInputs(const Workspace& folder) {
    const std::pair<const char*, const char*> copies[] = {
        {"cifs/salt.cif", "formats/salt.cif"},     {"framework.data", "formats/labelled.data"},
        {"scan.tif", "formats/phases-imagej.tif"}, {"sample.h5", "volumes/chunked.h5"},
        {"sample.mat", "volumes/v7.mat"},          {"md.xtc", "trajectories/net.xtc"},
        {"run.dcd", "trajectories/net.dcd"},       {"system.psf", "trajectories/net.psf"}};
    for (const auto& [name, original] : copies) folder.write(name, repositoryFile(QString("tests/data/") + original));
    folder.write("md.gro", repositoryFile("tests/data/trajectories/net.gro").replace("N1", "OW"));
    // Too dense for the probe, since a walk in each of six cases would take half a minute.
    folder.write("carbon.xyz", "1\nLattice=\"3 0 0 0 3 0 0 0 3\"\nC 0 0 0\n");
    folder.write("gold.dump", latticeTrajectory(2));
    folder.write("run.dump", latticeTrajectory(4));
    for (const int step : {0, 100}) {
      const QString lithium = QString(latticeFrame(step)).replace(QRegularExpression(R"(\n(\d+) 1 )"), "\n\\1 Li ");
      folder.write(QString("dump.%1.gz").arg(step), lithium.toUtf8());
    }
    folder.write("water.gro", kTwoWaters);
    folder.write("rod-composite.data", kTwoRods);
    folder.write("packing.dump", kTwoSpheres);
    constexpr qsizetype kRawVoxels = qsizetype{40} * 40 * 30;
    folder.write("scan.raw", QByteArray(kRawVoxels, 1));
    std::string greys;
    for (int k = 0; k < 16 * 16 * 20; ++k) greys += static_cast<char>((k / 20 % 4 == 0 ? 20 : 90) + k % 19);
    folder.write("core.npy", QByteArray::fromStdString(npyBytes("|u1", "16, 16, 20", greys)));
    folder.write("scan16.raw", QByteArray(2 * kRawVoxels, 1));
  }

  /// Makes the folder look like a built checkout, and like the home folder that holds it.
  static QString checkout() {
    return QString(
               "set -e\n"
               "mkdir -p build/bin\n"
               "ln -s '%1' '%2' .\n"
               "ln -s . meander\n"
               "ln -s \"$CLI\" build/bin/meander-cli\n"
               "chmod +x run .env/bin/mpirun\n"
               "export HOME=\"$PWD\" PATH=\"$PWD/build/bin:$PWD/.env/bin:$PATH\"\n"
               "export SLURM_CPUS_PER_TASK=1\n")
        .arg(inRepository("resources"), inRepository("tests"));
  }

 private slots:
  void commandsAreFoundInShellBlocksOnly() {
    const QList<Example> examples = examplesIn("page",
                                               "meander-cli in prose\n"
                                               "```sh\n"
                                               "./run test\n"
                                               "./run cli info a\n"
                                               "bin=/opt\n"
                                               "\"$bin/mpirun\" -n 2 \\\n"
                                               "  meander-cli analyze b\n"
                                               "```\n"
                                               "```text\n"
                                               "meander-cli in other text\n"
                                               "```\n");
    QCOMPARE(examples.size(), 2);
    QCOMPARE(examples[0].script, "./run cli info a");
    QCOMPARE(examples[1].place, "page:6");
    QCOMPARE(examples[1].script, "bin=/opt\n\"$bin/mpirun\" -n 2 \\\n  meander-cli analyze b");
  }

  void theManualHasItsExamples() { QCOMPARE_GE(examplesInTheManual().size(), 20); }

  void exampleSucceeds_data() {
    QTest::addColumn<QString>("script");
    for (const Example& example : examplesInTheManual()) QTest::newRow(qPrintable(example.place)) << example.script;
  }
  void exampleSucceeds() {
    QFETCH(QString, script);
    if (script.contains("mpirun")) skipWithoutOpenMpi();
    if (QTest::currentTestResolved()) return;

    const Workspace folder;
    addInputs(folder);
    folder.write("run", "#!/bin/sh\nshift\nexec \"$CLI\" \"$@\"\n");
    folder.write(".env/bin/mpirun", ("#!/bin/sh\n" + mpiLauncher() + "\"$@\"\n").toUtf8());
    if (script.contains("fields.vti")) QVERIFY_EXIT(folder.run("analyze scan.tif --fields-out fields.vti"), 0);
    // Unlike a job's allocation, this machine need not have a GPU, or a core for each task.
    script.replace("--backend cuda", "--backend auto").replace("-n \"$SLURM_NTASKS\"", "--oversubscribe -n 2");
    const Outcome outcome = folder.shell(checkout() + script);
    QVERIFY_EXIT(outcome, 0);
  }
};

MEANDER_SUITE(ManualTest);

}  // namespace meander::test

#include "manual_test.moc"
