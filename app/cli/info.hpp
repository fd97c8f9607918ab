#pragma once

#include <optional>
#include <string>

#include "app/cli/console.hpp"
#include "app/flags/analysis_flags.hpp"

namespace meander::cli {

struct InfoFlags {
  AnalysisFlags reading;
  std::vector<std::string> words;  ///< Files, folders and patterns.
  std::optional<bool> json;
  std::string output;
  bool overwrite = false;
};

void addInfoFlags(CLI::App& app, InfoFlags& flags);

/// Writes what the file holds. Throws Error or Cancelled.
void info(const InfoFlags& flags, Console& console, const std::stop_token& stop);

}  // namespace meander::cli
