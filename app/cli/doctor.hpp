#pragma once

namespace meander::cli {

/// Prints what a bug report should say about this machine.
void doctor();

}  // namespace meander::cli
