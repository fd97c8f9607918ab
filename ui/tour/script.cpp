#include "ui/tour/script.hpp"

#include <QDir>
#include <QRegularExpression>
#include <QResource>

#include <algorithm>
#include <map>

#include "ui/tour/facts.hpp"

namespace meander::tour {
namespace {

void parseQuestion(const QStringList& lines, Block& block) {
  block.kind = Block::Kind::Question;
  for (const QString& line : lines) {
    if (line.startsWith("+ ")) block.rightChoice = static_cast<int>(block.items.size());
    if (line.startsWith("+ ") || line.startsWith("- ")) {
      block.items << line.mid(2);
    } else {
      block.text += line + ' ';
    }
  }
  block.text = block.text.trimmed();
}

Block parseBlock(QString text) {
  static const QRegularExpression condition(R"(^\[(if|unless) (\w+)\] )");
  static const std::map<QString, Block::Kind> inserts{{"::plot", Block::Kind::Plot},
                                                      {"::listing", Block::Kind::Listing},
                                                      {"::methods", Block::Kind::Methods},
                                                      {"::chapters", Block::Kind::Chapters}};
  Block block;
  if (const auto match = condition.match(text); match.hasMatch()) {
    block.flag = match.captured(2);
    block.flagValue = match.captured(1) == "if";
    text = text.mid(match.capturedLength());
  }
  const QString joined = text.simplified();
  if (inserts.contains(text)) {
    block.kind = inserts.at(text);
  } else if (text.startsWith("::command ")) {
    block.kind = Block::Kind::Command;
    block.items << text.section(' ', 1, 1);
    block.text = text.section(' ', 2);
  } else if (text.startsWith("? ")) {
    parseQuestion(text.mid(2).split('\n'), block);
  } else if (text.startsWith("| ")) {
    block.kind = Block::Kind::Table;
    block.items = text.split('\n');
  } else if (text.startsWith("$$")) {
    block.kind = Block::Kind::Formula;
    block.text = joined.mid(2).chopped(2).trimmed();
  } else if (text.startsWith("> ")) {
    block.kind = Block::Kind::Hint;
    block.text = joined.mid(2);
  } else {
    block.text = joined;
  }
  return block;
}

Step loadStep(const QString& name) { return parseStep(QResource(":/tour/" + name).uncompressedData()); }

}  // namespace

bool Page::asks() const { return std::ranges::count(blocks, Block::Kind::Question, &Block::kind) > 0; }

std::vector<const Block*> Page::shownBlocks(const Facts& facts, bool answered) const {
  std::vector<const Block*> shown;
  for (const Block& block : blocks) {
    const bool applies = block.flag.isEmpty() || facts.flag(block.flag) == block.flagValue;
    if (applies && (answered || !block.followsQuestion)) shown.push_back(&block);
  }
  return shown;
}

Step parseStep(const QString& text) {
  static const QRegularExpression heading(R"(^## (.*) \{#(\w+)\}$)");
  Step step;
  for (const QString& paragraph : text.trimmed().split("\n\n", Qt::SkipEmptyParts)) {
    if (paragraph.startsWith("# ")) {
      step.title = paragraph.mid(2);
    } else if (const auto match = heading.match(paragraph); match.hasMatch()) {
      step.pages.push_back({match.captured(1), match.captured(2)});
    } else {
      Page& page = step.pages.at(step.pages.size() - 1);
      Block block = parseBlock(paragraph);
      block.followsQuestion = page.asks() && block.kind != Block::Kind::Question;
      page.blocks.push_back(std::move(block));
    }
  }
  return step;
}

Script loadScript() {
  Script script{.obstacles = loadStep("obstacles.md").pages};
  for (const QString& name : QDir(":/tour").entryList({"[0-9]*.md"}, QDir::Files, QDir::Name)) {
    script.steps.push_back(loadStep(name));
  }
  return script;
}

}  // namespace meander::tour
