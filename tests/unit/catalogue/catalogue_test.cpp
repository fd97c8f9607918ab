#include <QFile>

#include "core/analysis/common/unused_settings.hpp"
#include "core/model/catalogue/setting.hpp"
#include "tests/support/suites.hpp"
#include "tests/unit/catalogue/reference_page.hpp"
#include "tests/unit/cli/full_settings.hpp"

namespace meander::test {

class CatalogueTest : public QObject {
  Q_OBJECT

  static QString notesOn(const Settings& settings, const Frame& frame = {}) {
    QString text;
    for (const Notice& notice : unusedSettings(settings, frame)) text += QString::fromStdString(notice.text);
    return text;
  }

 private slots:
  void theManualsTablesAreCurrent() {
    QFile page(sourcePath("docs/reference.md"));
    QVERIFY(page.open(QIODevice::ReadOnly));
    QVERIFY2(page.readAll().toStdString() == referencePage(), "Run './run build reference'.");
  }

  void eachSettingComesBackFromItsWords() {
    const Settings files{
        .read = {.lengthUnit = "nm", .topology = "a.psf", .shape = {4, 5}, .dtype = ">u2", .dataset = "a/b"},
        .scan = {.threshold = Threshold()}};
    for (const Settings& given : {fullSettings(), fullPoreSettings(), files}) {
      Settings copy;
      for (const Setting& setting : settingCatalogue()) setting.set(setting.words(given), copy);
      QVERIFY(copy == given);
      for (const Setting& setting : settingCatalogue()) setting.set({}, copy);
      QVERIFY(copy == Settings());
    }
  }

  void onlyPathsAreChanged() {
    Settings settings{.read = {.topology = "none", .dataset = "a"}, .bulkFile = "b"};
    changePaths(settings, [](const std::string& path) { return "../" + path; });
    QVERIFY(settings == Settings({.read = {.topology = "none", .dataset = "a"}, .bulkFile = "../b"}));
  }

  void aSettingWithoutEffectIsNamed() {
    const BondSettings bonds{.cutoff = 3, .weight = Weight::InverseLength};
    QCOMPARE(notesOn({.bonds = bonds}), "");
    QCOMPARE(notesOn({.bonds = bonds, .phase = Phase::Pores}),
             "The settings 'cutoff' and 'weight' have no effect on the pores.");
    QVERIFY(notesOn({.pores = {.probe = 1}}).contains("without --phase pores"));
    const Frame volume{.volume = std::make_shared<Volume>()};
    QVERIFY(
        notesOn({.pores = {.radiusTable = RadiusTable::Zeo}}, volume).contains("settings for atoms have no effect"));
    QCOMPARE(notesOn({.pores = {.probe = 1}}, volume), "");
    QVERIFY(notesOn({.read = {.labels = {{1, 1}}}}).contains("not a volume"));
    QCOMPARE(notesOn({.scan = {.mask = "cylinder-z"}}), "The setting 'mask' has no effect on the atoms.");
    QVERIFY(notesOn({.measure = {.meanFreePath = 1}}, volume).contains("without --measure knudsen"));
  }
};

MEANDER_SUITE(CatalogueTest);

}  // namespace meander::test

#include "catalogue_test.moc"
