#include "core/model/units.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "core/model/errors.hpp"

namespace meander {
namespace {

struct LengthUnit {
  std::array<std::string_view, 4> names;  ///< The usual symbol first.
  double angstrom;
};

// The second spellings of Å and µm have the angstrom sign and the Greek letter.
constexpr LengthUnit kLengthUnitTable[] = {{{"Å", "\u212B", "A", "angstrom"}, 1},
                                           {{"pm"}, 100},
                                           {{"nm"}, 0.1},
                                           {{"µm", "\u03BCm", "um", "micron"}, 1e-4},
                                           {{"mm"}, 1e-7},
                                           {{"cm"}, 1e-8},
                                           {{"m"}, 1e-10},
                                           {{"bohr"}, 1.889726125}};

struct UnitStyle {
  std::string_view name;
  std::string_view length;
};

constexpr UnitStyle kUnitStyles[] = {{"metal", "Å"},  {"real", "Å"},  {"si", "m"},  {"cgs", "cm"}, {"electron", "bohr"},
                                     {"micro", "µm"}, {"nano", "nm"}, {"pm", "pm"}, {"mm", "mm"}};

const LengthUnit* findLengthUnit(std::string_view word) {
  const auto* found = std::ranges::find_if(
      kLengthUnitTable, [&](const LengthUnit& unit) { return std::ranges::count(unit.names, word) > 0; });
  return word.empty() || found == std::end(kLengthUnitTable) ? nullptr : found;
}

}  // namespace

std::optional<double> angstromInUnit(std::string_view unit) {
  const LengthUnit* found = findLengthUnit(unit);
  return found != nullptr ? std::optional(found->angstrom) : std::nullopt;
}

std::string lengthUnitNamed(std::string_view word) {
  if (const LengthUnit* found = findLengthUnit(word)) return std::string(found->names[0]);
  throw UsageError(fmt::format("the length unit must be angstrom, pm, nm, um, mm, cm, m or bohr, not '{}'", word));
}

std::string lengthUnitOfStyle(std::string_view style) {
  const auto* found = std::ranges::find(kUnitStyles, style, &UnitStyle::name);
  return found != std::end(kUnitStyles) ? std::string(found->length) : "";
}

std::string unitStyleWithLength(std::string_view unit) {
  const auto* found = std::ranges::find(kUnitStyles, findLengthUnit(unit),
                                        [](const UnitStyle& style) { return findLengthUnit(style.length); });
  return found != std::end(kUnitStyles) ? std::string(found->name) : "";
}

}  // namespace meander
