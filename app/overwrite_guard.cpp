#include "app/overwrite_guard.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <sstream>

#include "core/io/trajectory.hpp"
#include "core/model/typed_text.hpp"
#include "core/output/output_file.hpp"
#include "core/output/own_files.hpp"
#include "core/output/project.hpp"

namespace meander {
namespace {

bool isBinary(std::string_view head) {
  constexpr std::string_view kControlsInText = "\t\n\v\f\r\x1b";
  return std::ranges::any_of(head, [&](char c) {
    return static_cast<unsigned char>(c) < ' ' && kControlsInText.find(c) == std::string_view::npos;
  });
}

bool hasThreeRealsInARow(const std::string& line) {
  std::istringstream words(line);
  int run = 0;
  for (std::string word; run < 3 && words >> word;) {
    const bool isReal = word.find('.') != std::string::npos && typedNumber<double>(word);
    run = isReal ? run + 1 : 0;
  }
  return run == 3;
}

/// True of the text formats that Meander does not read, such as MOL2 and SDF.
bool listsCoordinates(const std::string& head) {
  constexpr int kFewestLines = 3;
  std::istringstream lines(head);
  int count = 0;
  for (std::string line; count < kFewestLines && std::getline(lines, line);) {
    if (hasThreeRealsInARow(line)) ++count;
  }
  return count == kFewestLines;
}

/// Why the file must stay; empty if it may go.
std::string reasonToKeep(const std::filesystem::path& file) {
  constexpr std::string_view kByteOrderMark = "\xef\xbb\xbf";
  auto head = headOf(file);
  if (!head) return "it cannot be read, and may hold a structure";
  if (head->empty() || isOwnOutput(*head)) return {};
  if (isProjectFile(file)) return "it is a project";
  if (head->starts_with(kByteOrderMark)) head->erase(0, kByteOrderMark.size());
  if (const std::string format = formatTitleOf(*head); !format.empty()) {
    return fmt::format("it holds a structure or volume ({}) that Meander did not write", format);
  }
  if (isBinary(*head)) return "it holds compressed or binary data that Meander did not write";
  if (head->find("<VTKFile") != std::string::npos) return "it holds VTK data that Meander did not write";
  if (listsCoordinates(*head)) return "it seems to hold coordinates that Meander did not write";
  return {};
}

}  // namespace

void refuseToReplaceData(const std::filesystem::path& path, std::string_view action) {
  const auto file = replacedFile(path);
  std::error_code error;
  if (!file || !std::filesystem::exists(*file, error)) return;
  if (const std::string reason = reasonToKeep(*file); !reason.empty()) {
    throw UsageError(fmt::format("cannot {} {}: {}. Name another output, or add --overwrite to replace it.", action,
                                 path.string(), reason));
  }
}

}  // namespace meander
