// The entry points: pointers and codes on one side, values and exceptions on the other.
#include "app/library/meander.h"

#include <fmt/format.h>

#include <algorithm>
#include <cstdio>

#include "app/library/analysis.hpp"
#include "core/model/catalogue/columns.hpp"
#include "core/model/catalogue/setting.hpp"
#include "core/model/pore_values.hpp"
#include "core/model/version.hpp"

using namespace meander;
using library::CallerInput;

struct meander_analysis {
  /// Reading a result may compute it first.
  mutable library::Analysis state;
};

namespace {

thread_local char lastFailure[1024] = "";

meander_status failWith(meander_status status, const char* message) {
  std::snprintf(lastFailure, sizeof lastFailure, "%s", message);
  return status;
}

template <class Body>
meander_status guarded(Body body) noexcept {
  try {
    body();
    return MEANDER_OK;
  } catch (const UsageError& error) {
    return failWith(MEANDER_BAD_ARGUMENT, error.what());
  } catch (const InputError& error) {
    return failWith(MEANDER_BAD_INPUT, error.what());
  } catch (const LimitError& error) {
    return failWith(MEANDER_LIMIT, error.what());
  } catch (const std::bad_alloc&) {
    return failWith(MEANDER_LIMIT, "there is not enough memory");
  } catch (const DeviceError& error) {
    return failWith(MEANDER_DEVICE, error.what());
  } catch (const std::exception& error) {
    return failWith(MEANDER_FAILED, error.what());
  } catch (...) {
    return failWith(MEANDER_FAILED, "an unknown failure");
  }
}

template <class T>
T* given(T* pointer, std::string_view name) {
  if (pointer == nullptr) throw UsageError(fmt::format("'{}' is NULL", name));
  return pointer;
}

library::Analysis& stateOf(const meander_analysis* analysis) { return given(analysis, "analysis")->state; }

/// `count` items of `each` values.
template <class T>
std::span<const T> givenArray(const T* values, std::int64_t count, std::size_t each, std::string_view name) {
  if (count < 0 || count > std::numeric_limits<std::int32_t>::max()) {
    throw UsageError(fmt::format("the count for '{}' must be from 0 to 2^31 - 1, not {}", name, count));
  }
  return {count > 0 ? given(values, name) : values, static_cast<std::size_t>(count) * each};
}

template <class Choice>
Choice givenChoice(std::int32_t code, std::int32_t last, std::string_view name) {
  if (code < 0 || code > last) throw UsageError(fmt::format("'{}' must be from 0 to {}, not {}", name, last, code));
  return static_cast<Choice>(code);
}

template <class Edit>
meander_status change(meander_analysis* analysis, Edit edit) noexcept {
  return guarded([&] { stateOf(analysis).change(edit); });
}

static_assert(static_cast<int>(BackendRequest::Cpu) == MEANDER_BACKEND_CPU &&
              static_cast<int>(BackendRequest::Cuda) == MEANDER_BACKEND_CUDA &&
              static_cast<int>(Boundary::Periodic) == MEANDER_BOUNDARY_PERIODIC);

}  // namespace

// NOLINTNEXTLINE(bugprone-suspicious-stringview-data-usage): it views a literal.
const char* meander_version(void) { return version().data(); }

const char* meander_last_error(void) { return lastFailure; }

const char* meander_setting_name(int32_t index) {
  const auto settings = settingCatalogue();
  return index >= 0 && index < std::ssize(settings) ? settings[index].about.name.c_str() : nullptr;
}

const char* meander_column_name(int32_t index) {
  const auto columns = rowColumns();
  return index >= 0 && index < std::ssize(columns) ? columns[index].name.c_str() : nullptr;
}

meander_status meander_create(int32_t backend, meander_analysis** analysis) {
  return guarded([&] {
    *given(analysis, "analysis") = nullptr;
    *analysis = new meander_analysis{
        library::Analysis(chooseBackend(givenChoice<BackendRequest>(backend, MEANDER_BACKEND_CUDA, "backend")))};
  });
}

void meander_destroy(meander_analysis* analysis) { delete analysis; }

meander_status meander_set_threads(meander_analysis* analysis, int32_t threads) {
  return guarded([&] { stateOf(analysis).setThreads(threads); });
}

meander_status meander_set_atoms(meander_analysis* analysis, int64_t count, const double* positions) {
  return change(analysis, [&](CallerInput& input) { input.setAtoms(givenArray(positions, count, 3, "positions")); });
}

meander_status meander_set_cell(meander_analysis* analysis, const double* vectors, const double* origin,
                                const int32_t* periodic) {
  return change(analysis, [&](CallerInput& input) {
    if (vectors == nullptr && (origin != nullptr || periodic != nullptr))
      throw UsageError("'origin' and 'periodic' must be NULL where 'vectors' is");
    if (vectors == nullptr) return input.editAtoms().setCell(std::nullopt);
    Cell cell;
    for (int k = 0; k < 3; ++k) {
      for (int j = 0; j < 3; ++j) cell.vectors[k][j] = vectors[3 * k + j];
      cell.origin[k] = origin != nullptr ? origin[k] : 0;
      cell.periodic[k] = periodic != nullptr && periodic[k] != 0;
    }
    input.editAtoms().setCell(cell);
  });
}

