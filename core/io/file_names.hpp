#pragma once

#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

namespace meander::io {

bool hasCompressedName(const std::filesystem::path& path);

/// The folder's files whose names match one of the space-separated `patterns`, in any letter case and compressed or
/// not. In numeric order; none if the folder cannot be listed.
std::vector<std::string> filesNamedLike(const std::filesystem::path& folder, std::string_view patterns);

/// The files that a shell would put for the pattern. LAMMPS's % stands for a number.
std::vector<std::string> filesMatching(const std::string& pattern);

/// A path whose file name is cut into its numbers and the text around them.
struct NumberedName {
  enum class Numbers {
    Digits,  ///< "s_-0.15" has 0 and 15.
    Reals,   ///< It has -0.15.
  };

  NumberedName(const std::string& path, Numbers kind);

  /// The path with `mark` in place of number `field`.
  std::string with(std::size_t field, std::string_view mark) const;

  std::vector<std::string> texts;  ///< One more than the numbers. The first starts with the folder.
  std::vector<std::string> numbers;
};

/// Paths that differ only in their numbers.
struct NameFamily {
  std::vector<std::size_t> places;  ///< Among the given paths, rising.
  std::vector<NumberedName> names;
};

/// Every path is in one family, if only by itself.
std::vector<NameFamily> familiesAmong(const std::vector<std::string>& paths, NumberedName::Numbers kind);

/// Sorts by the values of the numbers in the names: dump.20 before dump.100, and s_0.15 before s_0.2. Drops repeats.
void sortNumerically(std::vector<std::string>& paths);

}  // namespace meander::io
