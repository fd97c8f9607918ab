#pragma once

#include "core/io/trajectory.hpp"

namespace meander::io {

/// Gives the frames of a trajectory the types, radii and bonds of another file. For one thread at a time.
class Topology {
 public:
  /// Both must outlive it.
  Topology(const std::string& trajectory, const ReadSettings& settings)
      : trajectory_(trajectory), settings_(settings) {}

  /// Does nothing to a frame that has its types, unless the settings name a topology. Atoms are matched in the order
  /// of their ids. Throws TopologyNeeded if none is named or found, and InputError if it does not fit.
  void applyTo(Frame& frame, const Progress& progress);

 private:
  void findBeside(const Frame& frame, const Progress& progress);

  const std::string& trajectory_;
  const ReadSettings& settings_;
  std::shared_ptr<const Frame> atoms_;
};

}  // namespace meander::io
