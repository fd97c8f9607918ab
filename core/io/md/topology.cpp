#include "core/io/md/topology.hpp"

#include <fmt/ranges.h>

#include <filesystem>
#include <numeric>

#include "core/io/file_names.hpp"
#include "core/io/indexed_trajectory.hpp"

namespace meander::io {
namespace {

/// The kinds of file that may be a topology, those with bonds first.
constexpr std::string_view kTopologyPatterns[] = {"*.tpr *.psf *.prmtop *.parm7 *.top",
                                                  "*.data data.* *.lmp *.lmps *.mol2 *.gsd", "*.gro *.pdb *.sdf *.mol",
                                                  "*.xyz *.extxyz"};
/// More files of one kind than this are not opened: the folder holds other work.
constexpr std::size_t kMostTopologyCandidates = 8;

std::string nameUpToDot(const std::filesystem::path& path) {
  const std::string name = path.filename();
  return name.substr(0, name.find('.'));
}

/// The atoms' indices in the order of their ids.
std::vector<std::int32_t> orderOfIds(const Frame& frame) {
  std::vector<std::int32_t> order(frame.atomCount());
  std::iota(order.begin(), order.end(), 0);
  if (!std::ranges::is_sorted(frame.ids))
    std::ranges::sort(order, {}, [&](std::int32_t atom) { return frame.ids[atom]; });
  return order;
}

/// A format that has only a box's size does not tell where it lies, nor which faces are walls. LAMMPS keeps a box's
/// centre as it swells.
void takeCellOf(const Frame& topology, double scale, Frame& frame) {
  if (!topology.cell) return;
  const Cell& given = *topology.cell;
  if (!frame.cell) {
    frame.cell = {given.origin * scale,
                  {given.vectors.x * scale, given.vectors.y * scale, given.vectors.z * scale},
                  given.periodic};
    frame.notices.push_back(
        Notice::info(Notice::Topic::Cell, "The trajectory has no cell, so its topology's is taken."));
    return;
  }
  if (!frame.types.empty() || frame.cell->origin != Vec3{}) return;
  if (given.origin != Vec3{}) frame.cell->origin = given.centre() * scale - frame.cell->centre();
  for (int axis = 0; axis < 3; ++axis) frame.cell->periodic[axis] = frame.cell->periodic[axis] && given.periodic[axis];
}

void takeAtomsOf(const Frame& topology, double scale, Frame& frame) {
  const std::vector<std::int32_t> theirs = orderOfIds(topology);
  const std::vector<std::int32_t> ours = orderOfIds(frame);
  const auto reordered = [&]<class T>(const std::vector<T>& values) {
    std::vector<T> moved(values.size());
    for (std::size_t rank = 0; rank < values.size(); ++rank) moved[ours[rank]] = values[theirs[rank]];
    return moved;
  };
  if (frame.types.empty()) frame.ids = reordered(topology.ids);
  frame.types = reordered(topology.types);
  frame.typeTable = topology.typeTable;
  if (frame.radii.empty()) {
    frame.radii = reordered(topology.radii);
    for (double& radius : frame.radii) radius *= scale;
  }
  std::vector<std::int32_t> ourAtom(theirs.size());
  for (std::size_t rank = 0; rank < theirs.size(); ++rank) ourAtom[theirs[rank]] = ours[rank];
  if (!topology.bonds.empty()) {
    frame.bonds.clear();
    for (const auto& [first, second] : topology.bonds)
      frame.bonds.push_back({std::min(ourAtom[first], ourAtom[second]), std::max(ourAtom[first], ourAtom[second])});
    frame.bondsArePartial = topology.bondsArePartial;
  }
  // Velocities, energies and the like hold only for the topology's own moment.
  for (const char* name : {"name", "residue", "residue_number", "mol", "body", "mass", "charge", "q"}) {
    const Column* given = topology.extras.find(name);
    if (given == nullptr || frame.extras.find(name) != nullptr) continue;
    Column& column = frame.extras.columns.emplace_back(*given);
    const auto reorder = [&](auto& values) {
      if constexpr (requires { values.index; }) {
        values.index = reordered(values.index);
      } else {
        values = reordered(values);
      }
    };
    std::visit(reorder, column.values);
    frame.columnNames.emplace_back(name);
  }
}

}  // namespace

void Topology::findBeside(const Frame& frame, const Progress& progress) {
  std::vector<std::string> rivals;
  for (const bool needsSameName : {true, false}) {
    for (const std::string_view patterns : kTopologyPatterns) {
      std::vector<std::string> files = filesNamedLike(std::filesystem::path(trajectory_).parent_path(), patterns);
      if (needsSameName)
        std::erase_if(files, [&](const auto& file) { return nameUpToDot(file) != nameUpToDot(trajectory_); });
      if (files.size() > kMostTopologyCandidates) continue;
      std::vector<std::shared_ptr<const Frame>> fitting;
      for (const std::string& file : files) {
        try {
          auto atoms = readAtomList(mapFile(file, progress), file, progress);
          if (atoms->atomCount() == frame.atomCount() && !atoms->types.empty()) fitting.push_back(std::move(atoms));
        } catch (const Error&) {  // NOLINT(bugprone-empty-catch): a file that cannot be read is no topology.
        }
      }
      if (fitting.size() == 1 || (needsSameName && !fitting.empty())) {
        atoms_ = fitting.front();
        return;
      }
      for (const auto& atoms : fitting) rivals.push_back(atoms->file);
      if (!rivals.empty()) break;
    }
  }
  const std::string atoms = counted(std::ssize(frame.positions), "atom");
  const std::string found = rivals.empty() ? "no topology beside it has as many"
                                           : fmt::format("several files beside it could: {}", fmt::join(rivals, ", "));
  throw TopologyNeeded(fmt::format("{}: the file does not name its {}, and {}; give one with --topology FILE, or take "
                                   "all atoms as one type with --topology none",
                                   trajectory_, atoms, found),
                       {.atomCount = frame.atomCount(), .timestep = frame.timestep, .cell = frame.cell});
}

void Topology::applyTo(Frame& frame, const Progress& progress) {
  const bool isNamed = !settings_.topology.empty() && settings_.topology != kNoTopology;
  if (frame.atomCount() == 0 || (!frame.types.empty() && !isNamed)) return;
  if (settings_.topology == kNoTopology) {
    frame.types.assign(frame.atomCount(), 0);
    frame.typeTable = {{"1"}};
    return;
  }
  if (!atoms_ && isNamed) atoms_ = readAtomList(mapFile(settings_.topology, progress), settings_.topology, progress);
  if (!atoms_) findBeside(frame, progress);
  if (atoms_->atomCount() != frame.atomCount() || atoms_->types.empty()) {
    throw InputError(fmt::format("{}, frame {}: it has {}, but the topology {} names {}", trajectory_, frame.index,
                                 counted(std::ssize(frame.positions), "atom"), atoms_->file, atoms_->types.size()));
  }
  // LAMMPS writes DCD files in its own unit, which only the topology tells.
  if (frame.units.empty() && !atoms_->units.empty() && frame.lengthUnit != "nm") {
    frame.units = atoms_->units;
    frame.lengthUnit = atoms_->lengthUnit;
  }
  const double scale = angstromIn(frame).value_or(1) / angstromIn(*atoms_).value_or(1);
  takeCellOf(*atoms_, scale, frame);
  takeAtomsOf(*atoms_, scale, frame);
  frame.notices.push_back(Notice::info(
      Notice::Topic::File,
      fmt::format("The atoms are named by {}{}.", atoms_->file, isNamed ? "" : ", found beside the trajectory")));
  for (const Notice& notice : atoms_->notices) {
    if (notice.topic != Notice::Topic::Cell) frame.notices.push_back(notice);
  }
}

}  // namespace meander::io
