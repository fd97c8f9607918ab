#include <fmt/format.h>

#include <cmath>

#include "core/io/formats/format.hpp"
#include "core/io/formats/lammps_data_style.hpp"
#include "core/io/parsing/atom_columns.hpp"
#include "core/io/parsing/atom_ids.hpp"
#include "core/io/parsing/atom_types.hpp"
#include "core/io/parsing/parallel.hpp"

namespace meander::io {
namespace {

std::vector<std::string> dataColumnNames(Cursor& cursor, const DataSections& sections, const ReadSettings& settings,
                                         Frame& frame) {
  if (sections.atoms.count == 0) return {"id", "type", "x", "y", "z"};
  const Rows::Row first = sections.atoms.at(cursor, 0);
  cursor.moveTo(sections.atoms.blocks[0].begin, first.line);
  const std::size_t width = splitWords(beforeComment(first.text)).size();
  if (!settings.columns.empty()) return chosenColumnNames(cursor, std::vector<std::string>(width), settings);
  return atomStyleColumns(cursor, sections, settings.atomStyle, frame);
}

/// Rows may give a type by its number or by its label; both become the number.
void resolveTypeLabels(const Cursor& cursor, const DataSections& sections, Frame& frame) {
  Labels numbers;
  for (const AtomType& type : frame.typeTable) {
    const auto number = sections.typeNumber(type.name);
    if (!number) {
      const auto row = std::ranges::find(frame.types, std::ssize(numbers.names)) - frame.types.begin();
      throw InputError(
          cursor.located(sections.atoms.at(cursor, row).line,
                         fmt::format("expected a label or one of the {} declared, found {}",
                                     counted(sections.count("atom types"), "atom type"), excerpt(type.name))));
    }
    numbers.names.push_back(*number);
  }
  numbers.index = std::move(frame.types);
  setTypes(cursor, frame, std::move(numbers));
}

void labelDataTypes(const DataSections& sections, Frame& frame) {
  std::map<std::string, std::string> labelOfNumber;
  for (const auto& [label, number] : sections.numberOfLabel) labelOfNumber[number] = label;
  for (AtomType& type : frame.typeTable) {
    if (const auto mass = sections.masses.find(type.name); mass != sections.masses.end())
      type.label = mass->second.remark;
    if (labelOfNumber.contains(type.name)) type.label = labelOfNumber[type.name];
  }
}

void addMassColumn(const DataSections& sections, Frame& frame) {
  if (sections.masses.empty() || frame.extras.find("mass") != nullptr) return;
  std::vector<double> massOfType;
  for (const AtomType& type : frame.typeTable) {
    const auto entry = sections.masses.find(type.name);
    massOfType.push_back(entry != sections.masses.end() ? entry->second.value : NAN);
  }
  std::vector<double> masses;
  resizeLarge(masses, frame.atomCount());
  forEachRange(masses.size(), [&](std::size_t begin, std::size_t end) {
    for (std::size_t i = begin; i < end; ++i) masses[i] = massOfType[frame.types[i]];
  });
  frame.extras.columns.push_back({"mass", std::move(masses)});
}

void readDataBonds(const Cursor& cursor, const Rows& rows, Frame& frame) {
  if (rows.count == 0) return;
  std::array<std::vector<std::int64_t>, 2> ends;
  const Field fields[] = {{"id"},
                          {"type"},
                          {.name = "first atom", .kind = Field::Kind::Integer, .integers = &ends[0]},
                          {.name = "second atom", .kind = Field::Kind::Integer, .integers = &ends[1]}};
  parseRows(cursor, rows, fields, {.comments = true, .surplus = true});
  const IdLookup lookup(frame.ids);
  resizeLarge(frame.bonds, rows.count);
  forEachRange(frame.bonds.size(), [&](std::size_t begin, std::size_t end) {
    for (std::size_t b = begin; b < end; ++b) {
      const auto [first, second] = frame.bonds[b] = {lookup.find(ends[0][b]), lookup.find(ends[1][b])};
      if (first >= 0 && second >= 0 && first != second) continue;
      throw InputError(cursor.located(
          rows.at(cursor, static_cast<std::int64_t>(b)).line,
          first >= 0 && second >= 0
              ? fmt::format("the bond joins atom {} to itself", ends[0][b])
              : fmt::format("the bond names atom {}, which the file does not have", ends[first < 0 ? 0 : 1][b])));
    }
  });
  keepEachBondOnce(frame.bonds);
}

class DataFileReader final : public FrameReader {
 public:
  using FrameReader::FrameReader;

  void skim(Cursor& cursor, std::size_t) override { cursor.skipToEnd(); }

  Frame parse(Cursor& cursor, std::size_t) override {
    Frame frame;
    const DataSections sections = readDataSections(cursor, frame);
    std::vector<ColumnSpec> columns;
    for (const std::string& name : dataColumnNames(cursor, sections, settings(), frame)) {
      const bool whole = name == "mol" || name == "ix" || name == "iy" || name == "iz";
      columns.push_back({name, {}, whole ? Field::Kind::Integer : Field::Kind::Real});
    }
    AtomColumns(cursor, frame, columns).read(sections.atoms, {.comments = true});
    resolveTypeLabels(cursor, sections, frame);
    labelDataTypes(sections, frame);
    addMassColumn(sections, frame);
    assignElements(frame);
    frame.mayRepeatAtoms = true;
    readDataBonds(cursor, sections.bonds, frame);
    return frame;
  }
};

}  // namespace

const Format kLammpsData{"lammps-data", "LAMMPS data file", "*.data *.lmp *.lmps data.*", looksLikeDataFile,
                         makeReader<DataFileReader>};

}  // namespace meander::io
