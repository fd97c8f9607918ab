#pragma once

#include <map>

#include "app/failsafe_pipeline.hpp"
#include "app/library/caller_input.hpp"

namespace meander::library {

/// What stands behind a meander_analysis: a caller's input, and the results of its last solve. Calls throw Error.
class Analysis {
 public:
  explicit Analysis(BackendRequest backend);

  /// Withdraws the results, once `edit` has succeeded.
  void change(const std::function<void(CallerInput&)>& edit);
  /// 0 means all.
  void setThreads(int threads);

  /// False if the solve did not converge.
  bool solve(Case which);
  const Value& column(std::string_view name) const;
  std::vector<double> field(std::string_view name);

 private:
  void requireResults() const;
  void withThreads(const std::function<void()>& work) const;

  FailsafePipeline pipeline_;
  CallerInput input_;
  int threads_ = 0;
  Case solved_;
  std::map<std::string, Value, std::less<>> columns_;  ///< Empty while there are no results.
};

}  // namespace meander::library
