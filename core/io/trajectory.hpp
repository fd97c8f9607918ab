#pragma once

#include <memory>
#include <string>
#include <vector>

#include "core/model/frame.hpp"
#include "core/model/progress.hpp"
#include "core/model/settings.hpp"

namespace meander {

/// An open file of one or more frames, indexed as far as needed and read on demand. Safe on any thread.
/// Calls throw InputError, LimitError or Cancelled, and leave the object usable.
class Trajectory {
 public:
  virtual ~Trajectory() = default;
  virtual const std::string& path() const = 0;
  /// Such as "lammps-dump".
  virtual std::string format() const = 0;
  /// Indexes only as far as that frame. A damaged frame in mid-file counts; a cut-off last frame does not.
  virtual bool hasFrame(std::size_t index, const Progress& progress = {}) = 0;
  /// Indexes the whole file.
  virtual std::size_t frameCount(const Progress& progress = {}) = 0;
  virtual std::shared_ptr<const Frame> read(std::size_t index, const Progress& progress = {}) = 0;
  /// What indexing has found so far, such as a cut-off last frame.
  virtual std::vector<Notice> notices() const = 0;
};

/// Recognises the format by content. Throws InputError unless the file has a first frame.
std::shared_ptr<Trajectory> openTrajectory(const std::string& path, const ReadSettings& settings = {},
                                           const Progress& progress = {});

}  // namespace meander
