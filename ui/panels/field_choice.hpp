#pragma once

#include <QComboBox>

#include "ui/panels/state/workspace.hpp"

namespace meander {

/// Lists what the view can be coloured by, and keeps itself up to date.
QComboBox* makeFieldChoice(Workspace& workspace);

}  // namespace meander
