#include "core/output/table_csv.hpp"

#include <algorithm>

#include "core/output/text.hpp"

namespace meander {

std::vector<std::string> csvColumnNames(const Table& table, std::span<const ConstantColumn> constants) {
  std::vector<std::string> names;
  names.reserve(table.columns.size() + constants.size());
  for (const Column& column : table.columns) names.push_back(column.name);
  for (const ConstantColumn& constant : constants) names.push_back(constant.name);
  return names;
}

std::string csvHeader(std::span<const std::string> names) {
  std::string line;
  for (const std::string& name : names) line += csvField(name) + (&name == &names.back() ? '\n' : ',');
  return line;
}

void writeCsvLines(OutputFile& file, std::span<const std::string> names, const Table& table,
                   std::span<const ConstantColumn> constants) {
  std::vector<FieldWriter> fields;
  for (std::size_t place = 0; place < names.size(); ++place) {
    const std::string& name = names[place];
    // By place first, since a name may repeat.
    const bool inPlace = place < table.columns.size() && table.columns[place].name == name;
    if (const Column* column = inPlace ? &table.columns[place] : table.find(name)) {
      fields.push_back(columnWriter(*column, "", csvField));
      continue;
    }
    const auto constant = std::ranges::find(constants, name, &ConstantColumn::name);
    fields.emplace_back([field = constant == constants.end() ? std::string() : csvField(constant->text)](
                            std::string& text, std::size_t) { text += field; });
  }
  writeLines(file, table.rowCount(), fields, ',');
}

void saveCsv(const std::filesystem::path& path, const Table& table) { saveCsv(path, std::span(&table, 1)); }

void saveCsv(const std::filesystem::path& path, std::span<const Table> tables) {
  OutputFile file(path);
  const auto names = tables.empty() ? std::vector<std::string>() : csvColumnNames(tables.front());
  file.write(csvHeader(names));
  for (const Table& table : tables) writeCsvLines(file, names, table);
  file.commit();
}

}  // namespace meander
