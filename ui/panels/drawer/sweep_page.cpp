#include <QComboBox>
#include <QPushButton>

#include "ui/panels/drawer/plot_page.hpp"
#include "ui/panels/widgets/notice_list.hpp"
#include "ui/panels/widgets/text.hpp"
#include "ui/panels/widgets/wording.hpp"

namespace meander {
namespace {

/// The numbers that can be varied for such a sample. Those of other bond rules are left out.
std::vector<const Setting*> sweepableSettings(Subjects subject, const Settings& settings, const BondChoice& bonds) {
  std::vector<const Setting*> found;
  for (const Setting& setting : settingCatalogue()) {
    const std::string& name = setting.about.name;
    if (!takesOneNumber(setting) || !overlap(setting.about.appliesTo, subject) || name == "frame-time") continue;
    if (name == "gap" && bonds.rule != BondRule::Contacts) continue;
    if (name == "bond-tolerance" && bonds.rule != BondRule::Covalent) continue;
    if (name.starts_with("hydrogen") && bonds.rule != BondRule::Hydrogen) continue;
    if (name == "cutoff" && settings.bonds.givenRule().value_or(BondRule::Cutoff) != BondRule::Cutoff) continue;
    found.push_back(&setting);
  }
  return found;
}

/// Changes the items only where they differ, since that closes an open list.
void offer(QComboBox& box, const QStringList& titles, int chosen) {
  QStringList offered;
  for (int index = 0; index < box.count(); ++index) offered << box.itemText(index);
  const QSignalBlocker quiet(box);
  if (offered != titles) {
    box.clear();
    box.addItems(titles);
  }
  box.setCurrentIndex(chosen);
}

/// Any result of the shown case against any number among the settings.
class SweepPage : public PlotPage {
 public:
  explicit SweepPage(Workspace& space) : PlotPage(space, "sweep", tr("Sweep"), 54) {
    addSettingChoice();
    addRange();
    addResultChoice();
    auto* findings = new NoticeList;
    findings->setObjectName("sweepFindings");
    form.addRow({}, findings);
    form.onRefresh([this, findings] { findings->display(messages()); });
    connect(&workspace, &Workspace::opened, this, [this] {
      finished_.reset();
      failure_.clear();
      showWord(workspace.settings().sweep);
    });
  }

 private:
  struct Finished {
    SettingSweep sweep;
    std::shared_ptr<const Frame> frame;
    Settings settings;  ///< With the shown label chosen.
  };

  void addSettingChoice() {
    QComboBox* choice = form.choice(
        "sweptSetting", {}, [] { return 0; },
        [this](int index) {
          name_ = index > 0 ? offeredNames().at(index - 1) : std::string();
          range_.clear();
          refresh();
        });
    form.onRefresh([this, choice] {
      const std::vector<std::string> names = offeredNames();
      QStringList titles{tr("Automatic")};
      for (const std::string& name : names) titles << titleOf(name);
      const auto chosen = std::ranges::find(names, name_);
      offer(*choice, titles, chosen == names.end() ? 0 : static_cast<int>(chosen - names.begin()) + 1);
    });
    auto* start = new QPushButton(tr("Sweep"));
    start->setObjectName("startSweep");
    start->setProperty("primary", true);
    connect(start, &QPushButton::clicked, this, &SweepPage::start);
    form.onRefresh([this, start] { start->setEnabled(workspace.document.solution() && !isRunning()); });
    form.addRow(tr("Vary"), sideBySide({choice, start}),
                tr("Solves the shown case again for several values of this setting, and finds the value at which a "
                   "path first appears."));
  }

  void addRange() {
    QWidget* field = form.text(
        "sweptRange", tr("automatic, or such as 2:4 or 0.001:1:13:log"), [this] { return qs(range_); },
        [this](const QString& text) {
          range_ = text.trimmed().toStdString();
          return true;
        });
    form.addRow(tr("Values"), field,
                tr("From:to, then perhaps the number of values and the word log; or the values between commas."));
    form.showLastRowIf([this] { return !name_.empty(); });
  }

