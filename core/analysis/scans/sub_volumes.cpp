#include "core/analysis/scans/sub_volumes.hpp"

#include <algorithm>
#include <numeric>

#include "core/analysis/common/table_building.hpp"
#include "core/analysis/common/wording.hpp"
#include "core/analysis/scans/sub_samples.hpp"

namespace meander {
namespace {

constexpr std::array kDivisions{8, 6, 4, 3, 2};
constexpr int kMostBoxes = 32;
/// A sample is called large enough if its tau_factor is uncertain by no more than this share.
constexpr double kGoodEnough = 0.05;

struct Scatter {
  std::vector<double> values;

  void add(std::optional<double> value) {
    if (value) values.push_back(*value);
  }
  double count() const { return static_cast<double>(values.size()); }
  double mean() const { return values.empty() ? kNoValue : std::reduce(values.begin(), values.end()) / count(); }
  /// The standard deviation of a sample, with n − 1.
  double deviation() const {
    const double centre = mean();
    double squares = 0;
    for (const double value : values) squares += (value - centre) * (value - centre);
    return values.size() < 2 ? kNoValue : std::sqrt(squares / (count() - 1));
  }
  double relative() const { return deviation() / mean(); }
};

/// The boxes of one size, solved along one axis.
struct BoxSize {
  int axis = 0;
  int divisions = 1;
  std::int64_t count = 0;
  Scatter size, porosity, tau, conductivity, numberDensity;

