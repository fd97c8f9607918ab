#pragma once

#include "tests/ui/window/driver.hpp"

/// Samples with known answers, and a view of the study's table.
namespace meander::test {

/// For tests that never look at the main view's picture, which takes most of the time without a graphics card.
struct BlindDriver : Driver {
  BlindDriver() : Driver({1200, 640}) { view.setUpdatesEnabled(false); }
};

/// 10 × 10 × 3 voxels with one channel along y, a voxel wide, that steps `jog` voxels along x half way.
QByteArray joggedChannelFile(int jog);
/// Its N = 10 + jog voxels conduct in series over L = 10, so τ = (N / L)².
constexpr double tauOfJog(int jog) { return (1 + jog / 10.0) * (1 + jog / 10.0); }
/// Writes "jog_N.npy" for each, and returns the paths.
QStringList joggedChannels(const Driver& user, const std::vector<int>& jogs);

/// One of the dumbbell's three frames, as a dump of its own at that step.
QByteArray dumbbellFrame(int frame, int step);

/// The texts under that header of the study's table, from the top.
QStringList studyColumn(Driver& user, const QString& header);
void clickStudyCell(Driver& user, int row, const QString& header);
void clickStudyHeader(Driver& user, const QString& header);
/// The texts of the bar's list of samples.
QStringList sampleTitles(Driver& user);

}  // namespace meander::test
