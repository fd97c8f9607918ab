#pragma once

#include <map>
#include <memory>
#include <optional>
#include <string>

#include "app/cli/console.hpp"
#include "app/cli/request.hpp"

namespace meander::cli {

/// One frame of one of the request's files.
struct Job {
  std::size_t file = 0;
  std::size_t frame = 0;
};

struct LoadedFrame {
  Job job;
  std::shared_ptr<const Frame> frame;  ///< Null if it could not be read, or is another rank's to read.
  std::string failure;
  std::shared_ptr<Trajectory> series;  ///< Its own file, or the first readable one of its numbered series.
};

/// Lists the chosen frames in order, and reads them. Only the first file, the current one and its series' first are
/// open. Serves one thread at a time.
class FramePlan {
 public:
  /// Opens the first file that can be opened.
  FramePlan(const Request& request, Console& console, const Progress& progress);

  bool choosesSeveral(const Progress& progress) const;

  /// Tells the console of a file that cannot be opened or is cut off, and goes on.
  std::optional<Job> next(const Progress& progress);
  LoadedFrame load(const Job& job, const Progress& progress);

 private:
  std::shared_ptr<Trajectory> open(std::size_t file, const Progress& progress);
  /// The file itself must be readable.
  std::shared_ptr<Trajectory> openSeries(std::size_t file, const Progress& progress);

  const Request& request_;
  Console& console_;
  std::shared_ptr<Trajectory> first_;
  std::vector<std::string> firstFailures_;  ///< For each file up to `first_`, whose own is empty.
  std::shared_ptr<Trajectory> current_;
  std::size_t currentFile_ = 0;
  std::map<std::string, std::vector<std::size_t>> filesOfSeries_;  ///< By `seriesName`.
  std::shared_ptr<Trajectory> series_;
  std::size_t file_ = 0;
  std::size_t listedInFile_ = 0;
};

/// Such as "gold.dump, frame 3".
std::string placeOf(const Request& request, const Job& job);

}  // namespace meander::cli
