#pragma once

#include "app/library/caller_atoms.hpp"
#include "core/io/trajectory.hpp"

namespace meander::library {

/// What a caller has handed over: a sample and its settings. A call that throws changes nothing.
class CallerInput {
 public:
  /// The latest of these three decides what the sample is.
  void setAtoms(std::span<const double> coordinates);
  void setVolume(const Triple<int>& counts, std::span<const std::uint8_t> labels);
  void open(const std::string& path);
  void setFrame(std::int64_t index);

  /// What else describes the atoms of `setAtoms`.
  CallerAtoms& editAtoms();

  /// `value` is as behind the flag, with a line for each time that it would be given. Empty for the default.
  void set(std::string_view name, std::string_view value);
  void setCutoff(double cutoff);
  /// `conductances` may be empty.
  void setConnections(std::span<const std::int32_t> pairs, std::span<const double> conductances);
  void setSlab(double thickness);
  void setElectrodeAtoms(std::span<const std::int32_t> bottom, std::span<const std::int32_t> top, double length);

  /// The same pointer until the sample, or how it is read, is changed.
  std::shared_ptr<const Frame> frame();
  /// Null unless the sample is a file.
  const std::shared_ptr<Trajectory>& trajectory() const { return trajectory_; }
  /// Call it after `frame`, as it checks what depends on the number of atoms.
  Settings settings(Case which) const;

 private:
  /// The conductances stay.
  void setBondRule(std::optional<BondRule> rule, std::optional<double> cutoff);
  bool holdsAtoms() const { return !trajectory_ && labels_.empty(); }

  CallerAtoms atoms_;
  Triple<int> counts_{};
  std::vector<std::uint8_t> labels_;  ///< Empty unless the sample is a volume.
  std::shared_ptr<Trajectory> trajectory_;
  std::string path_;
  std::size_t frameIndex_ = 0;
  std::shared_ptr<const Frame> frame_;  ///< Null until it is needed.

  Settings settings_;
  std::vector<std::int32_t> bottom_;  ///< Sorted, as is the next.
  std::vector<std::int32_t> top_;
};

}  // namespace meander::library
