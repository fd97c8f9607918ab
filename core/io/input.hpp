#pragma once

#include "core/io/trajectory.hpp"

namespace meander {

/// What is opened as one trajectory: a file, or files that belong together.
struct Input {
  enum class Kind {
    File,
    Parts,   ///< The members hold the same frames, each with some of the atoms, as LAMMPS's % dumps do.
    Series,  ///< The members' frames follow one another.
    Slices,  ///< The members are the layers of one volume.
  };

  std::string name;  ///< The file's path, or the folder or pattern that stands for the members.
  Kind kind = Kind::File;
  std::vector<Input> members;

  /// Every file that is read for it.
  std::vector<std::string> files() const;
};

/// Expands folders and patterns, sorts the files by their numbers, and joins those that belong together.
/// docs/formats.md has the rules. A file that cannot be read fails only when it is opened.
std::vector<Input> gatherInputs(const std::vector<std::string>& words, const ReadSettings& settings,
                                const Progress& progress = {});

/// Throws InputError if there are several.
const Input& onlyInput(const std::vector<Input>& inputs);

/// As `openTrajectory`.
std::shared_ptr<Trajectory> openInput(const Input& input, const ReadSettings& settings, const Progress& progress = {});

}  // namespace meander
