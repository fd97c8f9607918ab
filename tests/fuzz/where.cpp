#include <algorithm>
#include <cstdlib>
#include <limits>

#include "core/analysis/common/condition.hpp"
#include "core/model/errors.hpp"

namespace {

using Limits = std::numeric_limits<double>;
using IntegerLimits = std::numeric_limits<std::int64_t>;

const meander::Table kAtoms{{{"x", std::vector<double>{-1.5, 0, Limits::quiet_NaN(), Limits::infinity()}},
                             {"id", std::vector<std::int64_t>{IntegerLimits::min(), 0, 7, IntegerLimits::max()}},
                             {"type", meander::Labels{{"1", "2.5"}, {0, 1, 1, 0}}},
                             {"element", meander::Labels{{"Au", "", "3"}, {0, 1, 2, 0}}}}};

std::optional<meander::Column> lookUp(std::string_view name) {
  const meander::Column* column = kAtoms.find(name);
  return column != nullptr ? std::optional(*column) : std::nullopt;
}

}  // namespace

/// A condition whose syntax passes gives 0 or 1 for each row, or does not suit its columns.
extern "C" int LLVMFuzzerTestOneInput(const char* data, std::size_t size) {
  const std::string_view condition(data, size);
  try {
    meander::checkConditionSyntax(condition);
  } catch (const meander::UsageError&) {
    return 0;
  }
  try {
    const auto passes = meander::evaluateCondition(condition, kAtoms.rowCount(), lookUp);
    if (passes.size() != kAtoms.rowCount() || std::ranges::max(passes) > 1) std::abort();
  } catch (const meander::InputError&) {
    return 0;
  }
  return 0;
}
