#include "tests/support/npy.hpp"
#include "tests/ui/tour/visitor.hpp"

namespace meander::test {

class OnAFileOfOnesOwn : public QObject {
  Q_OBJECT

  static void beginOnOwnFile(Visitor& user) {
    user.lookAway();
    user.guide.start();
    user.jumpTo("flood");
    user.use("tourSource1");
  }

  static QString obstacleName(Visitor& user) {
    return user.tour().obstacle() != nullptr ? user.tour().obstacle()->lesson : QString();
  }

  /// Along y, frame 1 of the dumbbell has no path.
  static void checkWithoutPath(Visitor& user) {
    const QStringList shown{"dump",   "neighbours", "bins",  "cutoff", "flood", "electrodes",
                            "length", "control",    "pores", "probe",  "grid"};
    const std::map<QString, QString> others{{"periodic", "noWrap"},
                                            {"covalent", "notCovalent"},
                                            {"oneCutoff", "notCovalent"},
                                            {"frames", "fewFrames"},
                                            {"correlation", "fewFrames"}};
    const QString lesson = user.tour().page().lesson;
    const QString wanted = shown.contains(lesson) ? "" : others.contains(lesson) ? others.at(lesson) : "noPath";
    QCOMPARE(lesson + ": " + obstacleName(user), lesson + ": " + wanted);
    QVERIFY2(!user.pageText().contains(u'…'), qPrintable(user.pageText()));
    if (!wanted.isEmpty()) QVERIFY(user.find("tourUseSample").isVisible());
    if (wanted == "noPath") user.expect("along y");
  }

 private slots:
  void saysWhyAFileWithoutAPathCannotShowAStep() {
    Visitor user;
    user.openDumbbell();
    user.type("frame", "1");
    beginOnOwnFile(user);
    for (const tour::Place place : user.placesInChapters()) {
      user.tour().goTo(place);
      user.watch();
      checkWithoutPath(user);
    }

    user.jumpTo("planes");
    user.use("tourUseSample");
    QVERIFY(obstacleName(user).isEmpty() && user.document.path() == builtInSample(Example::Gold));
    user.use("tourNext");
    QVERIFY(obstacleName(user).isEmpty());
    user.jumpTo("walker");
    QCOMPARE(obstacleName(user), "noPath");
  }

  void givesTheFilesOwnNumbers() {
    Visitor user;
    user.openDumbbell();
    user.type("cutoff", "2.75");
    const Row row = *user.document.row({});
    beginOnOwnFile(user);
    for (const tour::Place place : user.placesInChapters()) {
      user.tour().goTo(place);
      user.watch();
      user.reveal();
      const QString lesson = user.tour().page().lesson;
      QVERIFY2(obstacleName(user) != "failed" && !user.pageText().contains(u'…'), qPrintable(user.pageText()));
      if (lesson == "dump") user.expect("257 atoms");
      if (lesson == "neighbours") user.expect("= 2.750");
      if (lesson == "report") user.expect(QString::asprintf("= %#.3g", *row.tauFactor));
      if (lesson == "deadEnds") user.expect("single atom (0.4%)");
    }
  }

  void saysWhereAFileIsNotPeriodic() {
    Visitor user;
    QByteArray rod = "40\n<b>a rod</b>\n";
    for (int atom = 0; atom < 40; ++atom)
      rod += QString("Au %1 %2 %3\n").arg(atom % 2 * 3).arg(atom / 4 * 3).arg(atom / 2 % 2 * 3).toUtf8();
    user.drop(user.file("rod.xyz", rod));
    user.settle();
    beginOnOwnFile(user);
    for (const char* lesson : {"wrap", "cut", "periodic"}) {
      user.jumpTo(lesson);
      QCOMPARE(obstacleName(user), "notPeriodic");
    }
    user.jumpTo("dump");
    user.expect("<b>a rod</b> Au 0 0 0");
    user.expect("not periodic");
  }

  void showsThePoresOfAnImage() {
    Visitor user;
    // Half of it is open, in a straight channel along y.
    const std::string voxels = std::string(256, 1) + std::string(256, 0);
    user.drop(user.file("channel.npy", QByteArray::fromStdString(npyBytes("|u1", "8, 8, 8", voxels))));
    user.settle();
    beginOnOwnFile(user);
    QCOMPARE(obstacleName(user), "noAtoms");
    user.jumpTo("pores");
    user.expect("(0.500) / (0.500) = 1.00");
    for (const char* lesson : {"probe", "grid"}) {
      user.jumpTo(lesson);
      user.reveal();
      QVERIFY2(obstacleName(user).isEmpty() && !user.pageText().contains(u'…'), qPrintable(user.pageText()));
    }
  }

  void saysWhySettingsGiveNoResult() {
    Visitor user;
    user.openDumbbell();
    user.workspace.editor.editSettings({}, Notice::Topic::Selection,
                                       [](Settings& next) { next.sample.where = {"spin > 0"}; });
    user.settle();
    beginOnOwnFile(user);
    QCOMPARE(obstacleName(user), "failed");
    user.expect("spin");
  }
};

MEANDER_SUITE(OnAFileOfOnesOwn);

}  // namespace meander::test

#include "own_file_test.moc"
