#include "tests/unit/catalogue/reference_page.hpp"

#include <fmt/ranges.h>

#include "core/model/catalogue/columns.hpp"
#include "core/model/catalogue/fields.hpp"
#include "core/model/catalogue/setting.hpp"

namespace meander::test {
namespace {

std::string tableLine(const std::vector<std::string>& cells) {
  std::string line = "|";
  for (const std::string& cell : cells) {
    line += ' ';
    for (const char c : cell) line += c == '|' ? "\\|" : std::string(1, c);
    line += " |";
  }
  return line + '\n';
}

std::string tableHead(const std::vector<std::string>& titles) {
  return '\n' + tableLine(titles) + tableLine(std::vector<std::string>(titles.size(), "---"));
}

std::string subjectWords(Subjects subjects) {
  if (subjects == kEverything) return "all";
  std::vector<std::string_view> words;
  if (overlap(subjects, kAtoms)) words.emplace_back("atoms");
  if (overlap(subjects, kPoresBetweenAtoms)) words.emplace_back("pores");
  if (overlap(subjects, kVolumes)) words.emplace_back("volumes");
  return fmt::to_string(fmt::join(words, ", "));
}

std::string settingTables() {
  std::string text;
  for (const Setting::Group group : kSettingGroups) {
    text +=
        fmt::format("\n### {}\n", headingOf(group)) + tableHead({"Flag", "In the window", "For", "Meaning", "Default"});
    for (const Setting& setting : settingCatalogue()) {
      const Setting::Description& about = setting.about;
      if (about.group != group) continue;
      text += tableLine({fmt::format("`{} {}`", setting.flag(), setting.valueName()), std::string(about.title),
                         subjectWords(about.appliesTo), std::string(about.help), std::string(about.byDefault)});
    }
  }
  return text;
}

/// Columns with one definition, such as a tensor's components, share a line.
std::string columnTable() {
  std::string text = tableHead({"Column", "For", "Unit", "Meaning"});
  for (const RowColumn& column : rowColumns()) {
    std::vector<std::string_view> names;
    for (const RowColumn& other : rowColumns()) {
      if (other.definition == column.definition) names.emplace_back(other.name);
    }
    if (names.front() != column.name) continue;
    text += tableLine({fmt::format("`{}`", fmt::join(names, "`, `")), subjectWords(column.appliesTo),
                       std::string(column.unit), std::string(column.definition)});
  }
  return text;
}

std::string fieldTable() {
  std::string text = tableHead({"Field", "In the window", "For", "Meaning"});
  for (const FieldInfo& field : fieldCatalogue()) {
    const std::string titles =
        field.titleInPores.empty() ? std::string(field.title) : fmt::format("{}; {}", field.title, field.titleInPores);
    text += tableLine(
        {fmt::format("`{}`", field.name), titles, subjectWords(field.appliesTo), std::string(field.definition)});
  }
  return text;
}

}  // namespace

std::string referencePage() {
  return fmt::format(R"(<!-- Written from core/model/catalogue by `./run build reference`. -->
# Settings, columns and fields

In the column "For", *atoms* means conduction through the atoms, *pores* means diffusion between them (`--phase pores`), and
*volumes* means voxel images.

## Settings

Both programs take these flags, and the [C library](library.md) takes the same names. Lengths are in the file's unit. A setting
that does not apply to the sample brings a note.
{}
## Columns

A row holds the results for one frame, axis and boundary. What does not apply is empty in CSV and `null` in JSON.
[The method](method.md) and [Pores and volumes](pores.md) give the equations. The unit "length" is the file's, which
`length_unit` names.
{}
## Fields

Each atom or voxel has these values. The window colours by them, `--atoms-out` and `--fields-out` export them, and the C
library returns them. A value that does not exist is NaN.
{})",
                     settingTables(), columnTable(), fieldTable());
}

}  // namespace meander::test
