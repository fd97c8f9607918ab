#include "core/analysis/pores/pore_radii.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "core/analysis/bonds/given_radii.hpp"
#include "core/analysis/common/wording.hpp"
#include "core/io/parsing/parallel.hpp"
#include "core/model/elements.hpp"
#include "core/model/errors.hpp"
#include "core/model/rounding.hpp"

namespace meander {
namespace {

using RadiusSource = PoreChoices::Source;

/// Half of helium's kinetic diameter, in Å: the smallest probe that an experiment has.
constexpr double kHeliumRadius = 1.3;

/// Its radius is left at 0 where the file or the spacing is to give it.
PoreChoices::TypeRadius radiusOfType(const Frame& frame, const AtomType& type, const PoreSettings& settings) {
  const std::string& name = type.element.empty() ? type.name : type.element;
  if (const auto given = GivenRadii::of(settings).ofType(type)) return {name, RadiusSource::User, *given};
  if (!frame.radii.empty()) return {name, RadiusSource::File};
  const std::optional<Element> element = findElement(type.element);
  const std::optional<double> angstrom = angstromIn(frame);
  if (!element || !angstrom) return {name, RadiusSource::Spacing};
  const double radius = settings.radiusTable == RadiusTable::Zeo ? element->ccdcRadius : element->vanDerWaalsRadius;
  return {name, RadiusSource::Element, radius * *angstrom};
}

void explainRadii(const Frame& frame, const PoreSettings& settings, PoreChoices& choices) {
  constexpr auto kTopic = Notice::Topic::Pores;
  std::vector<std::string> fromTable;
  std::vector<std::string> fromSpacing;
  double halfSpacing = 0;
  for (const PoreChoices::TypeRadius& type : choices.typeRadii) {
    const std::string entry = fmt::format("{} {:.4g}", type.type, type.radius);
    if (type.source == RadiusSource::Element && std::ranges::count(fromTable, entry) == 0) fromTable.push_back(entry);
    if (type.source != RadiusSource::Spacing) continue;
    fromSpacing.push_back(type.type);
    halfSpacing = type.radius;
  }
  if (!fromSpacing.empty()) {
    const bool several = fromSpacing.size() > 1;
    // Half an atom's radius is too large for the holes of a close-packed crystal, which take 0.41 of it.
    choices.defaultProbe = roundToDigits(halfSpacing / 2, 2);
    choices.notices.push_back(Notice::warning(
        kTopic, fmt::format("No radius or element is known for {} {}, so {} radius is half the distance between "
                            "neighbours, {}. Give radii or elements.",
                            several ? "types" : "type", listInWords(fromSpacing, "and"), several ? "their" : "its",
                            halfSpacing)));
  }
  if (!fromTable.empty()) {
    choices.defaultProbe = roundToDigits(kHeliumRadius * *angstromIn(frame), 4);
    choices.notices.push_back(
        Notice::info(kTopic, fmt::format("The van der Waals radii {} are {}{}.", listInWords(fromTable, "and"),
                                         sourceOfRadii(settings.radiusTable),
                                         frame.lengthUnit.empty() ? "; the file's unit is taken to be Å" : "")));
  }
  GivenRadii::of(settings).warnOfUnknownTypes(frame, kTopic, choices.notices);
}

}  // namespace

std::string_view sourceOfRadii(RadiusTable table) {
  return table == RadiusTable::Zeo ? "those of the CCDC, as in Zeo++"
                                   : "those of Bondi 1964, Mantina et al. 2009 or Alvarez 2013";
}

void chooseRadii(const Sample& sample, const PoreSettings& settings,
                 const std::function<std::optional<double>()>& neighbourDistance, PoreChoices& choices) {
  const Frame& frame = sample.frame();
  const std::vector<std::size_t> atomsOfType = sample.typeCounts();

  std::vector<PoreChoices::TypeRadius> ofType(frame.typeTable.size());
  for (std::size_t type = 0; type < ofType.size(); ++type) {
    if (atomsOfType[type] == 0) continue;
    ofType[type] = radiusOfType(frame, frame.typeTable[type], settings);
    ofType[type].index = type;
    if (ofType[type].source != RadiusSource::Spacing) continue;
    const std::optional<double> distance = neighbourDistance();
    if (!distance) {
      throw InputError(
          fmt::format("type {} has no radius or element, and g(r) has no peak to guess a radius from; give one",
                      ofType[type].type));
    }
    ofType[type].radius = roundToDigits(*distance / 2, 4);
  }

  const auto radii = std::make_shared<std::vector<double>>();
  io::resizeLarge(*radii, sample.nodeCount());
  const std::span<const std::int32_t> types = sample.types();
  for (std::size_t node = 0; node < types.size(); ++node) {
    PoreChoices::TypeRadius& type = ofType[types[node]];
    const bool own = type.source == RadiusSource::File;
    (*radii)[node] = own ? sample.radii()[node] : type.radius;
    if (own) type.radius += (*radii)[node] / static_cast<double>(atomsOfType[type.index]);
  }
  choices.radii = *radii;
  choices.radiiOwner = radii;
  for (std::size_t type = 0; type < ofType.size(); ++type) {
    if (atomsOfType[type] > 0) choices.typeRadii.push_back(ofType[type]);
  }
  explainRadii(frame, settings, choices);
}

}  // namespace meander
