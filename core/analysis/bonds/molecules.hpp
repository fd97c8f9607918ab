#pragma once

#include "core/analysis/common/sample.hpp"

namespace meander {

/// What tells molecules apart. Each atom takes the first of these that covers it, and else its cluster.
struct MoleculeSource {
  std::string column;  ///< Empty if there is none.
  bool takesFileBonds = false;

  bool operator==(const MoleculeSource&) const = default;
  /// Such as "the column 'mol'".
  std::string words() const;
};

/// `given` is as `BondSettings::molecules`. Throws InputError for a column that the frame lacks.
MoleculeSource chooseMolecules(const Frame& frame, const std::string& given, std::vector<Notice>& notices);

/// As `JunctionInput::molecules`.
std::vector<std::int32_t> moleculesOfNodes(const Sample& sample, const MoleculeSource& source);

}  // namespace meander
