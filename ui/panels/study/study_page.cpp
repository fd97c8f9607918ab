#include "ui/panels/study/study_page.hpp"

#include <QHeaderView>
#include <QHideEvent>
#include <QMenu>
#include <QPushButton>
#include <QScopedValueRollback>
#include <QSplitter>
#include <QTableView>
#include <QVBoxLayout>

#include "ui/panels/export/plot_dialog.hpp"
#include "ui/panels/study/study_dialogs.hpp"
#include "ui/panels/study/study_model.hpp"
#include "ui/panels/study/study_plot.hpp"
#include "ui/panels/widgets/file_dialogs.hpp"
#include "ui/panels/widgets/form.hpp"
#include "ui/panels/widgets/text.hpp"
#include "ui/panels/widgets/theme.hpp"
#include "ui/panels/widgets/wording.hpp"
#include "ui/render/charts/plot_view.hpp"

namespace meander {
namespace {

class StudyPage : public Page {
 public:
  StudyPage(Study& study, StudyResults& results)
      : Page(study.workspace, "study", tr("Study")), study_(study), results_(results) {
    plot_->setObjectName("studyPlot");
    plot_->setAccessibleName(tr("Plot over all samples"));
    rest_.setSingleShot(true);
    connect(&rest_, &QTimer::timeout, this, &StudyPage::refresh);
    auto* halves = new QSplitter;
    halves->setHandleWidth(1);
    halves->setChildrenCollapsible(false);
    halves->addWidget(makeTable());
    halves->addWidget(plot_);
    halves->setSizes({1100, 900});
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins({});
    layout->setSpacing(0);
    layout->addLayout(makeControls());
    layout->addWidget(halves, 1);
  }

 private:
  bool applies() const override {
    return study_.ownsWorkspace() && (study_.samples().size() > 1 || study_.tableOptions().allFrames);
  }
  void showEvent(QShowEvent* event) override {
    results_.setWanted(true);
    Page::showEvent(event);
  }
  void hideEvent(QHideEvent* event) override {
    // Work goes on behind a window that has only been minimised.
    if (!event->spontaneous()) results_.setWanted(false);
  }

  void change(const std::function<void(TableOptions&)>& edit) {
    TableOptions options = study_.tableOptions();
    edit(options);
    study_.setTableOptions(options);
  }

  QLayout* makeControls() {
    const auto prepare = [this](Choice* choice, const char* name, const QString& title,
                                const std::function<void(int)>& chosen) {
      choice->setObjectName(name);
      choice->setAccessibleName(title);
      choice->setToolTip(title);
      choice->setMinimumContentsLength(9);
      connect(choice, &QComboBox::activated, this, chosen);
    };
    prepare(quantity_, "studyQuantity", tr("The result in the table and the plot"), [this](int index) {
      change([&](TableOptions& next) { next.quantity = model_->table().quantities.value(index); });
    });
    prepare(against_, "studyAgainst", tr("The plot's horizontal axis"), [this](int index) {
      change([&](TableOptions& next) { next.against = index > 0 ? abscissas_.value(index) : QString(); });
    });
    prepare(boundary_, "studyBoundary", tr("The boundary condition"),
            [this](int index) { change([&](TableOptions& next) { next.boundary = static_cast<Boundary>(index); }); });
    boundary_->setItems({tr("Electrodes"), tr("Periodic")});
    allFrames_->setObjectName("studyAllFrames");
    allFrames_->setToolTip(
        plainToolTip(tr("Solves every frame of each sample, instead of the one that it was left at.")));
    connect(allFrames_, &QCheckBox::clicked, this,
            [this](bool on) { change([on](TableOptions& next) { next.allFrames = on; }); });
    state_->setObjectName("studyState");
    state_->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    resume_->setObjectName("resumeStudy");
    connect(resume_, &QPushButton::clicked, this, [this] { results_.resume(); });
    saveTable_->setObjectName("studyCsv");
    saveTable_->setToolTip(plainToolTip(tr("Saves every result of every sample, for all axes and boundaries.")));
    connect(saveTable_, &QPushButton::clicked, this, &StudyPage::askToSaveTable);
    savePlot_->setObjectName("studyImage");
    connect(savePlot_, &QPushButton::clicked, this, [this] {
      exportPlot(this, workspace, plot_->plot(), "study-" + QString(model_->table().quantity).replace('_', '-'));
    });

    auto* bar = new QHBoxLayout;
    bar->setContentsMargins(12, 2, 12, 6);
    bar->setSpacing(8);
    for (QWidget* part : QList<QWidget*>{quantity_, plainLabel(tr("by"), "muted"), against_, boundary_, allFrames_})
      bar->addWidget(part);
    bar->addWidget(state_, 1);
    for (QWidget* part : {resume_, saveTable_, savePlot_}) bar->addWidget(part);
    return bar;
  }

