#include "core/io/formats/crystal_sites.hpp"

#include <fmt/format.h>

#include <map>
#include <set>
#include <utility>

#include "core/io/limits.hpp"
#include "core/io/parsing/atom_ids.hpp"
#include "core/io/parsing/atom_types.hpp"
#include "core/io/parsing/element_evidence.hpp"
#include "core/io/parsing/label_collector.hpp"
#include "core/model/site_grid.hpp"

namespace meander::io {
namespace {

/// In Å. Rounded coordinates put the images of a site on a special position this close together.
constexpr double kSameSite = 0.4;
/// In Å. Two atoms this close are one, whatever they are: listed at one place, or on opposite faces of the cell.
constexpr double kSamePlace = 0.001;
constexpr double kSameFace = 0.005;

/// Per atom, from a word per site.
Labels collectLabels(const std::vector<std::string>& words, const std::vector<std::size_t>& siteOfAtom) {
  LabelCollector collector(1);
  Labels labels;
  for (const std::size_t site : siteOfAtom) labels.index.push_back(collector.block(0).code(labels.size(), words[site]));
  collector.finish(labels);
  return labels;
}

/// Simulation codes write 0 where they have no occupancy.
bool isPartial(double occupancy) { return occupancy > 0 && occupancy < 0.999; }

/// Each site's element, or its name where none can be told.
std::vector<std::string> typesOfSites(const Sites& sites, Frame& frame) {
  std::vector<std::string> types;
  std::vector<AtomKind> kinds;
  std::vector<std::size_t> kindOfSite;
  std::map<std::pair<std::string, std::string>, std::size_t> kindWithName;
  types.reserve(sites.symbols.size());
  for (const std::string& symbol : sites.symbols) types.push_back(elementOfSymbolField(symbol));
  if (std::ranges::count(types, "") == 0) return types;

  for (std::size_t site = 0; site < types.size(); ++site) {
    // A CIF's symbol such as "Ow" is a better name than the site's label. A PDB file may have anything in that field.
    const bool takesSymbol = sites.residues[site].empty() && !sites.symbols[site].empty();
    const std::string& name = takesSymbol ? sites.symbols[site] : sites.names[site];
    const auto [entry, isNew] = kindWithName.try_emplace({name, sites.residues[site]}, kinds.size());
    if (isNew) kinds.push_back({name, sites.residues[site], 0, site});
    kindOfSite.push_back(entry->second);
  }
  const std::vector<std::string> symbols = identifyElements(kinds, {sites.positions, frame.cell});
  for (std::size_t site = 0; site < types.size(); ++site) {
    if (types[site].empty()) types[site] = symbols[kindOfSite[site]];
  }
  if (std::ranges::any_of(symbols, [](const std::string& symbol) { return !symbol.empty(); })) {
    frame.notices.push_back(
        Notice::info(Notice::Topic::File, "Where the file gives no element, it is guessed from the atom's name."));
  }
  return types;
}

/// Places the images of the sites, so that those which fall on one place make one atom.
class SitePlacer {
 public:
  SitePlacer(const Sites& sites, const std::vector<std::string>& types, std::size_t operationCount, Frame& frame)
      : sites_(sites),
        types_(types),
        hasSymmetry_(operationCount > 1),
        frame_(frame),
        grid_(frame.cell.value_or(Cell{.vectors = {{1e3, 0, 0}, {0, 1e3, 0}, {0, 0, 1e3}}}), kSameSite,
              sites.positions.size() * operationCount) {}

  /// Returns the atom's index. Of sites that share a place, the one with the greatest occupancy stands for all.
  std::int32_t place(std::size_t site, const Vec3& position) {
    const auto atom = grid_.find(position, [&](std::int32_t known, double distance) {
      if (sites_.areDistinct) return false;
      const std::size_t other = siteOfAtom[known];
      const bool isAcrossFace = norm(position - frame_.positions[known]) > kSameSite;
      return distance < (isAcrossFace ? kSameFace : kSamePlace) || (hasSymmetry_ && types_[site] == types_[other]) ||
             (isPartial(sites_.occupancies[site]) && isPartial(sites_.occupancies[other]));
    });
    if (!atom) {
      siteOfAtom.push_back(site);
      occupancies.push_back(sites_.occupancies[site]);
      frame_.positions.push_back(position);
      return grid_.add(position);
    }
    std::size_t& holder = siteOfAtom[*atom];
    // Some files list every atom of the cell beside the operations that make them.
    const bool isOwnImage = holder == site || (hasSymmetry_ && types_[holder] == types_[site]);
    if (!isOwnImage && guests.emplace(*atom, site).second) {
      if (isPartial(occupancies[*atom]))
        occupancies[*atom] = std::min(1.0, occupancies[*atom] + sites_.occupancies[site]);
      if (sites_.occupancies[site] > sites_.occupancies[holder]) {
        guests.erase({*atom, site});
        guests.emplace(*atom, std::exchange(holder, site));
        frame_.positions[*atom] = position;
      }
    }
    return *atom;
  }

