#pragma once

#include <QStringList>

#include <vector>

/// The tour's text, as resources/tour holds it. docs/tour.md ends with the notation.
namespace meander::tour {

class Facts;

struct Block {
  enum class Kind { Text, Hint, Formula, Table, Question, Plot, Listing, Methods, Command, Chapters };

  Kind kind = Kind::Text;
  QString text;          ///< Without the marks of its kind. A command's title.
  QStringList items;     ///< A table's rows, a question's choices, or the name of a command's action.
  int rightChoice = -1;  ///< Where it does not depend on the sample; else the lesson tells.
  QString flag;          ///< If not empty, the block is shown only where this fact equals `flagValue`.
  bool flagValue = true;
  bool followsQuestion = false;
};

struct Page {
  QString title;
  QString lesson;
  std::vector<Block> blocks;

  bool asks() const;
  std::vector<const Block*> shownBlocks(const Facts& facts, bool answered) const;
};

struct Step {
  QString title;
  std::vector<Page> pages;
};

Step parseStep(const QString& text);

/// The steps are the route, the page that lists the chapters, and the chapters.
struct Script {
  static constexpr int kRoute = 0;
  static constexpr int kMenu = 1;

  std::vector<Step> steps;
  std::vector<Page> obstacles;  ///< Each says why a file cannot show a page; `lesson` holds its name.
};

Script loadScript();

}  // namespace meander::tour
