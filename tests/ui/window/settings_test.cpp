#include "tests/ui/window/driver.hpp"

namespace meander::test {

class ChangingSettings : public QObject {
  Q_OBJECT

 private slots:
  void followsTheCutoffAndUndoesIt() {
    Driver user;
    user.openDumbbell();
    const QString automatic = user.text("counts");
    const double nearest = *user.document.structure()->cutoff;
    QVERIFY(nearest > 2.5 && nearest < 3.5);
    user.type("cutoff", "2,4");
    QCOMPARE(user.text("counts"), "257 atoms · 0 bonds · 257 clusters");
    QCOMPARE(user.text("result_y_electrodes"), "no path");
    user.press("Ctrl+Z");
    QCOMPARE(user.text("counts"), automatic);
    QCOMPARE(user.text("cutoff"), "");
    user.press("Ctrl+Shift+Z");
    QCOMPARE(user.text("cutoff"), "2.4");
    user.click("automaticCutoff");
    QCOMPARE(user.text("counts"), automatic);
  }

  void refusesAWrongValueBesideItsSetting() {
    Driver user;
    user.openDumbbell();
    const QString result = user.text("result_y_electrodes");
    user.type("cutoff", "-1");
    QVERIFY(user.notices("bondsSection").contains("greater than 0"));
    user.type("cutoff", "wide");
    QCOMPARE(user.text("cutoff"), "");
    user.type("where", "c_pe <");
    QVERIFY(!user.notices("selectionSection").isEmpty());
    QCOMPARE(user.text("where"), "c_pe <");
    QCOMPARE(user.workspace.settings(), Settings{});
    QCOMPARE(user.text("result_y_electrodes"), result);

    // Only the file can tell that this one is wrong. No number may stay beside it.
    user.type("where", "charge > 0");
    QVERIFY(user.notices("selectionSection").contains("charge"));
    QCOMPARE(user.text("result_y_electrodes"), "–");
    QCOMPARE(user.text("tau_flux"), "–");
    user.type("where", "");
    QCOMPARE(user.text("result_y_electrodes"), result);
  }

  void selectsWhoConducts() {
    Driver user;
    user.openDumbbell();
    user.click("selectionHeader");
    user.click("takesPart1");
    QVERIFY(user.text("counts").startsWith("255 atoms"));
    user.click("takesPart0");
    QVERIFY(user.notices("selectionSection").contains("At least one type"));
    // One whole block is left, a perfect crystal.
    user.type("where", "c_pe > -5");
    QVERIFY(user.text("counts").startsWith("125 atoms"));
    QCOMPARE(user.text("result_y_electrodes"), "1.000");
  }

  void setsBondRulesAndConductances() {
    Driver user;
    user.openDumbbell();
    const auto conductivity = [&user] { return *user.document.solution()->row.conductivity; };
    const double uniform = conductivity();
    user.choose("weight", "1 / bond length");
    QCOMPARE_CLOSE(conductivity(), uniform / 2.5, 1e-6);
    user.press("Ctrl+Z");

    user.click("pairFactorsAdd");
    user.click("pairFactorsAdd");
    QCOMPARE(user.workspace.settings().bonds.pairFactors.size(), 2);
    user.press("Ctrl+Z");
    user.choose("pairFactors0Second", "Au");
    user.type("pairFactors0", "3");
    QCOMPARE_CLOSE(conductivity(), 3 * uniform, 1e-6);

    user.click("pairCutoffsAdd");
    user.choose("pairCutoffs0First", "O");
    QCOMPARE(user.text("counts"), "257 atoms · 1 bond · 256 clusters");

    user.choose("rule", "The file's bonds");
    QVERIFY(user.document.failure().has_value());
    QVERIFY(user.notices("bondsSection").contains("bonds"));
  }

