#pragma once

#include "core/model/catalogue/setting.hpp"
#include "ui/panels/widgets/form.hpp"

namespace meander {

/// How a form reads and changes settings.
struct SettingsBinding {
  QString prefix;  ///< Starts the names of the controls.
  std::function<Settings()> get;
  /// Takes the setting's title, for undoing, and a change that may throw UsageError. False if it is refused.
  std::function<bool(const QString&, const std::function<void(Settings&)>&)> edit;
};

/// A row with the setting's title and tooltip.
void addSettingRow(Form& form, const Setting& setting, QWidget* control);

/// The control that suits the setting's kind of value. Its name is the setting's in camel case, such as "atomStyle".
QWidget* plainControl(Form& form, const SettingsBinding& binding, const Setting& setting);

/// For a setting whose words only the readers know. Both lists start with the entry for the default.
QWidget* choiceControl(Form& form, const SettingsBinding& binding, const Setting& setting, const QStringList& words,
                       const QStringList& titles);

}  // namespace meander
