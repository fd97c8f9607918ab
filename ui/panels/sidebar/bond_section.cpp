#include "ui/panels/edits.hpp"
#include "ui/panels/sidebar/pair_list.hpp"
#include "ui/panels/sidebar/sections.hpp"
#include "ui/panels/widgets/text.hpp"

namespace meander {
namespace {

class BondSection : public Section {
 public:
  explicit BondSection(Workspace& space) : Section(space, "bonds", tr("Bonds"), {Notice::Topic::Bonds}, true) {
    form.addRow(tr("Join by"),
                form.segments(
                    "rule", {tr("Cutoff"), tr("File"), tr("Contacts")}, [this] { return static_cast<int>(rule()); },
                    [this](int index) { setRule(static_cast<BondRule>(index)); }),
                tr("Join atoms within a cutoff, as the file's own bonds do, or where their spheres touch."));
    addCutoff();
    form.addRow(tr("Gap"),
                form.slider(
                    "gap", [this] { return NumberSlider::State{settings().bonds.gap, 0, 0, nearestDistance() / 4}; },
                    [this](std::optional<double> gap, Pace pace) {
                      edit(tr("gap"), [&](Settings& next) { next.bonds.gap = gap.value_or(0); }, pace);
                    }),
                tr("How far apart two spheres may be and still touch."));
    form.showLastRowIf([this] { return rule() == BondRule::Contacts; });
    form.addRow(tr("Conductance"),
                form.choice(
                    "weight", {tr("The same for every bond"), tr("1 / bond length"), tr("Contact diameter")},
                    [this] { return static_cast<int>(settings().bonds.weight); },
                    [this](int index) {
                      edit(tr("conductance"), [&](Settings& next) { next.bonds.weight = static_cast<Weight>(index); });
                    }),
                tr("How well each bond conducts."));
    addPairs("pairCutoffs", tr("Pair cutoffs"), &BondSettings::pairCutoffs,
             tr("A cutoff for two types. Other pairs use the cutoff above if one is typed in, and else do not bond."));
    form.showLastRowIf(
        [this] { return rule() == BondRule::Cutoff && (hasSeveralTypes() || !settings().bonds.pairCutoffs.empty()); });
    addPairs("pairFactors", tr("Pair factors"), &BondSettings::pairFactors,
             tr("Multiplies the conductance of the bonds between two types. 0 removes them."));
    form.showLastRowIf([this] { return hasSeveralTypes() || !settings().bonds.pairFactors.empty(); });
  }

 private:
  bool applies() const override { return !showsPores(); }

  QString summary() const override {
    return structure()->joined ? countText(structure()->summary.edges, tr("bond"), tr("bonds")) : QString();
  }

  QList<Message> ownMessages() const override {
    if (rule() == BondRule::File || structure()->frame->bonds.empty()) return {};
    return {{Message::Level::Info, tr("The file lists bonds of its own; choose File to use them.")}};
  }

  bool hasSeveralTypes() const { return structure() != nullptr && structure()->frame->typeTable.size() > 1; }

  BondRule rule() const {
    const BondSettings& bonds = settings().bonds;
    if (bonds.cutoff || !bonds.pairCutoffs.empty()) return BondRule::Cutoff;
    const bool hasRadii = structure() != nullptr && !structure()->frame->radii.empty();
    return bonds.rule.value_or(hasRadii ? BondRule::Contacts : BondRule::Cutoff);
  }

  void setRule(BondRule chosen) {
    if (chosen == rule()) return;
    edit(tr("bond rule"), [chosen](Settings& next) {
      next.bonds = {.rule = chosen, .weight = next.bonds.weight, .pairFactors = next.bonds.pairFactors};
    });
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
    form.addRow(tr("Cutoff"), withReset(slider, "automaticCutoff", tr("Use the first minimum of g(r)"), given, reset),
                tr("Atoms at most this far apart are joined. Left empty, it is the first minimum of g(r)."));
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
