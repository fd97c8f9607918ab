// What the file holds.
#include "core/analysis/common/wording.hpp"
#include "core/io/bytes/byte_source.hpp"
#include "ui/panels/widgets/text.hpp"
#include "ui/tour/lesson.hpp"
#include "ui/tour/pictures.hpp"

namespace meander::tour {
namespace {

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

std::vector<Lesson> dumpLessons() {
  return {{.name = "dump",
           .run = readDump,
           .viewOptions = {.field = "type", .showElectrodes = false},
           .control = "counts",
           .networkOnly = true,
           .firstFrame = true}};
}

}  // namespace meander::tour
