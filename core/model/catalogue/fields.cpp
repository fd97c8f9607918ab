#include "core/model/catalogue/fields.hpp"

#include <algorithm>

namespace meander {

std::span<const FieldInfo> fieldCatalogue() {
  static constexpr FieldInfo kFields[] = {
      {"cluster", kAtoms, {}, "Cluster", "", "The number of the atom's cluster. The largest is 1."},
      {"coordination", kAtoms, {}, "Coordination", "", "The number of the atom's bonds."},
      {"role", kEverything, Field::Role, "Role", "Connection",
       "0 in the bottom electrode, 1 in the top electrode, 2 on the backbone, 3 in a dead end, and 4 floating. An open "
       "voxel is 2 where it is connected, and else 4."},
      {"potential", kEverything, Field::Potential, "Potential φ", "Concentration",
       "It rises by 1 from the bottom electrode to the top, or across the periodic cell."},
      {"gradient", kAtoms, Field::Gradient, "Gradient |∇φ|", "",
       "The vector that best fits the potential's differences along the atom's bonds."},
      {"flux", kEverything, Field::Flux, "Flux |J|", "",
       "A vector: half the sum of current times bond vector over the atom's bonds, or the voxel's mean flux per area."},
      {"distance", kEverything, Field::Distance, "Path distance", "",
       "The length of the shortest path from the bottom electrode."},
      {"clearance",
       kPores,
       {},
       "Distance to solid",
       "",
       "From the voxel's centre to the solid's surface; negative inside the solid."},
      {"density", kDensity, {}, "Density", "", "The selected atoms per volume, averaged over the run and smoothed."}};
  return kFields;
}

const FieldInfo* findField(std::string_view name) {
  const auto found = std::ranges::find(fieldCatalogue(), name, &FieldInfo::name);
  return found != fieldCatalogue().end() ? &*found : nullptr;
}

std::optional<Field> solvedFieldNamed(std::string_view name) {
  const FieldInfo* field = findField(name);
  return field != nullptr ? field->solved : std::nullopt;
}

}  // namespace meander
