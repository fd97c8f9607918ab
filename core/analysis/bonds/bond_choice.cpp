#include "core/analysis/bonds/bond_choice.hpp"

#include "core/analysis/bonds/hydrogen_bonds.hpp"
#include "core/analysis/common/wording.hpp"
#include "core/model/errors.hpp"
#include "core/model/rounding.hpp"

namespace meander {
namespace {

void explainBonds(std::vector<Notice>& notices, std::string sentence) {
  notices.push_back(Notice::info(Notice::Topic::Bonds, std::move(sentence)));
}

/// Such as "the types 3 and 4".
std::string nameTypes(const Frame& frame, const std::vector<bool>& chosen) {
  constexpr std::size_t kMostNamed = 8;
  std::vector<std::string> names;
  for (std::size_t type = 0; type < chosen.size() && names.size() <= kMostNamed; ++type) {
    if (chosen[type]) names.push_back(names.size() < kMostNamed ? frame.typeTable[type].name : "more");
  }
  return fmt::format("the type{} {}", names.size() > 1 ? "s" : "", listInWords(names, "and"));
}

/// The elements of a sample, looked at no further than needed.
class Chemistry {
 public:
  explicit Chemistry(const Sample& sample) : sample_(sample), survey_(countElements(sample)) {}

  /// Why covalent radii do not suit the sample; empty if they do.
  std::string objection() {
    const std::string found = objectionOfElements(sample_, survey_);
    return found.empty() ? objectionOfSurroundings(surveyed()) : found;
  }

  bool knowsElements() const { return !survey_.empty() && angstromIn(sample_.frame()); }

  void addTo(BondChoice& choice, Backend& backend, std::vector<Notice>& notices) {
    choice.covalent = fitCovalentBonds(backend, sample_, surveyed(), notices);
    choice.tolerance = choice.tolerance.value_or(kDefaultTolerance * choice.covalent->angstrom);
  }

 private:
  const ElementSurvey& surveyed() {
    if (!std::exchange(isSurveyed_, true)) surveySurroundings(sample_, *angstromIn(sample_.frame()), survey_);
    return survey_;
  }

