#pragma once

#include <memory>
#include <optional>
#include <string>

#include "app/cli/console.hpp"
#include "app/cli/request.hpp"
#include "core/api/read_ahead.hpp"

namespace meander::cli {

/// Lists the chosen frames in order, and reads them. Where frames are joined, an input's first stands for all. Only the
/// first input and the current one are open. Serves one thread at a time.
class FramePlan {
 public:
  /// Opens the first input that can be opened.
  FramePlan(const Request& request, Console& console, const Progress& progress);

  bool choosesSeveral(const Progress& progress) const;

  /// Tells the console of a file that cannot be opened or is cut off, and goes on.
  std::optional<Job> next(const Progress& progress);
  LoadedFrame load(const Job& job, const Progress& progress);
  /// The chosen frames of one input. Throws InputError.
  std::shared_ptr<Trajectory> runOf(std::size_t input, const Progress& progress);

 private:
  std::shared_ptr<Trajectory> open(std::size_t input, const Progress& progress);

  const Request& request_;
  Console& console_;
  std::shared_ptr<Trajectory> first_;
  std::vector<std::string> firstFailures_;  ///< For each input up to `first_`, whose own is empty.
  std::shared_ptr<Trajectory> current_;
  std::size_t currentInput_ = 0;
  std::size_t input_ = 0;
  std::size_t listedInInput_ = 0;
};

}  // namespace meander::cli
