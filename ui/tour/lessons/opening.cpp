// Steps 1 and 2: the question, and the file.
#include "core/analysis/common/wording.hpp"
#include "core/io/bytes/byte_source.hpp"
#include "core/io/trajectory.hpp"
#include "ui/panels/widgets/text.hpp"
#include "ui/tour/lesson.hpp"
#include "ui/tour/pictures.hpp"

namespace meander::tour {
namespace {

/// The dense sample, repeated to the size of the shown one.
Picture denseBlock(const Study& study) {
  const auto frame = openTrajectory(study.settings.bulkFile)->read(0, study.progress());
  const Cell cell = Sample(frame, {}).cell();
  Triple<int> copies{};
  for (int axis = 0; axis < 3; ++axis) copies[axis] = qRound(study.cell().thickness(axis) / cell.thickness(axis));
  const auto geometry = render::prepareGeometry({cell, frame->positions}, study.progress());
  return changing([geometry, copies](render::Scene& scene) {
    scene = {.geometry = geometry, .style = scene.style};
    scene.style.copies = copies;
    scene.style.showCell = false;
  });
}

void poseQuestion(Study& study) {
  study.requirePath();
  const Row& row = study.row();
  const double shortfall = row.tauBulk.value_or(*row.tauFactor);
  study.facts.count("atoms", *row.atoms);
  study.facts.count("bonds", *row.edges);
  study.facts.number("conductivity", row.conductivity);
  study.facts.number("ideal", *row.conductivity * *row.tauFactor);
  study.facts.number("tau", row.tauFactor);
  study.facts.percent("solid", row.solidFraction);
  study.facts.percent("relative", row.relativeConductivity);
  study.facts.number("shortfall", shortfall);
  study.rightChoice = shortfall < 0.9 ? 0 : shortfall <= 1.1 ? 1 : 2;
  if (row.tauBulk) study.lights["dense"] = {kOrange, denseBlock(study)};
  if (!study.answered) return;
  const std::vector<Path> routes = tracePaths(study.solved(), Path::Kind::Descent, 24);
  study.picture = withPaths(routes, kRed);
  study.lights["routes"] = {kRed, withPaths(routes, kRed, 2)};
}

QStringList firstLines(const Study& study) {
  constexpr std::size_t kBytes = 2048;
  const std::string& path = study.structure->frame->file;
  const auto source = io::unpacked(io::mapFile(path), path);
  const std::string_view bytes = source->view(0, kBytes, study.progress());
  Study::require(bytes.find('\0') == std::string_view::npos, "notText");
  return qs(bytes).remove('\r').split('\n');
}

/// Rings and names the atom that a dump's line describes. Empty if that atom takes no part.
std::optional<Picture> atomOfLine(const Study& study, std::size_t atom, const QColor& colour) {
  if (atom >= study.atomCount() || study.structure->sample->atomOf(atom) != atom) return std::nullopt;
  const QString name = QObject::tr("atom %1").arg(study.structure->frame->ids[atom]);
  return marking([place = study.structure->positions[atom], name, colour](const Sketch& sketch) {
    sketch.ring(place, colour);
    sketch.label(place, name, colour);
  });
}

void listDump(Study& study, const QStringList& lines) {
  constexpr std::array kColours{kPink, kGreen, kViolet};
  QString term;
  std::size_t atom = 0;
  bool inAtoms = false;
  for (const QString& line : lines) {
    if (line.startsWith("ITEM:")) {
      term = line.contains("NUMBER OF ATOMS") ? "atoms" : line.contains("BOX BOUNDS") ? "cell" : "";
      inAtoms = line.startsWith("ITEM: ATOMS");
    } else if (inAtoms) {
      if (atom == kColours.size()) return;
      term = QString("atom%1").arg(atom);
      if (const auto ring = atomOfLine(study, atom, kColours[atom])) {
        study.picture = study.picture + *ring;
        study.lights[term] = {
            kColours[atom],
            tinted(maskOf(study.atomCount(), [&](std::size_t node) { return node == atom; }), kColours[atom])};
      }
      ++atom;
    }
    study.listing.push_back({line, term});
  }
}

void readDump(Study& study) {
  const Cell& cell = study.cell();
  const QStringList lines = firstLines(study);
  const bool isDump = study.structure->format == "lammps-dump";
  if (isDump) {
    listDump(study, lines);
  } else {
    for (const QString& line : lines.mid(0, 10)) study.listing.push_back({line});
  }

  QStringList edges;
  std::vector<char> periodicAxes;
  Triple<int> copies{1, 1, 1};
  for (int axis = 0; axis < 3; ++axis) {
    edges << significant(norm(cell.vectors[axis]));
    if (cell.periodic[axis]) periodicAxes.push_back(axisName(axis));
    if (cell.periodic[axis]) copies[axis] = 2;
  }
  study.facts.setFlag("dump", isDump);
  study.facts.setFlag("periodic", !periodicAxes.empty());
  study.facts.set("format", qs(study.structure->format));
  study.facts.set("periodicAxes", qs(listInWords(periodicAxes, "and")));
  study.facts.length("edges", 0).text = edges.join(" × ");
  study.facts.count("atoms", std::ssize(study.structure->frame->positions));
  study.lights["atoms"] = {kOrange, tinted(Mask(study.atomCount(), 1), kOrange)};
  study.lights["cell"] = {kBlue, marking([cell](const Sketch& sketch) { sketch.box(cell, kBlue); })};
  study.lights["copies"] = {
      kRed, changing([copies](render::Scene& scene) { scene.style.copies = copies; }) + study.lights["cell"].picture};
}

}  // namespace

std::vector<Lesson> openingLessons() {
  const Look plain{.field = "type", .showElectrodes = false};
  return {
      {.name = "sponge", .run = poseQuestion, .look = plain, .refersToDense = true},
      {.name = "dump", .run = readDump, .look = plain, .control = "counts", .networkOnly = true, .firstFrame = true}};
}

}  // namespace meander::tour
