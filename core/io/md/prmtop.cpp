#include <fmt/format.h>

#include "core/io/md/atom_list.hpp"
#include "core/io/md/topology_reader.hpp"
#include "core/io/parsing/atom_types.hpp"
#include "core/model/elements.hpp"

namespace meander::io {
namespace {

/// Amber stores charges times √(332.05 kcal Å/mol), so that their product over a distance is an energy.
constexpr double kAmberChargeUnit = 18.2223;

struct PrmtopSection {
  Words fields;
  std::vector<double> numbers;  ///< Unless its format is one for text.
};

/// From the line behind "%FLAG NAME". A format such as "%FORMAT(10I8)" gives the kind and the width of the fields.
PrmtopSection readPrmtopSection(Cursor& cursor) {
  std::string_view format = cursor.line("%FORMAT");
  while (format.starts_with("%COMMENT")) format = cursor.line("%FORMAT");
  const std::size_t kind = format.find_first_of("aAiIeEfF", format.find('('));
  const std::string_view digits = kind != format.npos ? format.substr(kind + 1) : std::string_view();
  const std::int64_t width = toInteger(digits.substr(0, digits.find_first_not_of("0123456789"))).value_or(0);
  if (!format.starts_with("%FORMAT") || width < 1) cursor.failExpecting("a format such as %FORMAT(10I8)", format);
  const bool isText = format[kind] == 'a' || format[kind] == 'A';
  PrmtopSection section;
  while (!cursor.atEnd() && !cursor.peekLine().starts_with("%FLAG")) {
    std::string_view line = cursor.line({});
    for (; !isBlank(line) && !line.starts_with("%COMMENT");
         line.remove_prefix(std::min<std::size_t>(width, line.size()))) {
      section.fields.push_back(trimmed(line.substr(0, width)));
      if (!isText) section.numbers.push_back(cursor.real(section.fields.back(), "a number"));
    }
  }
  return section;
}

using PrmtopSections = std::map<std::string_view, PrmtopSection>;

PrmtopSections readPrmtopSections(Cursor& cursor) {
  PrmtopSections sections;
  for (const std::string_view name : {"ATOM_NAME", "ATOMIC_NUMBER", "MASS", "CHARGE", "RESIDUE_LABEL",
                                      "RESIDUE_POINTER", "BONDS_INC_HYDROGEN", "BONDS_WITHOUT_HYDROGEN"}) {
    sections[name] = {};
  }
  while (!cursor.atEnd()) {
    std::string_view line = cursor.line({});
    if (popWord(line) != "%FLAG") continue;
    if (const auto wanted = sections.find(popWord(line)); wanted != sections.end())
      wanted->second = readPrmtopSection(cursor);
  }
  return sections;
}

/// A bond is three numbers: the places of its atoms in an array of x, y and z, and its kind.
void addPrmtopBonds(const Cursor& cursor, const std::vector<double>& numbers, Frame& frame) {
  const auto atomAt = [&](double place) {
    if (!(place >= 0 && place < 3 * static_cast<double>(frame.atomCount())))
      throw InputError(cursor.located(0, "a bond names an atom that is not listed"));
    return static_cast<std::int32_t>(place / 3);
  };
  for (std::size_t k = 0; k + 2 < numbers.size(); k += 3) {
    const std::array bond{atomAt(numbers[k]), atomAt(numbers[k + 1])};
    if (bond[0] != bond[1]) frame.bonds.push_back(bond);
  }
}

class PrmtopReader final : public TopologyReader {
 public:
  using TopologyReader::TopologyReader;

  Frame parseAtomList(Cursor& cursor) override {
    PrmtopSections sections = readPrmtopSections(cursor);
    const Words& names = sections["ATOM_NAME"].fields;
    const Words& residues = sections["RESIDUE_LABEL"].fields;
    const std::vector<double>& firstAtoms = sections["RESIDUE_POINTER"].numbers;
    const std::vector<double>& masses = sections["MASS"].numbers;
    const std::vector<double>& charges = sections["CHARGE"].numbers;
    const std::vector<double>& atomicNumbers = sections["ATOMIC_NUMBER"].numbers;
    if (names.empty() || masses.size() != names.size() || charges.size() != names.size() || residues.empty() ||
        firstAtoms.size() != residues.size()) {
      throw InputError(cursor.located(
          0, fmt::format("its sections are missing or do not fit together: {} names, {} masses and {} charges; {} "
                         "residue labels and {} pointers",
                         names.size(), masses.size(), charges.size(), residues.size(), firstAtoms.size())));
    }
    AtomList atoms;
    for (std::size_t atom = 0, residue = 0; atom < names.size(); ++atom) {
      while (residue + 1 < residues.size() && firstAtoms[residue + 1] <= static_cast<double>(atom + 1)) ++residue;
      const double number = atom < atomicNumbers.size() ? std::clamp(atomicNumbers[atom], 0.0, 200.0) : 0;
      const std::optional<Element> element = elementWithNumber(static_cast<int>(number));
      atoms.add({names[atom], element ? element->symbol : std::string_view(), residues[residue],
                 static_cast<std::int64_t>(residue + 1), masses[atom], charges[atom] / kAmberChargeUnit});
    }
    Frame frame;
    frame.positions.resize(names.size());
    finishCoordinates(cursor, {}, frame);
    addPrmtopBonds(cursor, sections["BONDS_INC_HYDROGEN"].numbers, frame);
    addPrmtopBonds(cursor, sections["BONDS_WITHOUT_HYDROGEN"].numbers, frame);
    std::move(atoms).moveInto(cursor, frame);
    assignElements(frame);
    return frame;
  }
};

bool looksLikePrmtop(std::string_view head) { return head.starts_with("%VERSION") || head.starts_with("%FLAG"); }

}  // namespace

const Format kPrmtop{"prmtop", "Amber topology", "*.prmtop *.parm7 *.top", looksLikePrmtop, makeReader<PrmtopReader>};

}  // namespace meander::io
