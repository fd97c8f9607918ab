// Step 6 goes on: relaxation, multigrid and its levels.
#include <algorithm>

#include "ui/panels/widgets/text.hpp"
#include "ui/tour/lesson.hpp"
#include "ui/tour/lessons/graph.hpp"

namespace meander::tour {
namespace {

std::vector<float> potentialOf(Problem& problem) {
  const std::vector<double> values = problem.run(op::ReadAtomField{Field::Potential});
  return {values.begin(), values.end()};
}

/// The fewest bonds from the top electrode to the bottom one.
int hopsAcross(Study& study) {
  const std::vector<Edge> all = study.network()->edges();
  const Mask cut = cutEdges(study, all);
  std::vector<Edge> edges;
  for (std::size_t index = 0; index < all.size(); ++index) {
    if (cut[index] == 0) edges.push_back(all[index]);
  }
  const Mask top = study.withRole(Role::Top);
  const Mask bottom = study.withRole(Role::Bottom);
  std::vector<std::int32_t> starts;
  for (std::size_t node = 0; node < top.size(); ++node) {
    if (top[node] != 0) starts.push_back(static_cast<std::int32_t>(node));
  }
  Flood flood(study.atomCount(), edges);
  flood.spreadFrom(starts);
  return flood.hops()[*std::ranges::find_if(flood.order(), [&](std::int32_t node) { return bottom[node] != 0; })];
}

/// Per atom, how far `potential` is from the answer.
std::vector<float> errorsOf(const Study& study, const std::vector<float>& potential) {
  const std::vector<float>& answer = study.field(Field::Potential);
  return valuesOf(answer.size(), [&](std::size_t node) { return std::abs(potential[node] - answer[node]); });
}

void relaxPlainly(Study& study) {
  constexpr double kSettled = 0.01;
  constexpr double kMostAtomUpdates = 5e8;
  constexpr double kMostSweeps = 1e5;
  study.requirePath();
  const int hops = hopsAcross(study);
  study.facts.count("hops", hops);
  study.lights["top"] = {kRed, tinted(study.withRole(Role::Top), kRed)};
  const auto problem = study.pose();
  problem->run(op::Relax{0});
  study.picture = coloured(problem->snapshot(Field::Potential), potentialScale());
  if (!study.answered) return;

  const auto probe = study.pose();
  probe->run(op::Relax{hops});
  const std::vector<float> early = errorsOf(study, potentialOf(*probe));
  study.facts.number("early", quantile(early, 1), 2);
  study.rightChoice = quantile(early, 1) <= kSettled ? 0 : 1;
  study.lights["error"] = {kPink,
                           coloured(early, scale(QObject::tr("Error in φ"), 0, 1, render::ColourMap::Magma)) +
                               captioned(QObject::tr("The error after %1 sweeps").arg(hops)),
                           Light::Marks::Alone};

  const double limit = std::min(kMostSweeps, kMostAtomUpdates / static_cast<double>(study.atomCount()));
  int sweeps = 0;
  double worst = 1;
  while (worst > kSettled && sweeps < limit) {
    study.hold(Study::kFrameSeconds);
    const int batch = 1 + sweeps / 25;
    problem->run(op::Relax{batch});
    sweeps += batch;
    worst = quantile(errorsOf(study, potentialOf(*problem)), 1);
    study.picture = coloured(problem->snapshot(Field::Potential), potentialScale()) +
                    captioned(QObject::tr("Sweep %1: off by up to %2").arg(countText(sweeps), significant(worst, 2)));
  }
  study.facts.number("sweeps", sweeps, 2);
  study.facts.setFlag("settled", worst <= kSettled);
  study.facts.setFlag("abandoned", worst > kSettled);
}

/// One runner of the race, on a problem of its own.
struct Runner {
  std::unique_ptr<Problem> problem;
  render::Series curve;
  SolverState state;
  double seconds = 0;

  Runner(Study& study, const QString& name, const QColor& colour)
      : problem(study.pose()), curve{name, render::Series::Kind::LineAndPoints, {0}, {1}, colour} {
    problem->run(op::Relax{0});
  }

