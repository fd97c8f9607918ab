#include "core/analysis/bonds/given_radii.hpp"

#include <algorithm>

#include "core/analysis/common/wording.hpp"

namespace meander {

std::optional<double> GivenRadii::ofType(const AtomType& type) const {
  std::optional<double> given = all;
  for (const TypeValue& entry : ofTypes) {
    if (type.isCalled(entry.type)) given = entry.value;
  }
  return given;
}

std::vector<double> GivenRadii::ofNodes(const Sample& sample) const {
  std::vector<double> radii(sample.radii().begin(), sample.radii().end());
  if (empty()) return radii;
  std::vector<std::optional<double>> given;
  for (const AtomType& type : sample.frame().typeTable) given.push_back(ofType(type));
  radii.resize(sample.nodeCount());
  for (std::size_t node = 0; node < radii.size(); ++node)
    radii[node] = given[sample.types()[node]].value_or(radii[node]);
  return radii;
}

void GivenRadii::warnOfUnknownTypes(const Frame& frame, Notice::Topic topic, std::vector<Notice>& notices) const {
  for (const TypeValue& entry : ofTypes) {
    const auto named = [&](const AtomType& type) { return type.isCalled(entry.type); };
    if (frame.atomCount() > 0 && std::ranges::none_of(frame.typeTable, named))
      warn(notices, topic, "No atom has the type or element '{}' that was given a radius.", entry.type);
  }
}

bool bondsTakeGivenRadii(const BondSettings& bonds, const Frame& frame) {
  const bool needsSpheres = bonds.givenRule() == BondRule::Contacts || bonds.weight == Weight::Contact;
  return bonds.decayLength || (needsSpheres && frame.radii.empty());
}

}  // namespace meander
