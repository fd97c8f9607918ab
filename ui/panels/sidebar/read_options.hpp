#pragma once

#include "core/model/settings.hpp"
#include "ui/panels/widgets/form.hpp"

namespace meander {

/// How a form reads and changes the settings for reading a file. `prefix` starts the names of its controls.
struct ReadOptions {
  QString prefix;
  std::function<ReadSettings()> get;
  std::function<void(const ReadSettings&)> set;
};

/// The rows that suit a file of the format that `format` names, or all of them where that is empty.
void addReadOptions(Form& form, const ReadOptions& options, const std::function<std::string()>& format);

void addTopologyRow(Form& form, const ReadOptions& options);

}  // namespace meander
