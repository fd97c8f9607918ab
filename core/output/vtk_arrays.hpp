#pragma once

#include <fmt/format.h>

#include <string>

#include "core/model/cell.hpp"
#include "core/output/output_file.hpp"

/// What VTK's XML formats share.
namespace meander {

std::string xmlAttribute(std::string_view text);

/// The lines before the data set's own element.
std::string vtkFileOpening(std::string_view dataSet);

/// The timestep, the cell's vectors and its origin, for the field data.
void writeCellArrays(OutputFile& file, const Cell& cell, std::int64_t timestep);

/// Encodes a stream piece by piece, so that no array is copied whole.
class Base64Writer {
 public:
  explicit Base64Writer(OutputFile& file) : file_(file) {}

  template <class T>
  void put(T value) {
    pending_.append(reinterpret_cast<const char*>(&value), sizeof value);
    if (pending_.size() >= kPieceBytes) encode(pending_.size() / 3 * 3);
  }
  void finish() { encode(pending_.size()); }

 private:
  static constexpr std::size_t kPieceBytes = 1 << 18;

  void encode(std::size_t count);

  OutputFile& file_;
  std::string pending_;
};

/// `value(row, component)` returns the array's type.
template <class Getter>
void writeDataArray(OutputFile& file, std::string_view name, std::size_t rows, int components, const Getter& value) {
  using T = decltype(value(0, 0));
  const char* kind = std::is_floating_point_v<T> ? "Float" : std::is_signed_v<T> ? "Int" : "UInt";
  file.write(
      fmt::format(R"(<DataArray type="{}{}" Name="{}" NumberOfComponents="{}" NumberOfTuples="{}" format="binary">)",
                  kind, 8 * sizeof(T), xmlAttribute(name), components, rows));
  Base64Writer encoder(file);
  encoder.put(std::uint64_t{rows * components * sizeof(T)});
  for (std::size_t row = 0; row < rows; ++row) {
    for (int k = 0; k < components; ++k) encoder.put(value(row, k));
  }
  encoder.finish();
  file.write("</DataArray>\n");
}

}  // namespace meander
