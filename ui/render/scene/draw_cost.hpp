#pragma once

#include <cstdint>

namespace meander::render {

/// `Fine` takes two samples a pixel each way.
enum class Quality { Draft, Plain, Fine };

/// What one render of the view took.
struct DrawCost {
  Quality quality = Quality::Draft;
  double milliseconds = 0;  ///< Until the card had finished.
  std::int64_t atoms = 0;   ///< Those sent to the card: of a large sample, only those that might be seen.
};

}  // namespace meander::render