  QWidget* makeTable() {
    table_->setObjectName("studyTable");
    table_->setAccessibleName(tr("Results of all samples"));
    table_->setModel(model_);
    styleTable(*table_);
    table_->setSelectionMode(QAbstractItemView::NoSelection);
    table_->setTextElideMode(Qt::ElideMiddle);
    QHeaderView* header = table_->horizontalHeader();
    header->setSortIndicatorShown(true);
    header->setSortIndicatorClearable(true);
    header->setResizeContentsPrecision(50);
    header->setDefaultSectionSize(fontMetrics().horizontalAdvance('0') * 60);
    connect(header, &QHeaderView::sortIndicatorChanged, this, [this](int column, Qt::SortOrder order) {
      if (refreshing_) return;
      change([&](TableOptions& next) {
        next.sortedBy = model_->keys().value(column);
        next.descending = column >= 0 && order == Qt::DescendingOrder;
      });
    });
    connect(table_, &QTableView::clicked, this, &StudyPage::showLine);
    connect(table_, &QTableView::activated, this, &StudyPage::showLine);
    table_->setContextMenuPolicy(Qt::CustomContextMenu);
    connect(table_, &QWidget::customContextMenuRequested, this, &StudyPage::offerCommands);
    return table_;
  }

  void showLine(const QModelIndex& index) {
    const StudyLine& line = model_->table().lines[index.row()];
    const int axis = model_->axisOf(index.column());
    std::optional<Case> which;
    if (axis >= 0 && line.rows[axis]) which = line.rows[axis]->which;
    study_.show(line.sample, [this, frame = line.frame, which, label = parseNumber(line.label)] {
      workspace.document.setFrame(frame);
      if (label) workspace.document.setShownLabel(*label);
      if (which) workspace.editor.showCase(*which);
    });
  }

  void offerCommands(const QPoint& place) {
    const QModelIndex index = table_->indexAt(place);
    if (!index.isValid()) return;
    const int id = model_->table().lines[index.row()].sample;
    auto* menu = new QMenu(this);
    menu->setObjectName("sampleMenu");
    menu->setAttribute(Qt::WA_DeleteOnClose);
    menu->addAction(tr("Show &Side by Side"), this, [this, id] { study_.showBeside(study_.find(id)); })
        ->setEnabled(id != study_.shown()->id);
    menu->addAction(tr("Re&name…"), this, [this, id] { askForSampleName(this, study_, id); });
    menu->addAction(tr("&Remove"), this, [this, id] { study_.remove(id); })->setEnabled(study_.samples().size() > 1);
    menu->popup(table_->viewport()->mapToGlobal(place));
  }

  void askToSaveTable() {
    // As it is now: a running simulation may add to it while the dialog is open.
    const auto rows = std::make_shared<std::vector<StudyResults::Export>>(results_.exported(model_->table().order()));
    QStringList gaps;
    for (const StudyLine& line : model_->table().lines) {
      if (line.pending || !line.failure.isEmpty()) gaps << model_->table().nameOf(line);
    }
    QString complaint;
    if (!gaps.isEmpty())
      complaint = tr("The export has no rows for %1").arg(gaps.mid(0, 3).join("; ")) +
                  (gaps.size() > 3 ? tr(" and %1 more").arg(gaps.size() - 3) : QString());
    if (results_.stopped()) complaint = tr("The work was cancelled, so the export holds only what had been solved");
    askToSave(this, tr("Export the Study's Table"), "study", {"CSV (*.csv)", "JSON (*.jsonl *.json)"},
              [this, rows, complaint](const QString& path) {
                const bool saved = workspace.write(path, [&] { saveStudyRows(path.toStdString(), *rows); });
                if (saved && !complaint.isEmpty()) emit workspace.failed(complaint);
              });
  }