  void addResultChoice() {
    QComboBox* choice = form.choice(
        "sweptResult", {}, [] { return 0; },
        [this](int index) {
          column_ = filledColumns().at(index);
          refresh();
        });
    form.onRefresh([this, choice] {
      const std::vector<std::string> columns = filledColumns();
      QStringList titles;
      for (const std::string& column : columns) titles << columnTitle(column);
      offer(*choice, titles, static_cast<int>(std::ranges::find(columns, shownColumn()) - columns.begin()));
    });
    QWidget* logarithmic = form.check(
        "sweptLogarithm", tr("Log"), [this] { return isLogarithmic_; },
        [this](bool on) {
          isLogarithmic_ = on;
          refresh();
        });
    form.addRow(tr("Show"), sideBySide({choice, logarithmic}));
    form.showLastRowIf([this] { return sweep() != nullptr; });
  }

  /// With those that take a value for each label or pair, as far as the settings give one.
  std::vector<std::string> offeredNames() const {
    std::vector<std::string> names;
    const auto& structure = workspace.document.structure();
    if (!structure) return names;
    const Settings& settings = workspace.settings();
    for (const Setting* setting : sweepableSettings(workspace.document.subject(), settings, structure->bonds))
      names.push_back(setting->about.name);
    for (const char* name : {"conductivity", "pair-factor", "cutoff", "radius"}) {
      for (const std::string& word : settingNamed(name).words(settings)) {
        if (const std::size_t sign = word.rfind('='); sign != std::string::npos)
          names.push_back(std::string(name) + ':' + word.substr(0, sign));
      }
    }
    return names;
  }

  static QString titleOf(const std::string& name) {
    const std::size_t colon = name.find(':');
    const SweepPlan plan{&settingNamed(name.substr(0, colon)),
                         colon == std::string::npos ? "" : name.substr(colon + 1)};
    QString title = qs(plan.setting->about.title);
    if (name.starts_with("hydrogen")) title = tr("Hydrogen bond's %1").arg(title.toLower());
    if (name == "junction" || plan.setting->about.group == Setting::Group::Units)
      title = name.ends_with("conductivity") ? tr("%1 conductivity").arg(title) : tr("%1 conductance").arg(title);
    return plan.key.empty() ? title : tr("%1: %2").arg(title, qs(plan.key));
  }

  void showWord(const std::string& word) {
    const std::size_t sign = word.rfind('=');
    name_ = word.substr(0, sign);
    range_ = sign == std::string::npos ? std::string() : word.substr(sign + 1);
  }

  bool isRunning() const { return !running_.expired(); }

  /// The sweep becomes a setting, so that a project, the copied command and the export repeat it.
  void start() {
    if (std::ranges::count(offeredNames(), name_) == 0) name_.clear();
    const std::string word = name_.empty() || range_.empty() ? name_ : name_ + '=' + range_;
    failure_.clear();
    try {
      if (!word.empty()) sweepPlanOf(word);
    } catch (const UsageError& error) {
      failure_ = error.what();
      return refresh();
    }
    workspace.editor.editSettings(tr("sweep"), Notice::Topic::Solver, [&](Settings& next) { next.sweep = word; });
    // The job holds the token, so it expires however the job ends.
    const auto token = std::make_shared<bool>();
    running_ = token;
    const auto task = [this, token](OpenFile& file, const FrameRequest& request, const JobContext& context) {
      const Case which = file.shownCase(request, context);
      FrameRequest shown = request;
      shown.settings.axis = which.axis;
      shown.settings.boundary = which.boundary;
      Finished finished{.frame = file.frame(request, context), .settings = file.analyzer(request, context).settings()};
      finished.sweep = file.analyzer(shown, context).sweep(context);
      context.post([this, finished] { accept(finished); });
    };
    workspace.document.runTask(task, [this](const QString& message) {
      running_.reset();
      failure_ = message;
      refresh();
    });
    refresh();
  }

