#include <QPainter>
#include <QPainterPath>

#include <set>

#include "core/model/catalogue/columns.hpp"
#include "ui/panels/sidebar/doubts.hpp"
#include "ui/panels/sidebar/sections.hpp"
#include "ui/panels/state/compose_scene.hpp"
#include "ui/panels/state/label_scheme.hpp"
#include "ui/panels/widgets/text.hpp"
#include "ui/panels/widgets/wording.hpp"

namespace meander {
namespace {

/// The shares of the atoms by role, as one bar.
class RoleBar : public QWidget {
 public:
  RoleBar() { setFixedHeight(6); }

  void display(const Row& row) {
    shares_ = {{Role::Backbone, row.backboneFraction},
               {Role::DeadEnd, row.deadEndFraction},
               {Role::Bottom, row.electrodeFraction},
               {Role::Floating, row.floatingFraction}};
    update();
  }

 protected:
  void paintEvent(QPaintEvent*) override {
    QPainter painter(this);
    painter.setRenderHint(QPainter::Antialiasing);
    QPainterPath outline;
    outline.addRoundedRect(rect(), 3, 3);
    painter.setClipPath(outline);
    double left = 0;
    for (const auto& [role, share] : shares_) {
      painter.fillRect(QRectF(left, 0, share.value_or(0) * width(), height()), roleColour(role));
      left += share.value_or(0) * width();
    }
  }

 private:
  std::vector<std::pair<Role, std::optional<double>>> shares_;
};

class ResultSection : public Section {
 public:
  explicit ResultSection(Workspace& space)
      : Section(space, "result", tr("Result"), {Notice::Topic::Solver, Notice::Topic::Boundary}, true) {
    form.onRefresh([this] { followDocument(); });
    addConductivity();
    for (const char* name : {"electrical_conductivity", "thermal_conductivity"}) addLine(name);
    addValues({"porosity", tr("Porosity")}, {"connected_porosity", tr("Connected")});
    addValues({"tau_connected", tr("τ connected")}, {"tau_flux", tr("τ flux")});
    addValues({"length", tr("Length L"), "pore_"}, {"tau_geodesic", tr("τ geodesic"), "pore_"}, kVoxels);
    addValues({"pore_limiting_diameter", tr("Limiting ⌀")}, {"largest_cavity_diameter", tr("Largest ⌀")});
    addValues({"surface_area", tr("Surface")}, {"occupiable_porosity", tr("Occupiable")});
    addValues({"surface_area_per_mass", tr("Surface")}, {"occupiable_volume_per_mass", tr("Volume")});
    addValues({"length", tr("Length L")}, {"tau_geodesic", tr("τ geodesic*")}, kAtoms);
    addValues({"tau_shortest", tr("τ shortest*")}, {"tau_gradient", tr("τ gradient*")});
    QLabel* zigzag = plainLabel(tr("* includes the lattice’s zigzag"), "muted");
    zigzag->setAlignment(Qt::AlignRight);
    form.addRow({}, zigzag, qs(rowColumn("tau_geodesic").definition));
    form.showLastRowIf([this] { return row_.tauGeodesic && !showsPores(); });
    addValues({"relative_conductivity", tr("σ / σ dense")}, {"tau_bulk", tr("τ bulk")});
    addMeasures();
    addTensor();

    auto* bar = new RoleBar;
    form.onRefresh([this, bar] { bar->display(row_); });
    form.addRow({}, bar, tr("The atoms by role: backbone, dead ends, electrodes, floating."));
    form.showLastRowIf([this] { return row_.backboneFraction && !showsPores(); });
    addValues({"backbone_fraction", tr("Backbone")}, {"dead_end_fraction", tr("Dead ends")}, kAtoms);
    addValues({"connected_fraction", tr("Connected")}, {"floating_fraction", tr("Floating")}, kAtoms);
    form.layout()->setSpacing(4);
  }

 private:
  struct Entry {
    std::string column;
    QString title;
    QString namePrefix;  ///< Tells apart the labels of a column that stands twice.
  };

  bool applies() const override { return !awaitsThreshold(); }

  QString summary() const override {
    const Document& document = workspace.document;
    QString which = caseTitle(document.shown());
    if (!document.shownLabel()) return which;
    return tr("“%1”, %2").arg(labelSchemeOf(document, viewOptions()).titleOf(*document.shownLabel()), which);
  }

  /// What the conductivity is counted in follows from what a bond or a voxel conducts.
  QString conductivityUnit() const {
    if (showsPores())
      return settings().scan.conductivities.empty() ? tr("× the free value") : tr("in the labels’ unit");
    const QString length = row_.lengthUnit.empty() ? tr("length") : qs(row_.lengthUnit);
    switch (settings().bonds.weight) {
      case Weight::Contact:
        return tr("× the spheres’ own");
      case Weight::InverseLength:
        return tr("per %1²").arg(length);
      default:
        return tr("bonds / %1").arg(length);
    }
  }

  void addConductivity() {
    QLabel* mark = plainLabel();
    mark->setObjectName("conductivityMark");
    QWidget* cell = valueCell({"conductivity", tr("Conductivity")}, [this] { return conductivityUnit(); });
    static_cast<QBoxLayout*>(cell->layout())->insertWidget(1, mark);
    form.onRefresh([this, mark] {
      const Doubts doubts = row_.tauFactor ? doubtsAbout(row_, workspace.document) : Doubts();
      mark->setPixmap(doubts.icon().pixmap(QSize(13, 13), devicePixelRatioF()));
      mark->setToolTip(plainToolTip(doubts.text()));
    });
    form.addRow({}, cell);
  }

