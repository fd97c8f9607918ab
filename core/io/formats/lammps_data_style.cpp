#include <fmt/ranges.h>

#include <set>

#include "core/io/formats/lammps_data_sections.hpp"

namespace meander::io {
namespace {

/// Written as one: "1.0" is a charge, not a type.
bool isWrittenAsInteger(std::string_view word) { return toInteger(word) && word.find_first_of(".eE") == word.npos; }

bool fitsColumn(std::string_view column, std::string_view word, const DataSections& sections) {
  if (column == "type") return sections.typeNumber(word) && (isWrittenAsInteger(word) || !toReal(word));
  if (column == "mol") return isWrittenAsInteger(word);
  if (column.ends_with("flag")) return word == "0" || word == "1";
  if (column == "diameter") return toReal(word).value_or(-1) >= 0;
  if (column == "density") return toReal(word).value_or(0) > 0;
  return true;
}

struct StyleFit {
  const AtomStyle* style = nullptr;
  int evidence = 0;  ///< From the rest of the file.
  std::size_t typesUsed = 0;
};

std::optional<StyleFit> fitStyle(std::string_view name, const std::vector<Words>& rows, const DataSections& sections) {
  StyleFit fit{findAtomStyle(name)};
  const Words columns = splitWords(fit.style->columns);
  std::set<std::string_view> types;
  for (const Words& row : rows) {
    if (row.size() != columns.size() && row.size() != columns.size() + 3) return std::nullopt;
    for (std::size_t c = 0; c < row.size(); ++c) {
      if (c < columns.size() ? !fitsColumn(columns[c], row[c], sections) : !toInteger(row[c])) return std::nullopt;
      if (c < columns.size() && columns[c] == "type") types.insert(row[c]);
    }
  }
  const auto has = [&](std::string_view column) { return std::ranges::count(columns, column) > 0; };
  if (name == "ellipsoid" && sections.count("ellipsoids") == 0) return std::nullopt;
  if (name == "body" && sections.count("bodies") == 0) return std::nullopt;
  if (name == "ellipsoid" || name == "body") fit.evidence += 4;
  if (has("mol") && sections.count("bonds") + sections.count("bond types") > 0) fit.evidence += 2;
  // Particles with a density have no Masses section.
  if (has("density") == sections.masses.empty()) fit.evidence += 1;
  fit.typesUsed = types.size();
  return fit;
}

}  // namespace

const AtomStyle& guessAtomStyle(Cursor& cursor, const DataSections& sections, Frame& frame) {
  const Words lines = sections.atoms.sample(cursor);
  const std::size_t width = splitWords(beforeComment(lines[0])).size();
  std::vector<Words> rows;
  for (const std::string_view line : lines) {
    // A row of another width is a fault that parsing will name better.
    if (Words row = splitWords(beforeComment(line)); row.size() == width) rows.push_back(std::move(row));
  }
  if (width == 5) rows.clear();  // So is any fault where only one style is possible.

  std::vector<StyleFit> fits;
  for (const std::string_view name :
       {"atomic", "charge", "molecular", "full", "sphere", "ellipsoid", "body", "dipole"}) {
    // Three zeros are image flags far more often than dipoles.
    if ((name == "dipole" && !fits.empty()) || (width == 5 && name != "atomic")) continue;
    if (const auto fit = fitStyle(name, rows, sections)) fits.push_back(*fit);
  }
  if (fits.empty()) {
    cursor.fail(fmt::format("no common atom style fits rows such as {} with {} declared; name it with --atom-style",
                            excerpt(lines[0]), counted(sections.count("atom types"), "atom type")));
  }
  std::ranges::stable_sort(fits, std::greater{},
                           [](const StyleFit& fit) { return std::pair(fit.evidence, fit.typesUsed); });

  const AtomStyle& style = *fits[0].style;
  const std::string guess =
      fmt::format("The file names no atom style, so it is read as {} ({})", style.name, style.columns);
  frame.notices.push_back(
      fits.size() > 1 && fits[0].evidence < fits[1].evidence + 2
          ? Notice::warning(Notice::Topic::File, fmt::format("{}, but {} fits too.", guess, fits[1].style->name))
          : Notice::info(Notice::Topic::File, guess + "."));
  return style;
}

}  // namespace meander::io
