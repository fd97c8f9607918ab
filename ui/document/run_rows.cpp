#include "ui/document/run_rows.hpp"

#include <algorithm>

namespace meander {

void RunRows::add(std::span<const Row> rows, const std::string& failure) {
  Row blank{.frame = frames()};
  if (!failure.empty()) blank.notices = {Notice::warning(Notice::Topic::File, failure)};
  for (int axis = 0; axis < 3; ++axis) {
    for (const Boundary boundary : {Boundary::Electrodes, Boundary::Periodic}) {
      blank.which = {axis, boundary};
      const auto solved = std::ranges::find(rows, blank.which, &Row::which);
      cases_[placeOf(blank.which)].push_back(solved != rows.end() ? *solved : blank);
    }
  }
}

void RunRows::keepFirst(std::size_t frames) {
  for (std::vector<Row>& rows : cases_) rows.resize(std::min(rows.size(), frames));
}

bool RunRows::hasResults(Case which) const {
  return std::ranges::any_of(of(which), [](const Row& row) { return row.connected.has_value(); });
}

RunSummary RunRows::summary(std::span<const Case> cases) const {
  RunSummary found;
  for (const Case which : cases) {
    for (const Row& row : of(which)) {
      if (row.connected) found.add(rowValuesOf(row));
    }
  }
  return found;
}

}  // namespace meander
