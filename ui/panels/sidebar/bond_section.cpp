#include <QComboBox>

#include "core/analysis/bonds/hydrogen_bonds.hpp"
#include "core/model/rule_change.hpp"
#include "ui/panels/edits.hpp"
#include "ui/panels/sidebar/pair_list.hpp"
#include "ui/panels/sidebar/sections.hpp"
#include "ui/panels/widgets/text.hpp"

namespace meander {
namespace {

class BondSection : public Section {
 public:
  explicit BondSection(Workspace& space) : Section(space, "bonds", tr("Bonds"), {Notice::Topic::Bonds}, true) {
    addRule();
    addTolerance();
    addCutoff();
    addHydrogenBonds();
    addRow("gap", form.slider(
                      "gap", [this] { return NumberSlider::State{settings().bonds.gap, 0, 0, nearestDistance() / 4}; },
                      [this](std::optional<double> gap, Pace pace) {
                        edit(tr("gap"), [&](Settings& next) { next.bonds.gap = gap.value_or(0); }, pace);
                      }));
    form.showLastRowIf([this] { return rule() == BondRule::Contacts; });
    addOtherSettings(Setting::Group::Bonds,
                     {"bonds", "cutoff", "gap", "bond-tolerance", "pair-factor", "hydrogen-distance", "hydrogen-angle",
                      "junction-cutoff", "junction", "decay-length", "molecules"});
    addPairs("pairCutoffs", tr("Pair cutoffs"), &BondSettings::pairCutoffs,
             tr("A cutoff for two types. Other pairs use the cutoff above if one is typed in, and else do not bond."));
    form.showLastRowIf(
        [this] { return rule() == BondRule::Cutoff && (hasSeveralTypes() || !settings().bonds.pairCutoffs.empty()); });
    const Setting& factors = settingNamed("pair-factor");
    addPairs("pairFactors", qs(factors.about.title), &BondSettings::pairFactors, qs(factors.explanation()));
    form.showLastRowIf([this] { return hasSeveralTypes() || !settings().bonds.pairFactors.empty(); });
  }

 private:
  bool applies() const override { return !showsPores(); }

  QString summary() const override {
    if (!structure()->joined) return {};
    const std::int64_t edges = structure()->summary.edges;
    return structure()->bonds.hasJunctions() ? countText(edges, tr("edge"), tr("edges"))
                                             : countText(edges, tr("bond"), tr("bonds"));
  }

  bool hasSeveralTypes() const { return structure() != nullptr && structure()->frame->typeTable.size() > 1; }

  /// The one that was chosen or, failing that, is in force.
  std::optional<BondRule> rule() const {
    const std::optional<BondRule> given = settings().bonds.givenRule();
    return given || structure() == nullptr ? given : structure()->bonds.rule;
  }

  void addRule() {
    static constexpr std::array<std::optional<BondRule>, 6> kRules{
        std::nullopt, BondRule::File, BondRule::Covalent, BondRule::Cutoff, BondRule::Contacts, BondRule::Hydrogen};
    const QStringList titles{tr("Automatic"), tr("The file's bonds"), tr("Covalent radii"),
                             tr("Cutoff"),    tr("Contacts"),         tr("Hydrogen bonds")};
    const auto indexOf = [](std::optional<BondRule> wanted) {
      return static_cast<int>(std::ranges::find(kRules, wanted) - kRules.begin());
    };
    QComboBox* choice = form.choice(
        "rule", titles, [this, indexOf] { return indexOf(settings().bonds.givenRule()); },
        [this](int index) {
          if (kRules[index] == settings().bonds.givenRule()) return;
          edit(tr("bond rule"), [index](Settings& next) { changeBondRule(next.bonds, kRules[index]); });
        });
    form.onRefresh([this, choice, titles, indexOf] {
      const bool namesRule = !settings().bonds.givenRule() && rule();
      choice->setItemText(0, namesRule ? tr("Automatic: %1").arg(titles[indexOf(rule())].toLower()) : titles[0]);
    });
    addRow("bonds", choice);
  }

  NumberSlider::State toleranceState() const {
    if (structure() == nullptr) return {};
    const double angstrom = angstromIn(*structure()->frame).value_or(1);
    return {settings().bonds.tolerance, kDefaultTolerance * angstrom, 0, angstrom};
  }

