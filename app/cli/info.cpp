#include "app/cli/info.hpp"

#include <CLI/CLI.hpp>

#include "app/cli/file_contents.hpp"
#include "app/cli/output_lock.hpp"
#include "app/cli/request.hpp"
#include "app/overwrite_guard.hpp"
#include "core/model/typed_values.hpp"
#include "core/output/text.hpp"

namespace meander::cli {

void addInfoFlags(CLI::App& app, InfoFlags& flags) {
  app.add_option("FILE", flags.words, "A structure, a trajectory, a volume or a project file, or the files of one")
      ->required()
      ->option_text("...");
  addFlag(app, "--frame", "N", "The frame to describe, from 0; -1 is the last (default: 0)",
          [&flags](const std::vector<std::string>& words) {
            flags.reading.frames = FrameRange(std::to_string(integerValue(words.back())));
          });
  addFlag(app, "--format", "table|json", "Default: by the extension of -o, else table",
          [&flags](const std::vector<std::string>& words) {
            constexpr std::array<std::string_view, 2> kNames{"table", "json"};
            flags.json = choiceValue(words.back(), kNames) == 1;
          });
  addPathFlag(app, "-o,--output", "Write here, not to standard output",
              [&flags](const std::string& path) { flags.output = path; });
  app.add_flag("--overwrite", flags.overwrite, kOverwriteHelp);
  addReadFlags(app, flags.reading);
}

void info(const InfoFlags& flags, Console& console, const std::stop_token& stop) {
  const Progress progress = console.progress(stop);
  Request request;
  request.findInputs(flags.words, flags.reading, progress);
  const std::string output = flags.output.empty() ? std::string(kStandardOutput) : flags.output;
  request.protectInputs(output);
  const OutputLock lock(output);
  if (!flags.overwrite) refuseToReplaceData(output);

  const auto trajectory = openInput(onlyInput(request.inputs), request.settings.read, progress);
  const FileContents contents = readContents(*trajectory, request.frames, request.settings.read, progress);
  std::string notices;
  for (const Notice& notice : contents.notices) notices += noticeLine(notice);
  console.print(notices);
  saveFile(output, flags.json.value_or(rowFormatOf(output) == RowFormat::Json) ? contentsAsJson(contents)
                                                                               : contentsAsText(contents));
}

}  // namespace meander::cli
