#pragma once

#include <memory>
#include <optional>
#include <string>

#include "app/cli/console.hpp"
#include "app/cli/request.hpp"

namespace meander::cli {

/// One frame of one of the request's inputs.
struct Job {
  std::size_t input = 0;
  std::size_t frame = 0;
  std::string file;  ///< As the rows name it.
};

struct LoadedFrame {
  Job job;
  std::shared_ptr<const Frame> frame;  ///< Null if it could not be read, or is another rank's to read.
  std::string failure;
  std::shared_ptr<Trajectory> trajectory;
};

/// Lists the chosen frames in order, and reads them. Only the first input and the current one are open. Serves one
/// thread at a time.
class FramePlan {
 public:
  /// Opens the first input that can be opened.
  FramePlan(const Request& request, Console& console, const Progress& progress);

  bool choosesSeveral(const Progress& progress) const;

  /// Tells the console of a file that cannot be opened or is cut off, and goes on.
  std::optional<Job> next(const Progress& progress);
  LoadedFrame load(const Job& job, const Progress& progress);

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

/// Such as "gold.dump, frame 3".
std::string placeOf(const Job& job);

}  // namespace meander::cli
