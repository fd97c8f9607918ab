#pragma once

#include <fmt/format.h>

#include "core/model/errors.hpp"
#include "core/model/frame.hpp"

namespace meander {

/// Runs `work`, and puts the file and the frame before what a back end, which knows neither, finds wrong.
template <class Work>
auto namingFrame(const Frame& frame, Work work) {
  const auto named = [&](const Error& error) {
    return fmt::format("{}, frame {}: {}", frame.file, frame.index, error.what());
  };
  try {
    return work();
  } catch (const InputError& error) {
    throw InputError(named(error));
  } catch (const LimitError& error) {
    throw LimitError(named(error));
  }
}

}  // namespace meander
