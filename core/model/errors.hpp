#pragma once

#include <memory>
#include <stdexcept>

#include "core/model/notice.hpp"

namespace meander {

/// A failure whose message is written for the user.
class Error : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

/// A file cannot be read, or does not fit the settings. The message names the file, the line and the cause.
class InputError : public Error {
 public:
  using Error::Error;
};

/// A file cannot be analysed until the user has chosen among `remedies`, whose flags the message names.
class ChoiceNeeded : public InputError {
 public:
  ChoiceNeeded(const std::string& message, std::vector<Remedy> remedies)
      : InputError(message), remedies_(std::make_shared<const std::vector<Remedy>>(std::move(remedies))) {}

  const std::vector<Remedy>& remedies() const { return *remedies_; }

 private:
  std::shared_ptr<const std::vector<Remedy>> remedies_;  ///< Shared, since copying an exception must not throw.
};

/// A setting that is wrong whatever the file holds.
class UsageError : public Error {
 public:
  using Error::Error;
};

/// The work would pass a stated limit or the memory at hand.
class LimitError : public Error {
 public:
  using Error::Error;
};

/// A back end's own memory is too small. The GPU's client passes it on as DeviceMemoryError.
class MemoryError : public LimitError {
 public:
  using LimitError::LimitError;
};

class WriteError : public Error {
 public:
  using Error::Error;
};

/// The GPU is missing or failed.
class DeviceError : public Error {
 public:
  using Error::Error;
};

/// The work does not fit in the GPU's memory. The GPU stays usable, and the CPU may have room.
class DeviceMemoryError : public DeviceError {
 public:
  using DeviceError::DeviceError;
};

/// Unwinds work whose stop was requested. Not a failure.
class Cancelled : public std::exception {
 public:
  const char* what() const noexcept override { return "cancelled"; }
};

}  // namespace meander
