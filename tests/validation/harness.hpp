#pragma once

#include "core/analysis/pipeline.hpp"
#include "tests/support/structures.hpp"
#include "tests/support/suites.hpp"

namespace meander::test {

/// The back end under test: the CPU, or CUDA where MEANDER_TEST_BACKEND is "cuda".
std::shared_ptr<Backend> backend();

inline Settings withCutoff(double cutoff) { return {.bonds = {.cutoff = cutoff}}; }

inline std::shared_ptr<const AtomSolution> solve(const Frame& frame, const Settings& settings, Case which = {}) {
  return Pipeline(backend()).solve(shared(frame), settings, which);
}

inline Row solveRow(const Frame& frame, const Settings& settings, Case which = {}) {
  return solve(frame, settings, which)->row();
}

inline std::vector<Row> allRows(const Frame& frame, const Settings& settings) {
  return Pipeline(backend()).rows(shared(frame), settings);
}

inline bool mentions(std::span<const Notice> notices, std::string_view words) {
  return std::ranges::any_of(notices,
                             [&](const Notice& notice) { return notice.text.find(words) != std::string::npos; });
}

inline const std::vector<double>& realsOf(const Table& table, std::string_view name) {
  return std::get<std::vector<double>>(table.find(name)->values);
}

inline constexpr Case kPeriodicX{0, Boundary::Periodic};
inline constexpr Case kPeriodicY{1, Boundary::Periodic};

}  // namespace meander::test
