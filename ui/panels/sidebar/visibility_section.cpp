#include "ui/panels/edits.hpp"
#include "ui/panels/sidebar/sections.hpp"
#include "ui/panels/state/compose_scene.hpp"
#include "ui/panels/widgets/text.hpp"

namespace meander {
namespace {

class VisibilitySection : public Section {
 public:
  explicit VisibilitySection(Workspace& space) : Section(space, "visibility", tr("Slice and hide")) {
    addSlice();
    form.addRow({}, viewOptionCheck("closedPores", tr("Pores that are not connected"), &ViewOptions::closedPores),
                tr("Draws the pores in which the shown field has no value, such as those that no current reaches."));
    form.showLastRowIf([this] { return showsPores() && !workspace.presenter.scene().style.walls; });

    auto* roles = new QWidget;
    auto* grid = new QGridLayout(roles);
    grid->setContentsMargins(0, 2, 0, 0);
    grid->setVerticalSpacing(2);
    for (int role = 0; role < 5; ++role) {
      const auto show = [this, role](bool on) {
        editViewOptions(tr("roles shown"), [&](ViewOptions& next) { next.roles[role] = on; });
      };
      grid->addWidget(form.check(
                          QString("role%1").arg(role), roleTitle(static_cast<Role>(role)),
                          [this, role] { return viewOptions().roles[role]; }, show),
                      role / 2, role % 2);
    }
    form.addRow(
        tr("Roles"), roles,
        tr("Backbone atoms lie on a way through. Dead ends hang on it, and floating atoms are not joined to it."));
    form.showLastRowIf([this] { return !showsPores(); });
    form.addRow(tr("Clusters"), form.choice(
                                    "clustersShown", {tr("All"), tr("The largest"), tr("All but the largest")},
                                    [this] { return static_cast<int>(viewOptions().clusters); },
                                    [this](int index) {
                                      editViewOptions(tr("clusters shown"), [&](ViewOptions& next) {
                                        next.clusters = static_cast<ViewOptions::Clusters>(index);
                                      });
                                    }));
    form.showLastRowIf([this] { return !showsPores(); });
    form.addRow(
        tr("Show where"),
        form.text(
            "visibleWhere", tr("such as flux > 0.001"), [this] { return viewOptions().visibleWhere; },
            [this](const QString& text) {
              editViewOptions(tr("atoms shown"), [&](ViewOptions& next) { next.visibleWhere = text; });
              return true;
            }),
        tr("Shows only the atoms that meet a condition on the columns of the atom table, such as “cluster != 2 and "
           "potential < 0.5”. Hidden atoms still conduct."));
    form.showLastRowIf([this] { return !showsPores(); });
  }

 private:
  bool applies() const override { return !showsImage(); }

  QString summary() const override {
    QStringList words;
    if (viewOptions().slice.enabled) words << tr("sliced");
    if (workspace.presenter.scene().visible || (showsPores() && !viewOptions().closedPores)) words << tr("some hidden");
    return words.join(", ");
  }

  QList<Message> ownMessages() const override {
    const std::string& problem = workspace.presenter.parts().visibilityProblem;
    return problem.empty() ? QList<Message>() : QList<Message>{{Message::Level::Error, qs(problem)}};
  }

  /// The cell axis that the slice lies across, or -1.
  int sliceAxis() const {
    for (int axis = 0; axis < 3 && structure() != nullptr; ++axis) {
      if (std::abs(dot(viewOptions().slice.normal, structure()->cell.normal(axis))) > 0.9999) return axis;
    }
    return -1;
  }

  void chooseSlice(int index) {
    if (index == 0 || structure() == nullptr) return editSliceEnabled(workspace, false);
    editSliceNormal(workspace, structure()->cell.normal(index - 1));
  }

  void addSliceLength(const QString& name, const QString& label, double render::Slice::* member, const QString& help) {
    const bool isWidth = member == &render::Slice::width;
    const auto state = [this, member, isWidth] {
      const auto [low, high] = render::heightRange(workspace.presenter.scene(), viewOptions().slice.normal);
      const double value = numberText(viewOptions().slice.*member, 5).toDouble();
      return isWidth ? NumberSlider::State{value, 0, 0, (high - low) / 2} : NumberSlider::State{value, 0, low, high};
    };
    const auto set = [this, member, isWidth](std::optional<double> value, Pace pace) {
      editViewOptions(
          tr("slice"),
          [&](ViewOptions& next) { next.slice.*member = isWidth ? std::abs(value.value_or(0)) : value.value_or(0); },
          pace);
    };
    form.addRow(label, form.slider(name, state, set), help);
    form.showLastRowIf([this] { return viewOptions().slice.enabled; });
  }

  void addSlice() {
    QToolButton* flip = iconButton("flip", tr("Keep the other side"), [this] {
      editViewOptions(tr("slice"), [](ViewOptions& next) {
        next.slice.normal = -next.slice.normal, next.slice.offset = -next.slice.offset;
      });
    });
    flip->setObjectName("flipSlice");
    form.onRefresh([this, flip] { flip->setEnabled(viewOptions().slice.enabled); });
    const auto chosen = [this] { return !viewOptions().slice.enabled ? 0 : sliceAxis() < 0 ? -1 : sliceAxis() + 1; };
    form.addRow(tr("Slice"),
                sideBySide({form.segments("slice", {tr("Off"), "x", "y", "z"}, chosen,
                                          [this](int index) { chooseSlice(index); }),
                            flip}),
                tr("Cuts the picture with a plane, which can also be dragged by its handle in the view."));
    addSliceLength("sliceOffset", tr("Position"), &render::Slice::offset, {});
    addSliceLength("sliceWidth", tr("Thickness"), &render::Slice::width,
                   tr("Keeps a slab around the plane. 0 keeps one whole side."));
  }
};

}  // namespace

Section* makeVisibilitySection(Workspace& workspace) { return new VisibilitySection(workspace); }

}  // namespace meander
