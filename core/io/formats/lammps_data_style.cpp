#include "core/io/formats/lammps_data_style.hpp"

#include <fmt/ranges.h>

#include <set>

namespace meander::io {
namespace {

/// Written as one: "1.0" is a charge, not a type.
bool isWrittenAsInteger(std::string_view word) { return toInteger(word) && word.find_first_of(".eE") == word.npos; }

struct StyleFit {
  const AtomStyle* style = nullptr;
  int evidence = 0;  ///< From the rest of the file.
  std::size_t typesUsed = 0;
};

std::optional<StyleFit> fitStyle(const AtomStyle& style, const std::vector<Words>& rows, const DataSections& sections) {
  StyleFit fit{&style};
  const std::string_view name = style.name;
  const Words columns = splitWords(style.columns);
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

const AtomStyle& guessAtomStyle(Cursor& cursor, const DataSections& sections, std::vector<Words> rows, Frame& frame) {
  const std::size_t width = rows[0].size();
  if (width == 5) rows.clear();  // So is any fault where only one style is possible.

  std::vector<StyleFit> fits;
  for (const std::string_view name :
       {"atomic", "charge", "molecular", "full", "sphere", "ellipsoid", "body", "dipole"}) {
    // Three zeros are image flags far more often than dipoles.
    if ((name == "dipole" && !fits.empty()) || (width == 5 && name != "atomic")) continue;
    if (const auto fit = fitStyle(*findAtomStyle(name), rows, sections)) fits.push_back(*fit);
  }
  if (fits.empty()) {
    cursor.fail(fmt::format("no common atom style fits rows such as {} with {} declared; name it with --atom-style",
                            excerpt(sections.atoms.at(cursor, 0).text),
                            counted(sections.count("atom types"), "atom type")));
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

/// The style and its arguments, from the comment behind Atoms. Empty for a remark of another kind.
std::string_view styleOfHint(Cursor& cursor, std::string_view hint, std::size_t width) {
  for (std::string_view rest = hint; !rest.empty();) {
    const std::string word = lowercase(popWord(rest));
    if (word != "atom" && !word.starts_with("atom_style") && !word.starts_with("style") && word != "=") break;
    hint = rest;
  }
  if (findAtomStyle(hint) != nullptr) return hint;
  // Five columns can have only one meaning.
  if (const Words words = splitWords(hint); words.size() == 1 && isLetter(words[0][0]) && width != 5) {
    cursor.fail(
        fmt::format("the file names the atom style {}, which is unknown; name its columns with --columns, or "
                    "another style with --atom-style",
                    excerpt(hint)));
  }
  return {};
}

/// A style has as many concentrations as its command said, which the file does not repeat.
void addConcentrations(std::vector<std::string>& columns, const std::vector<Words>& rows) {
  std::size_t width = rows[0].size();
  const bool hasImages = width > columns.size() + 3 && std::ranges::all_of(rows, [](const Words& row) {
                           return std::all_of(row.end() - 3, row.end(), isWrittenAsInteger);
                         });
  if (hasImages) width -= 3;
  for (int species = 1; columns.size() < width; ++species) columns.push_back(fmt::format("cc{}", species));
}

std::vector<std::string> hybridColumns(std::string_view command, const DataSections& sections,
                                       const std::vector<Words>& rows, Frame& frame) {
  std::vector<std::string> columns{"id", "type", "x", "y", "z"};
  popWord(command);
  bool named = false;
  while (!command.empty()) {
    // Words that are no style are the arguments of one.
    const AtomStyle* style = findAtomStyle(popWord(command));
    if (style == nullptr) continue;
    named = true;
    addSubStyleColumns(*style, columns);
    if (style->name != "tdpd") continue;
    std::string_view arguments = command;
    const auto count = toInteger(popWord(arguments));
    if (!count) addConcentrations(columns, rows);
    for (std::int64_t species = 1; species <= std::min(count.value_or(0), std::ssize(rows[0])); ++species)
      columns.push_back(fmt::format("cc{}", species));
  }
  if (named || rows[0].size() <= columns.size()) return columns;
  while (columns.size() < rows[0].size()) columns.push_back(fmt::format("column{}", columns.size() + 1));
  findHybridSpheres(sections, rows, columns, frame);
  return columns;
}

std::vector<std::string> plainColumns(const AtomStyle& style, const DataSections& sections,
                                      const std::vector<Words>& rows) {
  const bool followsManual = !style.manualColumns.empty() && !fitStyle({style.name, style.columns}, rows, sections) &&
                             fitStyle({style.name, style.manualColumns}, rows, sections);
  const Words words = splitWords(followsManual ? style.manualColumns : style.columns);
  std::vector<std::string> columns(words.begin(), words.end());
  if (style.name == "tdpd") addConcentrations(columns, rows);
  return columns;
}

}  // namespace

bool fitsColumn(std::string_view column, std::string_view word, const DataSections& sections) {
  if (column == "type") return sections.typeNumber(word) && (isWrittenAsInteger(word) || !toReal(word));
  if (column == "mol" || column == "ix" || column == "iy" || column == "iz") return isWrittenAsInteger(word);
  if (column.ends_with("flag")) return word == "0" || word == "1";
  if (column == "diameter") return toReal(word).value_or(-1) >= 0;
  if (column == "density") return toReal(word).value_or(0) > 0;
  return true;
}

std::vector<std::string> atomStyleColumns(Cursor& cursor, const DataSections& sections, std::string_view given,
                                          Frame& frame) {
  const Words lines = sections.atoms.sample(cursor);
  const std::size_t width = splitWords(beforeComment(lines[0])).size();
  std::vector<Words> rows;
  for (const std::string_view line : lines) {
    // A row of another width is a fault that parsing will name better.
    if (Words row = splitWords(beforeComment(line)); row.size() == width) rows.push_back(std::move(row));
  }
  const std::string_view command = given.empty() ? styleOfHint(cursor, sections.styleHint, width) : given;
  const AtomStyle style = command.empty() ? guessAtomStyle(cursor, sections, rows, frame) : *findAtomStyle(command);
  std::vector<std::string> columns =
      style.name == "hybrid" ? hybridColumns(command, sections, rows, frame) : plainColumns(style, sections, rows);
  if (width == columns.size() + 3) columns.insert(columns.end(), {"ix", "iy", "iz"});
  if (width != columns.size()) {
    cursor.fail(
        fmt::format("expected {} or {} values for atom style {} ({}), found {} in {}; --atom-style names another",
                    columns.size(), columns.size() + 3, style.name, fmt::join(columns, " "), width, excerpt(lines[0])));
  }
  return columns;
}

}  // namespace meander::io
