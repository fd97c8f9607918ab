#include <QJsonDocument>
#include <QJsonObject>

#include "core/model/catalogue/setting.hpp"
#include "tests/library/caller.hpp"
#include "tests/ui/window/driver.hpp"

namespace meander::test {

/// The window, the command line and the C library, given one file and one set of settings.
class FrontEndsTest : public QObject {
  Q_OBJECT

  using Given = QList<std::pair<QString, QString>>;

  /// All but the note, in which only the library tells of a missing GPU, and only the others compare the two
  /// boundaries.
  static void compareWithLibrary(const Caller& caller, const QJsonObject& row) {
    caller.solve(row["axis"].toString()[0].unicode() - 'x',
                 row["boundary"] == "periodic" ? MEANDER_BOUNDARY_PERIODIC : MEANDER_BOUNDARY_ELECTRODES);
    int compared = 0;
    for (int index = 0; const char* name = meander_column_name(index); ++index) {
      const QJsonValue value = row[name];
      if (QByteArray(name) == "note") continue;
      if (value.isString()) {
        QCOMPARE(QString(caller.text(name)), value.toString());
      } else if (value.isNull()) {
        QCOMPARE(caller.text(name), "");
      } else {
        // A row is written to ten digits.
        QCOMPARE(QString::number(caller.number(name), 'g', 10).toDouble(), value.toVariant().toDouble());
        ++compared;
      }
    }
    QVERIFY(compared > 5);
  }

 private slots:
  void giveTheSameRows_data() {
    QTest::addColumn<QString>("sample");
    QTest::addColumn<Given>("given");
    QTest::newRow("defaults") << "trajectories/net.xtc" << Given{};
    QTest::newRow("bonds") << "trajectories/net.gsd"
                           << Given{{"cutoff", "1.75"},
                                    {"weight", "inverse-length"},
                                    {"pair-factor", "C-N=0.25"},
                                    {"slab", "1"}};
    QTest::newRow("pores") << "pores/fcc.xyz"
                           << Given{{"phase", "pores"}, {"radius", "0.3"}, {"probe", "0"}, {"voxel", "0.08"}};
    QTest::newRow("volume") << "formats/phases.npy"
                            << Given{{"labels", "1:"}, {"spacing", "1,2,1.5"}, {"periodic", "xy"}};
  }
  void giveTheSameRows() {
    QFETCH(QString, sample);
    QFETCH(Given, given);
    const std::string path = sourcePath("tests/data") / sample.toStdString();
    const Caller caller(MEANDER_BACKEND_AUTO);
    Caller::require(meander_open(caller, path.c_str()));
    Settings settings;
    for (const auto& [name, value] : given) {
      settingNamed(name.toStdString()).set({value.toStdString()}, settings);
      Caller::require(meander_set(caller, name.toUtf8(), value.toUtf8()));
    }
    Driver user;
    user.window.open({.path = path, .adjust = [settings](Settings& opened) { opened = settings; }});
    Driver::waitFor([&] { return user.document.isOpen(); }, "the file to open");
    user.settle();
    user.pick("export_results");
    user.answerFileDialog(user.path("window.jsonl"));
    user.runCopiedCommand("-o command.jsonl");
    const QByteArray rows = readFile(user.path("command.jsonl"));
    QCOMPARE(readFile(user.path("window.jsonl")), rows);
    QVERIFY(rows.count('\n') >= 5 && rows.contains(R"("connected":true)"));
    for (const QByteArray& line : rows.trimmed().split('\n'))
      compareWithLibrary(caller, QJsonDocument::fromJson(line).object());
  }
};

MEANDER_SUITE(FrontEndsTest);

}  // namespace meander::test

#include "front_ends_test.moc"
