#include "ui/tour/pictures.hpp"

#include <algorithm>

#include "core/compute/cpu_backend.hpp"
#include "ui/panels/state/compose_scene.hpp"

namespace meander::tour {
namespace {

using render::Scene;

template <class T>
render::SharedArray<T> sharedArray(std::vector<T> values) {
  return std::make_shared<const std::vector<T>>(std::move(values));
}

/// The cell vector to look along: a flat sample's thin one, else one that is not the shown axis.
int depthAxis(const Subject& subject) { return subject.shown.axis == 2 ? 0 : 2; }

/// From the cell's origin to that height, or to its image within the cell.
Vec3 riseTo(const Cell& cell, int axis, double height) {
  double fraction = (height - dot(cell.origin, cell.normal(axis))) / cell.thickness(axis);
  if (cell.periodic[axis] && std::abs(fraction - 0.5) > 0.500001) fraction -= std::floor(fraction);
  return cell.vectors[axis] * fraction;
}

}  // namespace

float quantile(std::vector<float> values, double share) {
  std::erase_if(values, [](float value) { return !std::isfinite(value); });
  if (values.empty()) return 0;
  const auto chosen = values.begin() + static_cast<std::ptrdiff_t>(share * static_cast<double>(values.size() - 1));
  std::ranges::nth_element(values, chosen);
  return *chosen;
}

render::Camera sideView(const Subject& subject) {
  const Cell& cell = subject.structure->cell;
  return {.direction = -render::normalised(cell.vectors[depthAxis(subject)]),
          .up = cell.normal(subject.shown.axis),
          .parallel = true};
}

render::Camera overview(const Subject& subject) {
  render::Camera camera = sideView(subject);
  const auto& pores = subject.structure->pores;
  const int depth = depthAxis(subject);
  if (pores ? pores->grid().counts[depth] == 1 : isFlat(subject.structure->positions, depth)) return camera;
  camera.direction = render::normalised(camera.direction - cross(camera.direction, camera.up) * 0.5 - camera.up * 0.36);
  camera.parallel = false;
  return camera;
}

render::Colouring scale(const QString& title, double low, double high, render::ColourMap map) {
  return {.kind = render::Colouring::Kind::Continuous,
          .title = title,
          .map = map,
          .low = low,
          .high = high > low ? high : low + 1};
}

render::Colouring potentialScale(Phase phase) { return scale(fieldTitle("potential", phase)); }

Picture coloured(std::shared_ptr<const FieldSnapshot> field, const render::Colouring& colouring) {
  return changing([field = std::move(field), colouring](Scene& scene) {
    scene.field = field;
    scene.colouring = colouring;
  });
}

Picture coloured(std::vector<float> values, const render::Colouring& colouring) {
  return coloured(makeHostSnapshot(std::move(values)), colouring);
}

Picture sorted(std::vector<float> values, std::vector<render::Category> categories) {
  return coloured(std::move(values),
                  {.kind = render::Colouring::Kind::Categorical, .categories = std::move(categories), .noData = kPale});
}

std::vector<render::Category> distinctCategories() {
  std::vector<render::Category> categories(render::kDistinctColours);
  for (std::size_t index = 0; index < categories.size(); ++index)
    categories[index].colour = render::distinctColour(index);
  return categories;
}

Picture tinted(const Mask& mask, const QColor& colour) {
  return sorted(valuesOf(mask.size(), [&](std::size_t node) { return mask[node] != 0 ? 0 : kNoValue; }),
                {{{}, colour}});
}

Picture only(Mask mask) {
  return changing([visible = sharedArray(std::move(mask))](Scene& scene) { scene.visible = visible; });
}

Picture captioned(const QString& text) {
  return marking([text](const Sketch& sketch) { sketch.caption(text); });
}

Picture withoutFlow() {
  return changing([](Scene& scene) {
    scene.overlays.arrows = nullptr;
    scene.overlays.tubes = nullptr;
  });
}

Picture withPaths(const std::vector<Path>& paths, const QColor& colour, double thickness) {
  std::vector<render::Tube> tubes;
  for (const Path& path : paths) {
    if (path.points.size() > 1) tubes.push_back({path.points, colour, thickness});
  }
  return withoutFlow() + changing([all = sharedArray(std::move(tubes))](Scene& scene) { scene.overlays.tubes = all; });
}

bool staysInCell(const Study& study, const Path& path) {
  return std::ranges::equal(path.nodes, path.points, [&](std::int32_t node, const Vec3& point) {
    return norm(study.structure->positions[node] - point) < study.structure->defaultSlab;
  });
}

Picture withArrows(const Subject& subject, const std::vector<double>& vectors) {
  const auto arrows = sharedArray(render::averageArrows(*subject.geometry, vectors, 350));
  return withoutFlow() + changing([arrows](Scene& scene) { scene.overlays.arrows = arrows; });
}

Picture byPotential(const Study& study) {
  const SolvedField& potential = study.solution->fields.at(Field::Potential);
  render::Colouring colouring = potentialScale();
  if (std::ranges::any_of(potential.values, [](float value) { return std::isnan(value); }))
    colouring.noDataLabel = QObject::tr("not connected");
  return coloured(potential.snapshot, colouring);
}

Picture byFlux(const Study& study) {
  return coloured(study.solution->fields.at(Field::Flux).snapshot,
                  scale(fieldTitle("flux"), 0, quantile(study.field(Field::Flux), 0.98), render::ColourMap::Inferno));
}

std::vector<float> rampOf(Study& study) {
  const Connectivity& connectivity = study.solution->connectivity;
  const std::vector<double> heights = study.solved().read(Field::Height);
  return valuesOf(heights.size(), [&](std::size_t node) {
    return std::clamp((heights[node] - connectivity.bottomHeight) / connectivity.length(), 0.0, 1.0);
  });
}

Picture necksOf(const Study& study) {
  const std::vector<float>& flux = study.field(Field::Flux);
  const float strong = quantile(flux, 0.95);
  return withoutFlow() + only(maskOf(flux.size(), [&](std::size_t node) { return flux[node] >= strong; })) +
         byFlux(study);
}

Picture planeAt(const Cell& cell, int axis, double height, const QColor& colour, const QString& text) {
  return marking([=](const Sketch& sketch) {
    const Vec3 corner = cell.origin + riseTo(cell, axis, height);
    const Vec3 first = cell.vectors[(axis + 1) % 3];
    const Vec3 second = cell.vectors[(axis + 2) % 3];
    sketch.face(corner, first, second, colour);
    if (!text.isEmpty()) sketch.label(corner + (first + second) / 2, text, colour);
  });
}

Picture spanning(const Cell& cell, int axis, std::array<double, 2> heights, double across, const QColor& colour,
                 const QString& text) {
  return marking([=](const Sketch& sketch) {
    double width = 0;
    for (const int other : {(axis + 1) % 3, (axis + 2) % 3})
      width += std::abs(dot(cell.vectors[other], sketch.right()));
    const Vec3 low =
        cell.centre() - cell.vectors[axis] / 2 + riseTo(cell, axis, heights[0]) + sketch.right() * (across * width / 2);
    sketch.measure(low, low + cell.vectors[axis] * ((heights[1] - heights[0]) / cell.thickness(axis)), colour, text);
  });
}

Light lengthLight(Study& study) {
  const Connectivity& connectivity = study.solution->connectivity;
  study.facts.length("length", connectivity.length());
  return {kOrange, spanning(study.cell(), study.shown.axis, {connectivity.bottomHeight, connectivity.topHeight}, 0,
                            kOrange, "L = " + study.facts.text("length"))};
}

Picture doubled(Study& study, int axis, double gap) {
  const Sample& sample = *study.structure->sample;
  const auto twice = [](auto values) {
    std::vector both(values.begin(), values.end());
    both.insert(both.end(), values.begin(), values.end());
    return both;
  };
  Cell cell = study.cell();
  std::vector<Vec3> positions = twice(study.structure->positions);
  for (Vec3& position : std::span(positions).subspan(study.atomCount())) position += cell.vectors[axis] * (1 + gap);
  cell.vectors[axis] = cell.vectors[axis] * (2 + gap);

  std::vector<Edge> edges;
  const auto count = static_cast<std::int32_t>(study.atomCount());
  for (const Edge& edge : study.network()->edges()) {
    for (int copy = 0; copy < 2 && (gap == 0 || edge.shift[axis] == 0); ++copy) {
      const int reached = copy + edge.shift[axis];
      Edge& own = edges.emplace_back(edge.from + copy * count, edge.to + (reached & 1) * count, edge.shift);
      own.shift[axis] = reached >> 1;
    }
  }
  const auto geometry =
      render::prepareGeometry({cell, positions, twice(sample.types()), twice(sample.radii()), edges}, study.progress());
  return changing([geometry](Scene& scene) {
    scene.geometry = geometry;
    scene.overlays = {};
  });
}

std::vector<float> joined(std::vector<float> first, const std::vector<float>& second) {
  first.insert(first.end(), second.begin(), second.end());
  return first;
}

}  // namespace meander::tour