  void record() {
    curve.x.push_back(1000 * seconds);
    curve.y.push_back(state.residual);
  }
};

void raceSolvers(Study& study) {
  study.requirePath();
  const int axis = study.shown.axis;
  const int sideways = axis == 0 ? 1 : 0;
  constexpr double kGap = 0.12;
  Runner plain(study, QObject::tr("Relaxation"), kOrange);
  Runner multigrid(study, QObject::tr("Multigrid"), kBlue);
  const Cell& cell = study.cell();
  const auto nameplate = [&](double cells, const Runner& runner) {
    const Vec3 place = cell.centre() + cell.vectors[axis] * 0.56 + cell.vectors[sideways] * cells;
    return marking(
        [place, curve = runner.curve](const Sketch& sketch) { sketch.label(place, curve.name, curve.colour); });
  };
  const Picture track = doubled(study, sideways, kGap) + nameplate(0, plain) + nameplate(1 + kGap, multigrid);
  const auto half = [&](bool first) {
    return only(maskOf(2 * study.atomCount(), [&](std::size_t node) { return (node < study.atomCount()) == first; }));
  };
  study.lights = {{"relaxation", {kOrange, half(true)}}, {"multigrid", {kBlue, half(false)}}};
  study.camera = sideView(study);
  study.plot = {.x = {.title = QObject::tr("Computing time (ms)"), .low = 0},
                .y = {.title = QObject::tr("Residual"), .logarithmic = true, .low = 1e-8, .high = 2}};

  int sweeps = 0;
  for (bool started = false;; started = true) {
    study.picture =
        track + coloured(joined(potentialOf(*plain.problem), potentialOf(*multigrid.problem)), potentialScale());
    study.plot.series = {plain.curve, multigrid.curve};
    if (multigrid.state.finished) break;
    study.hold(!started ? 1.2 : multigrid.state.iterations < 4 ? 0.8 : 0.2);
    multigrid.seconds += timed([&] { multigrid.state = multigrid.problem->advance(1); });
    multigrid.record();
    for (; plain.seconds < multigrid.seconds; sweeps += 4)
      plain.seconds += timed([&] { plain.state = plain.problem->run(op::Relax{4}); });
    plain.record();
  }
  study.facts.setFlag("finished", true);
  study.facts.number("residual", multigrid.state.residual, 1).varies = true;
  study.facts.count("iterations", multigrid.state.iterations).varies = true;
  study.facts.seconds("time", multigrid.seconds);
  study.facts.count("sweeps", sweeps).varies = true;
  study.facts.number("relaxed", plain.state.residual, 1).varies = true;
}

void showLevels(Study& study) {
  study.requirePath();
  const std::vector<std::vector<std::int32_t>> levels = study.pose()->coarseLevels();
  Study::require(!levels.empty(), "tooSmall");
  const std::vector<render::Category> colours = distinctCategories();

  QStringList sizes{countText(study.solution->connectivity.backboneAtoms + study.solution->connectivity.deadEndAtoms)};
  std::vector<Picture> pictures;
  for (const std::vector<std::int32_t>& groups : levels) {
    sizes << countText(std::ranges::max(groups) + 1);
    const auto colourOf = [&](std::size_t node) {
      return groups[node] < 0 ? kNoValue : static_cast<double>(groups[node] % std::ssize(colours));
    };
    const QString caption = QObject::tr("Coarse level %1 of %2").arg(pictures.size() + 1).arg(levels.size());
    pictures.push_back(sorted(valuesOf(groups.size(), colourOf), colours) + captioned(caption));
  }
  study.facts.set("sizes", sizes.join(" → ")).varies = true;
  const auto level = [&](const QColor& colour, std::size_t index) {
    const auto name = [colour, text = QObject::tr("%1 groups").arg(sizes[static_cast<qsizetype>(index) + 1])](
                          const Sketch& sketch) { sketch.label(QPointF(sketch.size().width() / 2, 52), text, colour); };
    return Light{colour, pictures[index] + marking(name), Light::Marks::Alone};
  };
  study.lights = {{"fine", level(kGreen, 0)}, {"coarse", level(kViolet, pictures.size() - 1)}};
  for (const Picture& picture : pictures) {
    study.picture = picture;
    study.hold(1.6);
  }
}

}  // namespace

std::vector<Lesson> solverLessons() {
  return {{"relax", relaxPlainly},
          {"race", raceSolvers, {.showCell = false, .showTripod = false, .showScaleBar = false}},
          {"levels", showLevels, {.showElectrodes = false}}};
}

}  // namespace meander::tour
