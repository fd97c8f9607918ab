#pragma once

#include "ui/document/lazy_table.hpp"
#include "ui/document/statistics.hpp"
#include "ui/panels/state/view_options.hpp"

namespace meander {

/// The field that colours the atoms or the pores.
struct ShownField {
  LazyColumn column;  ///< Its snapshot is always set.
  Statistics statistics;
  Table histogram;
  Table logHistogram;
  std::vector<bool> labelsUsed;  ///< For text.
};

/// The parts of a scene that take time in proportion to the atoms, and what they were made from.
struct SceneParts {
  std::shared_ptr<const StructureData> structure;
  Details details;
  ViewOptions viewOptions;

  std::shared_ptr<const render::Geometry> geometry;
  std::shared_ptr<const render::PoreShape> pores;
  std::shared_ptr<const render::Geometry> host;
  std::shared_ptr<const ShownField> field;  ///< Null where the structure has no such column.
  /// Where the field has no values for want of a path, and the atoms are better told apart by cluster than by type.
  std::shared_ptr<const FieldSnapshot> clustersInstead;
  render::SharedArray<std::uint8_t> visible;
  std::string visibilityProblem;  ///< Why the look's condition is ignored.
  render::SharedArray<render::Arrow> arrows;
  render::SharedArray<render::Tube> tubes;
  render::SharedArray<render::Tube> walkers;
  Statistics currents;

  Phase phase() const { return structure && (structure->pores || structure->image) ? Phase::Pores : Phase::Atoms; }
  /// Whether a volume's own voxels are shown, as they are while it has no pores. `pores` and `field` may then be null.
  bool showsImage() const { return structure && structure->image && (viewOptions.asksForImage() || !structure->pores); }

  /// Whether the atoms should show a solved field that has no values, and will get none.
  bool lacksPath() const;

  /// True if these are the parts for those inputs.
  bool suit(const SceneParts& inputs) const;
};

/// Completes `inputs`, of which only the first three members are set, reusing what it can of `previous`. It belongs on
/// a worker thread. Throws Cancelled.
SceneParts prepareParts(SceneParts inputs, const SceneParts& previous, const Progress& progress);

}  // namespace meander
