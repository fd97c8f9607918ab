// One atom and the mean of its neighbours.
#include <algorithm>
#include <numbers>
#include <numeric>

#include "ui/render/view/legend.hpp"
#include "ui/tour/lesson.hpp"
#include "ui/tour/lessons/graph.hpp"

namespace meander::tour {
namespace {

constexpr int kPotentialDecimals = 4;

QString potentialText(double potential) { return QString::number(potential, 'f', kPotentialDecimals); }

/// An atom among its neighbours, drawn large in the view's corner.
struct Magnifier {
  enum class Emphasis { None, Atom, Neighbours };

  static constexpr double kRadius = 132;
  static constexpr std::size_t kMostLabels = 14;

  Vec3 place;
  std::vector<double> neighbours;  ///< Their potentials, falling.
  double own = 0;
  double arrived = 1;  ///< How far the neighbours' values have travelled to the middle.
  Emphasis emphasis = Emphasis::None;

  /// On the scale of the view's legend.
  static QColor colourOf(double potential) { return render::colourAt(potentialScale().map, potential); }

  static void disc(QPainter& painter, const QPointF& centre, double radius, const QColor& fill, const QPen& rim,
                   const QString& text) {
    painter.setPen(rim);
    painter.setBrush(fill);
    painter.drawEllipse(centre, radius, radius);
    QFont font = render::annotationFont(radius > 30);
    font.setPixelSize(radius > 30 ? 15 : 11);
    painter.setFont(font);
    painter.setPen(qGray(fill.rgb()) > 135 ? Qt::black : Qt::white);
    painter.drawText(QRectF(centre, centre), Qt::AlignCenter | Qt::TextDontClip, text);
  }

  void operator()(const Sketch& sketch) const {
    QPainter& painter = sketch.painter();
    const QPointF atom = sketch.pointOf(place);
    const QPointF middle(kRadius + 8, sketch.size().height() - kRadius - 8);
    painter.setPen(QPen(kPink, 1.5));
    painter.drawLine(atom, middle);
    sketch.ring(place, kPink);
    painter.setPen(QPen(kPink, 2));
    painter.setBrush(sketch.paper());
    painter.drawEllipse(middle, kRadius, kRadius);

    const bool labelled = neighbours.size() <= kMostLabels;
    const auto count = static_cast<double>(neighbours.size());
    for (std::size_t rank = 0; rank < neighbours.size(); ++rank) {
      // The highest at the top, then to the left and the right in turn.
      const double places =
          rank % 2 == 0 ? -std::ceil(static_cast<double>(rank) / 2) : std::ceil(static_cast<double>(rank) / 2);
      const double angle = 2 * std::numbers::pi * places / count;
      const QPointF outward(std::sin(angle), -std::cos(angle));
      const QPointF centre = middle + outward * (kRadius - 30);
      const QColor colour = colourOf(neighbours[rank]);
      painter.setPen(QPen(kPale, 2.5));
      painter.drawLine(middle, centre);
      if (arrived < 1) disc(painter, centre + (middle - centre) * arrived, 6, colour, Qt::NoPen, {});
      disc(painter, centre, labelled ? 23 : std::max(3.0, 300 / count), colour,
           emphasis == Emphasis::Neighbours ? QPen(kOrange, 4) : QPen(Qt::NoPen),
           labelled ? potentialText(neighbours[rank]) : QString());
    }
    disc(painter, middle, 36, arrived < 1 ? kPale : colourOf(own), QPen(kPink, emphasis == Emphasis::Atom ? 7 : 2),
         arrived < 1 ? "?" : potentialText(own));
  }
};

/// Whether no atom lies in a cone from this one towards the eye.
bool isInSight(const Study& study, std::int32_t atom) {
  const std::span<const Vec3> positions = study.structure->positions;
  const double spacing = study.structure->defaultSlab;
  return std::ranges::none_of(positions, [&](const Vec3& other) {
    const Vec3 way = other - positions[atom];
    const double ahead = -dot(way, study.camera.direction);
    return ahead > 0.3 * spacing && norm(way + study.camera.direction * ahead) < 0.3 * (spacing + ahead);
  });
}

/// A free atom on a steep slope, where the neighbours differ clearly. It is in sight, so that its colour can be
/// compared with the magnifier's.
std::int32_t instructiveAtom(const Study& study) {
  constexpr std::size_t kMostTried = 500;
  const Mask free = study.withRole(Role::Backbone);
  std::vector<std::int32_t> atoms(study.atomCount());
  std::iota(atoms.begin(), atoms.end(), 0);
  std::ranges::stable_sort(atoms, std::greater(), [&](std::int32_t node) {
    const float slope = study.field(Field::Gradient)[node];
    return std::pair(free[node], std::isnan(slope) ? -1 : slope);
  });
  atoms.resize(std::min(atoms.size(), kMostTried));
  const auto found =
      std::ranges::find_if(atoms, [&](std::int32_t atom) { return free[atom] != 0 && isInSight(study, atom); });
  return found != atoms.end() ? *found : atoms.front();
}

void takeTheMean(Study& study) {
  study.requirePath();
  const bool picked = study.pickedAtom >= 0 && std::cmp_less(study.pickedAtom, study.atomCount());
  const std::int32_t atom = picked ? study.pickedAtom : instructiveAtom(study);
  const std::vector<double> potential = study.solved().read(Field::Potential);
  const Mask top = study.withRole(Role::Top);
  const Mask bottom = study.withRole(Role::Bottom);
  const bool floating = std::isnan(potential[atom]);
  const bool held = !floating && top[atom] + bottom[atom] > 0;
  study.facts.setFlag("floating", floating);
  study.facts.setFlag("held", held);
  study.facts.setFlag("free", !floating && !held);
  study.facts.set("id", QString::number(study.structure->frame->ids[study.structure->sample->atomOf(atom)]));
  study.facts.set("potential", potentialText(potential[atom]));
  study.facts.count("unknowns", study.solution->connectivity.backboneAtoms + study.solution->connectivity.deadEndAtoms);

  const Vec3 place = study.structure->positions[atom];
  const std::vector<Bond> bonds = bondsOf(study, atom);
  if (floating || held) {
    study.picture = marking([place](const Sketch& sketch) { sketch.ring(place, kPink); });
    return;
  }
  Magnifier magnifier{place, {}, potential[atom]};
  double weighted = 0;
  double weights = 0;
  for (const Bond& bond : bonds) {
    magnifier.neighbours.push_back(potential[bond.node]);
    weighted += bond.conductance * potential[bond.node];
    weights += bond.conductance;
  }
  std::ranges::sort(magnifier.neighbours, std::greater());
  study.facts.count("neighbours", std::ssize(bonds));
  study.facts.set("mean", potentialText(weighted / weights));
  const auto emphasising = [&magnifier](Magnifier::Emphasis emphasis) {
    Magnifier copy = magnifier;
    copy.emphasis = emphasis;
    return marking(copy);
  };
  study.lights = {{"atom", {kPink, emphasising(Magnifier::Emphasis::Atom)}},
                  {"neighbours", {kOrange, emphasising(Magnifier::Emphasis::Neighbours)}}};
  study.play(1.4, [&](double share) {
    magnifier.arrived = share;
    study.picture = byPotential(study) + marking(magnifier);
  });
}

}  // namespace

std::vector<Lesson> balanceLessons() { return {{.name = "mean", .run = takeTheMean, .picksAtoms = true}}; }

}  // namespace meander::tour