  void addTolerance() {
    const auto change = [this](std::optional<double> tolerance, Pace pace) {
      edit(tr("bond tolerance"), [&](Settings& next) { next.bonds.tolerance = tolerance; }, pace);
    };
    NumberSlider* slider = form.slider("bondTolerance", [this] { return toleranceState(); }, change);
    const auto given = [this] { return settings().bonds.tolerance.has_value(); };
    const auto reset = [change] { change(std::nullopt, Pace::Final); };
    addRow("bond-tolerance", withReset(slider, "usualTolerance", tr("Use the usual 0.45 Å"), given, reset));
    form.showLastRowIf([this] { return rule() == BondRule::Covalent; });
  }

  void addHydrogenBonds() {
    addHydrogenLimit("hydrogen-distance", "hydrogenDistance", &BondSettings::hydrogenDistance, [this] {
      const double angstrom = structure() != nullptr ? angstromIn(*structure()->frame).value_or(1) : 1;
      return NumberSlider::State{settings().bonds.hydrogenDistance, kUsualHydrogenDistance * angstrom, 2.4 * angstrom,
                                 4.5 * angstrom};
    });
    addHydrogenLimit("hydrogen-angle", "hydrogenAngle", &BondSettings::hydrogenAngle, [this] {
      return NumberSlider::State{settings().bonds.hydrogenAngle, kUsualHydrogenAngle, 90, 180};
    });
  }

  void addHydrogenLimit(std::string_view setting, const QString& name, std::optional<double> BondSettings::* member,
                        const Form::Getter<NumberSlider::State>& state) {
    const auto change = [this, member](std::optional<double> value, Pace pace) {
      edit(tr("hydrogen bonds"), [&](Settings& next) { next.bonds.*member = value; }, pace);
    };
    const auto given = [this, member] { return (settings().bonds.*member).has_value(); };
    const auto reset = [change] { change(std::nullopt, Pace::Final); };
    addRow(setting,
           withReset(form.slider(name, state, change), name + "Reset", tr("Use the usual value"), given, reset));
    form.showLastRowIf([this] { return rule() == BondRule::Hydrogen; });
  }

  double nearestDistance() const {
    if (structure() == nullptr) return 0;
    return structure()->distribution->firstPeak.value_or(structure()->defaultSlab);
  }

  NumberSlider::State cutoffState() const {
    if (structure() == nullptr) return {};
    const double inForce = settings().bonds.pairCutoffs.empty() ? structure()->cutoff.value_or(0) : 0;
    const std::vector<double>& distances = structure()->distribution->r;
    const double reach = distances.empty() ? 0 : 0.6 * distances.back();
    return {settings().bonds.cutoff, inForce, 0.8 * nearestDistance(), std::max(1.6 * nearestDistance(), reach)};
  }

  void addCutoff() {
    NumberSlider* slider = form.slider(
        "cutoff", [this] { return cutoffState(); },
        [this](std::optional<double> cutoff, Pace pace) { editCutoff(workspace, cutoff, pace); });
    const auto given = [this] { return settings().bonds.cutoff.has_value(); };
    const auto reset = [this] { editCutoff(workspace, std::nullopt, Pace::Final); };
    addRow("cutoff", withReset(slider, "automaticCutoff", tr("Use the first minimum of g(r)"), given, reset));
    form.showLastRowIf([this] { return rule() == BondRule::Cutoff; });
  }

  void addPairs(const QString& name, const QString& label, std::vector<PairValue> BondSettings::* member,
                const QString& help) {
    auto* list = new PairList(name, label, [this, label, member](const std::vector<PairValue>& pairs) {
      edit(label.toLower(), [&](Settings& next) { next.bonds.*member = pairs; });
    });
    form.onRefresh([this, list, member] {
      if (structure() == nullptr) return;
      const double start = member == &BondSettings::pairFactors ? 1 : structure()->cutoff.value_or(1);
      list->display(settings().bonds.*member, structure()->frame->typeTable, start);
    });
    form.addRow(label, list, help);
  }
};

}  // namespace

Section* makeBondSection(Workspace& workspace) { return new BondSection(workspace); }

}  // namespace meander
