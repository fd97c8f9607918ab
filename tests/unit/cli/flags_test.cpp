#include <CLI/App.hpp>

#include "app/flags/analysis_flags.hpp"
#include "core/model/label_ranges.hpp"
#include "core/model/typed_values.hpp"
#include "core/output/command_line.hpp"
#include "tests/unit/cli/full_settings.hpp"
#include "tests/unit/cli/program.hpp"

namespace meander::test {

class FlagsTest : public QObject {
  Q_OBJECT

  static Settings parsed(const QByteArrayList& words, const Settings& base = {}) {
    CLI::App app;
    AnalysisFlags flags;
    addAnalysisFlags(app, flags);
    std::vector<std::string> lastFirst(words.rbegin(), words.rend());
    app.parse(lastFirst);
    return flags.settings(base);
  }

 private slots:
  void aCopiedCommandLineGivesItsSettingsThroughAShell() {
    const Settings covalent{
        .read = {.lengthUnit = "Å"}, .bonds = {.tolerance = 0.3}, .pores = {.radiusTable = RadiusTable::Zeo}};
    const Settings spheres{.sample = {.periodic = Triple<bool>{}}, .bonds = {.rule = BondRule::Contacts, .gap = 1e-7}};
    for (const Settings& settings :
         {fullSettings(), fullPoreSettings(), Settings{.pores = {.voxel = 0.2}}, covalent, spheres, Settings()}) {
      const QString line = QString::fromStdString(commandLine({"-my *.dump"}, 3, settings));
      const QByteArrayList words = linesOf(Workspace().shell("printf '%s\\n' " + line).out);
      QCOMPARE(words.mid(0, 5), QByteArrayList({"meander-cli", "analyze", "./-my *.dump", "--frames", "3"}));
      QVERIFY2(parsed(words.mid(5)) == settings, qPrintable(line));
    }
  }

  void aDashMayBelongToAName() {
    QVERIFY(pairValue("Cl--Na+=3") == PairValue("Cl-", "Na+", 3));
    QVERIFY(pairValue("Na+-Cl-=3e-1") == PairValue("Na+", "Cl-", 0.3));
    QVERIFY(pairValue(R"(C\-sp2-O=1.6)") == PairValue("C-sp2", "O", 1.6));
    for (const char* text : {"C-sp2-O=1.6", "A=1", "A-=1", "A-B", "A-B="})
      QVERIFY_THROWS_EXCEPTION(UsageError, pairValue(text));
  }

  void labelsAreValuesOrRanges() {
    QVERIFY(parseLabelRanges("1, -3:-2,5:") == std::vector<LabelRange>({{1, 1}, {-3, -2}, {5, HUGE_VAL}}));
    for (const char* text : {"", "1,", "3:2", "1:2:3", "nan", "inf", "a", "1-3"})
      QVERIFY_THROWS_EXCEPTION(UsageError, parseLabelRanges(text));
  }

  void flagsOverrideOnlyTheirOwnSettings() {
    Settings expected = fullSettings();
    expected.bonds.cutoff = 3;
    expected.bonds.pairCutoffs = {};
    expected.electrodes = {.slab = 1};
    expected.axis = std::nullopt;
    QVERIFY(parsed({"--cutoff=3", "--slab", "1", "--axis", "all"}, fullSettings()) == expected);
  }
};

MEANDER_SUITE(FlagsTest);

}  // namespace meander::test

#include "flags_test.moc"
