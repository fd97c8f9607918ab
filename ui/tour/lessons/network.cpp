// From atoms to bonds.
#include <algorithm>
#include <ranges>

#include "core/kernels/network/bin_grid.hpp"
#include "ui/tour/lesson.hpp"
#include "ui/tour/lessons/graph.hpp"

namespace meander::tour {
namespace {

double soleCutoff(const Study& study) {
  Study::require(study.structure->cutoff && study.structure->bonds.pairCutoffs.empty(), "noCutoff");
  return *study.structure->cutoff;
}

/// Of the atoms with the commonest number of neighbours, the nearest to the cell's centre.
std::int32_t typicalAtom(const Study& study) {
  const std::vector<std::int32_t>& coordination = study.structure->coordination;
  std::vector<std::size_t> atomsWith(std::ranges::max(coordination) + 1);
  for (const std::int32_t neighbours : coordination) ++atomsWith[neighbours];
  const auto commonest = std::ranges::max_element(atomsWith) - atomsWith.begin();
  const auto rank = [&](std::int32_t node) {
    return std::pair(coordination[node] != commonest, norm(study.structure->positions[node] - study.cell().centre()));
  };
  return std::ranges::min(std::views::iota(0, static_cast<std::int32_t>(study.atomCount())), {}, rank);
}

void addBondFacts(Study& study) {
  const NetworkSummary& summary = study.structure->summary;
  study.facts.length("cutoff", soleCutoff(study), 4);
  study.facts.count("bonds", summary.edges);
  study.facts.number("meanNeighbours", 2.0 * static_cast<double>(summary.edges) / static_cast<double>(summary.atoms));
}

Picture cutoffSphere(const Vec3& centre, double radius) {
  return marking([=](const Sketch& sketch) { sketch.sphere(centre, radius, kBlue); });
}

void drawNeighbours(Study& study) {
  addBondFacts(study);
  const double cutoff = soleCutoff(study);
  const std::span<const Vec3> positions = study.structure->positions;
  const std::int32_t atom = typicalAtom(study);
  const Vec3 centre = positions[atom];
  const std::vector<Bond> bonds = bondsOf(study, atom);
  study.facts.count("neighbours", std::ssize(bonds));
  study.camera.target = centre;
  study.camera.span = 4.2 * cutoff;

  const auto spokes = [centre](const std::vector<Bond>& drawn, double width) {
    return marking([=](const Sketch& sketch) {
      for (const Bond& bond : drawn) sketch.line(centre, centre + bond.vector, kOrange, width);
      sketch.dot(centre, kPink, 9);
    });
  };
  study.lights["bonds"] = {kOrange, spokes(bonds, 7)};
  study.lights["sphere"] = {
      kBlue, cutoffSphere(centre, cutoff) + marking([=, text = study.facts.text("cutoff")](const Sketch& sketch) {
               sketch.measure(centre, centre + sketch.right() * cutoff, kBlue, text);
             })};
  const Picture nearby =
      only(maskOf(study.atomCount(), [&](std::size_t node) { return norm(positions[node] - centre) < 1.6 * cutoff; }));
  study.play(2.5, [&](double share) {
    std::vector<Bond> reached = bonds;
    std::erase_if(reached, [&](const Bond& bond) { return share < 1 && norm(bond.vector) > share * cutoff; });
    std::vector<float> kinds(study.atomCount(), 2);
    for (const Bond& bond : reached) kinds[bond.node] = 1;
    kinds[atom] = 0;
    study.picture = nearby +
                    sorted(std::move(kinds), {{QObject::tr("This atom"), kPink},
                                              {QObject::tr("Neighbour"), kOrange.lighter(125)},
                                              {QObject::tr("Too far"), kPale}}) +
                    spokes(reached, 2.5) + cutoffSphere(centre, share * cutoff);
  });
}

/// The neighbour search's own bins, and the block of them that it reads for one atom.
class SearchWindow {
 public:
  SearchWindow(const Study& study, const Vec3& centre, double cutoff) : cell_(study.cell()) {
    Triple<kernels::Extent> extents{};
    for (const Vec3& position : study.structure->positions) {
      for (int axis = 0; axis < 3; ++axis) extents[axis].include(fractionOf(position, axis));
    }
    axes_ = kernels::binGrid(cell_, extents, cutoff, 0).axes;
    for (int axis = 0; axis < 3; ++axis) {
      first_[axis] = binOf(centre - cell_.normal(axis) * cutoff, axis);
      count_[axis] = binOf(centre + cell_.normal(axis) * cutoff, axis) - first_[axis] + 1;
    }
  }

  int binCount() const { return count_.x * count_.y * count_.z; }

  bool covers(const Vec3& position, int axis) const {
    const auto bins = static_cast<int>(axes_[axis].bins);
    const int steps = binOf(position, axis) - first_[axis];
    return cell_.periodic[axis] ? (steps % bins + bins) % bins < count_[axis] : steps >= 0 && steps < count_[axis];
  }

