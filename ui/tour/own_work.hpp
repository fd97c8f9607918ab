#pragma once

#include "ui/panels/state/workspace.hpp"
#include "ui/tour/facts.hpp"

/// For the pages on which the window is the user's own.
namespace meander::tour {

/// Whether the file is one of the built-in samples.
bool isExample(const std::string& path);

/// The file's name and its shown result.
Facts factsOfWork(const Workspace& workspace);

}  // namespace meander::tour
