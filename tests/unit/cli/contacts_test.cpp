#include "tests/unit/cli/contact_files.hpp"
#include "tests/unit/cli/program.hpp"

namespace meander::test {

class ContactFlagsTest : public QObject {
  Q_OBJECT

  static QJsonObject rowOf(const QByteArray& file, const QString& flags) {
    const Workspace folder;
    folder.write("sample", file);
    return jsonRows(folder.run("analyze sample --format json " + flags).out).value(0);
  }

 private slots:
  void aWaterWireGivesSiemensPerMetre() {
    const QJsonObject row = rowOf(kTwoWaters, "--bonds hydrogen --bond-conductance 1e-9 --axis x --boundary periodic");
    QCOMPARE(row["bond_rule"].toString(), "hydrogen");
    QCOMPARE_CLOSE(row["electrical_conductivity"].toDouble(), 0.5e-9 * 0.56e-9 / 1e-18, 1e-9);
  }

  void moleculesAreReadFromADataFile() {
    const QJsonObject row = rowOf(kTwoRods, "--cutoff 1.6 --junction 0.1 --axis x --boundary periodic");
    QCOMPARE(row["junctions"].toInt(), 2);
    QCOMPARE_CLOSE(row["junction_share"].toDouble(), 20.0 / 22, 1e-6);
    QVERIFY(row["note"].toString().contains("the column 'mol'"));
  }

  void electrodesAreNamedOrPlaced() {
    const QJsonObject row = rowOf(kTwoSpheres, "--weight contact --axis z");
    QCOMPARE(row["electrode_kind"].toString(), "walls");
    QCOMPARE_CLOSE(row["conductivity"].toDouble(), 0.75, 1e-9);
    for (const char* flag : {"slabs", "0.6,1.4"})
      QCOMPARE(rowOf(kTwoSpheres, QString("--axis z --electrodes ") + flag)["electrode_kind"].toString(), "slabs");
  }

  void aSweepIsShownOrWritten() {
    const Workspace folder;
    folder.write("rods.data", kTwoRods);
    const QString command = "analyze rods.data --axis x --boundary periodic --sweep junction-cutoff=1.2:1.8:3";
    const Outcome shown = folder.run(command);
    QVERIFY_CONTAINS(shown.out, "0.05000000");
    QVERIFY_CONTAINS(shown.out, "A path first appears as 'junction-cutoff' rises to 1.5.");
    QVERIFY_EXIT(folder.run(command + " --sweep-out sweep.csv"), 0);
    const auto lines = csvRows(folder.read("sweep.csv"));
    QCOMPARE(lines.size(), 3);
    QVERIFY(lines[0]["connected"] == "0" && lines[2]["connected"] == "1" && lines[0]["path_threshold"] == "1.5");
    QVERIFY_CONTAINS(folder.run("analyze rods.data --sweep weight=1:2").err, "cannot be swept");
  }
};

MEANDER_SUITE(ContactFlagsTest);

}  // namespace meander::test

#include "contacts_test.moc"
