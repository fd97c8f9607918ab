#include "core/model/frame.hpp"

#include <algorithm>

#include "core/model/units.hpp"

namespace meander {
namespace {

Labels typeLabels(const Frame& frame, std::string AtomType::* part) {
  Labels labels;
  std::vector<std::int32_t> labelOfType;
  for (const AtomType& type : frame.typeTable) {
    const auto known = std::ranges::find(labels.names, type.*part);
    labelOfType.push_back(static_cast<std::int32_t>(known - labels.names.begin()));
    if (known == labels.names.end()) labels.names.push_back(type.*part);
  }
  labels.index.reserve(frame.types.size());
  for (const std::int32_t type : frame.types) labels.index.push_back(labelOfType[type]);
  return labels;
}

bool hasElements(const Frame& frame) {
  return std::ranges::any_of(frame.typeTable, [](const AtomType& type) { return !type.element.empty(); });
}

}  // namespace

std::optional<double> angstromIn(const Frame& frame) {
  if (const auto angstrom = angstromInUnit(frame.lengthUnit)) return angstrom;
  return frame.units == "lj" ? std::nullopt : std::optional(1.0);
}

std::vector<std::string> atomColumnNames(const Frame& frame) {
  std::vector<std::string> names{"id", "type", "x", "y", "z"};
  if (hasElements(frame)) names.emplace_back("element");
  if (!frame.radii.empty()) names.insert(names.end(), {"radius", "diameter"});
  for (const Column& column : frame.extras.columns) {
    if (std::ranges::find(names, column.name) == names.end()) names.push_back(column.name);
  }
  return names;
}

std::optional<Column> atomColumn(const Frame& frame, std::string_view name) {
  if (const Column* extra = frame.extras.find(name)) return *extra;
  Column column{std::string(name)};
  if (name == "id") {
    column.values = frame.ids;
  } else if (name == "type") {
    column.values = typeLabels(frame, &AtomType::name);
  } else if (name == "element" && hasElements(frame)) {
    column.values = typeLabels(frame, &AtomType::element);
  } else if (name == "x" || name == "y" || name == "z") {
    std::vector<double> values(frame.atomCount());
    std::ranges::transform(frame.positions, values.begin(), [&](const Vec3& r) { return r[name[0] - 'x']; });
    column.values = std::move(values);
  } else if ((name == "radius" || name == "diameter") && !frame.radii.empty()) {
    std::vector<double> values = frame.radii;
    if (name == "diameter") std::ranges::for_each(values, [](double& radius) { radius *= 2; });
    column.values = std::move(values);
  } else {
    return std::nullopt;
  }
  return column;
}

}  // namespace meander
