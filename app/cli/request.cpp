#include "app/cli/request.hpp"

#include <fmt/format.h>

#include <CLI/CLI.hpp>
#include <algorithm>

#include "app/overwrite_guard.hpp"
#include "core/analysis/common/condition.hpp"
#include "core/api/failure.hpp"
#include "core/io/file_names.hpp"
#include "core/model/catalogue/setting.hpp"
#include "core/model/typed_values.hpp"
#include "core/output/atom_files.hpp"
#include "core/output/project.hpp"
#include "core/output/vtk_image.hpp"

namespace meander::cli {
namespace {

void checkOutputName(const std::string& path, Output::Kind kind) {
  const std::string extension = extensionOf(path);
  if (io::hasCompressedName(path)) {
    throw UsageError(fmt::format("outputs are not compressed, so {} would be misnamed", path));
  }
  if ((kind == Output::Kind::Voxels) != (extension == kVtkImageExtension) && !path.starts_with("/dev/")) {
    throw UsageError(
        fmt::format("{} writes VTK image data, and no other output does, so {} would be misnamed; the extension is {}",
                    outputNamed("fields").flag(), path, kVtkImageExtension));
  }
  if (kind != Output::Kind::Atoms && atomFormatOf(path) != AtomFormat::Csv) {
    throw UsageError(
        fmt::format("only {} writes {} files, so {} would be misnamed", outputNamed("atoms").flag(), extension, path));
  }
}

void checkOutputs(const Request& request) {
  std::vector<std::string> paths{request.output.empty() ? std::string(kStandardOutput) : request.output};
  std::ranges::move(request.furtherPaths(), std::back_inserter(paths));
  for (std::size_t k = 0; k < paths.size(); ++k) {
    request.protectInputs(paths[k]);
    const bool isSide = k > 0 && k <= request.sideOutputs.size();
    checkOutputName(paths[k], isSide ? request.sideOutputs[k - 1].output->kind : Output::Kind::Tables);
    for (std::size_t other = 0; other < k; ++other) {
      if (isSameFile(paths[k], paths[other]) || (paths[k] == paths[other] && paths[k] != "/dev/null")) {
        throw UsageError(fmt::format("two outputs would go to {}", paths[k]));
      }
    }
  }
  if (request.resume && (request.output.empty() || request.format == RowFormat::Table)) {
    throw UsageError("--resume needs -o with a CSV or JSON file");
  }
}

void addCountFlag(CLI::App& app, const std::string& name, const std::string& help, std::size_t& count) {
  addFlag(app, name, "N", fmt::format("{} (default: {})", help, count),
          [&count](const std::vector<std::string>& words) { count = countValue(words.back()); })
      ->group("Further outputs");
}

}  // namespace

RunOptions Request::options() const {
  const Request defaults;
  RunOptions options{.check = check};
  for (const SideRequest& side : sideOutputs) {
    if (side.output->name == "bottlenecks" && bottleneckCount != defaults.bottleneckCount) {
      options.bottleneckCount = bottleneckCount;
    }
    if (side.output->name == "paths" && pathCount != defaults.pathCount) options.pathCount = pathCount;
  }
  return options;
}

std::vector<std::string> Request::furtherPaths() const {
  std::vector<std::string> paths;
  std::ranges::transform(sideOutputs, std::back_inserter(paths), &SideRequest::path);
  std::ranges::transform(runOutputs, std::back_inserter(paths), &RunRequest::path);
  return paths;
}

bool Request::averagesTables() const {
  return std::ranges::any_of(runOutputs,
                             [](const RunRequest& run) { return run.output->kind == RunOutput::Kind::Mean; });
}

void Request::findInputs(std::vector<std::string> words, const AnalysisFlags& flags, const Progress& progress) {
  if (std::ranges::any_of(words, isProjectFile)) {
    if (words.size() > 1) throw UsageError("a project file must be the only input");
    projectFile = words.front();
    for (const Project& sample : loadStudy(projectFile).samples) {
      Saved own{.settings = flags.settings(sample.settings)};
      // The project's frame is the one on view, which has no bearing on a density.
      if (own.settings.phase != Phase::Density) own.frames = FrameRange(std::to_string(sample.frame));
      own.frames = flags.frames.value_or(own.frames);
      std::vector<Input> found{{sample.dataFile}};
      // A sample whose files are gone fails in its turn, and the others are still analysed.
      localFailureOf([&] { found = gatherInputs(sample.words(), own.settings.read, progress); });
      inputs.insert(inputs.end(), found.begin(), found.end());
      saved.resize(inputs.size(), own);
    }
    frames = saved.front().frames;
    settings = saved.front().settings;
    return;
  }
  settings = flags.settings(settings);
  frames = flags.frames.value_or(frames);
  inputs = gatherInputs(words, settings.read, progress);
}

std::vector<std::string> Request::files() const {
  return Input{.kind = Input::Kind::Series, .members = inputs}.files();
}

bool Request::readsSeveralFiles() const { return inputs.size() > 1 || inputs.front().kind == Input::Kind::Series; }

void Request::protectInputs(const std::string& path) const {
  const auto protect = [&](const std::string& input) {
    if (!input.empty() && isSameFile(input, path)) {
      throw UsageError(fmt::format("writing {} would overwrite the input {}", path, input));
    }
  };
  std::ranges::for_each(files(), protect);
  protect(projectFile);
  std::ranges::for_each(pathsIn(settings), protect);
  for (const Saved& own : saved) std::ranges::for_each(pathsIn(own.settings), protect);
}

CLI::Option* addPathFlag(CLI::App& app, const std::string& name, const std::string& help,
                         const std::function<void(const std::string&)>& take) {
  return addFlag(app, name, "FILE", help, [take](const std::vector<std::string>& words) {
    const std::string& path = words.back();
    if (path.empty() || path.starts_with("--")) throw UsageError(fmt::format("expected a file, found '{}'", path));
    take(path == "-" ? std::string(kStandardOutput) : path);
  });
}

void addAnalyzeFlags(CLI::App& app, AnalyzeFlags& flags) {
  Request& given = flags.given;
  app.add_option("FILE", flags.words,
                 "Structures, trajectories or volumes, a folder, a quoted pattern, or one project file")
      ->required()
      ->option_text("...");
  addAnalysisFlags(app, flags.analysis);
  app.add_flag("--resume", given.resume, "Finish the outputs of an interrupted run")->group("Running");
  app.add_flag("--timings", given.timings, "Print the seconds spent in each stage")->group("Running");

  addFlag(app, "--format", "table|csv|json",
          "JSON is one object per line (default: by the extension of -o, else table)",
          [&flags](const std::vector<std::string>& words) {
            constexpr std::array<std::string_view, 3> kNames{"table", "csv", "json"};
            flags.format = static_cast<RowFormat>(choiceValue(words.back(), kNames));
          })
      ->group("Results");
  addPathFlag(app, "-o,--output", "Write the rows here, not to standard output", [&given](const std::string& path) {
    given.output = path;
  })->group("Results");
  app.add_flag("--overwrite", given.overwrite, kOverwriteHelp)->group("Results");
  app.add_flag("--check", given.check,
               "Tell how the result depends on the cutoff, the slab and the cell's origin; for pores, refine the grid "
               "and extrapolate")
      ->group("Results");

  for (const Output& output : outputCatalogue()) {
    addPathFlag(app, output.flag(), std::string(output.help), [&given, &output](const std::string& path) {
      given.sideOutputs.push_back({&output, path});
      given.check = given.check || output.name == "check";
    })->group("Further outputs");
  }
  for (const RunOutput& output : runOutputCatalogue()) {
    addPathFlag(app, output.flag(), std::string(output.help), [&given, &output](const std::string& path) {
      given.runOutputs.push_back({&output, path});
    })->group("Over time");
  }
  addCountFlag(app, "--bottleneck-count", "Edges listed for each solve", given.bottleneckCount);
  addCountFlag(app, "--path-count", "Paths of each kind traced for each solve", given.pathCount);
}

Request makeRequest(const AnalyzeFlags& flags, const Progress& progress) {
  Request request = flags.given;
  request.findInputs(flags.words, flags.analysis, progress);
  for (const std::string& condition : request.settings.sample.where) checkConditionSyntax(condition);
  request.format = flags.format.value_or(rowFormatOf(request.output));
  checkOutputs(request);
  return request;
}

}  // namespace meander::cli
