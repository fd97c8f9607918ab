#pragma once

#include "ui/panels/sidebar/setting_rows.hpp"

namespace meander {

/// The rows for reading a file of the format that `format` names, or all of them where that is empty.
void addReadOptions(Form& form, const SettingsBinding& binding, const std::function<std::string()>& format);

}  // namespace meander
