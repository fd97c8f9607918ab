#pragma once

#include "core/api/analyzer.hpp"
#include "ui/document/results.hpp"

namespace meander {

/// Adds to `known` the optional results of that case which it lacks. On the worker thread.
Details completeDetails(Analyzer& analyzer, Case which, const OptionalResults& wanted, Details known,
                        const Progress& progress);

}  // namespace meander
