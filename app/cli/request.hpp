#pragma once

#include <optional>
#include <string>
#include <vector>

#include "app/flags/analysis_flags.hpp"
#include "core/api/run_outputs.hpp"
#include "core/io/input.hpp"
#include "core/output/rows.hpp"

namespace meander::cli {

struct SideRequest {
  const Output* output;
  std::string path;
};

struct RunRequest {
  const RunOutput* output;
  std::string path;
};

/// What `analyze` is to do.
struct Request {
  /// What a project has saved for one of its inputs, under the flags.
  struct Saved {
    FrameRange frames;
    Settings settings;
  };

  std::vector<Input> inputs;
  std::string projectFile;  ///< Where `inputs` and `settings` came from, or empty.
  FrameRange frames;
  Settings settings;         ///< Of a project, its first sample's; likewise `frames`.
  std::vector<Saved> saved;  ///< Of a project, one for each input; else empty.

  std::string output;  ///< Empty: standard output.
  RowFormat format = RowFormat::Table;
  std::vector<SideRequest> sideOutputs;
  std::vector<RunRequest> runOutputs;
  std::size_t bottleneckCount = OutputOptions().bottleneckCount;
  std::size_t pathCount = OutputOptions().pathCount;
  bool check = false;
  bool overwrite = false;
  bool resume = false;
  bool timings = false;

  RunOptions options() const;
  const Settings& settingsOf(std::size_t input) const { return saved.empty() ? settings : saved[input].settings; }
  const FrameRange& framesOf(std::size_t input) const { return saved.empty() ? frames : saved[input].frames; }
  /// Those of the side outputs, then those of the run outputs.
  std::vector<std::string> furtherPaths() const;
  /// True if the input has one set of rows, for all its chosen frames together.
  bool joinsFrames(std::size_t input) const { return settingsOf(input).phase == Phase::Density; }
  /// True if a run output needs tables of every frame.
  bool averagesTables() const;
  /// Sets the inputs, frames and settings. A project file among `words` gives all three, and the flags change them.
  void findInputs(std::vector<std::string> words, const AnalysisFlags& flags, const Progress& progress);
  /// Every file of the inputs.
  std::vector<std::string> files() const;
  /// True if rows may differ in their `file`.
  bool readsSeveralFiles() const;
  /// Throws UsageError if writing `path` would change an input.
  void protectInputs(const std::string& path) const;
};

/// The flags of `analyze`, as parsed.
struct AnalyzeFlags {
  std::vector<std::string> words;  ///< Files, folders and patterns.
  AnalysisFlags analysis;
  std::optional<RowFormat> format;
  Request given;
};

void addAnalyzeFlags(CLI::App& app, AnalyzeFlags& flags);

/// Expands patterns, opens a project and checks that the flags fit together. Throws UsageError or InputError.
Request makeRequest(const AnalyzeFlags& flags, const Progress& progress);

/// A flag whose one word is a file's name.
CLI::Option* addPathFlag(CLI::App& app, const std::string& name, const std::string& help,
                         const std::function<void(const std::string&)>& take);

}  // namespace meander::cli
