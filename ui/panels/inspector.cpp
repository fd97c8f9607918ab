#include "ui/panels/inspector.hpp"

#include <QGridLayout>
#include <QPointer>

#include "ui/panels/widgets/controls.hpp"
#include "ui/panels/widgets/text.hpp"

namespace meander {
namespace {

constexpr int kMostValues = 18;
constexpr std::size_t kMostNeighbours = 16;
constexpr int kCardWidth = 210;

/// An image that is nearer than `apart` itself lies fewer than that length over the cell's thickness cells away.
double distanceToNearestImage(const Cell& cell, const Vec3& apart) {
  constexpr double kMostCells = 20;
  Shift middle{};
  Shift reach{};
  for (int k = 0; k < 3; ++k) {
    if (!cell.periodic[k]) continue;
    middle[k] = -qRound(dot(apart, cell.reciprocal(k)));
    reach[k] = static_cast<int>(std::min(norm(apart) / cell.thickness(k) + 0.5, kMostCells));
  }
  double nearest = norm(apart);
  for (int x = -reach.x; x <= reach.x; ++x) {
    for (int y = -reach.y; y <= reach.y; ++y) {
      for (int z = -reach.z; z <= reach.z; ++z)
        nearest = std::min(nearest, norm(apart + cell.offset(middle + Shift{x, y, z})));
    }
  }
  return nearest;
}

}  // namespace

Inspector::Inspector(Workspace& workspace, QWidget* parent)
    : QFrame(parent),
      workspace_(workspace),
      title_(plainLabel({}, "heading")),
      names_(plainLabel({}, "muted")),
      values_(plainLabel()),
      neighbourTitle_(plainLabel({}, "muted")),
      neighbours_(plainLabel()),
      hint_(plainLabel(tr("Ctrl+click another for its distance"), "muted")) {
  setObjectName("inspector");
  setAccessibleName(tr("Selected atom"));
  // A click on the card is no click on the view.
  setAttribute(Qt::WA_NoMousePropagation);
  title_->setObjectName("atomTitle");
  values_->setObjectName("atomValues");
  values_->setAlignment(Qt::AlignRight);
  values_->setTextInteractionFlags(Qt::TextSelectableByMouse);
  names_->setAlignment(Qt::AlignLeft);
  neighbourTitle_->setObjectName("neighbourCount");
  neighbours_->setObjectName("neighbours");
  neighbours_->setTextFormat(Qt::RichText);
  neighbours_->setTextInteractionFlags(Qt::LinksAccessibleByMouse | Qt::LinksAccessibleByKeyboard);
  neighbours_->setAccessibleName(tr("Neighbours"));
  connect(neighbours_, &QLabel::linkActivated, this,
          [this](const QString& node) { workspace_.presenter.select({node.toInt()}); });

  auto* grid = new QGridLayout(this);
  grid->setSizeConstraint(QLayout::SetFixedSize);
  grid->setContentsMargins(10, 5, 10, 8);
  grid->setVerticalSpacing(4);
  QWidget* header =
      sideBySide({title_, iconButton("close", tr("Deselect"), [this] { workspace_.presenter.select({}); })});
  header->setMinimumWidth(kCardWidth);
  grid->addWidget(header, 0, 0, 1, 2);
  grid->addWidget(names_, 1, 0);
  grid->addWidget(values_, 1, 1);
  grid->setRowMinimumHeight(2, 2);
  grid->addWidget(neighbourTitle_, 3, 0, 1, 2);
  grid->addWidget(neighbours_, 4, 0, 1, 2);
  grid->addWidget(hint_, 5, 0, 1, 2);
  move(10, 10);
  hide();
  connect(&workspace, &Workspace::changed, this, &Inspector::refresh);
}

void Inspector::refresh() {
  const auto selection = workspace_.presenter.selection();
  const std::int32_t before = std::exchange(node_, selection.size() == 1 ? selection.front() : -1);
  const SceneParts& parts = workspace_.presenter.parts();
  const bool isPair = selection.size() == 2 && parts.phase() == Phase::Atoms;
  setVisible(node_ >= 0 || isPair);
  for (QLabel* label : {neighbourTitle_, hint_}) label->setVisible(node_ >= 0 && parts.phase() == Phase::Atoms);
  if (isPair) {
    neighbours_->hide();
    return showDistance(*parts.structure, selection[0], selection[1]);
  }
  if (node_ < 0) return;
  if (parts.phase() == Phase::Pores) {
    neighbours_->hide();
    return showVoxel(parts);
  }
  showAtom(parts);
  if (std::exchange(structure_, parts.structure).lock() != parts.structure || before != node_)
    findNeighbours(parts.structure);
}

void Inspector::showAtom(const SceneParts& parts) {
  QList<std::pair<QString, QString>> lines;
  for (const LazyColumn& column : lazyAtomTable(parts.structure, parts.details.solution).columns) {
    if (column.name != "id" && lines.size() < kMostValues) lines.emplace_back(qs(column.name), cellText(column, node_));
  }
  display(tr("Atom %1").arg(parts.structure->frame->ids[parts.structure->sample->atomOf(node_)]), lines);
}

void Inspector::showDistance(const StructureData& structure, std::int32_t first, std::int32_t second) {
  const auto lengthText = [&](double length) {
    return (numberText(length, 5) + ' ' + qs(structure.frame->lengthUnit)).trimmed();
  };
  const Vec3 apart = structure.positions[second] - structure.positions[first];
  QList<std::pair<QString, QString>> lines{{tr("distance"), lengthText(norm(apart))}};
  for (int axis = 0; axis < 3; ++axis) {
    const bool isRounding = std::abs(apart[axis]) < 1e-12 * norm(apart);
    lines.emplace_back(QString("Δ") + axisName(axis), lengthText(isRounding ? 0 : apart[axis]));
  }
  if (const double nearest = distanceToNearestImage(structure.cell, apart); nearest < (1 - 1e-9) * norm(apart))
    lines.emplace_back(tr("nearest image"), lengthText(nearest));
  const auto idOf = [&](std::int32_t node) { return structure.frame->ids[structure.sample->atomOf(node)]; };
  display(tr("Atoms %1 and %2").arg(idOf(first)).arg(idOf(second)), lines);
}

void Inspector::showVoxel(const SceneParts& parts) {
  const StructureData& structure = *parts.structure;
  const auto addSolved = [&](QList<std::pair<QString, QString>>& lines, std::size_t voxel) {
    for (const LazyColumn& column : lazyFieldTable(parts.structure, parts.details.solution).columns) {
      if (column.name == "potential")
        lines.emplace_back(tr("concentration"), cellText(column, voxel));
      else if (!std::isnan(column.number(voxel)))
        lines.emplace_back(qs(column.name), cellText(column, voxel));
    }
  };
  QList<std::pair<QString, QString>> lines;
  if (!structure.image) {
    addSolved(lines, node_);
    return display(tr("Voxel"), lines);
  }

  const ImageData& imageData = *structure.image;
  const VoxelBox& region = parts.showsImage() ? workspace_.presenter.imageRegion() : imageData.box;
  const Triple<int> voxel = region.low + voxelWithIndex(region.counts(), node_);
  const double value = imageData.image->at(imageData.image->indexOf(voxel.x, voxel.y, voxel.z));
  const LabelScheme scheme = labelSchemeOf(workspace_.document, workspace_.viewOptions());
  const ShownLabel* label = scheme.labelOf(value);
  if (label == nullptr || scheme.level || !scheme.ranges.empty()) lines.emplace_back(tr("value"), numberText(value, 7));
  if (label != nullptr) lines.emplace_back(tr("label"), numberText(label->value, 7));
  if (label != nullptr && !label->name.isEmpty()) lines.emplace_back(tr("name"), label->name);
  if (!contains(imageData.box, voxel) || imageData.isMaskedOut(voxel)) {
    lines.emplace_back(tr("left out by"), contains(imageData.box, voxel) ? tr("the mask") : tr("the crop"));
  } else if (structure.pores) {
    const auto solved = static_cast<std::size_t>(structure.pores->grid().indexOf(voxel - imageData.box.low));
    if (structure.pores->open[solved] != 0) addSolved(lines, solved);
  }
  display(tr("Voxel %1, %2, %3").arg(voxel.x).arg(voxel.y).arg(voxel.z), lines);
}

void Inspector::display(const QString& title, const QList<std::pair<QString, QString>>& lines) {
  const auto fitted = [this](const QString& text) {
    return fontMetrics().elidedText(text.simplified(), Qt::ElideRight, kCardWidth / 2);
  };
  QStringList names;
  QStringList values;
  for (const auto& [name, value] : lines) {
    names << fitted(name);
    values << fitted(value);
  }
  title_->setText(title);
  names_->setText(names.join('\n'));
  values_->setText(values.join('\n'));
}

void Inspector::findNeighbours(const std::shared_ptr<const StructureData>& structure) {
  if (structure->hasEdges || !structure->joined)
    return showNeighbours(*structure, neighboursOf(node_, structure->edges, *structure));
  neighbourTitle_->setText(tr("Finding neighbours…"));
  neighbours_->clear();
  if (structure != workspace_.document.structure()) return;
  const auto task = [self = QPointer(this), structure, node = node_](OpenFile& openFile, const FrameRequest& request,
                                                                     const JobContext& context) {
    const auto network = openFile.analyzer(request, context).structure(context);
    if (&network->sample() != structure->sample.get()) return;
    context.post([=, found = neighboursOf(node, network->edges(), *structure)] {
      if (self && self->node_ == node && self->structure_.lock() == structure) self->showNeighbours(*structure, found);
    });
  };
  workspace_.document.runTask(task, [&space = workspace_](const QString& message) { emit space.failed(message); });
}

void Inspector::showNeighbours(const StructureData& structure, const std::vector<Neighbour>& neighbours) {
  const std::size_t listed = std::min(neighbours.size(), kMostNeighbours);
  neighbourTitle_->setText(neighbours.empty() ? tr("No neighbours")
                           : listed < neighbours.size()
                               ? tr("Nearest %1 of %2 neighbours").arg(listed).arg(neighbours.size())
                               : tr("Neighbours and distances"));
  // Markup of numbers alone: nothing that the file could spell.
  QString rows;
  for (std::size_t k = 0; k < listed; ++k) {
    const Neighbour& neighbour = neighbours[k];
    rows += QString("%1<td><a href='%2' style='text-decoration:none'>%3</a></td><td>&nbsp;%4&nbsp;&nbsp;</td>")
                .arg(k % 2 == 0 ? "<tr>" : "")
                .arg(neighbour.node)
                .arg(structure.frame->ids[structure.sample->atomOf(neighbour.node)])
                .arg(numberText(neighbour.distance, 4));
  }
  neighbours_->setText("<table width='100%' cellspacing='0'>" + rows + "</table>");
  neighbours_->setVisible(listed > 0);
}

}  // namespace meander
