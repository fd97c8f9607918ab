#pragma once

#include <memory>
#include <span>

#include "core/model/frame.hpp"
#include "core/model/settings.hpp"

namespace meander::library {

inline constexpr const char* kCallersSample = "the sample";

/// The atoms that a caller has handed over in arrays. Every call throws UsageError for a wrong value, and then changes
/// nothing.
class CallerAtoms {
 public:
  CallerAtoms();

  void setPositions(std::span<const double> coordinates);
  void setCell(const std::optional<Cell>& cell);
  /// These two take an empty array for none.
  void setTypes(std::span<const char* const> names);
  void setRadii(std::span<const double> radii);
  /// `conductances` may be empty.
  void setConnections(std::span<const std::int32_t> pairs, std::span<const double> conductances);
  bool hasConnections() const { return highestConnected_ >= 0; }
  void dropConnections();

  /// Checks that the arrays fit together.
  std::shared_ptr<const Frame> frame(const ReadSettings& read) const;

 private:
  Frame& changeFrame();

  std::shared_ptr<Frame> frame_;
  Labels types_;
  std::int32_t highestConnected_ = -1;
};

/// Throws UsageError unless there is such an atom. `namedBy` begins the message.
void requireAtom(const Frame& frame, std::int32_t atom, std::string_view namedBy);

}  // namespace meander::library
