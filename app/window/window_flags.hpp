#pragma once

#include <QSize>

#include "app/flags/analysis_flags.hpp"

namespace meander {

struct WindowFlags {
  std::vector<std::string> files;  ///< Also folders and patterns. None: the built-in sample.
  bool follow = false;
  AnalysisFlags analysis;
  bool graphicsReport = false;
  std::optional<std::string> render;
  std::optional<std::string> colour;
  bool overwrite = false;
  bool tour = false;
  QSize size{2400, 1800};
};

/// Returns an exit code if the program should end now.
std::optional<int> parseWindowFlags(int argc, const char* const* argv, WindowFlags& flags);

}  // namespace meander
