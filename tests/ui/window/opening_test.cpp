#include <QAbstractButton>
#include <QLabel>
#include <QMenu>

#include "tests/support/npy.hpp"
#include "tests/ui/window/driver.hpp"

namespace meander::test {

class OpeningFiles : public QObject {
  Q_OBJECT

 private slots:
  void keepsWhatItHadAfterBadInput_data() {
    QTest::addColumn<QByteArray>("contents");
    QTest::addColumn<QString>("cause");
    QTest::newRow("empty") << QByteArray() << "empty";
    QTest::newRow("cut off") << dumbbellDump().left(900) << "line";
    QTest::newRow("not a number") << dumbbellDump().replace("\n1 1 Au 3.75", "\n1 1 Au nan") << "line 10";
    QTest::newRow("no coordinates") << dumbbellDump().replace("x y z c_pe", "a b c c_pe") << "coordinates";
  }

  void keepsWhatItHadAfterBadInput() {
    QFETCH(QByteArray, contents);
    QFETCH(QString, cause);
    Driver user;
    user.openDumbbell();
    const QString result = user.text("result_y_electrodes");
    user.drop(user.file("bad.dump", contents));
    user.settle();
    user.reach("bannerMessage");
    const QString message = user.text("bannerMessage");
    QVERIFY2(message.contains("bad.dump") && message.contains(cause), qPrintable(message));
    QVERIFY(user.window.windowTitle().startsWith("dumbbell.dump"));
    QCOMPARE(user.text("result_y_electrodes"), result);
    QCOMPARE(render::atomCount(*user.view.scene().geometry), kDumbbellAtoms);
  }

  void ignoresTheLastFilesControlsWhileTheNextIsAnalysed() {
    Driver user;
    const auto openWhileUsing = [&user](const QString& path, const std::function<void()>& use) {
      connect(&user.workspace, &Workspace::opened, &user.window, use, Qt::SingleShotConnection);
      user.drop(path);
      user.settle();
      QVERIFY(user.document.path() == path.toStdString() && user.document.rowsComplete());
      QCOMPARE(user.workspace.settings(), Settings{});
    };
    user.openDumbbell();
    user.click("selectionHeader");
    auto& type = user.find<QAbstractButton>("takesPart1");
    openWhileUsing(user.file("open.npy", QByteArray::fromStdString(npyBytes("|u1", "4, 4, 4", std::string(64, 1)))),
                   [&type] { type.click(); });

    auto& label = user.find<QAbstractButton>("label0");
    QWidget& spacing = user.reach("spacing0");
    QTest::keyClicks(&spacing, "2");
    openWhileUsing(user.path("dumbbell.dump"), [&] {
      label.click();
      QTest::keyClick(&spacing, Qt::Key_Return);
    });
  }

  void opensByDialogAndFromRecentFiles() {
    Driver user;
    user.press("Ctrl+O");
    user.answerFileDialog(user.file("a&b.dump", dumbbellDump()));
    QVERIFY(user.text("counts").startsWith("257 atoms"));
    user.drop(user.path("missing.dump"));
    user.settle();
    QVERIFY(user.text("bannerMessage").contains("missing.dump"));
    user.drop(user.file("pair.xyz", "2\n\nC 0 0 0\nC 0 1.5 0\n"));
    user.settle();
    QVERIFY(!user.find("banner").isVisible());
    QVERIFY(user.text("counts").startsWith("2 atoms"));

    auto& recent = user.find<QMenu>("recentFiles");
    emit static_cast<QMenu*>(recent.parent())->aboutToShow();
    QCOMPARE(recent.actions().size(), 2);
    QVERIFY(recent.actions()[1]->text().endsWith("a&&b.dump"));
    recent.actions()[1]->trigger();
    user.settle();
    QVERIFY(user.text("counts").startsWith("257 atoms"));
  }

  void asksForTheNamesOfColumns() {
    Driver user;
    QByteArray table;
    for (int k = 0; k < 12; ++k) table += QString("%1 1 0 %2 0 7\n").arg(k + 1).arg(k).toUtf8();
    user.drop(user.file("chain.txt", table));
    user.settle();
    user.type("openColumns", "id, type, x, y, z, q");
    Driver::waitFor([&] { return user.document.isOpen(); }, "the file to open");
    user.settle();
    QCOMPARE(user.text("result_y_electrodes"), "1.000");
    user.choose("field", "q");
    QCOMPARE(user.view.scene().colouring.title, "q");

    user.type("readColumns", "id type y x z q");
    QCOMPARE(user.text("result_x_electrodes"), "1.000");
    QCOMPARE(user.text("result_y_electrodes"), "none");
  }

