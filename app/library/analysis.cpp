#include "app/library/analysis.hpp"

#include <fmt/format.h>
#include <tbb/task_arena.h>

#include "core/analysis/checks/grid_check.hpp"

namespace meander::library {

Analysis::Analysis(BackendChoice choice)
    : whyNoGpu_(std::move(choice.fallbackReason)),
      analyzer_(std::make_shared<BackendSwitch>(std::move(choice.backend))) {}

void Analysis::change(const std::function<void(CallerInput&)>& edit) {
  withThreads([&] { edit(input_); });
  row_.reset();
  analyzer_.backends().returnIfPossible();
}

void Analysis::setThreads(int threads) {
  if (threads < 0) throw UsageError(fmt::format("the number of threads must be 0 or more, not {}", threads));
  threads_ = threads;
}

std::size_t Analysis::frameCount() {
  std::size_t count = 1;
  if (input_.trajectory()) withThreads([&] { count = input_.trajectory()->frameCount(); });
  return count;
}

/// An arena of its own leaves the caller's use of oneTBB alone.
void Analysis::withThreads(const std::function<void()>& work) const {
  if (threads_ == 0) return work();
  tbb::task_arena(std::min(threads_, tbb::this_task_arena::max_concurrency())).execute(work);
}

void Analysis::compute(const std::function<void()>& work) {
  withThreads([&] { analyzer_.withFallBack(work); });
}

bool Analysis::solve(Case which) {
  row_.reset();
  checks_.clear();
  columns_.clear();
  compute([&] {
    analyzer_.setFrame(input_.frame(), input_.trajectory());
    analyzer_.setSettings(input_.settings(which));
    analyzer_.requireLabelChoice();
    row_ = analyzer_.rows({}).front();
  });
  if (const std::string reason = whyNoGpu_ + analyzer_.backends().reason(); !reason.empty())
    row_->notices.push_back(fallbackNotice(reason));
  return row_->converged != false;
}

void Analysis::check() {
  requireResults();
  compute([&] { checks_ = analyzer_.checks({}, checks_); });
  addExtrapolation(checks_.front(), *row_);
  // Other texts stay, since the caller may hold them.
  std::erase_if(columns_, [](const auto& entry) {
    return entry.first == "methods" || !std::holds_alternative<std::string>(entry.second);
  });
}

void Analysis::requireResults() const {
  if (!row_) throw UsageError("there are no results; call meander_solve after the last change");
}

const Value& Analysis::column(std::string_view name) {
  requireResults();
  if (const auto known = columns_.find(name); known != columns_.end()) return known->second;
  Value value;
  if (name == "methods") {
    compute([&] { value = analyzer_.methods(row_->which, {}, checks_); });
  } else if (name == "check") {
    std::string sentences;
    for (const CheckReport& report : checks_) {
      for (const Notice& finding : report.findings) sentences += (sentences.empty() ? "" : " ") + finding.text;
    }
    if (!sentences.empty()) value = sentences;
  } else {
    const RowColumn& wanted = rowColumn(name);
    // The other axes are solved only for a caller who wants the tensor.
    if (name.starts_with("sigma_") && !row_->tensor && row_->which.boundary == Boundary::Periodic && row_->conductivity)
      compute([&] { row_->tensor = analyzer_.tensor({}); });
    value = wanted.value(*row_);
  }
  return columns_.emplace(name, std::move(value)).first->second;
}

std::vector<double> Analysis::field(std::string_view name) {
  requireResults();
  std::vector<double> values;
  compute([&] { values = analyzer_.field(name, row_->which, {}); });
  return values;
}

}  // namespace meander::library
