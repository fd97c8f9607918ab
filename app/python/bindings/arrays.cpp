// Frames from the caller's arrays. Python has checked their shapes and types.
#include "core/api/arrays.hpp"

#include <fmt/format.h>

#include <numeric>

#include "app/python/bindings/bindings.hpp"
#include "core/api/read_ahead.hpp"
#include "core/io/limits.hpp"
#include "core/io/parsing/atom_ids.hpp"
#include "core/io/parsing/atom_types.hpp"
#include "core/kernels/base/reductions.hpp"
#include "core/model/pore_values.hpp"

namespace meander::python {
namespace {

template <class T, nb::ssize_t... Shape>
using Array = nb::ndarray<const T, nb::shape<Shape...>, nb::c_contig, nb::device::cpu>;

/// The distinct words, and each atom's place among them.
using Categories = std::pair<std::vector<std::string>, Array<std::int32_t, -1>>;

/// The vectors, the origin, the periodic axes, and those along which the atoms alone give the extent.
using CellParts = std::tuple<Matrix3, std::array<double, 3>, std::array<bool, 3>, std::array<bool, 3>>;

/// A `meander.Structure`.
struct CallersAtoms {
  Array<double, -1, 3> positions;
  std::optional<CellParts> cell;
  std::optional<Categories> types, elements;
  std::optional<Array<double, -1>> radii, conductances;
  std::optional<Array<std::int32_t, -1, 2>> bonds;
  bool bondsArePartial;
  std::string lengthUnit;
  std::map<std::string, Array<double, -1>> numbers;
  std::map<std::string, Categories> words;
};

template <class T>
std::vector<T> copyOf(const Array<T, -1>& values, std::size_t count) {
  if (values.size() != count) throw UsageError(fmt::format("expected {} values, found {}", count, values.size()));
  return {values.data(), values.data() + count};
}

Labels labelsOf(const Categories& categories, std::size_t atoms) {
  Labels labels{categories.first, copyOf(categories.second, atoms)};
  const auto isKnown = [&](std::int32_t code) { return code >= 0 && code < std::ssize(labels.names); };
  if (!std::ranges::all_of(labels.index, isKnown)) throw UsageError("a code names no category");
  return labels;
}

/// Moves the faces that the atoms place to the outermost of them.
void fitShrinkWrappedFaces(Frame& frame) {
  for (int axis = 0; axis < 3 && frame.cell; ++axis) {
    const auto [lower, upper] = frame.shrinkWrapped[axis];
    if (!lower && !upper) continue;
    Cell& cell = *frame.cell;
    const Vec3 gradient = cell.reciprocal(axis);
    kernels::Extent fractions;
    for (const Vec3& position : frame.positions) fractions.include(dot(position - cell.origin, gradient));
    const double low = lower ? fractions.low : 0;
    const double extent = (upper ? fractions.high : 1) - low;
    cell.origin += cell.vectors[axis] * low;
    if (extent > kFlatness) cell.vectors[axis] = cell.vectors[axis] * extent;
  }
}

void setPositions(Frame& frame, const Array<double, -1, 3>& positions) {
  const auto* first = reinterpret_cast<const Vec3*>(positions.data());
  frame.positions.assign(first, first + positions.shape(0));
  const auto isFinite = [](const Vec3& position) { return std::isfinite(dot(position, position)); };
  const auto wrong = std::ranges::find_if_not(frame.positions, isFinite);
  if (wrong != frame.positions.end()) {
    throw InputError(fmt::format("positions: atom {} is at ({}, {}, {}), and must be at a finite place",
                                 wrong - frame.positions.begin(), wrong->x, wrong->y, wrong->z));
  }
  fitShrinkWrappedFaces(frame);
}

void setCell(Frame& frame, const CellParts& parts) {
  const auto& [vectors, origin, periodic, unbounded] = parts;
  Cell& cell = frame.cell.emplace();
  for (int k = 0; k < 3; ++k) {
    cell.vectors[k] = {vectors[k][0], vectors[k][1], vectors[k][2]};
    cell.origin[k] = origin[k];
    cell.periodic[k] = periodic[k];
    frame.shrinkWrapped[k] = {unbounded[k], unbounded[k]};
  }
  if (!isProper(cell)) throw InputError("cell: its vectors must span a volume");
}

void setBonds(Frame& frame, const CallersAtoms& given) {
  const auto* first = reinterpret_cast<const std::array<std::int32_t, 2>*>(given.bonds->data());
  frame.bonds.assign(first, first + given.bonds->shape(0));
  frame.bondsArePartial = given.bondsArePartial;
  for (const auto& [from, to] : frame.bonds) {
    if (std::min(from, to) < 0 || std::max(from, to) >= std::ssize(frame.positions))
      throw UsageError("a bond names no atom");
  }
  if (given.conductances) {
    frame.bondConductances = copyOf(*given.conductances, frame.bonds.size());
  } else {
    io::keepEachBondOnce(frame.bonds);
  }
}

void setTypes(Frame& frame, const CallersAtoms& given) {
  const std::size_t atoms = frame.atomCount();
  if (!given.types) {
    frame.typeTable = {{.name = "1"}};
    frame.types.resize(atoms);
    return;
  }
  if (given.types->first.size() > io::kMaxTypes)
    throw LimitError(fmt::format("{} types pass the limit of {}", given.types->first.size(), io::kMaxTypes));
  io::setTypes(frame, labelsOf(*given.types, atoms));
  // Where one name stands for two elements, `assignElements` parts them by their masses and residues.
  if (given.elements) io::setElements(frame, labelsOf(*given.elements, atoms));
  io::assignElements(frame);
}

Frame frameOf(const CallersAtoms& given, ReadSettings read) {
  const std::size_t atoms = given.positions.shape(0);
  if (read.lengthUnit.empty()) read.lengthUnit = given.lengthUnit;
  Frame frame{.lengthUnit = read.lengthUnit};
  if (given.cell) setCell(frame, *given.cell);
  setPositions(frame, given.positions);
  // So that the tables name atoms by their places in the caller's arrays.
  frame.ids.resize(atoms);
  std::iota(frame.ids.begin(), frame.ids.end(), 0);
  // The nodes of a given network stay apart, wherever they lie.
  frame.mayRepeatAtoms = !given.conductances;
  if (given.radii) frame.radii = copyOf(*given.radii, atoms);
  if (given.bonds) setBonds(frame, given);
  for (const auto& [name, values] : given.numbers) frame.extras.columns.push_back({name, copyOf(values, atoms)});
  for (const auto& [name, values] : given.words) frame.extras.columns.push_back({name, labelsOf(values, atoms)});
  setTypes(frame, given);
  return frameOfAtoms(std::move(frame), {}, read);
}

LoadedFrame loadedOf(Frame frame, const std::string& name, std::size_t index) {
  frame.file = name;
  frame.index = index;
  return {.job = {.frame = index, .file = name}, .frame = std::make_shared<const Frame>(std::move(frame))};
}

/// Of a trajectory in the caller's hands, the analysis needs only the first frame, which lends the others its cutoff.
class FirstFrameOnly final : public Trajectory {
 public:
  explicit FirstFrameOnly(std::shared_ptr<const Frame> first) : first_(std::move(first)) {}

