#include "app/flags/analysis_flags.hpp"

#include <fmt/ranges.h>

#include <CLI/CLI.hpp>

#include "app/exit_code.hpp"
#include "core/model/catalogue/setting.hpp"
#include "core/model/typed_values.hpp"
#include "core/model/version.hpp"

namespace meander {
namespace {

using FlagWords = std::vector<std::string>;

/// Each word is tried at once, to tell which flag is wrong.
void addSettingFlags(CLI::App& app, AnalysisFlags& flags, Setting::Group group) {
  for (const Setting& setting : settingCatalogue()) {
    if (setting.about.group != group) continue;
    addFlag(app, setting.flag(), setting.valueName(), setting.explanation(),
            [&flags, &setting](const FlagWords& words) {
              Settings trial;
              setting.parse(words, trial);
              flags.changes.emplace_back([&setting, words](Settings& settings) { setting.parse(words, settings); });
            })
        ->group(std::string(headingOf(group)));
  }
}

void addRunFlags(CLI::App& app, AnalysisFlags& flags) {
  static constexpr std::size_t kMostThreads = 4096;
  addFlag(app, "--frames", "N|START:STOP:STEP", "One frame by its index from 0, or a Python slice",
          [&flags](const FlagWords& words) { flags.frames = FrameRange(words.back()); })
      ->group("Running");
  addFlag(app, "--backend", "auto|cpu|cuda", "Where to compute (default: auto)", [&flags](const FlagWords& words) {
    constexpr std::array<std::string_view, 3> kNames{"auto", "cpu", "cuda"};
    flags.backend = static_cast<BackendRequest>(choiceValue(words.back(), kNames));
  })->group("Running");
  addFlag(app, "--threads", "N", "The most CPU threads to use (default: all)", [&flags](const FlagWords& words) {
    flags.threads = static_cast<int>(std::min(countValue(words.back()), kMostThreads));
  })->group("Running");
}

}  // namespace

Settings AnalysisFlags::settings(Settings base) const {
  for (const auto& change : changes) change(base);
  validate(base);
  return base;
}

CLI::Option* addFlag(CLI::App& app, const std::string& name, const std::string& value, const std::string& help,
                     const std::function<void(const std::vector<std::string>&)>& take) {
  const CLI::callback_t callback = [name, take](const FlagWords& words) {
    try {
      take(words);
    } catch (const UsageError& error) {
      throw CLI::ValidationError(name, error.what());
    }
    return true;
  };
  return app.add_option(name, callback, help)->option_text(value)->multi_option_policy(CLI::MultiOptionPolicy::TakeAll);
}

void addReadFlags(CLI::App& app, AnalysisFlags& flags) { addSettingFlags(app, flags, Setting::Group::Reading); }

void addAnalysisFlags(CLI::App& app, AnalysisFlags& flags) {
  for (const Setting::Group group : kSettingGroups) addSettingFlags(app, flags, group);
  addRunFlags(app, flags);
}

std::optional<int> parseCommandLine(CLI::App& app, int argc, const char* const* argv) {
  app.set_version_flag("--version", fmt::format("Meander {}", version()));
  app.get_formatter()->column_width(34);
  try {
    app.parse(argc, argv);
  } catch (const CLI::ParseError& error) {
    if (error.get_exit_code() == 0) return app.exit(error);
    fmt::print(stderr, "error: {}\nRun with --help to list the flags.\n", error.what());
    return kBadUsage;
  }
  return std::nullopt;
}

}  // namespace meander
