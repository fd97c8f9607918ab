#include "ui/panels/manual/manual_view.hpp"

#include <QAbstractTextDocumentLayout>
#include <QDesktopServices>
#include <QFileInfo>
#include <QRegularExpression>
#include <QResizeEvent>
#include <QScrollBar>
#include <QTextBlock>
#include <QTextTable>
#include <QToolTip>

#include "ui/panels/widgets/theme.hpp"

namespace meander {
namespace {

constexpr int kPageMargin = 22;

/// As links name a heading: in lower case, with dashes for its spaces and without punctuation.
QString anchorOf(const QString& heading) {
  static const QRegularExpression kPunctuation(R"([^\w\- ])", QRegularExpression::UseUnicodePropertiesOption);
  return heading.toLower().remove(kPunctuation).replace(' ', '-');
}

/// Qt's reader loses the text after HTML that it does not know, so the little that the pages have becomes Markdown.
QString plainMarkdown(QString text) {
  text.replace(QRegularExpression("<details><summary>(.*?)</summary>(.*?)</details>"), R"(*\1:* \2)");
  text.replace(QRegularExpression(R"re(<img src="([^"]*)" width="(\d+)" alt="([^"]*)">)re"), R"(![\3](\1?\2))");
  return text.remove(QRegularExpression("<!--.*?-->", QRegularExpression::DotMatchesEverythingOption));
}

/// Calls `change` for the format of each piece of text and each image, and applies it where that returns true.
void changeFragments(QTextDocument& document, const std::function<bool(QTextCharFormat&)>& change) {
  std::vector<std::pair<QTextCursor, QTextCharFormat>> changes;
  for (QTextBlock block = document.begin(); block.isValid(); block = block.next()) {
    for (auto piece = block.begin(); !piece.atEnd(); ++piece) {
      QTextCharFormat format = piece.fragment().charFormat();
      if (!change(format)) continue;
      QTextCursor cursor(&document);
      cursor.setPosition(piece.fragment().position());
      cursor.setPosition(cursor.position() + piece.fragment().length(), QTextCursor::KeepAnchor);
      changes.emplace_back(cursor, format);
    }
  }
  QTextCursor all(&document);
  all.beginEditBlock();
  for (auto& [cursor, format] : changes) cursor.setCharFormat(format);
  all.endEditBlock();
}

void dressBlock(const QTextBlock& block) {
  QTextCursor cursor(block);
  QTextBlockFormat format = block.blockFormat();
  if (format.headingLevel() > 0) {
    format.setTopMargin(block.position() == 0 ? 0 : 20);
    format.setBottomMargin(6);
    QTextCharFormat anchor;
    anchor.setAnchor(true);
    anchor.setAnchorNames({anchorOf(block.text())});
    cursor.movePosition(QTextCursor::NextCharacter, QTextCursor::KeepAnchor);
    cursor.mergeCharFormat(anchor);
  } else if (format.hasProperty(QTextFormat::BlockCodeLanguage) || format.nonBreakableLines()) {
    format.setBackground(themeColour("well"));
    format.setNonBreakableLines(false);
  } else if (cursor.currentTable() == nullptr && !block.text().contains(QChar::ObjectReplacementCharacter)) {
    format.setLineHeight(115, QTextBlockFormat::ProportionalHeight);
  }
  cursor.setBlockFormat(format);
}

void dressTable(QTextTable& table) {
  QTextTableFormat format = table.format();
  format.setBorderCollapse(true);
  format.setBorder(0);
  format.setCellSpacing(0);
  format.setCellPadding(5);
  format.setTopMargin(6);
  format.setBottomMargin(10);
  table.setFormat(format);
  for (int row = 0; row < table.rows(); ++row) {
    for (int column = 0; column < table.columns(); ++column) {
      QTextTableCellFormat cell = table.cellAt(row, column).format().toTableCellFormat();
      cell.setBottomBorder(1);
      cell.setBottomBorderStyle(QTextFrameFormat::BorderStyle_Solid);
      cell.setBottomBorderBrush(themeColour("outline"));
      table.cellAt(row, column).setFormat(cell);
    }
  }
}

/// Gives a page its spacing and colours, and its headings their anchors.
void dress(QTextDocument& page) {
  page.setDocumentMargin(kPageMargin);
  for (QTextBlock block = page.begin(); block.isValid(); block = block.next()) dressBlock(block);
  for (QTextFrame* frame : page.rootFrame()->childFrames()) {
    if (auto* table = qobject_cast<QTextTable*>(frame)) dressTable(*table);
  }
  changeFragments(page, [](QTextCharFormat& format) {
    format.setForeground(themeColour("accent"));
    return !format.anchorHref().isEmpty();
  });
}

}  // namespace

ManualView::ManualView(std::function<void()> turned) : turned_(std::move(turned)) {
  setFrameShape(QFrame::NoFrame);
  setOpenLinks(false);
  setVerticalScrollBarPolicy(Qt::ScrollBarAlwaysOn);
  setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);  // Everything wraps.
  connect(this, &QTextBrowser::anchorClicked, this, &ManualView::follow);
  resized_.setSingleShot(true);
  connect(&resized_, &QTimer::timeout, this, [this] {
    fitImages(*document());
    document()->markContentsDirty(0, document()->characterCount());
  });
}

