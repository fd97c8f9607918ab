#include "app/cli/frame_result.hpp"

#include <cstring>

namespace meander::cli {
namespace {

struct Packer {
  std::string bytes;

  void copy(const void* data, std::size_t size) { bytes.append(static_cast<const char*>(data), size); }
};

struct Unpacker {
  std::string_view bytes;

  void copy(void* data, std::size_t size) {
    if (size > bytes.size()) throw Error("a message from another rank is cut off");
    bytes.copy(static_cast<char*>(data), size);
    bytes.remove_prefix(size);
  }
};

/// Lists every value once, for both directions.
template <class Stream, class T>
void transfer(Stream& stream, T& value) {
  const auto each = [&](auto&... members) { (transfer(stream, members), ...); };
  if constexpr (std::is_trivially_copyable_v<T>) {
    stream.copy(&value, sizeof value);
  } else if constexpr (std::is_same_v<T, FrameResult>) {
    auto& [job, failure, rows, findings, notices, fallbackReason, converged, sideTables, fields, cell, header, values,
           averagedTables] = value;
    each(job, failure, rows, findings, notices, fallbackReason, converged, sideTables, fields, cell, header, values,
         averagedTables);
  } else if constexpr (std::is_same_v<T, RowValues>) {
    each(value.which, value.labels, value.values);
  } else if constexpr (std::is_same_v<T, FrameHeader>) {
    each(value.timestep, value.time, value.units);
  } else if constexpr (std::is_same_v<T, Job>) {
    each(value.input, value.frame, value.file);
  } else if constexpr (std::is_same_v<T, Notice>) {
    each(value.level, value.topic, value.text, value.remedies);
  } else if constexpr (std::is_same_v<T, Remedy>) {
    each(value.title, value.changes);
  } else if constexpr (std::is_same_v<T, Remedy::Change>) {
    each(value.setting, value.word);
  } else if constexpr (std::is_same_v<T, VoxelFields>) {
    each(value.grid, value.open, value.arrays);
  } else if constexpr (std::is_same_v<T, VoxelArray>) {
    each(value.name, value.values);
  } else if constexpr (std::is_same_v<T, Table>) {
    each(value.columns);
  } else if constexpr (std::is_same_v<T, Labels>) {
    each(value.names, value.index);
  } else if constexpr (std::is_same_v<T, Column>) {
    std::size_t kind = value.values.index();
    each(value.name, kind);
    if (kind != value.values.index())
      value.values =
          std::array<decltype(value.values), 3>{std::vector<double>(), std::vector<std::int64_t>(), Labels()}.at(kind);
    std::visit(each, value.values);
  } else {
    std::size_t count = value.size();
    each(count);
    value.resize(count);
    if constexpr (std::is_trivially_copyable_v<typename T::value_type>) {
      stream.copy(value.data(), count * sizeof(typename T::value_type));
    } else {
      for (auto& item : value) each(item);
    }
  }
}

}  // namespace

std::string pack(FrameResult result) {
  Packer packer;
  transfer(packer, result);
  return std::move(packer.bytes);
}

FrameResult unpack(std::string_view bytes) {
  Unpacker unpacker{bytes};
  FrameResult result;
  transfer(unpacker, result);
  return result;
}

}  // namespace meander::cli
