#pragma once

#include <functional>
#include <optional>
#include <vector>

#include "app/backend_choice.hpp"
#include "app/flags/frame_range.hpp"
#include "core/model/settings.hpp"

namespace CLI {
class App;
class Option;
}  // namespace CLI

namespace meander {

/// What the flags that both programs share have asked for.
struct AnalysisFlags {
  std::vector<std::function<void(Settings&)>> changes;  ///< One for each flag given.
  std::optional<FrameRange> frames;
  BackendRequest backend = BackendRequest::Auto;
  std::optional<int> threads;  ///< For tbb::global_control.

  /// `base`, the defaults or a project's settings, changed by the flags. Throws UsageError.
  Settings settings(Settings base = {}) const;
};

/// A flag that takes one word, called `value` in the help. `take` gets one for each time that the flag is given, and
/// may throw UsageError.
CLI::Option* addFlag(CLI::App& app, const std::string& name, const std::string& value, const std::string& help,
                     const std::function<void(const std::vector<std::string>&)>& take);

/// The flags that tell how to read a file. `flags` must outlive `app`'s parsing.
void addReadFlags(CLI::App& app, AnalysisFlags& flags);

/// Those, and all the others.
void addAnalysisFlags(CLI::App& app, AnalysisFlags& flags);

/// Adds --version and parses. Returns an exit code if the program should end now: 0 after printing the help or the
/// version, 2 after printing a usage error.
std::optional<int> parseCommandLine(CLI::App& app, int argc, const char* const* argv);

}  // namespace meander
