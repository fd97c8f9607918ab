#pragma once

#include "core/model/settings.hpp"
#include "ui/panels/widgets/form.hpp"

namespace meander {

/// Adds the controls for a file's format, atom style and column names. Their object names start with `prefix`.
void addReadOptions(Form& form, const QString& prefix, const std::function<ReadSettings()>& get,
                    const std::function<void(const ReadSettings&)>& set);

}  // namespace meander
