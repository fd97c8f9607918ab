#include <QStatusBar>

#include "tests/ui/window/study_fixtures.hpp"

namespace meander::test {

class ChangingFiles : public QObject {
  Q_OBJECT

  static void append(const QString& path, const QByteArray& bytes) {
    QFile file(path);
    QVERIFY(file.open(QIODevice::Append) && file.write(bytes) == bytes.size());
  }

  static void follow(Driver& user) {
    user.window.follower().setInterval(std::chrono::milliseconds(10));
    user.pick("follow");
  }

  static void waitForReload(Driver& user, const std::function<void()>& change) {
    change();
    const FileStamp changed(user.document.source().openFile->words());
    Driver::waitFor([&] { return user.document.source().openFile->stamp() == changed; }, "the reload");
    user.settle();
  }

  static QString paths(const Driver& user) {
    QString marks;
    for (const Row& row : user.document.frameRows()) marks += !row.connected ? '?' : *row.connected ? '+' : '-';
    return marks;
  }

 private slots:
  void reloadingKeepsTheSettingsAndTheView() {
    BlindDriver user;
    user.openDumbbell();
    user.type("cutoff", "2.75");
    user.type("frame", "2");
    user.choose("field", "Flux");
    user.drag(user.view, {100, 100}, {160, 130});
    user.press("Ctrl+K");
    const render::Camera camera = user.view.camera();
    user.press("Ctrl+R");
    QVERIFY(user.document.check().has_value());

    user.file("dumbbell.dump", dumbbellFrame(0, 0) + dumbbellFrame(1, 100));
    user.press("Ctrl+R");
    QCOMPARE(user.document.frame(), 1);
    QCOMPARE(paths(user), "+-");
    QVERIFY(user.document.checks().empty());
    QCOMPARE(user.document.rows().at(0).cutoff, 2.75);
    QCOMPARE(user.view.camera(), camera);

    user.file("dumbbell.dump", "ITEM: TIMESTEP\n");
    user.press("Ctrl+R");
    QVERIFY(user.text("bannerMessage").contains("dumbbell.dump") && user.document.rowsComplete());
    user.press("Ctrl+Z");
    QCOMPARE(user.workspace.viewOptions().field, "potential");
  }

  void reloadingReachesEverySample() {
    BlindDriver user;
    user.drop(joggedChannels(user, {1, 2, 4}));
    user.settle();
    user.pick("sideBySide");
    for (const char* name : {"jog_1.npy", "jog_2.npy", "jog_4.npy"}) user.file(name, joggedChannelFile(7));
    user.pick("reload");
    QCOMPARE(studyColumn(user, "Along y"), QStringList(3, "2.89"));
    QCOMPARE(user.text("besideCaption"), "τ = 2.89");
    // A sample that is shown is read anew, and its line must agree.
    user.file("jog_4.npy", joggedChannelFile(0));
    user.choose("shownSample", "jog_4");
    QCOMPARE(studyColumn(user, "Along y").at(2), "1");
  }

  void followsAGrowingFile() {
    BlindDriver user;
    const QString path = user.file("run.dump", dumbbellFrame(0, 0) + dumbbellFrame(0, 100));
    user.drop(path);
    user.settle();
    user.type("cutoff", "2.75");
    user.pick("showStudy");
    follow(user);
    QCOMPARE(user.document.frame(), 1);
    const QByteArray next = dumbbellFrame(1, 200);
    waitForReload(user, [&] { append(path, next.left(3000)); });
    QCOMPARE(user.document.frameCount(), 2);

    std::size_t kept = 0;
    connect(&user.document, &Document::reloaded, this, [&] { kept = user.document.frameRows().size(); });
    waitForReload(user, [&] { append(path, next.mid(3000)); });
    QCOMPARE(kept, 1);
    QCOMPARE(user.document.frame(), 2);
    QCOMPARE(paths(user), "++-");
    QCOMPARE(user.document.rows().at(0).cutoff, 2.75);

    // Whoever looks at an earlier frame stays there.
    user.type("frame", "0");
    waitForReload(user, [&] { append(path, dumbbellFrame(2, 300)); });
    QCOMPARE(user.document.frame(), 0);
    QCOMPARE(paths(user), "++-+");
    QCOMPARE(studyColumn(user, "Frame"), (QStringList{"0", "1", "2", "3"}));

    // The run is started again, and has grown past its old length before it is looked at.
    user.file("run.dump", "");
    Driver::waitFor([&] { return user.window.statusBar()->currentMessage().startsWith("Waiting"); }, "the complaint");
    QVERIFY(!user.find("banner").isVisible());
    QByteArray again;
    for (int step = 0; step < 5; ++step) again += dumbbellFrame(1, step);
    waitForReload(user, [&] { user.file("run.dump", again); });
    QCOMPARE(paths(user), "-----");
    QCOMPARE(studyColumn(user, "Along y"), QStringList(5, "no path"));
  }

  void followsASeriesPastAHalfWrittenFile() {
    BlindDriver user;
    for (const int step : {0, 50}) user.file(QString("dump.%1").arg(step), dumbbellFrame(0, step));
    user.window.open({user.path("dump.*").toStdString()});
    user.settle();
    follow(user);
    const QByteArray next = dumbbellFrame(1, 100);
    waitForReload(user, [&] { user.file("dump.100", next.left(3000)); });
    QVERIFY(user.document.frame() == 1 && user.document.rowsComplete());
    waitForReload(user, [&] { append(user.path("dump.100"), next.mid(3000)); });
    QCOMPARE(user.document.frame(), 2);
    QCOMPARE(paths(user), "++-");
    user.openDumbbell();
    QVERIFY(!user.find<QAction>("follow").isChecked());
  }
};

MEANDER_SUITE(ChangingFiles);

}  // namespace meander::test

#include "changing_files_test.moc"
