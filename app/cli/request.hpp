#pragma once

#include <optional>
#include <string>
#include <vector>

#include "app/flags/analysis_flags.hpp"
#include "core/output/rows.hpp"

namespace meander::cli {

struct SideTable;

struct SideRequest {
  const SideTable* table;
  std::string path;
};

/// What `analyze` is to do.
struct Request {
  std::vector<std::string> files;
  std::string projectFile;  ///< Where `files` and `settings` came from, or empty.
  FrameRange frames;
  Settings settings;

  std::string output;  ///< Empty: standard output.
  RowFormat format = RowFormat::Table;
  std::vector<SideRequest> sideOutputs;
  std::size_t bottleneckCount = 100;
  std::size_t pathCount = 20;
  bool check = false;
  bool overwrite = false;
  bool resume = false;
  bool timings = false;

  RunOptions options() const;
  /// If `files` is a project file, takes its data, frame and settings instead.
  void openProject();
  /// Throws UsageError if writing `path` would change an input.
  void protectInputs(const std::string& path) const;
};

/// The flags of `analyze`, as parsed.
struct AnalyzeFlags {
  AnalysisFlags analysis;
  std::optional<RowFormat> format;
  Request given;
};

void addAnalyzeFlags(CLI::App& app, AnalyzeFlags& flags);

/// Expands patterns, opens a project and checks that the flags fit together. Throws UsageError or InputError.
Request makeRequest(const AnalyzeFlags& flags);

/// A flag whose one word is a file's name.
CLI::Option* addPathFlag(CLI::App& app, const std::string& name, const std::string& help,
                         const std::function<void(const std::string&)>& take);

}  // namespace meander::cli
