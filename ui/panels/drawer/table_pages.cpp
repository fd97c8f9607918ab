// The tables of atoms, clusters and bottlenecks. They list what the view shows, so that their rows select in it.
#include "ui/panels/drawer/table_page.hpp"

namespace meander {
namespace {

class AtomsPage : public TablePage {
 public:
  AtomsPage(Workspace& space, const FlyTo& flyTo) : TablePage(space, "atoms", tr("Atoms"), "coordination < 8") {
    const auto go = [this, flyTo] {
      const auto selection = workspace.presenter.selection();
      if (!selection.empty()) flyTo(workspace.presenter.parts().structure->positions[selection.front()]);
    };
    addRowButton("goToAtom", tr("Go to atom"), go);
    connect(&table, &QTableView::doubleClicked, this, go);
  }

 private:
  void refresh() override {
    const SceneParts& parts = workspace.presenter.parts();
    if (parts.structure != structure_.lock() || parts.details.solution != solution_.lock() ||
        model.lazyTable().columns.empty()) {
      structure_ = parts.structure;
      solution_ = parts.details.solution;
      model.setLazyTable(parts.structure && !parts.pores ? lazyAtomTable(parts.structure, parts.details.solution)
                                                         : LazyTable());
    }
    const auto selection = workspace.presenter.selection();
    const std::int32_t picked = selection.empty() || parts.pores ? -1 : selection.front();
    if (selection.size() <= 1 && std::exchange(picked_, picked) != picked) showRow(picked);
  }

  void rowsChosen(const std::vector<std::int32_t>& rows) override {
    // A table that is still being sorted may be of other atoms.
    if (model.busy() || structure_.lock() != workspace.presenter.parts().structure) return;
    picked_ = rows.empty() ? -1 : rows.front();
    workspace.presenter.select(rows);
  }

  std::weak_ptr<const StructureData> structure_;
  std::weak_ptr<const SolutionData> solution_;
  std::int32_t picked_ = -1;
};

class ClustersPage : public TablePage {
 public:
  explicit ClustersPage(Workspace& space) : TablePage(space, "clusters", tr("Clusters"), "atoms > 10") {
    addRowButton("showOnlyClusters", tr("Show only these"), [this] { restrict(true); });
    addRowButton("hideClusters", tr("Hide these"), [this] { restrict(false); });
  }

 private:
  void refresh() override {
    const auto& structure = workspace.presenter.parts().structure;
    if (structure == structure_.lock() && !model.lazyTable().columns.empty()) return;
    structure_ = structure;
    model.setLazyTable(structure ? lazyTableOf(std::shared_ptr<const Table>(structure, &structure->clusters))
                                 : LazyTable());
  }

  void rowsChosen(const std::vector<std::int32_t>& rows) override {
    const auto structure = structure_.lock();
    if (model.busy() || !structure || structure != workspace.presenter.parts().structure) return;
    std::vector<bool> chosen(structure->clusters.rowCount() + 1);
    for (const std::int32_t row : rows) chosen[row + 1] = true;
    std::vector<std::int32_t> nodes;
    for (std::size_t node = 0; node < structure->clusterLabels.size(); ++node) {
      if (chosen[structure->clusterLabels[node]]) nodes.push_back(static_cast<std::int32_t>(node));
    }
    workspace.presenter.select(std::move(nodes));
  }

  /// Writes the choice as a condition, where the user can see and change it.
  void restrict(bool only) {
    std::vector<std::int32_t> rows = chosenRows();
    std::ranges::sort(rows);
    QStringList terms;
    for (std::size_t first = 0, last = 0; first < rows.size(); first = ++last) {
      while (last + 1 < rows.size() && rows[last + 1] == rows[last] + 1) ++last;
      const QString run = only ? "(cluster >= %1 and cluster <= %2)" : "(cluster < %1 or cluster > %2)";
      terms << (first == last ? QString(only ? "cluster == %1" : "cluster != %1").arg(rows[first] + 1)
                              : run.arg(rows[first] + 1).arg(rows[last] + 1));
    }
    workspace.editor.editViewOptions(tr("clusters shown"), [&](ViewOptions& next) {
      if (!only && !next.visibleWhere.isEmpty()) terms.prepend('(' + next.visibleWhere + ')');
      next.visibleWhere = terms.join(only ? " or " : " and ");
    });
    table.clearSelection();
  }

  std::weak_ptr<const StructureData> structure_;
};

class BottlenecksPage : public TablePage {
 public:
  BottlenecksPage(Workspace& space, FlyTo flyTo)
      : TablePage(space, "bottlenecks", tr("Bottlenecks"), "share > 0.01"), flyTo_(std::move(flyTo)) {
    table.setSelectionMode(QAbstractItemView::SingleSelection);
    table.setToolTip(tr("The bonds that carry most current. Select one to fly to it."));
  }

 private:
  void refresh() override {
    const Details& details = workspace.document.details();
    if (details.bottlenecks == necks_) return;
    necks_ = details.bottlenecks;
    structure_ = necks_ ? details.solution->structure : nullptr;
    showRow(-1);
    model.setLazyTable(necks_ ? sheetOfNecks() : LazyTable());
  }

  LazyTable sheetOfNecks() const {
    using Kind = LazyColumn::Kind;
    const auto id = [atoms = structure_.lock()](std::int32_t node) {
      return static_cast<double>(atoms->frame->ids[atoms->sample->atomOf(node)]);
    };
    LazyTable lazyTable{necks_->size(),
                        {{"rank", Kind::Integer, [](std::size_t row) { return static_cast<double>(row + 1); }}}};
    const auto add = [&](const std::string& name, Kind kind, const std::function<double(const Bottleneck&)>& value) {
      lazyTable.columns.push_back(
          {name, kind, [necks = necks_, value](std::size_t row) { return value((*necks)[row]); }});
    };
    add("share", Kind::Real, &Bottleneck::share);
    add("current", Kind::Real, &Bottleneck::current);
    add("from", Kind::Integer, [id](const Bottleneck& neck) { return id(neck.from); });
    add("to", Kind::Integer, [id](const Bottleneck& neck) { return id(neck.to); });
    for (int axis = 0; axis < 3; ++axis) {
      add({axisName(axis)}, Kind::Real, [axis](const Bottleneck& neck) { return neck.centre[axis]; });
    }
    return lazyTable;
  }

  void rowsChosen(const std::vector<std::int32_t>& rows) override {
    if (rows.empty() || model.busy() || structure_.lock() != workspace.presenter.parts().structure) return;
    const Bottleneck& neck = (*necks_)[rows.front()];
    workspace.presenter.select({neck.from, neck.to});
    flyTo_(neck.centre);
  }

  FlyTo flyTo_;
  std::shared_ptr<const std::vector<Bottleneck>> necks_;
  std::weak_ptr<const StructureData> structure_;
};

}  // namespace

Page* makeAtomsPage(Workspace& workspace, const FlyTo& flyTo) { return new AtomsPage(workspace, flyTo); }
Page* makeClustersPage(Workspace& workspace) { return new ClustersPage(workspace); }
Page* makeBottlenecksPage(Workspace& workspace, const FlyTo& flyTo) { return new BottlenecksPage(workspace, flyTo); }

}  // namespace meander