  std::vector<std::size_t> siteOfAtom;
  std::vector<double> occupancies;                        ///< Per atom, summed over the sites that share it.
  std::set<std::pair<std::int32_t, std::size_t>> guests;  ///< An atom, and a further site that it stands for.

 private:
  const Sites& sites_;
  const std::vector<std::string>& types_;
  bool hasSymmetry_;
  Frame& frame_;
  SiteGrid grid_;
};

/// Wrapped into the cell.
Vec3 imageOf(const Cursor& cursor, const Cell& cell, const Triple<Vec3>& reciprocals,
             const SymmetryOperation& operation, const Sites& sites, std::size_t site) {
  const auto apply = [](const Triple<Vec3>& rows, const Vec3& v) {
    return Vec3{dot(rows.x, v), dot(rows.y, v), dot(rows.z, v)};
  };
  Vec3 image = apply(operation.rows, apply(reciprocals, sites.positions[site] - cell.origin)) + operation.shift;
  if (!(norm(image) < 1e6))
    throw InputError(cursor.located(0, fmt::format("site {} lies far outside the cell", site + 1)));
  for (int k = 0; k < 3; ++k) image[k] -= std::floor(image[k] + 1e-9);
  return cell.origin + cell.toCartesian(image);
}

void noteExpansion(const Sites& sites, std::size_t operationCount, const SitePlacer& placer, Frame& frame) {
  constexpr auto kTopic = Notice::Topic::File;
  if (operationCount > 1) {
    frame.notices.push_back(Notice::info(kTopic, fmt::format("{} symmetry operations expand {} to {}.", operationCount,
                                                             counted(std::ssize(sites.positions), "listed site"),
                                                             counted(std::ssize(frame.positions), "atom"))));
  }
  if (!placer.guests.empty()) {
    frame.notices.push_back(Notice::info(
        kTopic, fmt::format("Atoms on one site are one atom, of the element that occupies it most: {} left out.",
                            placer.guests.size())));
  }
  if (const auto partial = std::ranges::count_if(placer.occupancies, isPartial); partial > 0) {
    frame.notices.push_back(Notice::warning(
        kTopic, fmt::format("Partly occupied sites count as whole atoms: {} of {}.", partial, frame.atomCount())));
  }
}

}  // namespace

void expandSites(const Cursor& cursor, const Sites& sites, const std::vector<SymmetryOperation>& operations,
                 Frame& frame) {
  const std::size_t copies = frame.cell ? std::max<std::size_t>(operations.size(), 1) : 1;
  if (copies > 1 && std::max(sites.positions.size(), sites.bonds.size()) * copies > kMaxSymmetryImages) {
    throw LimitError(cursor.located(0, fmt::format("{} sites under {} symmetry operations pass the limit of {} images",
                                                   sites.positions.size(), copies, kMaxSymmetryImages)));
  }
  std::vector<std::string> typeNames = typesOfSites(sites, frame);
  const std::set<std::string> elements(typeNames.begin(), typeNames.end());
  for (std::size_t site = 0; site < typeNames.size(); ++site) {
    if (typeNames[site].empty()) typeNames[site] = sites.names[site];
  }
  SitePlacer placer(sites, typeNames, copies, frame);
  const Triple<Vec3> reciprocals = frame.cell ? frame.cell->reciprocals() : Triple<Vec3>{};
  std::vector<std::int32_t> atomOfSite(sites.positions.size());
  for (std::size_t copy = 0; copy < copies; ++copy) {
    cursor.progress().throwIfStopped();
    for (std::size_t site = 0; site < sites.positions.size(); ++site) {
      atomOfSite[site] =
          placer.place(site, copies > 1 ? imageOf(cursor, *frame.cell, reciprocals, operations[copy], sites, site)
                                        : sites.positions[site]);
    }
    for (const auto& [a, b] : sites.bonds) {
      if (atomOfSite[a] != atomOfSite[b]) frame.bonds.push_back({atomOfSite[a], atomOfSite[b]});
    }
  }
  noteExpansion(sites, copies, placer, frame);
  keepEachBondOnce(frame.bonds);
  numberAtoms(frame);
  setTypes(cursor, frame, collectLabels(typeNames, placer.siteOfAtom));
  for (AtomType& type : frame.typeTable) {
    if (elements.contains(type.name)) type.element = type.name;
  }
  frame.lengthUnit = "Å";
  frame.columnNames = {"name", "element", "x", "y", "z", "occupancy"};
  frame.extras.columns = {{"name", collectLabels(sites.names, placer.siteOfAtom)},
                          {"occupancy", std::move(placer.occupancies)}};
}

}  // namespace meander::io
