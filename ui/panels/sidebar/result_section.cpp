#include <QPainter>
#include <QPainterPath>

#include "core/analysis/checks/grid_check.hpp"
#include "core/model/catalogue/columns.hpp"
#include "ui/panels/sidebar/sections.hpp"
#include "ui/panels/state/compose_scene.hpp"
#include "ui/panels/state/label_scheme.hpp"
#include "ui/panels/widgets/text.hpp"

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
    addValues({{"porosity", tr("Porosity")}, {"connected_porosity", tr("Connected")}});
    showForPores();
    addValues({{"conductivity", tr("Conductivity")}, {"tau_connected", tr("τ connected")}});
    addValues({{"length", tr("Length L")}, {"tau_flux", tr("τ flux")}});
    form.showLastRowIf([this] { return row_.which.boundary == Boundary::Electrodes; });
    form.addRow({},
                pairOf(valueCell("tau_geodesic", tr("τ geodesic"), "pore_"), valueCell("surface_area", tr("Surface"))));
    showForPores();
    addValues({{"pore_limiting_diameter", tr("Limiting ⌀")}, {"largest_cavity_diameter", tr("Largest ⌀")}});
    showForPores();
    addFurtherMeasures();
    addValues({{"occupiable_porosity", tr("Occupiable")}, {"density", tr("g/cm³")}});
    form.showLastRowIf([this] { return showsPores() && !showsVolume(); });
    addValues({{"surface_area_per_mass", tr("m²/g")}, {"occupiable_volume_per_mass", tr("cm³/g")}});
    form.showLastRowIf([this] { return showsPores() && row_.measure("density"); });
    addValues({{"tau_geodesic", tr("τ geodesic*")}, {"tau_gradient", tr("τ gradient*")}});
    form.showLastRowIf([this] { return row_.tauGeodesic && !showsPores(); });
    QLabel* zigzag = plainLabel(tr("* with lattice zigzag"), "muted");
    zigzag->setToolTip(plainToolTip(qs(rowColumn("tau_geodesic").definition)));
    zigzag->setMinimumWidth(1);
    form.addRow({}, pairOf(valueCell("tau_shortest", tr("τ shortest*")), zigzag));
    form.showLastRowIf([this] { return row_.tauGeodesic && !showsPores(); });
    addValues({{"relative_conductivity", tr("σ / σ dense")}, {"tau_bulk", tr("τ bulk")}});
    form.showLastRowIf([this] { return !settings().bulkFile.empty() && !showsPores(); });
    addTensor();
    auto* bar = new RoleBar;
    form.onRefresh([this, bar] { bar->display(row_); });
    form.addRow({}, bar, tr("The atoms by role: backbone, dead ends, electrodes, floating."));
    form.showLastRowIf([this] { return row_.backboneFraction && !showsPores(); });
    addValues({{"backbone_fraction", tr("Backbone")}, {"dead_end_fraction", tr("Dead ends")}});
    form.showLastRowIf([this] { return !showsPores(); });
    addValues({{"connected_fraction", tr("Connected")}, {"floating_fraction", tr("Floating")}});
    form.showLastRowIf([this] { return !showsPores(); });
  }

 private:
  bool applies() const override { return !awaitsThreshold(); }

  QString summary() const override {
    const Document& document = workspace.document;
    QString which = caseTitle(document.shown());
    if (!document.shownLabel()) return which;
    return tr("“%1”, %2").arg(labelSchemeOf(document, viewOptions()).titleOf(*document.shownLabel()), which);
  }

  void addFurtherMeasures() {
    form.addRow({}, valueCell("tau_electrode", tr("τ electrode")));
    form.showLastRowIf([this] { return showsVolume() && settings().measure.electrode; });
    form.addRow({}, valueCell("tpb_density", tr("Triple-phase boundary per volume")));
    form.showLastRowIf([this] { return showsVolume() && settings().measure.interfaces; });
    const auto showsKnudsen = [this] { return showsPores() && settings().measure.knudsen; };
    form.addRow({}, valueCell("tau_knudsen", tr("τ Knudsen")));
    form.showLastRowIf(showsKnudsen);
    addValues({{"mean_chord", tr("Mean chord")}, {"knudsen_diffusivity", tr("D / speed")}});
    form.showLastRowIf(showsKnudsen);
  }

  /// While its successor is being solved, the last result stays, greyed, so that the column does not jump.
  void followDocument() {
    const Document& document = workspace.document;
    const Row* row = document.row(document.shown());
    if (document.draft()) row_ = *document.draft();
    if (row != nullptr || !document.solving()) row_ = row != nullptr ? *row : Row{.which = document.shown()};
    form.setEnabled(row != nullptr);
  }

  void showForPores() {
    form.showLastRowIf([this] { return showsPores(); });
  }

  static QWidget* pairOf(QWidget* left, QWidget* right) {
    QWidget* pair = sideBySide({left, right}, true);
    pair->layout()->setSpacing(18);
    for (QWidget* half : {left, right}) half->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    return pair;
  }

  QLabel* valueLabel(const std::string& name) {
    const RowColumn& column = rowColumn(name);
    QLabel* value = plainLabel();
    value->setObjectName(qs(name));
    value->setAlignment(Qt::AlignRight | Qt::AlignVCenter);
    value->setTextInteractionFlags(Qt::TextSelectableByMouse);
    value->setToolTip(plainToolTip(qs(column.definition), qs(name)));
    value->setAccessibleDescription(qs(column.definition));
    form.onRefresh([this, value, &column] {
      Value cell = column.value(row_);
      // Below the solver's tolerance, a component of the tensor is noise.
      if (row_.tensor && column.name.starts_with("sigma_") &&
          std::abs(std::get<double>(cell)) < 1e-6 * row_.tensor->principalValues.x) {
        cell = 0.0;
      }
      const bool isShare = (column.name.ends_with("_fraction") || column.name.ends_with("porosity")) &&
                           std::holds_alternative<double>(cell);
      // An area of five to seven digits reads better whole than with an exponent.
      const double area = column.name == "surface_area" ? row_.measure(column.name).value_or(0) : 0;
      if (area >= 1e4 && area < 1e7) cell = static_cast<std::int64_t>(std::llround(area));
      if (const auto error = row_.measure(column.name + "_error"); error && std::holds_alternative<double>(cell))
        cell = withError({std::get<double>(cell), *error});
      value->setText(isShare ? percentText(std::get<double>(cell)) : valueText(cell, 4));
    });
    return value;
  }

  QWidget* valueCell(const std::string& name, const QString& title, const QString& namePrefix = {}) {
    QLabel* value = valueLabel(name);
    value->setObjectName(namePrefix + value->objectName());
    QLabel* caption = plainLabel(title, "muted");
    caption->setToolTip(value->toolTip());
    caption->setMinimumWidth(1);
    return sideBySide({caption, value});
  }

  void addValues(const std::vector<std::pair<std::string, QString>>& two) {
    form.addRow({}, pairOf(valueCell(two[0].first, two[0].second), valueCell(two[1].first, two[1].second)));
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
    form.showLastRowIf([this] { return row_.which.boundary == Boundary::Periodic && !settings().axis; });
  }

  Row row_;
};

}  // namespace

Section* makeResultSection(Workspace& workspace) { return new ResultSection(workspace); }

}  // namespace meander
