#include "core/io/md/chemfiles.hpp"

#include <fmt/format.h>
#include <sys/mman.h>

#include <chemfiles.hpp>
#include <mutex>

#include "core/io/bytes/descriptor.hpp"
#include "core/io/md/atom_list.hpp"
#include "core/model/units.hpp"

namespace meander::io {
namespace {

chemfiles::Frame readChemfilesFrame(const Cursor& cursor, const char* format,
                                    std::initializer_list<std::string_view> pieces, std::size_t index) {
  // Its warnings would go to standard error, and are of things that the callers have checked.
  static std::once_flag silenced;
  std::call_once(silenced, chemfiles::set_warning_callback, [](const std::string&) {});

  // It reads the binary formats only from a file, so they get one in memory.
  const Descriptor file(memfd_create("frame", MFD_CLOEXEC));
  if (file.number() < 0 || !std::ranges::all_of(pieces, [&](std::string_view piece) { return file.append(piece); }))
    failToOpen(cursor.path());
  const std::string path = fmt::format("/proc/self/fd/{}", file.number());
  try {
    return chemfiles::Trajectory(path, 'r', format).read_step(index);
  } catch (const std::exception& error) {
    std::string cause = error.what();
    if (const std::size_t at = cause.find(path); at != std::string::npos) cause.replace(at, path.size(), cursor.path());
    std::erase_if(cause, [](char c) { return c < ' ' || c > '~'; });
    throw InputError(cursor.located(0, fmt::format("it cannot be read as {}: {:.200}", format, cause)));
  }
}

void takeChemfilesAtoms(const Cursor& cursor, const chemfiles::Frame& decoded, Frame& frame) {
  AtomList atoms;
  for (std::size_t index = 0; index < decoded.size(); ++index) {
    const chemfiles::Atom& atom = decoded[index];
    const auto residue = decoded.topology().residue_for_atom(index);
    atoms.add({.name = atom.name(),
               .element = atom.type(),
               .residue = residue ? std::string_view(residue->name()) : std::string_view(),
               .residueNumber = residue ? residue->id().value_or(0) : 0,
               .mass = atom.mass(),
               .charge = atom.charge()});
  }
  for (const chemfiles::Bond& bond : decoded.topology().bonds())
    frame.bonds.push_back({static_cast<std::int32_t>(bond[0]), static_cast<std::int32_t>(bond[1])});
  std::move(atoms).moveInto(cursor, frame);
}

}  // namespace

Frame decodeWithChemfiles(const Cursor& cursor, const ChemfilesFormat& format,
                          std::initializer_list<std::string_view> pieces, std::size_t index) {
  const chemfiles::Frame decoded = readChemfilesFrame(cursor, format.name, pieces, index);
  Frame frame;
  frame.lengthUnit = format.lengthUnit;
  const double angstrom = *angstromInUnit(format.lengthUnit);  // Chemfiles gives Å.
  frame.positions.reserve(decoded.size());
  for (const chemfiles::Vector3D& position : decoded.positions())
    frame.positions.push_back(Vec3{position[0], position[1], position[2]} * angstrom);
  // Up to version 0.10, the columns of the matrix are the cell's vectors.
  const chemfiles::Matrix3D matrix = decoded.cell().matrix();
  Triple<Vec3> vectors;
  for (int axis = 0; axis < 3; ++axis)
    vectors[axis] = Vec3{matrix[0][axis], matrix[1][axis], matrix[2][axis]} * angstrom;
  finishCoordinates(cursor, vectors, frame);
  if (format.namesAtoms) takeChemfilesAtoms(cursor, decoded, frame);
  return frame;
}

}  // namespace meander::io
