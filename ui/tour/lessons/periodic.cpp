// The periodic cell, and small boxes.
#include <algorithm>

#include "ui/tour/lesson.hpp"
#include "ui/tour/pictures.hpp"

namespace meander::tour {
namespace {

void repeatTheCell(Study& study) {
  const int axis = study.shown.axis;
  const Cell& cell = study.cell();
  Study::require(cell.periodic[axis] && study.shown.boundary == Boundary::Periodic, "notPeriodic");
  study.requirePath();
  const double periodic = *study.row().tauFactor;
  const double clamped = study.row({axis, Boundary::Electrodes}).tauFactor.value_or(kNoValue);
  study.facts.number("tauPeriodic", periodic);
  study.facts.number("tauElectrodes", clamped);
  study.facts.percent("difference", std::abs(periodic - clamped) / std::min(periodic, clamped));

  const std::vector<float>& potential = study.field(Field::Potential);
  const std::vector<float> ramp = valuesOf(
      potential.size(), [&](std::size_t node) { return cell.fraction(study.structure->positions[node], axis); });
  std::vector<float> correction = valuesOf(ramp.size(), [&](std::size_t node) { return potential[node] - ramp[node]; });
  // Only differences of χ mean anything.
  const float middle = quantile(correction, 0.5);
  for (float& value : correction) value -= middle;
  const auto rising = [&](const QString& title, const auto& valueOf) {
    const auto above = [&](std::size_t node) { return valueOf(node) + 1; };
    return coloured(joined(valuesOf(ramp.size(), valueOf), valuesOf(ramp.size(), above)), scale(title, 0, 2));
  };
  const double reach = std::max({-quantile(correction, 0.02), quantile(correction, 0.98), 0.01F});
  const Picture whole = rising(potentialScale().title, [&](std::size_t node) { return ramp[node] + correction[node]; });
  const Picture outline = marking([cell](const Sketch& sketch) { sketch.box(cell, kGreen, 2.5); });
  study.picture = doubled(study, axis) + whole;
  study.lights = {{"potential", {kGreen, outline}},
                  {"ramp", {kViolet, rising(QObject::tr("Ramp"), [&](std::size_t node) { return ramp[node]; })}},
                  {"correction",
                   {kRed, coloured(joined(correction, correction),
                                   scale(QObject::tr("Correction χ"), -reach, reach, render::ColourMap::CoolWarm))}}};
}

/// A piece cut from the sample, and solved on its own.
struct SmallBox {
  Cell cell;
  Mask atoms;
  std::vector<float> potential;  ///< Per atom of the whole sample.
  std::optional<double> tau;
};

SmallBox solveBox(const Study& study, double size, const Vec3& corner) {
  const Cell& whole = study.cell();
  const std::span<const Vec3> positions = study.structure->positions;
  SmallBox box{whole};
  for (int axis = 0; axis < 3; ++axis) {
    if (isFlat(positions, axis)) continue;
    box.cell.origin += whole.vectors[axis] * (corner[axis] * (1 - size));
    box.cell.vectors[axis] = whole.vectors[axis] * size;
  }
  box.cell.periodic = {};
  const Triple<Vec3> reciprocals = box.cell.reciprocals();
  box.atoms = maskOf(positions.size(), [&](std::size_t node) {
    const auto within = [&](int axis) {
      return std::abs(dot(positions[node] - box.cell.origin, reciprocals[axis]) - 0.5) <= 0.5;
    };
    return within(0) && within(1) && within(2);
  });
  box.potential.resize(positions.size(), NAN);
  if (std::ranges::count(box.atoms, 1) < 2) return box;

  const Sample& sample = *study.structure->sample;
  auto frame = std::make_shared<Frame>(Frame{.cell = box.cell, .typeTable = sample.frame().typeTable});
  std::vector<std::int32_t> atomOf(positions.size(), -1);
  for (std::size_t node = 0; node < positions.size(); ++node) {
    if (box.atoms[node] == 0) continue;
    atomOf[node] = static_cast<std::int32_t>(frame->atomCount());
    frame->positions.push_back(positions[node]);
    frame->ids.push_back(static_cast<std::int64_t>(node) + 1);
    frame->types.push_back(sample.types()[node]);
    if (!sample.radii().empty()) frame->radii.push_back(sample.radii()[node]);
  }
  for (const auto& [from, to] : sample.bonds()) {
    if (atomOf[from] >= 0 && atomOf[to] >= 0) frame->bonds.push_back({atomOf[from], atomOf[to]});
  }
  if (study.structure->bonds.rule == BondRule::File && frame->bonds.empty()) return box;
  const auto network =
      std::make_shared<const Structure>(*study.backend, std::make_shared<const Sample>(frame, SampleSettings{}),
                                        study.structure->bonds, std::vector<Notice>(), study.progress().stop);
  const AtomSolution solution(network, study.shown,
                              {.slab = study.settings.electrodes.slab, .kind = ElectrodeKind::Slabs},
                              Monitor{study.progress()});
  const std::vector<double> potential = solution.read(Field::Potential);
  box.potential = valuesOf(positions.size(),
                           [&](std::size_t node) { return atomOf[node] < 0 ? kNoValue : potential[atomOf[node]]; });
  box.tau = solution.row().tauFactor;
  return box;
}

Picture pictureOf(const SmallBox& box, const QColor& colour) {
  const QString result = box.tau ? "τ = " + significant(*box.tau) : QObject::tr("no path");
  return only(box.atoms) + coloured(box.potential, potentialScale()) + captioned(result) +
         marking([cell = box.cell, colour](const Sketch& sketch) { sketch.box(cell, colour, 2.5); });
}

void cutSmallBoxes(Study& study) {
  constexpr std::array kSizes{0.8, 0.65, 0.5};
  study.requirePath();
  Study::require(study.solution->connectivity.length() > 10 * study.structure->defaultSlab, "tooSmall");
  const double tau = *study.row().tauFactor;
  study.facts.number("tau", tau);
  if (!study.answered) return;

  using render::Series;
  study.plot = {{.title = QObject::tr("Box edge over the cell's"), .low = 0.4, .high = 1.05},
                {.title = "τ", .logarithmic = true, .low = 0.9},
                {{{}, Series::Kind::DashedLine, {0.4, 1.05}, {tau, tau}, kGreen},
                 {{}, Series::Kind::Points, {1}, {tau}, kGreen},
                 {.kind = Series::Kind::Points, .colour = kViolet}}};
  const std::array<Vec3, 8> corners = render::Box{{0, 0, 0}, {1, 1, 1}}.corners();
  const auto distinct = std::span(corners).first(isFlat(study.structure->positions, 2) ? 4 : 8);
  std::vector<double> taus;
  SmallBox worst;
  for (const double size : kSizes) {
    taus.clear();
    worst = {};
    for (const Vec3& corner : distinct) {
      const SmallBox box = solveBox(study, size, corner);
      if (box.tau >= worst.tau) worst = box;
      if (box.tau) taus.push_back(*box.tau);
      study.plot.series.back().x.push_back(size);
      study.plot.series.back().y.push_back(box.tau.value_or(kNoValue));
      study.picture = pictureOf(box, kViolet);
      study.hold(0.35);
    }
  }
  const bool agree = taus.size() == distinct.size() && std::ranges::max(taus) <= 1.1 * std::ranges::min(taus);
  study.rightChoice = agree ? 0 : 1;
  study.facts.setFlag("finished", true);
  study.facts.number("lowest", taus.empty() ? kNoValue : std::ranges::min(taus));
  study.facts.number("highest", worst.tau);
  study.facts.count("boxes", std::ssize(distinct));
  study.facts.count("broken", std::ssize(distinct) - std::ssize(taus));
  study.picture = pictureOf(worst, kViolet);
  study.lights = {
      {"small", {kViolet, only(Mask(study.atomCount(), 1))}},
      {"whole",
       {kGreen, only(Mask(study.atomCount(), 1)) + byPotential(study) + captioned("τ = " + significant(tau)),
        Light::Marks::Alone}}};
}

}  // namespace

std::vector<Lesson> periodicLessons() {
  return {{.name = "periodic", .run = repeatTheCell, .control = "results", .boundary = Boundary::Periodic},
          {"boxes", cutSmallBoxes, {.showElectrodes = false}}};
}

}  // namespace meander::tour
