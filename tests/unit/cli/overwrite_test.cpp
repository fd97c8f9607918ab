#include <QFile>

#include "tests/unit/cli/program.hpp"

namespace meander::test {

class OverwriteTest : public QObject {
  Q_OBJECT

  static void expectRefusal(const Workspace& folder, const QString& arguments, const QByteArray& file) {
    const auto before = folder.contents();
    const Outcome outcome = folder.run(arguments);
    QVERIFY_EXIT(outcome, 2);
    QVERIFY_CONTAINS(outcome.err, file + ": it ");
    QVERIFY_CONTAINS(outcome.err, "--overwrite");
    QVERIFY(outcome.out.isEmpty() && folder.contents() == before);
  }

 private slots:
  void aPatternAfterAFlagCostsNoDump_data() {
    QTest::addColumn<QString>("arguments");
    for (const char* arguments : {"analyze --atoms-out *.dump", "analyze -o dump.*", "analyze --rdf-out dump.*",
                                  "analyze --resume --format csv -o dump.*", "info -o dump.*"}) {
      QTest::newRow(arguments) << arguments;
    }
  }
  void aPatternAfterAFlagCostsNoDump() {
    QFETCH(QString, arguments);
    const Workspace folder;
    for (const char* name : {"0.dump", "1.dump", "dump.0", "dump.1"}) folder.write(name, latticeFrame(0));
    expectRefusal(folder, arguments, arguments.endsWith(".dump") ? "0.dump" : "dump.0");
  }

  void everyReadableFormatIsSpared() {
    const Workspace folder;
    folder.write("a.dump", latticeFrame(0));
    for (const auto& entry : std::filesystem::directory_iterator(sourcePath("tests/data/formats"))) {
      const QString name = QString::fromStdString(entry.path().filename()) + ".old";
      QVERIFY(QFile::copy(entry.path(), std::filesystem::path(folder.path(name).toStdString())));
      expectRefusal(folder, "analyze a.dump -o " + name, name.toUtf8());
    }
    QVERIFY(folder.names().size() > 10);
  }

  void otherDataIsSpared_data() {
    QTest::addColumn<QString>("making");
    QTest::newRow("compressed") << "cp \"$GOLD\" old";
    QTest::newRow("cut off") << "head -c 40 a.dump >old";
    QTest::newRow("behind a link") << "cp a.dump data; ln -s data old";
    QTest::newRow("with our column names") << "sed 's/c_n/cluster coordination/' a.dump >old";
    QTest::newRow("a project") << R"(echo '{"format": "meander-project", "version": 1, "data": "a.dump"}' >old)";
    QTest::newRow("binary, unreadable") << R"(printf 'T\0\0\0CORD' >old)";
    QTest::newRow("text, unreadable")
        << R"(printf '@<TRIPOS>ATOM\n1 C 0.0 0.0 0.0 C.3\n2 O 1.4 0.0 0.0 O.3 1\n3 H 1.7 0.9 0.0 H 1 A\n' >old)";
  }
  void otherDataIsSpared() {
    QFETCH(QString, making);
    const Workspace folder;
    folder.write("a.dump", latticeFrame(0));
    QVERIFY_EXIT(folder.shell(making), 0);
    expectRefusal(folder, "analyze a.dump -o new.csv --edges-out old", "old");
    QVERIFY_EXIT(folder.run("analyze a.dump --edges-out old --overwrite"), 0);
    QVERIFY(folder.read("old").startsWith("from,to,"));
  }

  void aNumberedFileIsSparedBeforeAnyIsWritten() {
    const Workspace folder;
    folder.write("a.dump", latticeTrajectory(3));
    folder.write("out.2.vtp", "<?xml version=\"1.0\"?>\n<VTKFile type=\"PolyData\">\n");
    expectRefusal(folder, "analyze a.dump --atoms-out out.vtp", "out.2.vtp");
    QVERIFY_EXIT(folder.run("analyze a.dump --axis x --atoms-out out.vtp --frames 2"), 0);
    QVERIFY_EXIT(folder.run("analyze a.dump --axis x --atoms-out other.vtp"), 0);
  }

  void anInputIsSparedEvenWhenToldTo() {
    const Workspace folder;
    folder.write("a.dump", latticeFrame(0));
    QVERIFY_EXIT(folder.run("analyze a.dump --atoms-out own.dump"), 0);
    const auto before = folder.contents();
    QVERIFY_EXIT(folder.run("analyze own.dump --atoms-out own.dump --overwrite"), 2);
    QVERIFY_EXIT(folder.run("info a.dump -o a.dump --overwrite"), 2);
    QVERIFY(folder.contents() == before);
  }

  void aCommandCanBeRunAgain_data() {
    QTest::addColumn<QString>("arguments");
    const QString atoms = "analyze a.dump --cutoff 1.2 --axis y ";
    QString tables = atoms + "-o out.csv --path-count 2";
    for (const char* name : {"atoms", "edges", "clusters", "coordination", "bottlenecks", "paths", "profile", "rdf",
                             "convergence", "check"}) {
      tables += QString(" --%1-out %1.csv").arg(name);
    }
    QTest::newRow("tables") << tables;
    QTest::newRow("dump") << atoms + "-o out.json --atoms-out out.dump --element 1=Au --element 2=Ag";
    QTest::newRow("XYZ") << atoms + "-o out.txt --atoms-out out.xyz";
    QTest::newRow("numbered") << atoms + "--atoms-out out.vtp";
    QTest::newRow("VTU") << atoms + "--atoms-out out.vtu --frames 0";
    QTest::newRow("pores") << "analyze a.dump --phase pores --voxel 0.5 --axis z --boundary periodic -o out.txt "
                              "--fields-out f.vti --pore-sizes-out sizes.csv --paths-out paths.csv";
    QTest::newRow("info") << "info a.dump -o out.txt";
    QTest::newRow("info as JSON") << "info a.dump -o out.json";
  }
  void aCommandCanBeRunAgain() {
    QFETCH(QString, arguments);
    const Workspace folder;
    folder.write("a.dump", latticeTrajectory(2));
    folder.write("out.txt", "To do: try a cutoff of 1.2.\n");
    folder.write("out.json", "");
    QVERIFY_EXIT(folder.run(arguments), 0);
    QVERIFY_EXIT(folder.run(arguments), 0);
  }
};

MEANDER_SUITE(OverwriteTest);

}  // namespace meander::test

#include "overwrite_test.moc"
