#include "ui/panels/state/compose_scene.hpp"

#include <QCoreApplication>

#include <algorithm>

#include "core/model/elements.hpp"

namespace meander {
namespace {

using render::Colouring;

constexpr std::size_t kLegendEntries = 8;
constexpr double kPorosityForWalls = 0.7;
/// The flux dies away into a dead end without limit, which would take up most of a logarithmic scale.
constexpr double kLeastPoreFlux = 1e-2;
/// So few atoms would fill the picture if they touched. The radius is in units of their spacing.
constexpr std::size_t kAtomsOfUnitCell = 16;
constexpr double kRadiusInUnitCell = 0.2;
constexpr QColor kClosedPores{222, 132, 104};

/// How many of the file's lengths make an ångström, or 0 if its atoms are not of atomic size.
double drawnAngstrom(const SceneParts& parts) {
  const Frame& frame = *parts.structure->frame;
  const double angstrom = angstromIn(frame).value_or(0);
  if (angstrom == 0) return 0;
  // Selected ions may lie far apart in their host.
  const double spacing =
      std::min(render::atomSpacing(*parts.geometry), parts.host ? render::atomSpacing(*parts.host) : kInfinity) /
      angstrom;
  return !frame.lengthUnit.empty() || (spacing > 0.8 && spacing < 4) ? angstrom : 0;
}

bool isImage(const Grid& grid) { return std::min({grid.counts.x, grid.counts.y, grid.counts.z}) == 1; }

Colouring clusterColouring(const StructureData& structure) {
  Colouring colouring{.kind = Colouring::Kind::Categorical, .title = fieldTitle("cluster"), .firstCategory = 1};
  const std::size_t named = std::min(kLegendEntries, structure.clusters.rowCount());
  for (std::size_t index = 0; index < render::kDistinctColours; ++index) {
    const auto atoms = index < named ? static_cast<int>(structure.clusters.find("atoms")->number(index)) : 0;
    const QString label = atoms == 1 ? QObject::tr("%1: 1 atom") : QObject::tr("%1: %L2 atoms");
    colouring.categories.push_back(
        {index < named ? (atoms == 1 ? label.arg(index + 1) : label.arg(index + 1).arg(atoms)) : QString(),
         render::distinctColour(index)});
  }
  return colouring;
}

Colouring textColouring(const ShownField& field, const QString& name, Phase phase) {
  Colouring colouring{.kind = Colouring::Kind::Categorical, .title = fieldTitle(name, phase)};
  const std::size_t count = std::min(field.column.labels.size(), 2 * render::kDistinctColours);
  for (std::size_t index = 0; index < count; ++index) {
    render::Category category{QString::fromStdString(field.column.labels[index]), render::distinctColour(index)};
    if (name == "role") category = {roleTitle(static_cast<Role>(index)), roleColour(static_cast<Role>(index))};
    if (phase == Phase::Pores) {
      category.label =
          static_cast<Role>(index) == Role::Backbone ? QObject::tr("connected") : QObject::tr("not connected");
    }
    if (!field.labelsUsed[index] || index >= render::kDistinctColours) category.label.clear();
    colouring.categories.push_back(category);
  }
  return colouring;
}

Colouring colouringOf(const SceneParts& parts, const ViewOptions& viewOptions) {
  const QString& name = parts.viewOptions.field;
  if (!parts.field || name == "type") return {.title = fieldTitle("type")};
  if (parts.lacksPath()) {
    Colouring instead =
        parts.clustersInstead ? clusterColouring(*parts.structure) : Colouring{.title = fieldTitle("type")};
    if (parts.details.solution) instead.title = QObject::tr("%1 (no\u00a0path)").arg(instead.title);
    return instead;
  }
  const ShownField& field = *parts.field;
  ViewOptions styled = viewOptions;
  styled.field = name;
  Statistics statistics = field.statistics;
  const auto& solution = parts.details.solution;
  if (parts.pores && name == "potential" && solution && solution->row.which.boundary == Boundary::Electrodes) {
    // The electrodes lie half a voxel beyond the last centres.
    statistics.finite.least = 0;
    statistics.finite.greatest = 1;
  }
  Colouring colouring = name == "cluster" ? clusterColouring(*parts.structure)
                        : field.column.kind == LazyColumn::Kind::Text
                            ? textColouring(field, name, parts.phase())
                            : continuousColouring(name, styled.fieldStyle(), statistics, parts.phase());
  if (parts.structure->density() != nullptr) colouring.title = fieldTitle(name);
  colouring.noData = viewOptions.noData;
  const bool solved = solvedFieldNamed(name.toStdString()).has_value();
  if (field.statistics.missing > 0) {
    colouring.noDataLabel = !solved ? QObject::tr("no value") : QObject::tr("not connected");
    if (parts.pores && !viewOptions.closedPores) colouring.noDataLabel.clear();
  }
  if (solved && field.statistics.count == 0) {
    // Nothing has a value, so a scale would mislead.
    colouring = {.kind = Colouring::Kind::Categorical, .title = colouring.title, .noData = viewOptions.noData};
    const std::optional<bool> connected = solution ? solution->row.connected : std::nullopt;
    colouring.noDataLabel = !connected.has_value() ? QObject::tr("not solved")
                            : *connected           ? QObject::tr("does not apply")
                                                   : QObject::tr("no path");
    // Grey pores would be lost in the grey solid.
    if (parts.pores && connected == false && viewOptions.noData == ViewOptions{}.noData)
      colouring.noData = kClosedPores;
  }
  return colouring;
}

std::shared_ptr<const FieldSnapshot> colouredValues(const SceneParts& parts) {
  if (parts.lacksPath()) return parts.clustersInstead;
  return parts.field && parts.viewOptions.field != "type" ? parts.field->column.snapshot : nullptr;
}

/// Whether so many atoms carry no current that they would hide those that do.
bool isPathHidden(const SceneParts& parts) {
  if (parts.pores || !parts.field || !solvedFieldNamed(parts.viewOptions.field.toStdString())) return false;
  const Statistics& statistics = parts.field->statistics;
  return statistics.count > 0 && 3 * statistics.missing > statistics.count;
}

/// A volume has no atoms to draw, and a block would also fill what a mask leaves out.
render::Style::Solid solidOf(const StructureData& structure, const ViewOptions& viewOptions) {
  using enum render::Style::Solid;
  if (structure.density() != nullptr) return Hidden;
  if (viewOptions.solid != Atoms || !structure.positions.empty()) return viewOptions.solid;
  return structure.image && structure.image->isMasked() ? Hidden : Block;
}

render::Overlays overlaysOf(const SceneParts& parts, const ViewOptions& viewOptions, const Colouring& colouring) {
  render::Overlays overlays;
  const auto& solution = parts.details.solution;
  if (!solution) return overlays;
  const Case which = solution->row.which;
  if (parts.pores) {
    const Cell& cell = parts.structure->cell;
    const double inlet = dot(cell.origin, cell.normal(which.axis));
    if (viewOptions.showElectrodes && which.boundary == Boundary::Electrodes) {
      overlays.electrodes = {which.axis, inlet, inlet + cell.thickness(which.axis)};
    }
    if (viewOptions.streamlines) overlays.tubes = parts.tubes;
    if (viewOptions.walkers) overlays.tubes = parts.walkers;
    if (parts.viewOptions.field == "potential" && colouring.kind == Colouring::Kind::Continuous)
      overlays.tubeColouring = colouring;
    return overlays;
  }
  if (viewOptions.showElectrodes && which.boundary == Boundary::Electrodes &&
      solution->connectivity.posed(which.boundary)) {
    overlays.electrodes = {which.axis, solution->connectivity.bottomHeight, solution->connectivity.topHeight};
  }
  if (viewOptions.fluxArrows) overlays.arrows = parts.arrows;
  if (viewOptions.descentPaths || viewOptions.shortestPaths) overlays.tubes = parts.tubes;
  if (viewOptions.bondCurrents && parts.currents.count > 0) {
    overlays.bondCurrents = parts.details.currents;
    overlays.currentColouring = continuousColouring(
        QObject::tr("Bond current"), {.map = render::ColourMap::Inferno, .range = FieldStyle::Range::Percentile},
        parts.currents);
    overlays.currentColouring.low = 0;
  }
  return overlays;
}

}  // namespace

std::vector<render::TypeStyle> typeStyles(const SceneParts& parts, const ViewOptions& viewOptions) {
  const std::vector<AtomType>& types = parts.structure->frame->typeTable;
  const auto elementOf = [](const AtomType& type) { return findElement(type.element); };
  // A single element, as in a metal, reads best with neighbours that just overlap.
  const bool compound =
      std::ranges::all_of(types, [&](const AtomType& type) { return elementOf(type).has_value(); }) &&
      std::ranges::any_of(types, [&](const AtomType& type) { return type.element != types[0].element; });
  const double angstrom = compound ? drawnAngstrom(parts) : 0;
  const bool isUnitCell = parts.structure->positions.size() <= kAtomsOfUnitCell;
  std::vector<render::TypeStyle> styles;
  for (const AtomType& type : types) {
    render::TypeStyle style{QString::fromStdString(type.label.empty() ? type.name : type.label),
                            render::distinctColour(styles.size())};
    if (const auto element = elementOf(type)) {
      const QString symbol = QString::fromStdString(type.element);
      if (style.label != symbol) style.label = QString("%1 (%2)").arg(symbol, style.label);
      style.colour = QColor(element->color[0], element->color[1], element->color[2]);
      style.radius = angstrom * (0.2 + 0.5 * element->covalentRadius);
    }
    if (style.radius == 0 && isUnitCell) style.radius = kRadiusInUnitCell * render::atomSpacing(*parts.geometry);
    const TypeStyle chosen = viewOptions.typeStyle(type.name);
    if (chosen.colour.isValid()) style.colour = chosen.colour;
    style.radius = chosen.radius.value_or(style.radius);
    style.visible = chosen.visible;
    styles.push_back(style);
  }
  return styles;
}

QColor roleColour(Role role) {
  constexpr std::array<QRgb, 5> kColours{0x2f6fd0, 0xd9483b, 0xf0b840, 0x3aa88f, 0xb0b0b6};
  return QColor::fromRgb(kColours[static_cast<std::size_t>(role)]);
}

QString roleTitle(Role role) {
  return QStringList{QObject::tr("Bottom"), QObject::tr("Top"), QObject::tr("Backbone"), QObject::tr("Dead end"),
                     QObject::tr("Floating")}[static_cast<int>(role)];
}

QString fieldTitle(const QString& field, Phase phase) {
  if (const FieldInfo* known = findField(field.toStdString())) return QString::fromUtf8(known->titleFor(phase));
  if (field == kImageField) return QObject::tr("Image");
  if (field == kLabelField) return QObject::tr("Labels");
  return field == "type" ? QObject::tr("Type") : field;
}

Colouring continuousColouring(const QString& field, const FieldStyle& style, const Statistics& statistics,
                              Phase phase) {
  Colouring colouring{Colouring::Kind::Continuous,
                      fieldTitle(field, phase),
                      style.map,
                      style.reversed,
                      style.low,
                      style.high,
                      style.logarithmic};
  if (style.range == FieldStyle::Range::Fixed && style.low < style.high) return colouring;
  const Spread& spread =
      style.logarithmic && statistics.positive.greatest > 0 ? statistics.positive : statistics.finite;
  // Differences at the level of rounding would paint a uniform field with noise.
  const auto differ = [](double low, double high) {
    return high - low > 1e-5 * std::max(std::abs(low), std::abs(high));
  };
  const bool trimmed = style.range == FieldStyle::Range::Percentile && differ(spread.low, spread.high);
  colouring.low = trimmed ? spread.low : spread.least;
  colouring.high = trimmed ? spread.high : spread.greatest;
  if (phase == Phase::Pores && field == "flux" && trimmed && style.logarithmic) {
    colouring.low = std::max(colouring.low, kLeastPoreFlux * colouring.high);
  }
  if (!differ(colouring.low, colouring.high)) {
    const double margin = colouring.high != 0 ? std::abs(colouring.high) / 2 : 1;
    colouring.low -= margin;
    colouring.high += margin;
  }
  return colouring;
}

render::Scene composeScene(const SceneParts& parts, const ViewOptions& viewOptions) {
  if (!parts.geometry) return {};
  const Colouring colouring = colouringOf(parts, viewOptions);
  // Pores without any value, as before a solve or without a path, are all that there is to see.
  const bool hasValues = parts.field && parts.field->statistics.count > 0;
  return {.geometry = parts.geometry,
          .pores = parts.pores,
          .host = parts.host,
          .style = {.types = typeStyles(parts, viewOptions),
                    .showAtoms = viewOptions.showAtoms,
                    .atomScale = viewOptions.atomScale,
                    .showBonds =
                        parts.structure->hasEdges && (viewOptions.bondCurrents || viewOptions.showBonds.value_or(true)),
                    .bondScale = viewOptions.bondScale,
                    // A ghost casts no shadow.
                    .occlusion = isPathHidden(parts) ? 0 : viewOptions.occlusion,
                    .copies = viewOptions.copies,
                    .slice = viewOptions.slice,
                    .walls = parts.structure->density() == nullptr &&
                             viewOptions.poreWalls.value_or(parts.pores &&
                                                            parts.structure->pores->porosity > kPorosityForWalls &&
                                                            !isImage(parts.structure->pores->grid())),
                    .solid = solidOf(*parts.structure, viewOptions),
                    .solidOpacity = viewOptions.solidOpacity,
                    .hideNoData = parts.pores ? !viewOptions.closedPores && hasValues : isPathHidden(parts),
                    .fitsAtoms = true,
                    .showCell = viewOptions.showCell,
                    .showTripod = viewOptions.showTripod,
                    .showLegend = viewOptions.showLegend,
                    .showScaleBar = viewOptions.showScaleBar,
                    .lengthUnit = QString::fromStdString(parts.structure->frame->lengthUnit)},
          .colouring = colouring,
          .field = colouredValues(parts),
          .visible = parts.visible,
          .overlays = overlaysOf(parts, viewOptions, colouring)};
}

}  // namespace meander