  void add(const Row& row, double volume, const SubSamples& samples) {
    ++count;
    size.add(samples.sizeOf(volume));
    porosity.add(row.porosity);
    tau.add(row.tauFactor);
    conductivity.add(row.conductivity);
    if (row.phase == Phase::Atoms && row.atoms) numberDensity.add(static_cast<double>(*row.atoms) / volume);
  }
};

/// All the boxes or, of many, some that are spread through the sample by a stride near the golden section.
std::vector<Triple<int>> placesOfBoxes(const Triple<int>& divisions) {
  const int total = divisions.x * divisions.y * divisions.z;
  int stride = total <= kMostBoxes ? 1 : static_cast<int>(0.382 * total);
  while (std::gcd(stride, total) != 1) ++stride;
  std::vector<Triple<int>> places;
  for (int k = 0; k < total; ++k) {
    const int index = k * stride % total;
    places.push_back({index % divisions.x, index / divisions.x % divisions.y, index / (divisions.x * divisions.y)});
  }
  return places;
}

/// The whole's uncertainty has two parts. Its random error is the standard error of the largest boxes' mean. A bias
/// from the boxes' sides falls as 1 / size, so in the whole it is about as large as the step from its halves to it.
Notice findingOf(std::span<const BoxSize> sizes) {
  constexpr auto kTopic = Notice::Topic::Cell;
  const BoxSize& whole = sizes.back();
  const char axis = axisName(whole.axis);
  if (whole.tau.values.empty())
    return Notice::info(kTopic, fmt::format("Along {} the whole sample has no tau_factor to compare with.", axis));
  if (sizes.size() < 2 || sizes[sizes.size() - 2].count < 2) {
    return Notice::warning(
        kTopic, fmt::format("Along {} the sample is too small to be divided, so its scatter is not known.", axis));
  }
  const BoxSize& largest = sizes[sizes.size() - 2];
  const std::string boxes = fmt::format("{} sub-volumes of size {:.3g}", largest.count, largest.size.mean());
  if (const auto blocked = largest.count - std::ssize(largest.tau.values); blocked > 0) {
    return Notice::warning(kTopic, fmt::format("Along {}, {} of {} {} no path, so the sample may well be too small to "
                                               "stand for its material.",
                                               axis, blocked, boxes, blocked == 1 ? "has" : "have"));
  }
  const double step = largest.tau.mean() / whole.tau.mean() - 1;
  const double bias = step / (largest.divisions - 1);
  const double uncertainty = std::hypot(largest.tau.relative() / std::sqrt(largest.tau.count()), bias);
  const bool ofAtoms = largest.porosity.values.empty();
  const bool isEnough = uncertainty <= kGoodEnough;
  return {isEnough ? Notice::Level::Info : Notice::Level::Warning, kTopic,
          fmt::format("Along {}, among {}, tau_factor scatters by {:.1f}% and the {} by {:.1f}%, and the mean "
                      "tau_factor lies {:.1f}% {} the whole sample's. That leaves it uncertain by about "
                      "{:.1f}%: the sample is {} for {:.0f}%.",
                      axis, boxes, 100 * largest.tau.relative(), ofAtoms ? "number density" : "porosity",
                      100 * (ofAtoms ? largest.numberDensity : largest.porosity).relative(), 100 * std::abs(step),
                      step < 0 ? "below" : "above", 100 * uncertainty, isEnough ? "large enough" : "too small",
                      100 * kGoodEnough)};
}

Table tableOf(std::span<const BoxSize> sizes) {
  Table table = caseTable({0, Boundary::Electrodes}, sizes.size());
  Labels axes{{"x", "y", "z"}};
  for (const BoxSize& size : sizes) axes.index.push_back(size.axis);
  table.columns.front().values = std::move(axes);
  addColumn(table, "divisions", sizes, &BoxSize::divisions);
  addColumn(table, "size", sizes, [](const BoxSize& size) { return size.size.mean(); });
  addColumn(table, "count", sizes, &BoxSize::count);
  addColumn(table, "connected", sizes, [](const BoxSize& size) { return size.tau.values.size(); });
  const auto addScatter = [&](const std::string& name, Scatter BoxSize::* member) {
    addColumn(table, name, sizes, [member](const BoxSize& size) { return (size.*member).mean(); });
    addColumn(table, name + "_sd", sizes, [member](const BoxSize& size) { return (size.*member).deviation(); });
  };
  addScatter("porosity", &BoxSize::porosity);
  addScatter("tau_factor", &BoxSize::tau);
  addScatter("conductivity", &BoxSize::conductivity);
  addScatter("number_density", &BoxSize::numberDensity);
  return table;
}

/// Only what the study needs: of pores, one grid and no measures of their shape.
Row solvePart(Pipeline& pipeline, const SubSamples::Part& part, Case which, const std::stop_token& stop) {
  const Monitor monitor{{stop}};
  if (effectivePhase(part.settings, *part.frame) == Phase::Atoms)
    return pipeline.solve(part.frame, part.settings, which, monitor)->row();
  const auto space = pipeline.poreGrids(part.frame, part.settings, monitor).space(which, monitor);
  return PoreSolution(space, which, monitor, PoreSolution::Columns::Transport).row();
}

/// For each of the whole's rows, the boxes of one size.
std::vector<BoxSize> solveBoxes(Pipeline& pipeline, const SubSamples& samples, const Triple<int>& divisions,
                                std::span<const Row> whole, const std::function<void(double)>& report,
                                const std::stop_token& stop) {
  std::vector<BoxSize> sizes;
  for (const Row& row : whole) sizes.push_back({row.which.axis, std::max({divisions.x, divisions.y, divisions.z})});
  const std::vector<Triple<int>> places = placesOfBoxes(divisions);
  const auto wanted = std::min<std::int64_t>(kMostBoxes, std::ssize(places));
  for (auto place = places.begin(); place != places.end() && sizes.front().count < wanted; ++place) {
    report(static_cast<double>(sizes.front().count) / static_cast<double>(wanted));
    const std::optional<SubSamples::Part> part = samples.part(divisions, *place);
    for (std::size_t k = 0; part && k < whole.size(); ++k)
      sizes[k].add(solvePart(pipeline, *part, whole[k].which, stop), part->volume, samples);
  }
  return sizes;
}

}  // namespace

SubVolumeStudy studySubVolumes(Pipeline& pipeline, const std::shared_ptr<Backend>& backend,
                               const std::shared_ptr<const Frame>& frame, const Settings& settings,
                               const Progress& progress) {
  Settings betweenElectrodes = settings;
  betweenElectrodes.boundary = Boundary::Electrodes;
  betweenElectrodes.bulkFile.clear();
  // The boxes have no walls, and the whole must be measured as they are.
  if (betweenElectrodes.electrodes.kind == ElectrodeKind::Walls) betweenElectrodes.electrodes = {};
  betweenElectrodes.electrodes.kind = ElectrodeKind::Slabs;
  std::vector<Row> whole = pipeline.rows(frame, betweenElectrodes, Monitor{progress});
  const SubSamples samples(pipeline, frame, betweenElectrodes, whole);
  // Across a 2D sample or a cylinder there is nothing to study, unless no other axis is asked for.
  const auto isVoid = [](const Row& row) {
    return !row.connected || (row.voxelCounts && (*row.voxelCounts)[row.which.axis] == 1);
  };
  if (!std::ranges::all_of(whole, isVoid)) std::erase_if(whole, isVoid);

  std::vector<std::vector<BoxSize>> ofRow(whole.size());
  Pipeline boxes(backend);
  for (std::size_t k = 0; k < kDivisions.size(); ++k) {
    const Triple<int> divisions = samples.divisionsFor(kDivisions[k]);
    if (divisions == samples.divisionsFor(k + 1 < kDivisions.size() ? kDivisions[k + 1] : 1)) continue;
    const auto report = [&](double share) {
      progress.report("Solving sub-volumes", (static_cast<double>(k) + share) / kDivisions.size());
    };
    const std::vector<BoxSize> sizes = solveBoxes(boxes, samples, divisions, whole, report, progress.stop);
    for (std::size_t row = 0; row < whole.size() && sizes[row].count > 0; ++row) ofRow[row].push_back(sizes[row]);
  }

  SubVolumeStudy study;
  std::vector<BoxSize> lines;
  for (std::size_t row = 0; row < whole.size(); ++row) {
    // Its row is extrapolated to a voxel size of 0 and the boxes are not, which would pass for an effect of their size.
    if (subjectOf(settings, *frame) == kPoresBetweenAtoms && !settings.pores.voxel)
      whole[row] = solvePart(boxes, *samples.part({1, 1, 1}, {}), whole[row].which, progress.stop);
    ofRow[row].emplace_back(BoxSize{whole[row].which.axis}).add(whole[row], samples.wholeVolume(), samples);
    study.findings.push_back(findingOf(ofRow[row]));
    lines.insert(lines.end(), ofRow[row].begin(), ofRow[row].end());
  }
  study.table = tableOf(lines);
  return study;
}

}  // namespace meander