  /// A line for each result that is only reported, so that a new one needs no work here.
  void addMeasures() {
    for (const RowColumn& column : rowColumns()) {
      const std::string& name = column.name;
      if (listed_.contains(name) || name.ends_with("_error")) continue;
      // Such a column reads `Row::measures`.
      if (column.value(Row{.measures = {{name, 1}}}) == Value(1.0)) addLine(name);
    }
  }

  void addLine(const std::string& column) {
    form.addRow({}, valueCell({column, columnTitle(column)}));
    form.showLastRowIf([this, column] { return has(column); });
  }

  bool has(const std::string& column) const { return rowColumn(column).value(row_).index() != 0; }

  /// While its successor is being solved, the last result stays, greyed, so that the column does not jump.
  void followDocument() {
    const Document& document = workspace.document;
    const Row* row = document.row(document.shown());
    if (document.draft()) row_ = *document.draft();
    if (row != nullptr || !document.solving()) row_ = row != nullptr ? *row : Row{.which = document.shown()};
    form.setEnabled(row != nullptr);
  }

  static QWidget* pairOf(QWidget* left, QWidget* right) {
    QWidget* pair = sideBySide({left, right}, true);
    pair->layout()->setSpacing(14);
    for (QWidget* half : {left, right}) half->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    return pair;
  }

  QLabel* valueLabel(const std::string& name) {
    const RowColumn& column = rowColumn(name);
    QLabel* value = plainLabel();
    value->setObjectName(qs(name));
    value->setAlignment(Qt::AlignRight | Qt::AlignVCenter);
    value->setTextInteractionFlags(Qt::TextSelectableByMouse);
    value->setToolTip(plainToolTip(qs(column.definition), columnTitle(name)));
    value->setAccessibleDescription(inWindowWords(qs(column.definition)));
    form.onRefresh([this, value, &column] {
      Value cell = column.value(row_);
      // Below the solver's tolerance, a component of the tensor is noise.
      if (row_.tensor && column.name.starts_with("sigma_") &&
          std::abs(std::get<double>(cell)) < 1e-6 * row_.tensor->principalValues.x) {
        cell = 0.0;
      }
      const bool isShare = (column.name.ends_with("_fraction") || column.name.ends_with("_share") ||
                            column.name.ends_with("porosity")) &&
                           std::holds_alternative<double>(cell);
      // An area of five to seven digits reads better whole than with an exponent.
      const double area = column.name == "surface_area" ? row_.measure(column.name).value_or(0) : 0;
      if (area >= 1e4 && area < 1e7) cell = static_cast<std::int64_t>(std::llround(area));
      value->setText(isShare ? percentText(std::get<double>(cell))
                             : estimateText(row_, column.name).value_or(valueText(cell, 4)));
    });
    return value;
  }

  /// Without `unit`, it has the catalogue's.
  QWidget* valueCell(const Entry& entry, const std::function<QString()>& unit = {}) {
    listed_.insert(entry.column);
    QLabel* value = valueLabel(entry.column);
    value->setObjectName(entry.namePrefix + value->objectName());
    QLabel* caption = plainLabel(entry.title, "muted");
    caption->setToolTip(value->toolTip());
    caption->setMinimumWidth(1);
    QLabel* suffix = plainLabel({}, "muted");
    suffix->setObjectName(value->objectName() + "Unit");
    form.onRefresh([this, suffix, unit, column = entry.column] {
      suffix->setText(unit ? unit() : columnUnit(column, row_.lengthUnit).replace("time", qs(row_.timeUnit)));
      suffix->setVisible(has(column) && !suffix->text().isEmpty());
    });
    QWidget* cell = sideBySide({caption, value, suffix});
    cell->layout()->setSpacing(3);
    return cell;
  }

  /// The line shows while one of the two has a value.
  void addValues(const Entry& left, const Entry& right, Subjects subjects = kEverything) {
    form.addRow({}, pairOf(valueCell(left), valueCell(right)));
    form.showLastRowIf([=, this] {
      return overlap(subjects, workspace.document.subject()) && (has(left.column) || has(right.column));
    });
  }

  void addTensor() {
    auto* table = new QWidget;
    auto* grid = new QGridLayout(table);
    grid->setContentsMargins({});
    grid->setVerticalSpacing(4);
    grid->addWidget(plainLabel(tr("Tensor σ"), "muted"), 0, 0);
    grid->addWidget(plainLabel(tr("Principal"), "muted"), 3, 0);
    for (int a = 0; a < 3; ++a) {
      for (int b = a; b < 3; ++b)
        grid->addWidget(valueLabel(std::string("sigma_") + axisName(a) + axisName(b)), a, b + 1);
      grid->addWidget(valueLabel("sigma_" + std::to_string(a + 1)), 3, a + 1);
      grid->setColumnStretch(a + 1, 1);
    }
    form.addRow({}, table);
    form.showLastRowIf([this] { return row_.which.boundary == Boundary::Periodic && row_.tensor; });
  }

  Row row_;
  std::set<std::string> listed_;
};

}  // namespace

Section* makeResultSection(Workspace& workspace) { return new ResultSection(workspace); }

}  // namespace meander