  /// Seen along z, the lines between the bins within `reach` of the window.
  Picture grid(int reach, const QColor& colour, double width) const {
    return marking([*this, reach, colour, width](const Sketch& sketch) {
      const Shift low = first_ - Shift{2 * reach, reach, 0};
      const Shift high = first_ + count_ + Shift{2 * reach, reach, 0};
      for (int x = low.x; x <= high.x; ++x) sketch.line(cornerAt(x, low.y), cornerAt(x, high.y), colour, width);
      for (int y = low.y; y <= high.y; ++y) sketch.line(cornerAt(low.x, y), cornerAt(high.x, y), colour, width);
    });
  }

  Picture shaded(const QColor& colour) const {
    const Vec3 corner = cornerAt(first_.x, first_.y);
    const Vec3 across = cornerAt(first_.x + count_.x, first_.y) - corner;
    const Vec3 up = cornerAt(first_.x, first_.y + count_.y) - corner;
    return marking([=](const Sketch& sketch) { sketch.face(corner, across, up, colour); });
  }

 private:
  double fractionOf(const Vec3& position, int axis) const { return cell_.fraction(position, axis); }

  int binOf(const Vec3& position, int axis) const {
    const kernels::BinAxis& bins = axes_[axis];
    const double fraction = fractionOf(position, axis);
    return static_cast<int>(bins.periodic ? std::floor((fraction - bins.low) * bins.scale)
                                          : static_cast<double>(bins.clampedBin(fraction)));
  }

  Vec3 cornerAt(int x, int y) const {
    const auto edge = [](const kernels::BinAxis& bins, int bin) {
      return bins.scale > 0 ? bins.low + bin / bins.scale : bin;
    };
    return cell_.origin + cell_.toCartesian({edge(axes_.x, x), edge(axes_.y, y), 0.5});
  }

  Cell cell_;
  Triple<kernels::BinAxis> axes_{};
  Shift first_{};
  Shift count_{};
};

void searchBins(Study& study) {
  const double cutoff = soleCutoff(study);
  const std::span<const Vec3> positions = study.structure->positions;
  const std::int32_t atom = typicalAtom(study);
  const Vec3 centre = positions[atom];
  const SearchWindow window(study, centre, cutoff);
  const Mask layer = maskOf(positions.size(), [&](std::size_t node) { return window.covers(positions[node], 2); });
  const Mask tested = maskOf(positions.size(), [&](std::size_t node) {
    return layer[node] != 0 && window.covers(positions[node], 0) && window.covers(positions[node], 1);
  });
  const auto atoms = std::ssize(positions);
  study.facts.count("pairs", atoms * (atoms - 1) / 2);
  study.facts.count("others", atoms - 1);
  study.facts.count("searched", window.binCount()).varies = true;
  study.facts.count("candidates", std::ranges::count(tested, 1) - 1).varies = true;

  study.camera = {centre, -render::normalised(study.cell().vectors.z), study.cell().normal(1), 8 * cutoff, true};
  const Picture sphere =
      cutoffSphere(centre, cutoff) + marking([centre](const Sketch& sketch) { sketch.dot(centre, kPink, 8); });
  study.picture = only(layer) + tinted(tested, kOrange.lighter(125)) + window.grid(8, QColor(128, 132, 144, 130), 1) +
                  window.grid(0, kGreen, 2) + sphere;
  study.lights = {{"bins", {kViolet, window.grid(8, kViolet, 2.5)}},
                  {"searched", {kGreen, window.shaded(kGreen) + window.grid(0, kGreen, 3.5)}},
                  {"sphere", {kBlue, sphere + sphere}},
                  {"candidates", {kOrange, only(tested)}}};
}

void chooseCutoff(Study& study) {
  addBondFacts(study);
  const StructureData& structure = *study.structure;
  Study::require(structure.distribution->firstPeak.has_value(), "noCutoff");
  const double largest = shareInLargestCluster(study);
  study.facts.length("peak", *structure.distribution->firstPeak);
  study.facts.count("clusters", structure.summary.clusters);
  study.facts.percent("largest", largest);
  study.facts.setFlag("whole", largest >= 0.5);
  study.lights["largest"] = {kGreen, tinted(largestCluster(study), kGreen)};
}

}  // namespace

std::vector<Lesson> networkLessons() {
  const ViewOptions bare{.field = "type",
                         .atomScale = 0.42,
                         .showBonds = false,
                         .occlusion = 0,
                         .showElectrodes = false,
                         .showCell = false};
  const ViewOptions pieces{.field = "cluster", .showElectrodes = false, .showLegend = false};
  return {{.name = "neighbours", .run = drawNeighbours, .viewOptions = bare, .control = "cutoff", .networkOnly = true},
          {.name = "bins", .run = searchBins, .viewOptions = bare, .networkOnly = true},
          {.name = "cutoff",
           .run = chooseCutoff,
           .viewOptions = pieces,
           .control = "rdfPage",
           .drawerPage = "rdf",
           .networkOnly = true}};
}

}  // namespace meander::tour