void ManualView::follow(const QUrl& link) {
  const QUrl target = QUrl::fromLocalFile(path_).resolved(link);
  const QFileInfo file(target.toLocalFile());
  if (target.scheme().startsWith("http")) {
    QDesktopServices::openUrl(target);
  } else if (file.suffix() == "md" && file.isFile()) {
    turnTo(target);
  } else {
    QToolTip::showText(QCursor::pos(), tr("This is a file of Meander's source code: %1").arg(link.path().remove("../")),
                       this);
  }
}

void ManualView::turnTo(const QUrl& url) {
  if (!path_.isEmpty()) history_.push_back({path_, verticalScrollBar()->value()});
  load(url.toLocalFile());
  if (url.hasFragment()) scrollToAnchor(url.fragment(QUrl::FullyDecoded));
}

void ManualView::turnBack() {
  if (history_.empty()) return;
  const Place place = history_.back();
  history_.pop_back();
  load(place.path);
  verticalScrollBar()->setValue(place.scrolled);
}

void ManualView::load(const QString& path) {
  path_ = path;
  QFile file(path);
  auto* page = new QTextDocument(this);
  page->setUndoRedoEnabled(false);
  page->setDefaultFont(font());
  QTextOption wrapping;
  wrapping.setWrapMode(QTextOption::WrapAtWordBoundaryOrAnywhere);
  page->setDefaultTextOption(wrapping);
  page->setMarkdown(file.open(QIODevice::ReadOnly) ? plainMarkdown(QString::fromUtf8(file.readAll())) : QString());
  dress(*page);
  fitImages(*page);
  QTextDocument* before = document();
  const bool isOwn = before->parent() == this;
  setExtraSelections({});
  setDocument(page);
  if (isOwn) before->deleteLater();
  // Asking for its size lays it all out, so that any place can be scrolled to.
  page->documentLayout()->documentSize();
  moveCursor(QTextCursor::Start);
  turned_();
}

void ManualView::fitImages(QTextDocument& page) const {
  const int room = std::max(100, viewport()->width() - 2 * kPageMargin - 2);
  changeFragments(page, [&](QTextCharFormat& format) {
    if (!format.isImageFormat()) return false;
    const QUrl name(format.toImageFormat().name());
    const QImage image(QUrl::fromLocalFile(path_).resolved(name).toLocalFile());
    if (image.isNull()) return false;
    // The query is the width that the page asks for.
    const double width = std::min(room, name.hasQuery() ? name.query().toInt() : image.width());
    page.addResource(QTextDocument::ImageResource, name,
                     image.scaledToWidth(qRound(width * devicePixelRatioF()), Qt::SmoothTransformation));
    format.setProperty(QTextFormat::ImageWidth, width);
    format.setProperty(QTextFormat::ImageHeight, width * image.height() / image.width());
    return true;
  });
}

void ManualView::resizeEvent(QResizeEvent* event) {
  QTextBrowser::resizeEvent(event);
  if (event->size().width() != event->oldSize().width()) resized_.start(50);
}

void ManualView::mark(const QString& words, bool next) {
  QList<ExtraSelection> marks;
  QTextCharFormat marked;
  marked.setBackground(themeColour("caution"));
  for (QTextCursor found = document()->find(words); !found.isNull(); found = document()->find(words, found))
    marks.push_back({found, marked});
  setExtraSelections(marks);
  if (!marks.isEmpty() && !(next && find(words))) setTextCursor(marks.front().cursor);
}

}  // namespace meander
