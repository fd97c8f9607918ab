#pragma once

#include <string>
#include <vector>

namespace meander {

/// Settings that would remove a doubt or a refusal. The command line names their flags, and the window offers a button.
/// catalogue/setting.hpp applies them.
struct Remedy {
  struct Change {
    std::string setting;  ///< Its name in the catalogue.
    std::string word;     ///< As typed behind its flag.

    bool operator==(const Change&) const = default;
  };

  std::string title;  ///< For the button.
  std::vector<Change> changes;

  bool operator==(const Remedy&) const = default;

  /// Such as "--threshold otsu --labels 0".
  std::string flags() const {
    std::string text;
    for (const Change& change : changes) text += (text.empty() ? "--" : " --") + change.setting + ' ' + change.word;
    return text;
  }
};

/// A plain sentence about a result: what was assumed, or why to doubt it.
struct Notice {
  enum class Level { Info, Warning };
  /// The setting that the sentence concerns.
  enum class Topic { File, Cell, Selection, Bonds, Electrodes, Boundary, Solver, Bulk, Pores, Run };

  Level level = Level::Info;
  Topic topic = Topic::File;
  std::string text;
  std::vector<Remedy> remedies;  ///< Alternatives, whose flags the sentence names.

  bool operator==(const Notice&) const = default;

  static Notice info(Topic about, std::string sentence) { return {Level::Info, about, std::move(sentence)}; }
  static Notice warning(Topic about, std::string sentence, std::vector<Remedy> remedies = {}) {
    return {Level::Warning, about, std::move(sentence), std::move(remedies)};
  }
};

}  // namespace meander
