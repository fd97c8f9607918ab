#include "app/library/analysis.hpp"

#include <fmt/format.h>
#include <tbb/task_arena.h>

#include <algorithm>

namespace meander::library {
namespace {

constexpr std::array<std::pair<std::string_view, Field>, 5> kSolvedFields{{{"potential", Field::Potential},
                                                                           {"distance", Field::Distance},
                                                                           {"role", Field::Role},
                                                                           {"gradient", Field::Gradient},
                                                                           {"flux", Field::Flux}}};

std::vector<double> asDoubles(const std::vector<std::int32_t>& values) { return {values.begin(), values.end()}; }

std::vector<double> readField(const AtomSolution& solution, std::string_view name) {
  if (name == "cluster") return asDoubles(solution.structure().clusters().labels);
  if (name == "coordination") return asDoubles(solution.structure().coordination());
  const auto known = std::ranges::find(kSolvedFields, name, [](const auto& entry) { return entry.first; });
  if (known == kSolvedFields.end()) throw UsageError(fmt::format("no field is named '{}'", name));
  return solution.read(known->second);
}

}  // namespace

Analysis::Analysis(BackendRequest backend) : pipeline_(chooseBackend(backend)) {}

void Analysis::change(const std::function<void(CallerInput&)>& edit) {
  withThreads([&] { edit(input_); });
  columns_.clear();
  pipeline_.retryFullGpu();
}

void Analysis::setThreads(int threads) {
  if (threads < 0) throw UsageError(fmt::format("the number of threads must be 0 or more, not {}", threads));
  threads_ = threads;
}

/// An arena of its own leaves the caller's use of oneTBB alone.
void Analysis::withThreads(const std::function<void()>& work) const {
  if (threads_ == 0) return work();
  tbb::task_arena(std::min(threads_, tbb::this_task_arena::max_concurrency())).execute(work);
}

bool Analysis::solve(Case which) {
  columns_.clear();
  const auto frame = input_.frame();
  const Settings settings = input_.settings(which);
  Row row;
  withThreads([&] { pipeline_.run([&](Pipeline& pipeline) { row = pipeline.rows(frame, settings).front(); }); });
  if (const std::string reason = pipeline_.fallbackReason(); !reason.empty()) {
    row.notices.push_back(fallbackNotice(reason));
  }
  solved_ = which;
  for (const RowColumn& each : rowColumns()) columns_[each.name] = each.value(row);
  return row.converged != false;
}

void Analysis::requireResults() const {
  if (columns_.empty()) throw UsageError("there are no results; call meander_solve after the last change");
}

const Value& Analysis::column(std::string_view name) const {
  requireResults();
  const auto found = columns_.find(name);
  if (found == columns_.end()) throw UsageError(fmt::format("no column is named '{}'", name));
  return found->second;
}

std::vector<double> Analysis::field(std::string_view name) {
  requireResults();
  std::vector<double> values;
  withThreads([&] {
    pipeline_.run([&](Pipeline& pipeline) {
      values = readField(*pipeline.solve(input_.frame(), input_.settings(solved_), solved_), name);
    });
  });
  return values;
}

}  // namespace meander::library
