#pragma once

#include <map>

#include "app/backend_choice.hpp"
#include "app/library/caller_input.hpp"
#include "core/api/analyzer.hpp"
#include "core/model/catalogue/columns.hpp"

namespace meander::library {

/// What stands behind a meander_analysis: a caller's input, and the results of its last solve. Calls throw Error.
class Analysis {
 public:
  explicit Analysis(BackendChoice choice);

  /// Withdraws the results, once `edit` has succeeded.
  void change(const std::function<void(CallerInput&)>& edit);
  /// 0 means all.
  void setThreads(int threads);
  std::size_t frameCount();

  /// False if the solve did not converge.
  bool solve(Case which);
  /// Of the last solve.
  void check();
  /// Also "check" and "methods". The reference lasts as long as the results.
  const Value& column(std::string_view name);
  std::vector<double> field(std::string_view name);

 private:
  void requireResults() const;
  void withThreads(const std::function<void()>& work) const;
  /// With the caller's threads, and the fall-back from the GPU.
  void compute(const std::function<void()>& work);

  std::string whyNoGpu_;
  Analyzer analyzer_;
  CallerInput input_;
  int threads_ = 0;
  std::optional<Row> row_;                             ///< Empty while there are no results.
  std::vector<CheckReport> checks_;                    ///< None, or that of the row.
  std::map<std::string, Value, std::less<>> columns_;  ///< Those that were asked for.
};

}  // namespace meander::library