  const std::string& path() const override { return first_->file; }
  std::string format() const override { return {}; }
  bool hasFrame(std::size_t index, const Progress&) override { return index == 0; }
  std::size_t frameCount(const Progress&) override { return 1; }
  std::shared_ptr<Frame> read(std::size_t, const Progress&) override { return std::make_shared<Frame>(*first_); }
  std::vector<Notice> notices() const override { return {}; }

 private:
  std::shared_ptr<const Frame> first_;
};

LoadedFrame loadAtoms(const Text& name, std::size_t index, const CallersAtoms& atoms, const Settings& settings,
                      const Runner& run) {
  const auto load = [name, index, atoms, read = settings.read](const Progress&) {
    LoadedFrame loaded = loadedOf(frameOf(atoms, read), name.bytes, index);
    if (index == 0) loaded.trajectory = std::make_shared<FirstFrameOnly>(loaded.frame);
    return loaded;
  };
  // Waking a thread takes longer than copying this many.
  constexpr std::size_t kFewAtoms = 2000;
  return atoms.positions.shape(0) <= kFewAtoms ? load({}) : run(load);
}

/// `bytes` are those of a contiguous array whose axes are x, y and z.
LoadedFrame loadVoxels(const Text& name, std::size_t index, const Array<std::uint8_t, -1>& bytes,
                       const std::array<std::int64_t, 3>& shape, const std::string& dtype, bool isFortranOrder,
                       const Settings& settings, const Runner& run) {
  const double voxels = std::reduce(shape.begin(), shape.end(), 1.0, std::multiplies<double>());
  if (voxels > kMaxVoxels) throw LimitError(fmt::format("{} voxels pass the limit of {}", voxels, kMaxVoxels));
  const Triple<int> counts{static_cast<int>(shape[0]), static_cast<int>(shape[1]), static_cast<int>(shape[2])};
  const ArrayOrder order = isFortranOrder ? ArrayOrder::XFastest : ArrayOrder::ZFastest;
  return run([=, read = settings.read](const Progress&) {
    const auto stored = std::as_bytes(std::span(bytes.data(), bytes.size()));
    return loadedOf(frameOfVoxels(name.bytes, counts, stored, dtype, order, read), name.bytes, index);
  });
}

LoadedFrame movedTo(const LoadedFrame& loaded, const Array<double, -1, 3>& positions, const Runner& run) {
  if (loaded.frame->isVolume()) throw UsageError("a volume has no positions");
  if (positions.shape(0) != loaded.frame->atomCount()) {
    throw InputError(fmt::format("positions: the shape must be ({}, 3), not ({}, 3)", loaded.frame->atomCount(),
                                 positions.shape(0)));
  }
  return run([loaded, positions](const Progress&) {
    Frame frame = *loaded.frame;
    setPositions(frame, positions);
    return loadedOf(std::move(frame), loaded.job.file, loaded.job.frame);
  });
}

}  // namespace

void bindArrays(nb::module_& module) {
  using namespace nb::literals;
  using Numbers = std::optional<Array<double, -1>>;
  nb::class_<CallersAtoms>(module, "Atoms")
      .def(nb::init<Array<double, -1, 3>, std::optional<CellParts>, std::optional<Categories>,
                    std::optional<Categories>, Numbers, Numbers, std::optional<Array<std::int32_t, -1, 2>>, bool,
                    std::string, std::map<std::string, Array<double, -1>>, std::map<std::string, Categories>>(),
           "positions"_a, "cell"_a.none(), "types"_a.none(), "elements"_a.none(), "radii"_a.none(),
           "conductances"_a.none(), "bonds"_a.none(), "bonds_are_partial"_a, "length_unit"_a, "numbers"_a, "words"_a);

  nb::class_<LoadedFrame>(module, "Frame")
      .def_prop_ro("input", [](const LoadedFrame& self) { return self.job.input; })
      .def_prop_ro("index", [](const LoadedFrame& self) { return self.job.frame; })
      .def_prop_ro(
          "name",
          [](const LoadedFrame& self) { return Text{self.trajectory ? self.trajectory->path() : self.job.file}; })
      .def_prop_ro("failure", [](const LoadedFrame& self) { return Text{self.failure}; })
      .def("moved_to", movedTo)
      .def("following", [](LoadedFrame self, const LoadedFrame& first) {
        self.trajectory = first.trajectory;
        return self;
      });

  module.def("cell_vectors", [](const CellParameters& parameters) { return rowsOf(cellVectors(parameters)); });
  module.def("load_atoms", loadAtoms);
  module.def("load_voxels", loadVoxels);
}

}  // namespace meander::python