  void joinsAMoleculeByItsCovalentRadii() {
    Driver user;
    // A chain of Zn–N–C–N along y, whose bonds are 2.0 and 1.35 long.
    QByteArray chain = "24\nLattice=\"8 0 0 0 40.2 0 0 0 8\"\n";
    for (int unit = 0; unit < 6; ++unit) {
      for (const auto& [element, y] : {std::pair{"Zn", 0.0}, {"N", 2.0}, {"C", 3.35}, {"N", 4.7}})
        chain += QString("%1 4 %2 4\n").arg(element).arg(6.7 * unit + y).toUtf8();
    }
    user.drop(user.file("chain.xyz", chain));
    user.settle();
    QCOMPARE(user.find("rule").property("currentText").toString(), "Automatic: covalent radii");
    QCOMPARE(user.text("counts"), "24 atoms · 24 bonds · 1 cluster");
    user.type("bondTolerance", "0.05");
    QVERIFY(user.text("counts").contains("12 bonds"));
    user.click("usualTolerance");
    QVERIFY(user.text("counts").contains("24 bonds"));
  }

  void joinsTouchingSpheres() {
    Driver user;
    QByteArray column = "x y z radius\n";
    for (int k = 0; k < 12; ++k) column += QString("0 %1 0 0.00049\n").arg(0.001 * k).toUtf8();
    user.drop(user.file("grains.txt", column));
    user.settle();
    QCOMPARE(user.find("rule").property("currentText").toString(), "Automatic: contacts");
    QVERIFY(user.text("counts").contains("0 bonds"));
    user.type("gap", "3e-5");
    QVERIFY(user.text("counts").contains("11 bonds"));
    user.choose("rule", "Cutoff");
    user.type("cutoff", "0.0021");
    QVERIFY(user.text("counts").contains("21 bonds"));
  }

  void placesTheElectrodes() {
    Driver user;
    user.openDumbbell();
    user.type("slab", "1");
    QCOMPARE(user.text("length"), "32.5");
    user.type("slab", "30");
    QCOMPARE(user.text("result_y_electrodes"), "none");
    QVERIFY(user.notices("remediesSection").contains("electrodes meet"));
    // The chain alone, five bonds in series, lies between these heights.
    user.click("placement1");
    user.type("bottomHeight", "12");
    user.type("topHeight", "23");
    QCOMPARE(user.text("length"), "12.5");
    QCOMPARE_CLOSE(*user.document.solution()->row.conductivity, 0.2 * 12.5 / 400, 1e-6);
    QCOMPARE(user.view.scene().overlays.electrodes->topHeight, 23.75);
  }

  void solvesOnlyWhatIsAskedFor() {
    Driver user;
    user.openDumbbell();
    user.click("solvedAxis3");
    user.choose("solvedBoundary", "Between electrodes");
    QCOMPARE(user.document.rows().size(), 1);
    QCOMPARE(user.document.solution()->row.which, (Case{2, Boundary::Electrodes}));
    user.click("result_y_periodic");
    QCOMPARE(user.document.rows().size(), 1);
    QCOMPARE(user.document.solution()->row.which, (Case{1, Boundary::Periodic}));
  }

  void refersToADenseSample() {
    Driver user;
    user.openDumbbell();
    user.click("result_y_periodic");
    user.type("bulk", user.path("missing.xyz"));
    QVERIFY(user.notices("solveSection").contains("missing.xyz"));
    user.type("bulk", user.file("dense.xyz", "1\nLattice=\"2.5 0 0 0 2.5 0 0 0 2.5\"\nAu 0 0 0\n"));
    const Row& row = *user.document.row({1, Boundary::Periodic});
    QCOMPARE_CLOSE(*row.relativeConductivity, *row.conductivity * 2.5, 1e-6);
    user.reach("tau_bulk");
    QCOMPARE_CLOSE(user.text("tau_bulk").toDouble(), kDumbbellAtoms / (8.0 * 14 * 8) / *row.relativeConductivity, 1e-3);
  }
};

MEANDER_SUITE(ChangingSettings);

}  // namespace meander::test

#include "settings_test.moc"
