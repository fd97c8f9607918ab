#include "core/analysis/pores/label_interfaces.hpp"

#include <algorithm>

#include "core/analysis/common/frame_errors.hpp"

namespace meander {

LabelInterfaces measureLabelInterfaces(Backend& backend, const PoreGeometry& geometry, const Progress& progress) {
  const PoreChoices& choices = geometry.choices();
  const Volume& volume = *choices.volume;
  const bool hasLabels = !volume.labelOf.empty();
  // Without `labelOf` the two phases are the closed and the open voxels, and each goes by its lowest value.
  const auto valueOf = [&](std::int32_t code) {
    const auto found = hasLabels ? volume.labels.begin() + std::min<std::ptrdiff_t>(code, std::ssize(volume.labels))
                                 : std::ranges::find(volume.labels, code != 0, &Volume::Label::conducts);
    return found != volume.labels.end() ? found->value : kNoValue;
  };
  progress.report("Measuring the interfaces", 0);
  // The solve's own solid has labels only where it needs them.
  const SolidInput input{
      .grid = choices.grid, .open = volume.open, .labelOf = hasLabels ? volume.labelOf : volume.open};
  const auto solid = namingFrame(geometry.sample().frame(), [&] { return backend.voxelise(input, progress.stop); });

  LabelInterfaces found{.volume = choices.grid.cell.volume() * choices.phases.insideShare};
  for (const Interface& interface : solid->run(op::Interfaces{}, progress.stop)) {
    auto& pair = found.pairs.emplace_back(valueOf(interface.lower), valueOf(interface.higher), interface.area);
    if (pair.lower > pair.higher) std::swap(pair.lower, pair.higher);
  }
  progress.report("Measuring the interfaces", 0.5);
  if (found.pairs.size() >= 3) found.tripleLineLength = solid->run(op::TripleLineLength{}, progress.stop);
  return found;
}

}  // namespace meander
