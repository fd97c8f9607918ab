#include "tests/ui/tour/manual.hpp"

#include "tests/support/suites.hpp"
#include "tests/ui/window/fixtures.hpp"
#include "ui/tour/markup.hpp"

namespace meander::test {
namespace {

using tour::Block;

constexpr QChar kVaries(1);

/// Markdown knows no terms, and sets a subscript of several letters only in braces.
QString plainTex(QString tex) {
  return tex.remove(QRegularExpression(R"(\\term\{\w+\})"))
      .replace(QRegularExpression(R"(_(\\text\{[^}]*\}))"), "_{\\1}");
}

QString markdownOf(const QString& text, const tour::Facts& facts) {
  const QString plain = tour::fillTerms(plainTex(text), [](const QString& words, const QString&) { return words; });
  return tour::fillValues(plain, [&](const QString& name) {
    const tour::Facts::Fact* fact = facts.find(name);
    return fact != nullptr && fact->varies ? kVaries + facts.text(name) + kVaries : facts.text(name);
  });
}

QString tableOf(const Block& block, const tour::Facts& facts) {
  QStringList rows = block.items;
  const qsizetype columns = tour::tableCells(rows[0]).size();
  if (!rows[0].startsWith("| **")) rows.prepend('|' + QString(" |").repeated(columns));
  rows.insert(1, "|---|" + QString("--:|").repeated(columns - 1));
  return markdownOf(rows.join('\n'), facts);
}

QString paragraphOf(const Block& block, const tour::Tour& tour, const tour::Facts& facts) {
  switch (block.kind) {
    case Block::Kind::Hint:
      return "> **In the window.** " + markdownOf(block.text, facts);
    case Block::Kind::Formula:
      return "```math\n" + plainTex(tour::fillFormula(block.text, facts)) + "\n```";
    case Block::Kind::Table:
      return tableOf(block, facts);
    case Block::Kind::Question:
      return QString("> **Predict.** %1\n>\n> - %2\n>\n> <details><summary>The answer</summary>%3</details>")
          .arg(markdownOf(block.text, facts), block.items.join("\n> - "),
               block.items.value(std::max(block.rightChoice, tour.pageContent().rightChoice)));
    case Block::Kind::Plot:
      return QString("<img src=\"%1\" width=\"420\" alt=\"%2 against %3\">")
          .arg(Manual::plotPath(tour.page().lesson), tour.pageContent().plot.y.title, tour.pageContent().plot.x.title);
    case Block::Kind::Listing: {
      QString lines;
      for (const tour::ListedLine& line : tour.pageContent().listing) lines += line.text + '\n';
      return "```\n" + lines + "```";
    }
    case Block::Kind::Methods:
      return "> " + markdownOf("@methods", facts);
    case Block::Kind::Command:
      return "- **" + block.text + "**";
    case Block::Kind::Chapters: {
      QStringList links;
      for (const tour::Step& step : std::span(tour.script().steps).subspan(tour::Script::kMenu + 1))
        links << QString("- [%1](#%2)").arg(step.title, step.title.toLower().remove('?').replace(' ', '-'));
      return links.join('\n');
    }
    case Block::Kind::Text:
      break;
  }
  return markdownOf(block.text, facts);
}

}  // namespace

void Manual::add(const tour::Tour& tour, const tour::Facts& facts) {
  const tour::Place place = tour.place();
  const tour::Page& page = tour.page();
  if (place.page == 0) paragraphs_ << "## " + tour.script().steps[place.step].title;
  paragraphs_ << "### " + page.title;
  if (hasPicture(page.lesson)) paragraphs_ << QString("![%1](%2)").arg(page.title, picturePath(page.lesson));
  for (const Block* block : page.shownBlocks(facts, true)) paragraphs_ << paragraphOf(*block, tour, facts);
}

QString Manual::markedText() const {
  return QString(readFile(sourcePath("tests/ui/tour/manual-frame.md").c_str()))
      .replace("@steps", paragraphs_.join("\n\n"));
}

QString Manual::text() const { return markedText().remove(kVaries); }

QString Manual::firstDifference(const QString& written) const {
  const QStringList wanted = markedText().split('\n');
  const QStringList found = written.split('\n');
  for (qsizetype line = 0; line < std::max(wanted.size(), found.size()); ++line) {
    QStringList pieces = wanted.value(line).split(kVaries);
    for (qsizetype index = 0; index < pieces.size(); ++index) {
      pieces[index] = index % 2 == 0 ? QRegularExpression::escape(pieces[index]) : ".+";
    }
    if (!QRegularExpression(QRegularExpression::anchoredPattern(pieces.join(""))).match(found.value(line)).hasMatch()) {
      return QString("line %1 should read: %2").arg(line + 1).arg(wanted.value(line).remove(kVaries));
    }
  }
  return {};
}

}  // namespace meander::test
