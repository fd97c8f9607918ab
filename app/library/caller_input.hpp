#pragma once

#include <memory>
#include <span>

#include "core/model/frame.hpp"
#include "core/model/settings.hpp"

namespace meander::library {

/// What a caller has handed over, checked and put into the pipeline's terms. Every call throws UsageError for a wrong
/// value, and then changes nothing.
class CallerInput {
 public:
  CallerInput();

  void setAtoms(std::span<const double> coordinates);
  void setCell(const std::optional<Cell>& cell);
  void setCutoff(double cutoff);
  /// `conductances` may be empty.
  void setConnections(std::span<const std::int32_t> pairs, std::span<const double> conductances);
  void setSlab(double thickness);
  void setElectrodeAtoms(std::span<const std::int32_t> bottom, std::span<const std::int32_t> top, double length);

  /// These two check what depends on the number of atoms. The frame is the same pointer until it is changed.
  std::shared_ptr<const Frame> frame() const;
  Settings settings(Case which) const;

 private:
  Frame& changeFrame();
  void requireAtom(std::int32_t atom, std::string_view namedBy) const;

  std::shared_ptr<Frame> frame_;
  Settings settings_;
  std::int32_t highestConnected_ = -1;
  std::vector<std::int32_t> bottom_;  ///< Sorted, as is the next.
  std::vector<std::int32_t> top_;
};

}  // namespace meander::library