  void refresh() override {
    if (study_.shown() == nullptr || !study_.ownsWorkspace()) return;
    Inputs inputs{results_.revision(),        study_.tableOptions(),           study_.shown()->id,
                  workspace.document.frame(), workspace.document.shown().axis, isDarkTheme()};
    for (const Study::Sample& sample : study_.samples())
      inputs.samples.emplace_back(sample.id, sample.title, sample.saved.checks.size(), study_.hasOtherSettings(sample));
    if (inputs == inputs_) return;
    // A long table is not made anew for each frame that comes in.
    if (rest_.isActive() && workspace.document.hasBackgroundWork() && inputs.options == inputs_.options) return;
    inputs_ = inputs;
    QElapsedTimer clock;
    clock.start();
    const QScopedValueRollback quietly(refreshing_, true);
    model_->display(StudyTable(study_, results_), inputs.shown, inputs.frame);
    // A note is too long for that, and is also in the tooltip.
    for (int column = 0; column < model_->columnCount(); ++column) {
      if (model_->keys()[column] != StudyTable::kNote) table_->resizeColumnToContents(column);
    }
    table_->setColumnWidth(0, std::min(table_->columnWidth(0), fontMetrics().horizontalAdvance('0') * 28));
    table_->horizontalHeader()->setSortIndicator(static_cast<int>(model_->keys().indexOf(inputs.options.sortedBy)),
                                                 inputs.options.descending ? Qt::DescendingOrder : Qt::AscendingOrder);
    abscissas_ = abscissasOf(model_->table());
    const QString abscissa = abscissas_.contains(inputs.options.against) ? inputs.options.against : abscissas_.front();
    plot_->setPlot(studyPlot(model_->table(), abscissa, inputs.axis));
    showControls(abscissa);
    rest_.start(static_cast<int>(10 * clock.elapsed()));
  }

  void showControls(const QString& abscissa) {
    const StudyTable& table = model_->table();
    QStringList titles;
    for (const QString& name : table.quantities)
      titles << columnLabel(name.toStdString(), table.lengthUnit.toStdString());
    quantity_->setItems(titles);
    quantity_->setCurrentIndex(static_cast<int>(table.quantities.indexOf(table.quantity)));
    titles.clear();
    for (const QString& key : std::as_const(abscissas_)) titles << abscissaTitle(key, table);
    against_->setItems(titles);
    against_->setCurrentIndex(static_cast<int>(abscissas_.indexOf(abscissa)));
    for (Choice* choice : {quantity_, against_})
      choice->view()->setMinimumWidth(choice->view()->sizeHintForColumn(0) + 24);
    boundary_->setCurrentIndex(static_cast<int>(table.boundary));
    boundary_->setEnabled(table.hasBothBoundaries);
    allFrames_->setChecked(study_.tableOptions().allFrames);

    const std::size_t count = study_.samples().size();
    const bool complete = results_.completeCount() == count;
    state_->setText(complete ? QString() : tr("%1 of %2 solved").arg(results_.completeCount()).arg(count));
    resume_->setVisible(results_.stopped() && !complete);
    for (QWidget* button : {saveTable_, savePlot_}) button->setEnabled(complete || results_.stopped());
  }

  /// All that the page shows depends on.
  struct Inputs {
    int revision = -1;
    TableOptions options;
    int shown = 0;
    std::size_t frame = 0;
    int axis = 0;
    bool dark = false;
    std::vector<std::tuple<int, QString, std::size_t, bool>> samples;

    bool operator==(const Inputs&) const = default;
  };

  Study& study_;
  StudyResults& results_;
  Inputs inputs_;
  QStringList abscissas_;
  QTimer rest_;
  bool refreshing_ = false;
  StudyModel* model_ = new StudyModel(this);
  QTableView* table_ = new QTableView;
  render::PlotView* plot_ = new render::PlotView;
  Choice* quantity_ = new Choice;
  Choice* against_ = new Choice;
  Choice* boundary_ = new Choice;
  QCheckBox* allFrames_ = new QCheckBox(tr("All frames"));
  QLabel* state_ = plainLabel({}, "muted");
  QPushButton* resume_ = new QPushButton(tr("Go on"));
  QPushButton* saveTable_ = new QPushButton(themedIcon("table"), tr(" Table…"));
  QPushButton* savePlot_ = new QPushButton(themedIcon("figure"), tr(" Plot…"));
};

}  // namespace

Page* makeStudyPage(Study& study, StudyResults& results) { return new StudyPage(study, results); }

}  // namespace meander
