#include <QDir>
#include <QListWidget>
#include <QTextBlock>
#include <QTextBrowser>

#include "tests/ui/window/study_fixtures.hpp"
#include "ui/panels/manual/manual.hpp"
#include "ui/panels/manual/manual_view.hpp"

namespace meander::test {

class TheManual : public QObject {
  Q_OBJECT

  static QString textAtTop(const QTextBrowser& page) { return page.cursorForPosition({40, 8}).block().text(); }

 private slots:
  void opensFromHelpAndFollowsItsLinks() {
    BlindDriver user;
    user.press("F1");
    auto& page = dynamic_cast<QTextBrowser&>(user.reach("manualPage"));
    QVERIFY(page.toPlainText().startsWith("The window"));
    const auto picture = page.document()->resource(QTextDocument::ImageResource, QUrl("images/window.png"));
    QVERIFY(picture.value<QImage>().width() > 300);
    // The text goes on below the picture.
    QTextBlock block = page.document()->begin();
    while (!block.text().contains(QChar::ObjectReplacementCharacter)) block = block.next();
    QVERIFY(page.cursorRect(QTextCursor(block.next())).top() >
            page.cursorRect(QTextCursor(block.previous())).top() + 200);

    emit page.anchorClicked(QUrl("command-line.md#project-files"));
    QCOMPARE(textAtTop(page), "Project files");
    QCOMPARE(user.find<QListWidget>("manualPages").currentItem()->text(), page.document()->begin().text());
    user.click("manualBack");
    QVERIFY(page.toPlainText().startsWith("The window"));

    user.type("manualSearch", "lustre");
    QCOMPARE(page.textCursor().selectedText(), "Lustre");
    QVERIFY(page.viewport()->rect().contains(page.cursorRect()));
  }

  void showsEveryPageToItsEnd() {
    BlindDriver user;
    user.pick("manual");
    auto& pages = user.find<QListWidget>("manualPages");
    const auto& page = user.find<ManualView>("manualPage");
    QCOMPARE(pages.count(), QDir(sourcePath("docs").c_str()).entryList({"*.md"}).size());
    for (int row = 0; row < pages.count(); ++row) {
      pages.setCurrentRow(row);
      const QString shown = page.toPlainText();
      for (QTextBlock block = page.document()->begin(); block.isValid(); block = block.next()) {
        const QTextLayout& lines = *block.layout();
        QVERIFY2(lines.lineCount() == 0 || lines.lineAt(0).naturalTextWidth() < page.width(), qPrintable(block.text()));
      }
      // Its last word that is no part of a link's target.
      const QString source =
          QString(readFile(page.pagePath())).remove(QRegularExpression(R"(\]\([^)]*\)|<[^>]*>\s*$)"));
      const QString last = source.split(QRegularExpression("[^A-Za-z]+"), Qt::SkipEmptyParts).last();
      QVERIFY2(
          shown.right(400).contains(last) && !shown.contains("<details>") && shown.startsWith(pages.item(row)->text()),
          qPrintable(pages.item(row)->text()));
    }
  }

  void isFoundInATreeThatHasBeenMoved() {
    const QTemporaryDir tree;
    QCOMPARE(manualFolder(tree.filePath("bin")), "");
    QVERIFY(QDir(tree.path()).mkpath("share/doc/meander/docs"));
    QVERIFY(QFile::copy(sourcePath("docs/window.md").c_str(), tree.filePath("share/doc/meander/docs/window.md")));
    QCOMPARE(manualFolder(tree.filePath("bin")), tree.filePath("share/doc/meander/docs"));
    QVERIFY(!manualFolder(programFolder()).isEmpty());
  }
};

MEANDER_SUITE(TheManual);

}  // namespace meander::test

#include "help_test.moc"