  void asksForATrajectorysTopology() {
    const auto pathOf = [](const char* name) {
      return QString::fromStdString(sourcePath("tests/data/trajectories") / name);
    };
    Driver user;
    user.drop(user.file("run.xtc", readFile(pathOf("net.xtc"))));
    user.settle();
    QVERIFY(!user.document.isOpen());
    user.type("openTopology", pathOf("net.psf"));
    Driver::waitFor([&] { return user.document.isOpen(); }, "the file to open");
    user.settle();
    QVERIFY2(user.text("counts").startsWith("61 atoms"), qPrintable(user.text("counts")));
    QCOMPARE(user.document.rows().at(0).edges, 111);
    QCOMPARE(user.document.frameCount(), 3);
  }

  void opensAFolderOfNumberedFiles() {
    Driver user;
    QVERIFY(QDir(user.path({})).mkdir("run"));
    const QByteArray frames = dumbbellDump();
    const qsizetype second = frames.indexOf("ITEM: TIMESTEP", 1);
    user.file("run/dump.20", frames.left(second));
    user.file("run/dump.100", frames.mid(second));
    user.drop(user.path("run"));
    user.settle();
    QCOMPARE(user.document.frameCount(), 3);
    QVERIFY(user.document.rows().at(0).file.ends_with("dump.20"));
  }

  void takesACellForAFileWithoutOne() {
    Driver user;
    QByteArray block = "64\n\n";
    for (int k = 0; k < 64; ++k)
      block += QString("Cu %1 %2 %3\n").arg(2 * (k % 4)).arg(2 * (k / 4 % 4)).arg(2 * (k / 16)).toUtf8();
    user.drop(user.file("block.xyz", block));
    user.settle();
    user.type("cutoff", "2.2");
    user.reach("cell0");
    QVERIFY(user.notices("remediesSection").contains("bounding box"));
    QVERIFY(!user.find("result_y_periodic").isEnabled());
    for (const char* side : {"cell0", "cell1", "cell2"}) user.type(side, "8");
    QCOMPARE(user.document.structure()->cell.volume(), 512);
    user.click("result_y_periodic");
    QCOMPARE(user.text("conductivity"), "0.5");
    user.click("periodic1");
    QCOMPARE(user.document.shown(), (Case{1, Boundary::Electrodes}));
    user.type("cell3", "200");
    QVERIFY(!user.notices("cellSection").isEmpty());
    QCOMPARE(user.document.structure()->cell.volume(), 512);
    user.click("resetCell");
    QCOMPARE(user.workspace.settings().sample, SampleSettings{});
  }

  void overridesGuesses() {
    Driver user;
    // Six columns fit two styles: as "molecular" the types are 2 and 2, as "charge" 1 and 1.
    user.drop(user.file("pair.data",
                        "pair\n\n2 atoms\n2 atom types\n0 9 xlo xhi\n0 9 ylo yhi\n0 9 zlo zhi\n\nAtoms\n\n1 1 2 1 1 "
                        "1\n2 1 2 1 2.5 1\n"));
    user.settle();
    const auto firstType = [&user] {
      const Frame& frame = *user.document.structure()->frame;
      return frame.typeTable[frame.types[0]];
    };
    user.choose("readAtomStyle", "molecular");
    QCOMPARE(firstType().name, "2");
    user.choose("readAtomStyle", "charge");
    QCOMPARE(firstType().name, "1");
    user.click("selectionHeader");
    user.type("element0", "Xx");
    QVERIFY(user.notices("selectionSection").contains("not a chemical symbol"));
    user.type("element0", "si");
    QCOMPARE(firstType().element, "Si");
    user.choose("readInputFormat", "Protein");
    QVERIFY(user.notices("fileSection").contains("pair.data"));
    QVERIFY(user.document.rows().empty());
  }

  void showsMarkupFromFilesAsText() {
    Driver user;
    user.drop(user.file("<i>odd.dump", dumbbellDump().replace(" 2 O ", " <h1>O O ").replace("c_pe", "<h1>pe")));
    user.settle();
    for (const char* header : {"selectionHeader", "appearanceHeader", "fileHeader"}) user.click(header);
    user.choose("field", "<h1>pe");
    user.workspace.presenter.select({kDumbbellAtoms - 1});
    user.type("where", "<h1>missing > 1");
    user.showPage("Histogram");
    int seen = 0;
    for (const QWidget* widget : user.window.findChildren<QWidget*>()) {
      QVERIFY2(!widget->toolTip().contains("<h1>") && !widget->toolTip().contains("<i>"),
               qPrintable(widget->toolTip()));
      const auto* label = qobject_cast<const QLabel*>(widget);
      if (label == nullptr || !(label->text().contains("<h1>") || label->text().contains("<i>"))) continue;
      QCOMPARE(label->textFormat(), Qt::PlainText);
      ++seen;
    }
    QVERIFY(seen >= 3);
  }
};

MEANDER_SUITE(OpeningFiles);

}  // namespace meander::test

#include "opening_test.moc"
