#include "core/io/overrides.hpp"

#include <fmt/ranges.h>

#include "core/io/formats/atom_styles.hpp"
#include "core/io/parsing/text.hpp"
#include "core/io/trajectory.hpp"
#include "core/model/elements.hpp"
#include "core/model/units.hpp"

namespace meander::io {
namespace {

void overrideElements(Frame& frame, const ReadSettings& settings) {
  for (const auto& [name, symbol] : settings.elements) {
    bool used = false;
    for (AtomType& type : frame.typeTable) {
      if (type.name != name && (type.label.empty() || type.label != name)) continue;
      const std::string given(symbol.empty() ? "" : findElement(symbol)->symbol);
      if (!type.element.empty() && type.element != given) {
        frame.notices.push_back(
            Notice::info(Notice::Topic::File, fmt::format("Type {} is {} as given, not {}.", excerpt(name),
                                                          given.empty() ? "no element" : given, type.element)));
      }
      type.element = given;
      used = true;
    }
    if (!used && frame.atomCount() > 0) {
      frame.notices.push_back(Notice::warning(
          Notice::Topic::File, fmt::format("An element is given for type {}, which no atom has.", excerpt(name))));
    }
  }
}

void overrideLengthUnit(Frame& frame, const ReadSettings& settings) {
  if (settings.lengthUnit.empty()) return;
  const std::string given = lengthUnitNamed(settings.lengthUnit);
  if (!frame.lengthUnit.empty() && angstromInUnit(frame.lengthUnit) != angstromInUnit(given)) {
    frame.notices.push_back(Notice::warning(
        Notice::Topic::File, fmt::format("Lengths are taken to be in {} as given, though the file has them in {}.",
                                         given, frame.lengthUnit)));
  }
  frame.lengthUnit = given;
}

}  // namespace

void validateOverrides(const ReadSettings& settings) {
  if (!settings.atomStyle.empty() && findAtomStyle(settings.atomStyle) == nullptr) {
    throw UsageError(fmt::format("unknown atom style {}; the styles are {}", excerpt(settings.atomStyle),
                                 fmt::join(atomStyleNames(), ", ")));
  }
  for (const auto& [type, symbol] : settings.elements) {
    if (!symbol.empty() && !findElement(symbol)) {
      throw UsageError(fmt::format("{}, given for type {}, is not a chemical symbol", excerpt(symbol), excerpt(type)));
    }
  }
}

void applyOverrides(Frame& frame, const ReadSettings& settings) {
  overrideElements(frame, settings);
  overrideLengthUnit(frame, settings);
  if (frame.isVolume() && !settings.topology.empty())
    frame.notices.push_back(Notice::warning(Notice::Topic::File, "A topology has no effect: the file is a volume."));
}

}  // namespace meander::io
