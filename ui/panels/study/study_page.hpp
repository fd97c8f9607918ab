#pragma once

#include "ui/panels/drawer/page.hpp"
#include "ui/panels/study/study_results.hpp"

namespace meander {

/// One table and one plot over all samples.
Page* makeStudyPage(Study& study, StudyResults& results);

}  // namespace meander
