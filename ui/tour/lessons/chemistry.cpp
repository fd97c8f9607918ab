// Bonds by covalent radii, and what one cutoff would make of them.
#include <algorithm>

#include "ui/panels/widgets/text.hpp"
#include "ui/tour/lesson.hpp"
#include "ui/tour/lessons/graph.hpp"

namespace meander::tour {
namespace {

/// The bonds between one pair of elements.
struct BondKind {
  QString name;  ///< Such as "C–H".
  double meanLength = 0;
  std::vector<std::array<Vec3, 2>> lines;
};

/// The commonest first.
std::vector<BondKind> bondKindsOf(Study& study) {
  constexpr std::size_t kMostKinds = 5;
  Study::require(study.structure->bonds.rule == BondRule::Covalent && study.structure->summary.edges > 0,
                 "notCovalent");
  const Sample& sample = *study.structure->sample;
  const auto elementOf = [&](std::int32_t node) { return qs(sample.frame().typeTable[sample.types()[node]].element); };
  std::map<QString, BondKind> byName;
  for (const Edge& edge : study.network()->edges()) {
    std::array elements{elementOf(edge.from), elementOf(edge.to)};
    // Chemists write hydrogen last.
    std::ranges::sort(elements, {}, [](const QString& element) { return std::pair(element == "H", element); });
    BondKind& kind = byName[elements[0] + u'–' + elements[1]];
    const Vec3 start = study.structure->positions[edge.from];
    kind.lines.push_back({start, start + vectorOf(study, edge)});
    kind.meanLength += (norm(vectorOf(study, edge)) - kind.meanLength) / static_cast<double>(kind.lines.size());
  }
  std::vector<BondKind> kinds;
  for (auto& [name, kind] : byName) {
    kind.name = name;
    kinds.push_back(std::move(kind));
  }
  std::ranges::stable_sort(kinds, std::greater(), [](const BondKind& kind) { return kind.lines.size(); });
  kinds.resize(std::min(kinds.size(), kMostKinds));
  return kinds;
}

Light lightOf(const BondKind& kind, const QColor& colour) {
  constexpr std::size_t kMostLines = 3000;
  std::vector<std::array<Vec3, 2>> lines;
  for (std::size_t index = 0; index < kind.lines.size(); index += kind.lines.size() / kMostLines + 1)
    lines.push_back(kind.lines[index]);
  return {colour, marking([lines, colour](const Sketch& sketch) {
            for (const auto& [from, to] : lines) sketch.line(from, to, colour, 4);
          })};
}

void listBondKinds(Study& study) {
  constexpr std::array kColours{kBlue, kOrange, kPink, kGreen, kViolet};
  const std::vector<BondKind> kinds = bondKindsOf(study);
  for (std::size_t index = 0; index < kinds.size(); ++index) {
    const BondKind& kind = kinds[index];
    const QString term = QString("kind%1").arg(index);
    study.facts.length(term, kind.meanLength);
    const QString count = countText(std::ssize(kind.lines), QObject::tr("bond"), QObject::tr("bonds"));
    study.listing.push_back(
        {QString("%1 %2 %3").arg(kind.name, -6).arg(study.facts.text(term), 9).arg(count, 16), term});
    study.lights[term] = lightOf(kind, kColours[index]);
  }
}

void tryOneCutoff(Study& study) {
  constexpr double kLeastGap = 1.15;  // Lengths nearer than this ratio share a peak of g(r).
  std::vector<BondKind> kinds = bondKindsOf(study);
  std::ranges::sort(kinds, {}, &BondKind::meanLength);
  const auto shorter = std::ranges::adjacent_find(kinds, [](const BondKind& first, const BondKind& next) {
    return next.meanLength > kLeastGap * first.meanLength;
  });
  Study::require(shorter != kinds.end(), "oneLength");
  const BondKind& longer = *std::next(shorter);
  BondChoice bonds;
  bonds.rule = BondRule::Cutoff;
  bonds.cutoff = (shorter->meanLength + longer.meanLength) / 2;
  const Structure cut(*study.backend, study.structure->sample, bonds, {}, study.progress().stop);
  const std::vector<std::int32_t> labels = cut.clusters().labels;
  const double largest = static_cast<double>(std::ranges::count(labels, 1)) / static_cast<double>(labels.size());

  study.facts.length("cutoff", *bonds.cutoff);
  study.facts.set("shorter", shorter->name);
  study.facts.set("longer", longer.name);
  study.facts.count("clusters", study.structure->summary.clusters);
  study.facts.percent("largest", shareInLargestCluster(study));
  study.facts.count("cutClusters", cut.summary().clusters);
  study.facts.percent("cutLargest", largest);
  study.rightChoice = cut.summary().clusters > 2 * study.structure->summary.clusters ? 1 : 0;
  study.lights = {{"shorter", lightOf(*shorter, kOrange)}, {"longer", lightOf(longer, kBlue)}};
  if (!study.answered) return;

  const std::vector<Edge> edges = cut.edges();
  const Sample& sample = *study.structure->sample;
  const auto geometry = render::prepareGeometry(
      {study.cell(), study.structure->positions, sample.types(), sample.radii(), edges}, study.progress());
  const std::vector<render::Category> colours = distinctCategories();
  study.picture =
      changing([geometry](render::Scene& scene) { scene.geometry = geometry; }) +
      sorted(valuesOf(labels.size(), [&](std::size_t node) { return labels[node] % std::ssize(colours); }), colours);
}

}  // namespace

std::vector<Lesson> chemistryLessons() {
  const auto lesson = [](const char* name, void (*run)(Study&), const char* control) {
    return Lesson{.name = name,
                  .run = run,
                  .viewOptions = {.field = "type", .atomScale = 0.7, .occlusion = 0.4, .showElectrodes = false},
                  .control = control,
                  .example = Example::Graphene,
                  .networkOnly = true};
  };
  return {lesson("covalent", listBondKinds, "rule"), lesson("oneCutoff", tryOneCutoff, "")};
}

}  // namespace meander::tour
