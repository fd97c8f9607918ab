#include "ui/panels/sidebar/path_advice.hpp"

#include "ui/panels/widgets/text.hpp"

namespace meander {
namespace {

std::string translated(const char* text) { return QObject::tr(text).toStdString(); }

bool mayHaveHydrogenBonds(const StructureData& structure) {
  const auto has = [&](std::string_view element) {
    return std::ranges::count(structure.frame->typeTable, element, &AtomType::element) > 0;
  };
  return structure.bonds.rule != BondRule::Hydrogen && has("H") && (has("O") || has("N") || has("F"));
}

QString clustersInWords(const NetworkSummary& summary) {
  if (summary.largestCluster < 2) return QObject::tr("no two atoms are joined");
  if (summary.clusters == 1) return QObject::tr("its one cluster stops short of the other side");
  return QObject::tr("its largest cluster holds %1 of the %2 atoms")
      .arg(countText(summary.largestCluster), countText(summary.atoms));
}

Notice adviceForAtoms(const Document& document) {
  const StructureData& structure = *document.structure();
  const SampleSettings& selection = document.settings().sample;
  QString text = QObject::tr("No chain of bonds leads through the sample: %1.").arg(clustersInWords(structure.summary));
  std::vector<Remedy> remedies;
  if (!selection.types.empty() || !selection.where.empty()) {
    remedies.push_back({translated("Let all atoms conduct"), {{"types", ""}, {"where", ""}}});
  } else if (mayHaveHydrogenBonds(structure)) {
    remedies.push_back({translated("Join by hydrogen bonds"),
                        {{"cutoff", ""}, {"gap", ""}, {"bond-tolerance", ""}, {"bonds", "hydrogen"}}});
  }
  if (const auto& longerBonds = document.details().wayToPath) {
    text += QObject::tr(" Longer bonds would make a path.");
    remedies.push_back(*longerBonds);
  }
  remedies.push_back({translated("Look at the pores instead"), {{"phase", "pores"}}});
  return Notice::warning(Notice::Topic::Bonds, text.toStdString(), remedies);
}

Notice adviceForPores(const Document& document) {
  const StructureData& structure = *document.structure();
  const Row& widest = *std::ranges::max_element(document.rows(), {}, &Row::poreLimitingDiameter);
  const double diameter = widest.poreLimitingDiameter.value_or(0);
  if (diameter > 0 && structure.pores->probe > 0) {
    // Well inside the neck, so that a usual grid resolves the way.
    const QString probe = numberText(0.35 * diameter, 2);
    const QString unit = widest.lengthUnit.empty() ? QString() : ' ' + qs(widest.lengthUnit);
    return Notice::warning(
        Notice::Topic::Pores,
        QObject::tr("The probe is too large: the widest way through, along %1, takes a radius of at most %2.")
            .arg(QChar(axisName(widest.which.axis)), numberText(diameter / 2, 3) + unit)
            .toStdString(),
        {{QObject::tr("Use a probe radius of %1").arg(probe + unit).toStdString(), {{"probe", probe.toStdString()}}}});
  }
  if (!structure.image) {
    return Notice::warning(Notice::Topic::Pores,
                           translated("Not even a point passes between these atoms. Smaller radii would open a way."),
                           {{translated("Look at the atoms instead"), {{"phase", "atoms"}}}});
  }
  Notice advice = Notice::warning(
      Notice::Topic::Pores,
      translated("What conducts does not reach from face to face. Other labels may, or several of them together."));
  const Settings& settings = document.settings();
  if (!document.shownLabel() && settings.read.labels.empty() && settings.scan.conductivities.empty())
    advice.remedies.push_back({translated("Let label 0 conduct instead"), {{"labels", "0"}}});
  return advice;
}

}  // namespace

std::optional<Notice> adviceWithoutPath(const Document& document) {
  const auto& structure = document.structure();
  const auto rowsWith = [&](bool path) { return std::ranges::count(document.rows(), path, &Row::connected); };
  if (!structure || !document.rowsComplete() || rowsWith(true) > 0 || rowsWith(false) == 0) return std::nullopt;
  if (structure->joined && structure->summary.atoms > 0) return adviceForAtoms(document);
  if (structure->pores && document.subject() != kDensity) return adviceForPores(document);
  return std::nullopt;
}

}  // namespace meander
