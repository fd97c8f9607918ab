#include "core/io/formats/crystal.hpp"

#include <fmt/format.h>

#include <gemmi/symmetry.hpp>
#include <unordered_map>

#include "core/io/limits.hpp"
#include "core/io/parsing/atom_ids.hpp"
#include "core/io/parsing/atom_types.hpp"
#include "core/io/parsing/label_collector.hpp"

namespace meander::io {
namespace {

/// In Å. Rounded coordinates put the images of a site on a special position this close together.
constexpr double kSameSite = 0.4;

SymmetryOperation fromGemmi(const gemmi::Op& op) {
  const auto scaled = [](const std::array<int, 3>& v) {
    return tripleCast<double>(Shift{v[0], v[1], v[2]}) / gemmi::Op::DEN;
  };
  return {{scaled(op.rot[0]), scaled(op.rot[1]), scaled(op.rot[2])}, scaled(op.tran)};
}

std::vector<SymmetryOperation> fromGemmi(const gemmi::GroupOps& group) {
  std::vector<SymmetryOperation> operations;
  for (const gemmi::Op& op : group) operations.push_back(fromGemmi(op));
  return operations;
}

/// The atoms placed so far, binned by type and fractional position.
class SiteGrid {
 public:
  explicit SiteGrid(const Cell& cell) : cell_(cell) {
    for (int k = 0; k < 3; ++k) {
      bins_[k] = static_cast<int>(std::clamp(cell.thickness(k) / (5 * kSameSite), 1.0, 16384.0));
      reach_[k] = std::min(kSameSite / cell.thickness(k), 0.5);
    }
  }

  /// The number of the atom at `fractions`, each from 0 to 1, and whether it is new.
  std::pair<std::int32_t, bool> place(const Vec3& fractions, std::int32_t type) {
    const Shift low = binOf(fractions - reach_);
    const Shift high = binOf(fractions + reach_);
    for (int x = low.x; x <= high.x; ++x) {
      for (int y = low.y; y <= high.y; ++y) {
        for (int z = low.z; z <= high.z; ++z) {
          for (auto [entry, end] = atoms_.equal_range(key({x, y, z}, type)); entry != end; ++entry) {
            Vec3 apart = fractions - fractions_[entry->second];
            for (int k = 0; k < 3; ++k) apart[k] -= std::round(apart[k]);
            if (norm(cell_.toCartesian(apart)) < kSameSite) return {entry->second, false};
          }
        }
      }
    }
    const auto atom = static_cast<std::int32_t>(fractions_.size());
    atoms_.emplace(key(binOf(fractions), type), atom);
    fractions_.push_back(fractions);
    return {atom, true};
  }

 private:
  Shift binOf(const Vec3& fractions) const {
    Shift bin{};
    for (int k = 0; k < 3; ++k) bin[k] = static_cast<int>(std::floor(fractions[k] * bins_[k]));
    return bin;
  }

  std::uint64_t key(const Shift& bin, std::int32_t type) const {
    std::uint64_t packed = type;
    for (int k = 0; k < 3; ++k) packed = packed * 16411 + (bin[k] + bins_[k]) % bins_[k];
    return packed;
  }

