#include "core/output/vtk_arrays.hpp"

#include <algorithm>
#include <bit>

#include "core/output/text.hpp"

namespace meander {

std::string xmlAttribute(std::string_view text) {
  std::string escaped;
  for (const char c : printable(text)) {
    escaped += c == '&' ? "&amp;" : c == '<' ? "&lt;" : c == '>' ? "&gt;" : c == '"' ? "&quot;" : std::string(1, c);
  }
  return escaped;
}

std::string vtkFileOpening(std::string_view dataSet) {
  return fmt::format(
      "<?xml version=\"1.0\"?>\n<VTKFile type=\"{}\" version=\"1.0\" byte_order=\"{}\" header_type=\"UInt64\">\n",
      dataSet, std::endian::native == std::endian::little ? "LittleEndian" : "BigEndian");
}

void writeCellArrays(OutputFile& file, const Cell& cell, std::int64_t timestep) {
  writeDataArray(file, "timestep", 1, 1, [&](std::size_t, int) { return timestep; });
  writeDataArray(file, "cell", 3, 3, [&](std::size_t row, int k) { return cell.vectors[static_cast<int>(row)][k]; });
  writeDataArray(file, "origin", 1, 3, [&](std::size_t, int k) { return cell.origin[k]; });
}

void Base64Writer::encode(std::size_t count) {
  constexpr std::string_view kDigits = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
  std::string text((count + 2) / 3 * 4, '=');
  for (std::size_t at = 0; at < count; at += 3) {
    const std::size_t bytes = std::min<std::size_t>(3, count - at);
    std::uint32_t group = 0;
    for (std::size_t k = 0; k < bytes; ++k)
      group |= std::uint32_t{static_cast<std::uint8_t>(pending_[at + k])} << (16 - 8 * k);
    for (std::size_t k = 0; k <= bytes; ++k) text[at / 3 * 4 + k] = kDigits[(group >> (18 - 6 * k)) & 63];
  }
  file_.write(text);
  pending_.erase(0, count);
}

}  // namespace meander
