#pragma once

#include "core/api/analyzer.hpp"

namespace meander {

/// A check's report, with what it belongs to.
struct FinishedCheck {
  std::size_t frame = 0;
  std::string frameDigest;
  Settings settings;
  /// Of the result that was checked. It tells what the frame and the settings do not, such as an automatic cutoff that
  /// came from another frame, or a default of another version.
  std::optional<double> tauFactor;
  CheckReport report;
  bool saved = false;  ///< A project holds it.

  /// Whether it is of that case of that frame, under settings that give the same network or grid.
  bool concerns(std::size_t otherFrame, const Settings& otherSettings, Case which) const;
  /// Whether it is the check of that result.
  bool belongsTo(const Row& row, const Settings& rowSettings) const;
};

/// Of what the frame holds, not of its file's name or age, so that the data may be moved, compressed or extended.
/// Of a volume, it covers the voxels that conduct under the analyzer's settings. Throws Error.
std::string frameDigestOf(Analyzer& analyzer);

}  // namespace meander