meander_status meander_set_types(meander_analysis* analysis, int64_t count, const char* const* types) {
  return change(analysis,
                [&](CallerInput& input) { input.editAtoms().setTypes(givenArray(types, count, 1, "types")); });
}

meander_status meander_set_radii(meander_analysis* analysis, int64_t count, const double* radii) {
  return change(analysis,
                [&](CallerInput& input) { input.editAtoms().setRadii(givenArray(radii, count, 1, "radii")); });
}

meander_status meander_set_volume(meander_analysis* analysis, int32_t nx, int32_t ny, int32_t nz,
                                  const uint8_t* labels) {
  return change(analysis, [&](CallerInput& input) {
    const double voxels = static_cast<double>(nx) * ny * nz;
    if (std::min({nx, ny, nz}) < 1)
      throw UsageError(fmt::format("a volume cannot have {} × {} × {} voxels", nx, ny, nz));
    if (voxels > kMaxVoxels) throw LimitError(fmt::format("{} voxels pass the limit of {}", voxels, kMaxVoxels));
    input.setVolume({nx, ny, nz}, {given(labels, "labels"), static_cast<std::size_t>(voxels)});
  });
}

meander_status meander_open(meander_analysis* analysis, const char* path) {
  return change(analysis, [&](CallerInput& input) { input.open(given(path, "path")); });
}

meander_status meander_count_frames(meander_analysis* analysis, int64_t* count) {
  return guarded([&] { *given(count, "count") = static_cast<std::int64_t>(stateOf(analysis).frameCount()); });
}

meander_status meander_set_frame(meander_analysis* analysis, int64_t frame) {
  return change(analysis, [&](CallerInput& input) { input.setFrame(frame); });
}

meander_status meander_set(meander_analysis* analysis, const char* name, const char* value) {
  return change(analysis, [&](CallerInput& input) { input.set(given(name, "name"), value != nullptr ? value : ""); });
}

meander_status meander_set_cutoff(meander_analysis* analysis, double cutoff) {
  return change(analysis, [&](CallerInput& input) { input.setCutoff(cutoff); });
}

meander_status meander_set_connections(meander_analysis* analysis, int64_t count, const int32_t* pairs,
                                       const double* conductances) {
  return change(analysis, [&](CallerInput& input) {
    input.setConnections(givenArray(pairs, count, 2, "pairs"),
                         givenArray(conductances, conductances != nullptr ? count : 0, 1, "conductances"));
  });
}

meander_status meander_set_slab(meander_analysis* analysis, double thickness) {
  return change(analysis, [&](CallerInput& input) { input.setSlab(thickness); });
}

meander_status meander_set_electrode_atoms(meander_analysis* analysis, int64_t bottom_count, const int32_t* bottom,
                                           int64_t top_count, const int32_t* top, double length) {
  return change(analysis, [&](CallerInput& input) {
    input.setElectrodeAtoms(givenArray(bottom, bottom_count, 1, "bottom"), givenArray(top, top_count, 1, "top"),
                            length);
  });
}

meander_status meander_solve(meander_analysis* analysis, int32_t axis, int32_t boundary) {
  bool converged = true;
  const meander_status status = guarded([&] {
    converged = stateOf(analysis).solve({givenChoice<int>(axis, MEANDER_AXIS_Z, "axis"),
                                         givenChoice<Boundary>(boundary, MEANDER_BOUNDARY_PERIODIC, "boundary")});
  });
  return converged ? status : failWith(MEANDER_NOT_CONVERGED, "the solve did not converge");
}

meander_status meander_check(meander_analysis* analysis) {
  return guarded([&] { stateOf(analysis).check(); });
}

meander_status meander_get_number(const meander_analysis* analysis, const char* name, double* value) {
  return guarded([&] {
    const auto asNumber = [name]<class T>(const T& cell) -> double {
      if constexpr (std::is_arithmetic_v<T>) return static_cast<double>(cell);
      if constexpr (std::is_same_v<T, std::string>) throw UsageError(fmt::format("'{}' is text, not a number", name));
      return kNoValue;
    };
    *given(value, "value") = std::visit(asNumber, stateOf(analysis).column(given(name, "name")));
  });
}

meander_status meander_get_text(const meander_analysis* analysis, const char* name, const char** text) {
  return guarded([&] {
    const Value& cell = stateOf(analysis).column(given(name, "name"));
    const auto* words = std::get_if<std::string>(&cell);
    if (words == nullptr && !std::holds_alternative<std::monostate>(cell))
      throw UsageError(fmt::format("'{}' is a number, not text", name));
    *given(text, "text") = words != nullptr ? words->c_str() : "";
  });
}

meander_status meander_get_field(meander_analysis* analysis, const char* name, int64_t count, double* values) {
  return guarded([&] {
    const std::vector<double> field = stateOf(analysis).field(given(name, "name"));
    if (count != std::ssize(field))
      throw UsageError(fmt::format("the field '{}' has {} values, not {}", name, field.size(), count));
    std::ranges::copy(field, given(values, "values"));
  });
}