  const Cell& cell_;
  Shift bins_{};
  Vec3 reach_{};
  std::vector<Vec3> fractions_;
  std::unordered_multimap<std::uint64_t, std::int32_t> atoms_;
};

Labels collectLabels(const std::vector<std::string>& words) {
  LabelCollector collector(1);
  Labels labels;
  for (const std::string& word : words) labels.index.push_back(collector.block(0).code(labels.size(), word));
  collector.finish(labels);
  return labels;
}

/// Adds the positions and bonds. Returns each atom's site.
std::vector<std::size_t> addImages(const Cursor& cursor, const Sites& sites, const Labels& types,
                                   const std::vector<SymmetryOperation>& operations, Frame& frame) {
  if (std::max(sites.positions.size(), sites.bonds.size()) * operations.size() > kMaxSymmetryImages) {
    throw LimitError(cursor.located(0, fmt::format("{} sites under {} symmetry operations pass the limit of {} images",
                                                   sites.positions.size(), operations.size(), kMaxSymmetryImages)));
  }
  const Cell& cell = *frame.cell;
  const Triple<Vec3> reciprocal = cell.reciprocals();
  const auto apply = [](const Triple<Vec3>& rows, const Vec3& v) {
    return Vec3{dot(rows.x, v), dot(rows.y, v), dot(rows.z, v)};
  };
  SiteGrid grid(cell);
  std::vector<std::size_t> siteOfAtom;
  std::vector<std::int32_t> atomOfSite(sites.positions.size());
  for (const SymmetryOperation& operation : operations) {
    cursor.progress().throwIfStopped();
    for (std::size_t site = 0; site < sites.positions.size(); ++site) {
      Vec3 image = apply(operation.rows, apply(reciprocal, sites.positions[site] - cell.origin)) + operation.shift;
      if (!(norm(image) < 1e6))
        throw InputError(cursor.located(0, fmt::format("site {} lies far outside the cell", site + 1)));
      for (int k = 0; k < 3; ++k) image[k] -= std::floor(image[k] + 1e-9);
      const auto [atom, isNew] = grid.place(image, types.index[site]);
      atomOfSite[site] = atom;
      if (!isNew) continue;
      siteOfAtom.push_back(site);
      frame.positions.push_back(cell.origin + cell.toCartesian(image));
    }
    for (const auto& [a, b] : sites.bonds) {
      if (atomOfSite[a] != atomOfSite[b]) frame.bonds.push_back({atomOfSite[a], atomOfSite[b]});
    }
  }
  frame.notices.push_back(Notice::info(
      Notice::Topic::File,
      fmt::format("{} symmetry operations expand {} to {}.", operations.size(),
                  counted(std::ssize(sites.positions), "listed site"), counted(std::ssize(siteOfAtom), "atom"))));
  return siteOfAtom;
}

}  // namespace

SymmetryOperation parseOperation(const std::string& triplet) { return fromGemmi(gemmi::parse_triplet(triplet)); }

std::vector<SymmetryOperation> operationsOfHallSymbol(const std::string& symbol) {
  return fromGemmi(gemmi::symops_from_hall(symbol.c_str()));
}

std::vector<SymmetryOperation> operationsOfSpaceGroup(const std::string& symbol, const CellParameters& cell,
                                                      Frame& frame) {
  const gemmi::SpaceGroup* group = gemmi::find_spacegroup_by_name(symbol, cell[3], cell[5], "2");
  if (group == nullptr) return {};
  if (isDigit(group->ext) && symbol.find(':') == std::string::npos) {
    frame.notices.push_back(Notice::warning(
        Notice::Topic::File,
        fmt::format("The space group {} has two origins; it is read as {}. Write :1 or :2 behind its symbol to choose.",
                    excerpt(symbol), group->xhm())));
  }
  return fromGemmi(group->operations());
}

void expandSites(const Cursor& cursor, const Sites& sites, const std::vector<SymmetryOperation>& operations,
                 Frame& frame) {
  Labels types = collectLabels(sites.types);
  Labels names = collectLabels(sites.names);
  std::vector<double> occupancies = sites.occupancies;
  if (frame.cell && operations.size() > 1) {
    const std::vector<std::size_t> siteOfAtom = addImages(cursor, sites, types, operations, frame);
    const auto spread = [&](auto& perSite) {
      std::remove_reference_t<decltype(perSite)> perAtom;
      perAtom.reserve(siteOfAtom.size());
      for (const std::size_t site : siteOfAtom) perAtom.push_back(perSite[site]);
      perSite = std::move(perAtom);
    };
    spread(types.index);
    spread(names.index);
    spread(occupancies);
  } else {
    frame.positions = sites.positions;
    frame.bonds = sites.bonds;
  }
  // Simulation codes write 0 where they have no occupancy.
  const auto partial = std::ranges::count_if(occupancies, [](double share) { return share > 0 && share < 0.999; });
  if (partial > 0) {
    frame.notices.push_back(Notice::warning(
        Notice::Topic::File,
        fmt::format("Partly occupied sites count as whole atoms: {} of {}.", partial, occupancies.size())));
  }
  keepEachBondOnce(frame.bonds);
  numberAtoms(frame);
  setTypes(cursor, frame, std::move(types));
  frame.lengthUnit = "Å";
  frame.columnNames = {"name", "element", "x", "y", "z", "occupancy"};
  frame.extras.columns = {{"name", std::move(names)}, {"occupancy", std::move(occupancies)}};
}

std::optional<Cell> crystalCell(Cursor& cursor, const CellParameters& parameters) {
  const auto [a, b, c, alpha, beta, gamma] = parameters;
  if (a == b && b == c && (a == 0 || a == 1)) return std::nullopt;
  try {
    return Cell{.vectors = cellVectors(parameters), .periodic = {true, true, true}};
  } catch (const InputError& error) {
    cursor.fail(error.what());
  }
}

}  // namespace meander::io
