#include "ui/panels/state/view_options.hpp"

#include "ui/document/lazy_table.hpp"

namespace meander {

FieldStyle ViewOptions::fieldStyle() const {
  if (const auto chosen = fieldStyles.find(field); chosen != fieldStyles.end()) return chosen->second;
  // A few necks carry far more than the rest, and would leave all else in one colour.
  if (field == "flux") {
    return {.map = render::ColourMap::Inferno, .logarithmic = true, .range = FieldStyle::Range::Percentile};
  }
  if (field == kImageField) return {.map = render::ColourMap::Grey, .range = FieldStyle::Range::Percentile};
  if (field == "gradient") return {.map = render::ColourMap::Plasma, .range = FieldStyle::Range::Percentile};
  return {};
}

FieldStyle& ViewOptions::editableFieldStyle() { return fieldStyles.emplace(field, fieldStyle()).first->second; }

TypeStyle ViewOptions::typeStyle(const std::string& name) const {
  const auto chosen = types.find(QString::fromStdString(name));
  return chosen != types.end() ? chosen->second : TypeStyle{};
}

OptionalResults ViewOptions::optionalResults() const {
  const auto count = static_cast<std::size_t>(pathCount);
  const bool hidesAtoms = roles != ViewOptions{}.roles || clusters != Clusters::All || !visibleWhere.isEmpty();
  return {.edges = showBonds,
          .currents = bondCurrents,
          .fluxVectors = fluxArrows,
          .descentPaths = descentPaths ? count : 0,
          .shortestPaths = shortestPaths ? count : 0,
          .field = solvedFieldNamed(field.toStdString()).value_or(Field::Potential),
          .atomValues = hidesAtoms || field == "cluster" || field == "coordination",
          .clearances = field == "clearance",
          .streamlines = streamlines ? static_cast<std::size_t>(streamlineCount) : 0,
          .walkers = walkers ? walkerCount : 0};
}

}  // namespace meander
