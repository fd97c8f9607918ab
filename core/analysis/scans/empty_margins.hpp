#pragma once

#include "core/analysis/scans/scan.hpp"

namespace meander {

/// Warnings of what surrounds the sample and would be counted as part of it: blank slices at its ends, and the air
/// around a round core. Each has the crop or the mask that removes it. `volume` is the scan, segmented.
std::vector<Notice> noticeEmptyMargins(const Scan& scan, const Volume& volume);

}  // namespace meander