  void accept(Finished finished) {
    running_.reset();
    isLogarithmic_ = finished.sweep.plan.isLogarithmic;
    finished_ = std::move(finished);
    refresh();
  }

  /// Null unless it holds for the shown frame, case and settings. The value of the swept setting itself may differ.
  const SettingSweep* sweep() const {
    const Document& document = workspace.document;
    if (!finished_ || !document.structure() || document.structure()->frame != finished_->frame) return nullptr;
    const SettingSweep& known = finished_->sweep;
    const auto atFirstValue = [&](const Settings& all) { return known.plan.appliedTo(all, known.plan.values.front()); };
    const bool holds = known.cases.front().which == document.shown() &&
                       atFirstValue(finished_->settings) == atFirstValue(document.solvedSettings());
    return holds ? &known : nullptr;
  }

  QList<Message> messages() const {
    if (!failure_.isEmpty()) return {{Message::Level::Error, asSentence(failure_)}};
    if (sweep() == nullptr) return {};
    const SettingSweep::OfCase& series = sweep()->cases.front();
    QString finding = qs(sweep()->finding(series));
    finding.replace(qs('\'' + sweep()->plan.name() + '\''), tr("the %1").arg(titleOf(sweep()->plan.name()).toLower()));
    QList<Message> all{{Message::Level::Info, finding}};
    const auto isMissing = [](const Row& row) { return !row.connected || row.converged == false; };
    if (const auto missing = std::ranges::count_if(series.rows, isMissing); missing > 0) {
      all.push_back({Message::Level::Warning, tr("%1 no sound result. The column note of the CSV file says why.")
                                                  .arg(countText(missing, tr("value has"), tr("values have")))});
    }
    return all;
  }

  Table table() const override { return sweep() != nullptr ? sweep()->table() : Table(); }

  /// Those with a number for some value.
  std::vector<std::string> filledColumns() const {
    std::vector<std::string> names;
    if (sweep() == nullptr) return names;
    for (const RowColumn* column : sweep()->columns()) {
      if (std::ranges::any_of(sweep()->cases.front().rows,
                              [&](const Row& row) { return column->value(row).index() > 0; }))
        names.push_back(column->name);
    }
    return names;
  }

  std::string shownColumn() const {
    return std::ranges::count(filledColumns(), column_) > 0 ? column_ : "conductivity";
  }

  render::Plot plotOf(const Table& numbers) const override {
    render::Plot plot{.placeholder = tr("How does a result depend on a setting?")};
    if (isRunning()) plot.placeholder = tr("Sweeping…");
    if (sweep() == nullptr || isRunning()) return plot;
    const SweepPlan& plan = sweep()->plan;
    const std::string column = shownColumn();
    const QString title = titleOf(plan.name());
    plot.placeholder = tr("No value gives this result.");
    plot.x = {isLength(plan) ? withUnit(title) : title, plan.isLogarithmic};
    plot.y = {columnLabel(column, finished_->frame->lengthUnit), isLogarithmic_};
    plot.series = {{{}, render::Series::Kind::LineAndPoints, plan.values, numbersOf(numbers, column)}};
    if (const auto& threshold = sweep()->cases.front().threshold)
      plot.marker = {threshold->value, tr("first path at %1").arg(numberText(threshold->value, 5))};
    return plot;
  }

  static bool isLength(const SweepPlan& plan) {
    constexpr std::array<std::string_view, 7> kOthers{
        "hydrogen-angle", "junction",         "pair-factor",          "threshold",
        "conductivity",   "bond-conductance", "material-conductivity"};
    return std::ranges::count(kOthers, plan.setting->about.name) == 0;
  }

  std::string name_;  ///< Empty: automatic, as is the next.
  std::string range_;
  std::string column_ = "conductivity";
  bool isLogarithmic_ = false;
  std::weak_ptr<bool> running_;
  std::optional<Finished> finished_;
  QString failure_;
};

}  // namespace

Page* makeSweepPage(Workspace& workspace) { return new SweepPage(workspace); }

}  // namespace meander
