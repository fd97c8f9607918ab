#pragma once

#include <string>

namespace meander {

/// A plain sentence about a result: what was assumed, or why to doubt it.
struct Notice {
  enum class Level { Info, Warning };
  /// The setting that the sentence concerns.
  enum class Topic { File, Cell, Selection, Bonds, Electrodes, Boundary, Solver, Bulk, Pores };

  Level level = Level::Info;
  Topic topic = Topic::File;
  std::string text;

  bool operator==(const Notice&) const = default;

  static Notice info(Topic about, std::string sentence) { return {Level::Info, about, std::move(sentence)}; }
  static Notice warning(Topic about, std::string sentence) { return {Level::Warning, about, std::move(sentence)}; }
};

}  // namespace meander
