#pragma once

#include <new>
#include <string>

#include "core/model/errors.hpp"

namespace meander {

inline constexpr const char* kOutOfMemory = "there is not enough memory";

/// Runs `work`. Returns the message of a failure that concerns only this frame or file, else nothing.
template <class Work>
std::string localFailureOf(const Work& work) {
  try {
    work();
    return {};
  } catch (const InputError& error) {
    return error.what();
  } catch (const LimitError& error) {
    return error.what();
  } catch (const DeviceMemoryError& error) {
    return error.what() + std::string("; --backend cpu may have room");
  } catch (const std::bad_alloc&) {
    return kOutOfMemory;
  }
}

}  // namespace meander
