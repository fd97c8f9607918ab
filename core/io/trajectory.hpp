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
  /// What `Frame::file` will be for a frame that `hasFrame` has found.
  virtual std::string fileOf(std::size_t) const { return path(); }
  /// Such as "lammps-dump".
  virtual std::string format() const = 0;
  /// Indexes only as far as that frame. A damaged frame in mid-file counts; a cut-off last frame does not.
  virtual bool hasFrame(std::size_t index, const Progress& progress = {}) = 0;
  /// Indexes the whole file.
  virtual std::size_t frameCount(const Progress& progress = {}) = 0;
  /// Each call gives a frame of its own.
  virtual std::shared_ptr<Frame> read(std::size_t index, const Progress& progress = {}) = 0;
  /// What indexing has found so far, such as a cut-off last frame.
  virtual std::vector<Notice> notices() const = 0;

 protected:
  /// For `read`.
  [[noreturn]] void failForMissingFrame(std::size_t index, const Progress& progress);
};

/// Thrown by `read` for a sound frame that cannot be used until the user tells more.
class DetailsNeeded : public InputError {
 public:
  /// What can be told without them.
  struct Outline {
    std::size_t atomCount = 0;
    std::size_t columnCount = 0;
    std::optional<std::int64_t> timestep;
    std::optional<Cell> cell;
    std::vector<std::vector<std::string>> firstRows;  ///< Up to five, to show beside a request for names.
  };

  DetailsNeeded(const std::string& message, Outline outline)
      : InputError(message), outline_(std::make_shared<const Outline>(std::move(outline))) {}
  const Outline& outline() const { return *outline_; }

 private:
  std::shared_ptr<const Outline> outline_;
};

/// `ReadSettings::columns` names them.
class ColumnNamesNeeded : public DetailsNeeded {
 public:
  using DetailsNeeded::DetailsNeeded;
};

/// `ReadSettings::topology` names it. The outline has no columns.
class TopologyNeeded : public DetailsNeeded {
 public:
  using DetailsNeeded::DetailsNeeded;
};

struct FormatInfo {
  std::string name;   ///< For `ReadSettings::format`, and as `Trajectory::format` gives it.
  std::string title;  ///< For people.
  /// Usual file names such as "*.dump", for file dialogs. They play no part in recognition.
  std::vector<std::string> patterns;
  bool isVolume = false;  ///< It holds voxels, not atoms.
};

std::vector<FormatInfo> readableFormats();

/// The title of the format that a file with these first bytes has, however damaged the rest; empty if none fits.
std::string formatTitleOf(std::string_view head);

/// The values of `ReadSettings::atomStyle`.
std::vector<std::string> atomStyleNames();

/// Opens a file, or a folder or pattern that `gatherInputs` makes one input of. Recognises the format by content.
/// Throws InputError unless the file has a first frame, and UsageError for an unknown format, atom style or element in
/// `settings`.
std::shared_ptr<Trajectory> openTrajectory(const std::string& path, const ReadSettings& settings = {},
                                           const Progress& progress = {});

}  // namespace meander
