#pragma once

namespace meander {

/// Of both programs. Scripts rely on the numbers; docs/command-line.md says what each covers.
enum ExitCode : int { kDone = 0, kFailed = 1, kBadUsage = 2, kNotConverged = 3 };

}  // namespace meander
