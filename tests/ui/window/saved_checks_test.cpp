#include <QClipboard>
#include <QGuiApplication>
#include <QSignalSpy>

#include "tests/ui/window/driver.hpp"
#include "ui/document/checks_json.hpp"

namespace meander::test {

class SavedChecks : public QObject {
  Q_OBJECT

  static void save(Driver& user) {
    user.press("Ctrl+S");
    user.answerFileDialog(user.path("study"));
    QVERIFY(!user.window.isWindowModified());
  }

  static void reopen(Driver& user) {
    user.dropOnly(user.path("study.meander"));
    QVERIFY(user.question() == nullptr);
    user.settle();
    QVERIFY(user.document.rowsComplete());
  }

  static QByteArray exported(Driver& user, const QString& kind, const QString& name) {
    user.pick("export_" + kind);
    user.answerFileDialog(user.path(name));
    return readFile(user.path(name + ".csv"));
  }

 private slots:
  void eachComesBackWithItsFrameCaseAndSettings() {
    Driver user;
    user.openDumbbell();
    user.press("Ctrl+K");
    const QString first = user.notices("findings");
    user.type("frame", "2");
    user.click("result_y_periodic");
    user.type("cutoff", "3.6");
    QVERIFY(!user.document.check());
    user.press("Ctrl+K");
    const QString second = user.notices("findings");
    const std::string checks = checksToJson(user.document.checks());
    QVERIFY(!first.isEmpty() && first != second);
    save(user);

    reopen(user);
    QCOMPARE(checksToJson(user.document.checks()), checks);
    QCOMPARE(user.notices("findings"), second);
    QVERIFY(!user.window.isWindowModified());
    user.type("cutoff", "");
    QVERIFY(!user.document.check());
    user.type("frame", "0");
    QCOMPARE(user.document.check()->which, (Case{1, Boundary::Periodic}));
    user.click("result_y_electrodes");
    QCOMPARE(user.notices("findings"), first);
  }

  void onlyWhileTheyHold_data() {
    QTest::addColumn<QString>("file");
    QTest::addColumn<QByteArray>("before");
    QTest::addColumn<QByteArray>("after");
    QTest::addColumn<bool>("holds");
    const auto add = [](const char* tag, const char* file, const char* before, const char* after, bool holds) {
      QTest::newRow(tag) << file << QByteArray(before) << QByteArray(after) << holds;
    };
    add("another frame", "dumbbell.dump", "\n254 1 Au 3.75 21.25", "\n254 1 Au 3.76 21.25", true);
    add("an atom", "dumbbell.dump", "\n1 1 Au ", "\n1 2 O ", false);
    add("a setting", "study.meander", "\"slab\": null", "\"slab\": 1", false);
    add("the result", "study.meander", "\"tau_factor\": ", "\"tau_factor\": 1, \"was\": ", false);
    add("an unknown sweep", "study.meander", "\"varied\": \"", "\"varied\": \"new ", false);
    add("a damaged sweep", "study.meander", "\"values\": [", "\"values\": [0, ", false);
  }
  void onlyWhileTheyHold() {
    QFETCH(QString, file);
    QFETCH(QByteArray, before);
    QFETCH(QByteArray, after);
    QFETCH(bool, holds);
    Driver user;
    user.openDumbbell();
    user.press("Ctrl+K");
    save(user);
    QByteArray text = readFile(user.path(file));
    QVERIFY(text.contains(before));
    user.file(file, text.replace(before, after));
    const QSignalSpy announcements(&user.workspace, &Workspace::announced);
    reopen(user);
    QCOMPARE(user.document.check().has_value(), holds);
    QCOMPARE(announcements.size(), file == "dumbbell.dump" && !holds ? 1 : 0);
  }

  void aGridCheckRejoinsResultsAndExports() {
    Driver user;
    user.window.open(
        {.path = user.file("dumbbell.dump", dumbbellDump()).toStdString(), .adjust = [](Settings& settings) {
           settings.phase = Phase::Pores;
           settings.pores = {.probe = 0, .voxel = 1, .radius = 1.6};
           settings.axis = 1;
           settings.boundary = Boundary::Electrodes;
         }});
    user.settle();
    user.press("Ctrl+K");
    const std::optional<double> limit = user.document.rows().at(0).tauFactorExtrapolated;
    QVERIFY(limit.has_value());
    const QByteArray results = exported(user, "results", "results-before");
    const QByteArray table = exported(user, "check", "check-before");
    user.pick("copyMethods");
    const QString methods = QGuiApplication::clipboard()->text();
    save(user);

    reopen(user);
    QCOMPARE(user.document.rows().at(0).tauFactorExtrapolated, limit);
    QCOMPARE(exported(user, "results", "results-after"), results);
    user.pick("copyMethods");
    QCOMPARE(QGuiApplication::clipboard()->text(), methods);
    QCOMPARE(exported(user, "check", "check-after"), table);
  }
};

MEANDER_SUITE(SavedChecks);

}  // namespace meander::test

#include "saved_checks_test.moc"
