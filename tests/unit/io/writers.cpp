#include "tests/unit/io/writers.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <bit>
#include <numbers>

#include "tests/unit/io/files.hpp"

namespace meander::test {
namespace {

struct WrittenAtom {
  std::int64_t id;
  int type;
  std::string element;
  Vec3 r;  ///< Absolute.
  Vec3 d;  ///< From the origin.
  Vec3 f;  ///< Fractional.
};

std::string atomRows(const Frame& frame, const std::function<std::string(const WrittenAtom&)>& row) {
  std::string text;
  const Cell& cell = *frame.cell;
  for (std::size_t i = 0; i < frame.atomCount(); ++i) {
    const Vec3 d = frame.positions[i] - cell.origin;
    text += row({frame.ids[i],
                 frame.types[i] + 1,
                 frame.typeTable[frame.types[i]].name,
                 frame.positions[i],
                 d,
                 {dot(d, cell.reciprocal(0)), dot(d, cell.reciprocal(1)), dot(d, cell.reciprocal(2))}});
  }
  return text;
}

std::string xyzText(const Vec3& v) { return fmt::format("{} {} {}", v.x, v.y, v.z); }

/// Around the eight corners.
Cell enclosingBox(const Cell& cell) {
  std::vector<Vec3> corners(8);
  for (int k = 0; k < 8; ++k) corners[k] = cell.origin + cell.offset({k & 1, k >> 1 & 1, k >> 2});
  return boundingCell(corners);
}

CellParameters parametersOf(const Cell& cell) {
  const auto& [a, b, c] = cell.vectors;
  const auto angle = [](Vec3 u, Vec3 v) { return std::acos(dot(u, v) / norm(u) / norm(v)) * 180 / std::numbers::pi; };
  return {norm(a), norm(b), norm(c), angle(b, c), angle(a, c), angle(a, b)};
}

std::string writeDump(const Frame& frame, bool general) {
  const Cell& cell = *frame.cell;
  const Cell box = enclosingBox(cell);
  const Vec3 tilts{cell.vectors.y.x, cell.vectors.z.x, cell.vectors.z.y};
  std::string text = fmt::format("ITEM: TIMESTEP\n{}\nITEM: NUMBER OF ATOMS\n{}\nITEM: BOX BOUNDS {} pp pp pp\n",
                                 *frame.timestep, frame.atomCount(), general ? "abc origin" : "xy xz yz");
  for (int k = 0; k < 3; ++k) {
    text += general ? fmt::format("{} {}\n", xyzText(cell.vectors[k]), cell.origin[k])
                    : fmt::format("{} {} {}\n", box.origin[k], box.origin[k] + box.vectors[k][k], tilts[k]);
  }
  text += general ? "ITEM: ATOMS zsu type xsu ysu id\n" : "ITEM: ATOMS id type x y z\n";
  return text + atomRows(frame, [&](const WrittenAtom& a) {
           return general ? fmt::format("{} {} {} {} {}\n", a.f.z, a.element, a.f.x, a.f.y, a.id)
                          : fmt::format("{} {} {}\n", a.id, a.type, xyzText(a.r));
         });
}

struct BinaryFlavour {
  bool named = false;
  bool swapped = false;
  bool narrow = false;
  bool boundaryCodes = true;
  bool general = false;
};

std::string writeBinary(const Frame& frame, BinaryFlavour flavour) {
  const auto raw = [&](auto value) {
    const auto bytes = std::bit_cast<std::array<char, sizeof value>>(value);
    return flavour.swapped ? std::string(bytes.rbegin(), bytes.rend()) : std::string(bytes.begin(), bytes.end());
  };
  const auto big = [&](std::int64_t value) {
    return flavour.narrow ? raw(static_cast<std::int32_t>(value)) : raw(value);
  };
  const auto vector = [&](const Vec3& v) { return raw(v.x) + raw(v.y) + raw(v.z); };
  const Cell& cell = *frame.cell;
  const auto count = static_cast<std::int32_t>(frame.atomCount());
  std::string bytes = flavour.named ? big(-10) + "DUMPCUSTOM" + raw(1) + raw(2) : "";
  bytes += big(*frame.timestep) + big(count) + raw(flavour.general ? 2 : 1);
  if (flavour.boundaryCodes) bytes += repeated(raw(0), 6);
  if (flavour.general) {
    bytes += vector(cell.vectors.x) + vector(cell.vectors.y) + vector(cell.vectors.z) + vector(cell.origin);
  } else {
    const Cell box = enclosingBox(cell);
    for (int k = 0; k < 3; ++k) bytes += raw(box.origin[k]) + raw(box.origin[k] + box.vectors[k][k]);
    bytes += vector({cell.vectors.y.x, cell.vectors.z.x, cell.vectors.z.y});
  }
  bytes += raw(5);
  if (flavour.named) bytes += raw(5) + "metal" + '\1' + raw(0.25) + raw(13) + "id type x y z";
  const std::string rows = atomRows(frame, [&](const WrittenAtom& a) {
    return raw(static_cast<double>(a.id)) + raw(static_cast<double>(a.type)) + vector(a.r);
  });
  const std::size_t split = std::size_t{40} * (count / 3);
  return bytes + raw(3) + raw(count / 3 * 5) + rows.substr(0, split) + raw(0) + raw((count - count / 3) * 5) +
         rows.substr(split);
}

std::string writeData(const Frame& frame) {
  const auto& [a, b, c] = frame.cell->vectors;
  std::string text = fmt::format("title\n\n{} atoms\n{} atom types\n{} {} {} xy xz yz\n", frame.atomCount(),
                                 frame.typeTable.size(), b.x, c.x, c.y);
  for (int k = 0; k < 3; ++k) {
    const double low = frame.cell->origin[k];
    text += fmt::format("{0} {1} {2}lo {2}hi\n", low, low + frame.cell->vectors[k][k], axisName(k));
  }
  return text + "\nAtoms\n\n" + atomRows(frame, [](const WrittenAtom& atom) {
           return fmt::format("{} 77 {} -0.5 {} 0 1 0\n", atom.id, atom.type, xyzText(atom.r));
         });
}

std::string writeXyz(const Frame& frame, bool extended) {
  const auto& [a, b, c] = frame.cell->vectors;
  const std::string comment = fmt::format(R"(Lattice="{} {} {}" Origin="{}" Properties=species:S:1:pos:R:3:id:I:1)",
                                          xyzText(a), xyzText(b), xyzText(c), xyzText(frame.cell->origin));
  return fmt::format("{}\n{}\n", frame.atomCount(), extended ? comment : "") +
         atomRows(frame, [&](const WrittenAtom& atom) {
           return fmt::format("{} {} {}\n", atom.element, xyzText(atom.r), extended ? std::to_string(atom.id) : "");
         });
}

std::string writeVasp(const Frame& frame, bool trajectory) {
  std::string text = "title\n2.0\n";
  for (int k = 0; k < 3; ++k) text += xyzText(frame.cell->vectors[k] / 2) + "\n";
  std::string counts;
  for (int type = 0; type < std::ssize(frame.typeTable); ++type) {
    text += frame.typeTable[type].name + " ";
    counts += fmt::format(" {}", std::ranges::count(frame.types, type));
  }
  text += fmt::format("\n{}\n{}\n", counts, trajectory ? "Direct configuration=  1" : "Cartesian");
  return text + atomRows(frame, [&](const WrittenAtom& a) { return xyzText(trajectory ? a.f : a.d / 2) + "\n"; });
}

std::string writeGro(const Frame& frame) {
  const auto& [a, b, c] = frame.cell->vectors;
  return fmt::format("title\n{}\n", frame.atomCount()) +
         atomRows(frame,
                  [](const WrittenAtom& atom) {
                    const Vec3 nm = atom.d / 10;
                    return fmt::format("    1MOL  {:>5}{:5}{:13.8f}{:13.8f}{:13.8f}\n", atom.element, atom.id % 100000,
                                       nm.x, nm.y, nm.z);
                  }) +
         fmt::format("{} 0 0 {} 0 {} {}\n", xyzText(Vec3{a.x, b.y, c.z} / 10), b.x / 10, c.x / 10, c.y / 10);
}

std::string writePdb(const Frame& frame) {
  const CellParameters p = parametersOf(*frame.cell);
  return fmt::format("CRYST1{:9.3f}{:9.3f}{:9.3f}{:7.2f}{:7.2f}{:7.2f} P 1\n", p[0], p[1], p[2], p[3], p[4], p[5]) +
         atomRows(frame,
                  [](const WrittenAtom& a) {
                    return fmt::format("HETATM{:5} {:<4} MOL A{:4}    {:8.3f}{:8.3f}{:8.3f}  1.00  0.00{:>12}\n",
                                       a.id % 100000, a.element, a.id % 3, a.d.x, a.d.y, a.d.z, a.element);
                  }) +
         "END\n";
}

std::string writeCif(const Frame& frame) {
  const CellParameters p = parametersOf(*frame.cell);
  return fmt::format(
             "data_a\n_cell_length_a {}\n_cell_length_b {}\n_cell_length_c {}\n_cell_angle_alpha {}\n_cell_angle_beta "
             "{}\n"
             "_cell_angle_gamma "
             "{}\nloop_\n_atom_site_label\n_atom_site_fract_x\n_atom_site_fract_y\n_atom_site_fract_z\n",
             p[0], p[1], p[2], p[3], p[4], p[5]) +
         atomRows(frame, [](const WrittenAtom& a) { return fmt::format("{}{} {}\n", a.element, a.id, xyzText(a.f)); });
}

std::string writeTable(const Frame& frame, std::string_view delimiter) {
  const std::string text = "element id x y z\n" + atomRows(frame, [](const WrittenAtom& a) {
                             return fmt::format("{} {} {}\n", a.element, a.id, xyzText(a.r));
                           });
  return replaced(delimiter == ";" ? replaced(text, ".", ",") : text, " ", delimiter);
}

std::vector<Dialect> makeDialects() {
  std::vector<Dialect> all{
      {"dump", "lammps-dump", [](const Frame& f) { return writeDump(f, false); }, true, true},
      {"general dump", "lammps-dump", [](const Frame& f) { return writeDump(f, true); }, true, true},
      {"data", "lammps-data", writeData, true, true, true, false},
      {"extended xyz", "xyz", [](const Frame& f) { return writeXyz(f, true); }, true, true},
      {"plain xyz", "xyz", [](const Frame& f) { return writeXyz(f, false); }, false, true, false},
      {.name = "poscar",
       .format = "poscar",
       .write = [](const Frame& f) { return writeVasp(f, false); },
       .manyFrames = false},
      {"xdatcar", "poscar", [](const Frame& f) { return writeVasp(f, true); }},
      {.name = "gro", .format = "gro", .write = writeGro, .unit = 10, .tolerance = 1e-6},
      {.name = "pdb", .format = "pdb", .write = writePdb, .tolerance = 6e-3},  // Angles keep two decimals.
      {"cif", "cif", writeCif}};
  for (const std::string delimiter : {",", ";", "\t", "  "}) {
    all.push_back({fmt::format("table {:?}", delimiter), "table",
                   [=](const Frame& f) { return writeTable(f, delimiter); }, true, true, false, false});
  }
  const auto addBinary = [&](const std::string& name, BinaryFlavour flavour) {
    all.push_back({name, "lammps-binary", [=](const Frame& f) { return writeBinary(f, flavour); }, true, true});
    if (!flavour.named) all.back().settings.columns = {"id", "type", "x", "y", "z"};
  };
  for (const bool swapped : {false, true}) {
    const std::string suffix = swapped ? ", swapped" : "";
    addBinary("binary" + suffix, {.named = true, .swapped = swapped});
    addBinary("general binary" + suffix, {.named = true, .swapped = swapped, .narrow = true, .general = true});
    addBinary("old binary" + suffix, {.swapped = swapped});
    addBinary("narrow binary" + suffix, {.swapped = swapped, .narrow = true});
    addBinary("oldest binary" + suffix, {.swapped = swapped, .narrow = true, .boundaryCodes = false});
  }
  return all;
}

}  // namespace

std::span<const Dialect> dialects() {
  static const std::vector<Dialect> all = makeDialects();
  return all;
}

const Dialect& dialect(std::string_view name) { return *std::ranges::find(dialects(), name, &Dialect::name); }

Frame randomFrame(std::mt19937_64& random, std::size_t atomCount) {
  const auto between = [&](double low, double high) { return std::uniform_real_distribution(low, high)(random); };
  const auto length = [&] { return between(10, 20); };
  const auto small = [&] { return between(-4, 4); };
  Frame frame;
  frame.timestep = random() % 1'000'000;
  frame.cell = {{small(), small(), small()},
                {{length(), 0, 0}, {small(), length(), 0}, {small(), small(), length()}},
                {true, true, true}};
  frame.typeTable = {{"Au", "Au"}, {"C", "C"}, {"Si", "Si"}};
  for (std::size_t i = 0; i < atomCount; ++i) {
    const Vec3 fractions{between(-0.2, 1.2), between(-0.2, 1.2), between(-0.2, 1.2)};
    frame.positions.push_back(frame.cell->origin + frame.cell->toCartesian(fractions));
    frame.ids.push_back(static_cast<std::int64_t>(1 + 3 * i + random() % 3));
    frame.types.push_back(static_cast<std::int32_t>(3 * i / atomCount));
  }
  std::shuffle(frame.ids.begin(), frame.ids.end(), random);
  return frame;
}

}  // namespace meander::test