  const Sample& sample_;
  ElementSurvey survey_;
  bool isSurveyed_ = false;
};

void useCovalentRadii(BondChoice& choice, Backend& backend, const Sample& sample, Chemistry& chemistry,
                      std::vector<Notice>& notices) {
  const Frame& frame = sample.frame();
  if (!chemistry.knowsElements()) {
    throw InputError(fmt::format("{}: the bond rule 'covalent' needs {}", frame.file,
                                 angstromIn(frame) ? "elements, and the file tells none; give them, as in --element 1=C"
                                                   : "real lengths, and the file is in reduced units"));
  }
  choice.rule = BondRule::Covalent;
  chemistry.addTo(choice, backend, notices);
  const std::vector<std::size_t> counts = sample.typeCounts();
  std::vector<bool> unknown(counts.size());
  for (std::size_t type = 0; type < counts.size(); ++type)
    unknown[type] = counts[type] > 0 && frame.typeTable[type].element.empty();
  if (std::ranges::count(unknown, true) > 0) {
    warn(notices, Notice::Topic::Bonds, "No element is known for {}, so those atoms are not joined.",
         nameTypes(frame, unknown));
  }
}

void completeFileBonds(BondChoice& choice, Backend& backend, const Sample& sample, bool coversAll,
                       std::vector<Notice>& notices) {
  choice.rule = BondRule::File;
  explainBonds(notices, "The file lists bonds, so those join the atoms.");
  const bool isPartial = sample.frame().bondsArePartial;
  if (coversAll && !isPartial) return;
  if (Chemistry chemistry(sample); chemistry.objection().empty()) {
    explainBonds(notices, isPartial ? "Covalent radii add the bonds that it leaves out."
                                    : "Atoms that it leaves without a bond are joined by their covalent radii.");
    chemistry.addTo(choice, backend, notices);
    return;
  }
  const std::vector<bool> unbonded = typesWithoutBonds(sample);
  const PairDistribution own = measurePairDistribution(backend, sample.withTypes(unbonded));
  if (own.r.empty()) return;
  // Scattered ions have no shell of their own kind, and a guessed cutoff would join them across the sample.
  choice.unbondedCutoff = own.firstMinimum;
  const std::string types = nameTypes(sample.frame(), unbonded);
  explainBonds(
      notices,
      own.firstMinimum
          ? fmt::format("It has none for {}, so those atoms are joined within {}, the first minimum of their own g(r).",
                        types, *own.firstMinimum)
          : fmt::format("It has none for {}, whose g(r) has no first minimum, so those atoms are not joined.", types));
}

void completeHydrogenBonds(BondChoice& choice, const Frame& frame) {
  requireHydrogens(frame);
  const double usualDistance = roundToDigits(kUsualHydrogenDistance * angstromIn(frame).value_or(1), 12);
  choice.hydrogenDistance = choice.hydrogenDistance.value_or(usualDistance);
  choice.hydrogenAngle = choice.hydrogenAngle.value_or(kUsualHydrogenAngle);
}

void completeJunctions(BondChoice& choice, const Frame& frame, std::vector<Notice>& notices) {
  choice.junction = choice.junction.value_or(1);
  choice.moleculeSource = chooseMolecules(frame, choice.molecules, notices);
  if (choice.decayLength && frame.radii.empty() && choice.givenRadii.empty())
    explainBonds(notices, "The atoms have no radii, so a junction's gap is the distance between their centres.");
}

}  // namespace

std::vector<double> BondChoice::sphereRadii(const Sample& sample) const {
  return (sample.frame().radii.empty() ? givenRadii : GivenRadii()).ofNodes(sample);
}

BondChoice chooseBonds(Backend& backend, const Sample& sample, const Settings& settings,
                       const std::function<AutomaticCutoff()>& automaticCutoff, std::vector<Notice>& notices) {
  const Frame& frame = sample.frame();
  BondChoice choice{settings.bonds};
  choice.rule = choice.givenRule();
  if (bondsTakeGivenRadii(choice, frame)) choice.givenRadii = GivenRadii::of(settings.pores);
  choice.givenRadii.warnOfUnknownTypes(frame, Notice::Topic::Bonds, notices);
  if (choice.rule == BondRule::Hydrogen) completeHydrogenBonds(choice, frame);
  if (!choice.rule && !frame.radii.empty()) {
    choice.rule = BondRule::Contacts;
    explainBonds(notices, "The file gives radii, so spheres that touch are joined.");
  }
  if (sample.nodeCount() == 0) {
    choice.rule = choice.rule.value_or(BondRule::Cutoff);
    return choice;
  }
  if (!choice.rule && !frame.bonds.empty()) {
    const std::vector<bool> bonded = nodesWithBonds(sample);
    if (const auto count = std::ranges::count(bonded, true); count > 0)
      completeFileBonds(choice, backend, sample, count == std::ssize(bonded), notices);
  }
  if (!choice.rule || choice.rule == BondRule::Covalent) {
    Chemistry chemistry(sample);
    const std::string objection = choice.rule ? "" : chemistry.objection();
    if (objection.empty()) {
      if (!choice.rule)
        explainBonds(notices, "The elements are known and bond covalently, so their covalent radii join the atoms.");
      useCovalentRadii(choice, backend, sample, chemistry, notices);
    } else {
      choice.rule = BondRule::Cutoff;
      explainBonds(notices, objection + ", so a cutoff is used.");
    }
  }
  if (choice.rule == BondRule::Cutoff && !choice.hasCutoff()) {
    const AutomaticCutoff cutoff = automaticCutoff();
    choice.cutoff = cutoff.value;
    notices.push_back(cutoff.notice);
  }
  if (choice.hasJunctions()) completeJunctions(choice, frame, notices);
  return choice;
}

std::vector<bool> nodesWithBonds(const Sample& sample) {
  std::vector<bool> bonded(sample.nodeCount());
  for (const auto& [first, second] : sample.bonds()) bonded[first] = bonded[second] = true;
  return bonded;
}

std::vector<bool> typesWithoutBonds(const Sample& sample) {
  std::vector<bool> unbonded;
  for (const std::size_t count : sample.typeCounts()) unbonded.push_back(count > 0);
  for (const auto& bond : sample.bonds()) {
    for (const std::int32_t node : bond) unbonded[sample.types()[node]] = false;
  }
  return unbonded;
}

}  // namespace meander
