#pragma once

#include <filesystem>
#include <span>
#include <string>
#include <vector>

#include "core/model/table.hpp"
#include "core/output/output_file.hpp"

namespace meander {

/// A column with one value in every line, such as `frame`.
struct ConstantColumn {
  std::string name;
  std::string text;
};

/// The table's column names, then the constants'.
std::vector<std::string> csvColumnNames(const Table& table, std::span<const ConstantColumn> constants = {});

std::string csvHeader(std::span<const std::string> names);

/// Writes a line per row, with the columns that `names` lists; one that neither the table nor `constants` has stays
/// empty. So the tables of several frames can follow one header.
void writeCsvLines(OutputFile& file, std::span<const std::string> names, const Table& table,
                   std::span<const ConstantColumn> constants = {});

/// Writes a whole file atomically. Throws WriteError.
void saveCsv(const std::filesystem::path& path, const Table& table);

/// Writes tables one after another below the first one's header.
void saveCsv(const std::filesystem::path& path, std::span<const Table> tables);

}  // namespace meander
