// Writes the caller's atoms for the window, which is another process.
#include "core/output/atom_files.hpp"

#include <fmt/ranges.h>

#include "app/python/bindings/bindings.hpp"
#include "core/analysis/common/sample.hpp"
#include "core/api/read_ahead.hpp"
#include "core/model/typed_values.hpp"

namespace meander::python {
namespace {

/// The file, and the settings that tell what it cannot.
using SavedAtoms = std::pair<Text, std::map<std::string, std::vector<Text>>>;

std::string savedAsDump(const Frame& frame, const Cell& cell, const std::filesystem::path& folder) {
  Table atoms;
  for (const std::string_view name : {"id", "type", "x", "y", "z", "element", "radius"}) {
    if (auto column = atomColumn(frame, name)) atoms.columns.push_back(std::move(*column));
  }
  for (const Column& column : frame.extras.columns) {
    if (atoms.find(column.name) == nullptr) atoms.columns.push_back(column);
  }
  saveAtoms(folder / "atoms.dump", atoms, cell, frameHeaderOf(frame));
  return folder / "atoms.dump";
}

/// The one format that holds bonds beside any cell. It numbers atoms and types from 1.
std::string savedAsLammpsData(const Frame& frame, const Cell& cell, const std::filesystem::path& folder) {
  const auto spaced = [](const Vec3& v) { return fmt::format("{} {} {}", v.x, v.y, v.z); };
  std::string text = fmt::format("Meander\n\n{} atoms\n{} bonds\n{} atom types\n1 bond types\n\n", frame.atomCount(),
                                 frame.bonds.size(), frame.typeTable.size());
  text += fmt::format("{} avec\n{} bvec\n{} cvec\n{} abc origin\n\nAtom Type Labels\n\n", spaced(cell.vectors.x),
                      spaced(cell.vectors.y), spaced(cell.vectors.z), spaced(cell.origin));
  for (std::size_t type = 0; type < frame.typeTable.size(); ++type)
    text += fmt::format("{} {}\n", type + 1, frame.typeTable[type].name);
  text += frame.radii.empty() ? "\nAtoms # bond\n\n" : "\nAtoms # bpm/sphere\n\n";
  for (std::size_t atom = 0; atom < frame.atomCount(); ++atom) {
    const std::string size = frame.radii.empty() ? "" : fmt::format("{} 1 ", 2 * frame.radii[atom]);
    text += fmt::format("{} 1 {} {}{}\n", atom + 1, frame.types[atom] + 1, size, spaced(frame.positions[atom]));
  }
  text += "\nBonds\n\n";
  for (std::size_t bond = 0; bond < frame.bonds.size(); ++bond)
    text += fmt::format("{} 1 {} {}\n", bond + 1, frame.bonds[bond][0] + 1, frame.bonds[bond][1] + 1);
  saveFile(folder / "atoms.data", text);
  return folder / "atoms.data";
}

SavedAtoms saveForWindow(const std::shared_ptr<const Frame>& frame, const std::filesystem::path& folder) {
  if (!frame->bondConductances.empty()) throw UsageError("the window reads no file with a conductance for each bond");
  const Cell cell = Sample(frame, {}).cell();
  SavedAtoms saved;
  auto& [path, implied] = saved;
  if (!frame->lengthUnit.empty()) implied["length_unit"] = {{frame->lengthUnit}};
  if (frame->bonds.empty()) {
    path.bytes = savedAsDump(*frame, cell, folder);
    return saved;
  }
  path.bytes = savedAsLammpsData(*frame, cell, folder);
  implied["periodic"] = {{periodicText(cell.periodic)}};
  for (std::size_t type = 0; type < frame->typeTable.size(); ++type)
    implied["element"].push_back({fmt::format("{}={}", type + 1, frame->typeTable[type].element)});
  return saved;
}

}  // namespace

void bindAtomFiles(nb::module_& module) {
  module.def("save_atoms", [](const LoadedFrame& loaded, const Text& folder, const Runner& run) {
    return run([=](const Progress&) { return saveForWindow(loaded.frame, folder.bytes); });
  });
}

}  // namespace meander::python
