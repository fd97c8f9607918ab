#include "core/analysis/pores/knudsen.hpp"

#include "core/analysis/common/wording.hpp"

namespace meander {
namespace {

constexpr auto kKnudsenTopic = Notice::Topic::Pores;
constexpr std::string_view kTooShort = "The mean free path is too short to follow";

/// An image tells nothing of what is finer than its voxels.
double finestPathIn(const PoreSpace& space) { return space.geometry().choices().volume ? space.grid().voxelSize() : 0; }

/// Why a case cannot be walked; empty if it can.
std::string_view obstacleToWalk(const PoreSpace& space, const PoreProblem* solved, const Row& row) {
  if (row.connected == false) return "no pore leads through the sample";
  if (solved == nullptr) return "the grid does not resolve the way through";
  if (!space.phases().conductivities.empty())
    return "the labels have several conductivities, and walkers know only pore and wall; choose the pores with "
           "--labels";
  return {};
}

std::string_view reasonFor(const WalkResult& walk, bool hasGas) {
  using enum WalkResult::Outcome;
  if (walk.outcome == NoWalls) return "the walkers meet no walls; --mean-free-path adds collisions in the gas";
  if (walk.outcome == FewWalls)
    return "the walls are too far apart to follow the flights; a shorter --mean-free-path helps";
  if (walk.outcome == NoPlace)
    return "the grid is too coarse to tell which pores are connected; a smaller --voxel helps";
  if (walk.outcome == Diverges) {
    return hasGas
               ? "a plane lies open through the pores, and flights along it are too long to follow with this mean free "
                 "path"
               : "a plane lies open through the pores, as between flat plates, so the mean squared displacement grows "
                 "faster than the time; --mean-free-path makes the diffusivity finite";
  }
  if (walk.estimate.error() > 0.5) return "the walkers spread too slowly to tell their diffusivity in the time allowed";
  return {};
}

void reportPrecision(const WalkResult& walk, Row& row) {
  const char axis = axisName(row.which.axis);
  const double percent = 100 * *row.measure("tau_knudsen_error") / *row.measure("tau_knudsen");
  const std::string_view remedy = row.backend == "cpu" ? "; a GPU walks much further" : "";
  if (walk.outcome == WalkResult::Outcome::Unsettled) {
    warn(row.notices, kKnudsenTopic,
         "Along {} the walk reached its limit before the diffusivity had settled, so tau_knudsen may be off by more "
         "than its error of {:.2g}%{}.",
         axis, percent, remedy);
  } else if (percent > 2) {
    row.notices.push_back(Notice::info(
        kKnudsenTopic, fmt::format("Along {} the walk reached its limit with an error of {:.2g}% in tau_knudsen{}.",
                                   axis, percent, remedy)));
  }
}

}  // namespace

void addKnudsenColumns(const PoreSpace& space, PoreProblem* solved, const MeasureSettings& settings,
                       const Progress& progress, Row& row, std::optional<WalkBudget> budget) {
  if (!row.connected) return;
  const char axis = axisName(row.which.axis);
  const auto explain = [&](Notice::Level level, std::string_view reason) {
    row.notices.push_back({level, kKnudsenTopic, fmt::format("Along {} there is no tau_knudsen: {}.", axis, reason)});
  };
  if (const std::string_view obstacle = obstacleToWalk(space, solved, row); !obstacle.empty()) {
    explain(*row.connected ? Notice::Level::Warning : Notice::Level::Info, obstacle);
    return;
  }
  const double meanFreePath = settings.meanFreePath.value_or(kInfinity);
  const WalkResult walk = walkPores(*solved,
                                    {space.grid(), row.which, settings.seed, meanFreePath, finestPathIn(space),
                                     budget.value_or(WalkBudget::of(space.geometry().backendName()))},
                                    progress);
  if (const std::string_view reason = reasonFor(walk, settings.meanFreePath.has_value()); !reason.empty()) {
    explain(Notice::Level::Warning, reason);
    return;
  }

  const WalkEstimate& estimate = walk.estimate;
  const double flight = 1 / (estimate.wallRate + 1 / meanFreePath);
  double tau = estimate.flight / 3 / estimate.diffusivity;
  double error = tau * estimate.error();
  if (estimate.wallRate > 0 && walk.meanFreePath > meanFreePath && row.tauConnected) {
    // By Bosanquet's rule the resistances add, so τ is linear in the share of the flights that end on a wall.
    const double weight = flight / estimate.flight;
    const double bulkError = row.tauFactorError.value_or(0) / *row.tauFactor * *row.tauConnected;
    const double step = tau - *row.tauConnected;
    // The rule is not exact; a quarter of the step is in doubt halfway.
    error = std::hypot(weight * error, (1 - weight) * bulkError, weight * (1 - weight) * step);
    row.notices.push_back(
        Notice::info(kKnudsenTopic, fmt::format("{}, so along {} tau_knudsen is interpolated between "
                                                "tau_connected and the walkers' {:.4g} at a mean free path of {:.3g}.",
                                                kTooShort, axis, tau, walk.meanFreePath)));
    tau = *row.tauConnected + weight * step;
  }
  row.measures["tau_knudsen"] = tau;
  row.measures["tau_knudsen_error"] = error;
  row.measures["knudsen_diffusivity"] = flight / 3 / tau;
  if (estimate.wallRate > 0) row.measures["mean_chord"] = 1 / estimate.wallRate;
  reportPrecision(walk, row);
}

std::string describeKnudsen(const PoreSpace& space, const MeasureSettings& settings, const Row& row) {
  const std::optional<double> tau = row.measure("tau_knudsen");
  if (!tau) return "";
  const std::string unit = row.lengthUnit.empty() ? "" : " " + row.lengthUnit;
  std::string text = fmt::format(
      " Knudsen flow was simulated with walkers (seed {}) that flew straight through the connected pores and left {} "
      "by "
      "the cosine law",
      settings.seed, space.geometry().choices().volume ? "the smoothed walls" : "the spheres");
  if (settings.meanFreePath)
    text += fmt::format(", with collisions in the gas at a mean free path λ of {:.4g}{}", *settings.meanFreePath, unit);
  if (const auto chord = row.measure("mean_chord")) text += fmt::format(". The mean chord ℓ is {:.4g}{}", *chord, unit);
  const std::string_view reference = !settings.meanFreePath      ? "vℓ/3"
                                     : row.measure("mean_chord") ? "v/(3/ℓ + 3/λ)"
                                                                 : "vλ/3";
  text += fmt::format(
      ". The Knudsen tortuosity, defined as {} at speed v divided by the diffusivity from the slope of the mean "
      "squared displacement, is {:.4g} ± {:.2g} (one standard error).",
      reference, *tau, *row.measure("tau_knudsen_error"));
  const auto isInterpolation = [](const Notice& notice) { return notice.text.starts_with(kTooShort); };
  if (std::ranges::any_of(row.notices, isInterpolation))
    text += " It was interpolated by Bosanquet's rule between walkers with a longer mean free path and the bulk limit.";
  return text;
}

std::vector<WalkerPath> traceWalkers(const PoreSpace& space, PoreProblem* solved, const MeasureSettings& settings,
                                     int count, int flights, const std::stop_token& stop) {
  if (solved == nullptr || count <= 0 || flights <= 0) return {};
  // Mirrors and periodic faces take corners too.
  const int room = 4 * flights + 16;
  Walkers walkers(*solved);
  walkers.run(op::StartWalkers{settings.seed, count}, stop);
  const std::vector<op::TracePoint> points =
      walkers.run(op::TraceWalkers{settings.meanFreePath.value_or(kInfinity), flights, room}, stop);
  const Cell& cell = space.grid().cell;
  std::vector<WalkerPath> paths;
  for (std::size_t k = 0; k < points.size(); ++k) {
    if (points[k].kind == op::TracePoint::Kind::Unused) continue;
    if (points[k].kind == op::TracePoint::Kind::Begins) paths.push_back({static_cast<int>(k / room)});
    paths.back().points.push_back(cell.origin + cell.toCartesian(points[k].fractions));
    paths.back().flown.push_back(points[k].flown);
  }
  std::erase_if(paths, [](const WalkerPath& path) { return path.points.size() < 2; });
  return paths;
}

}  // namespace meander
