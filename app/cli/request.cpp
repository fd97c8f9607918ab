#include "app/cli/request.hpp"

#include <fmt/format.h>
#include <fnmatch.h>
#include <glob.h>

#include <CLI/CLI.hpp>
#include <algorithm>
#include <cstring>

#include "app/cli/side_tables.hpp"
#include "app/flags/flag_values.hpp"
#include "app/overwrite_guard.hpp"
#include "core/analysis/condition.hpp"
#include "core/io/trajectory.hpp"
#include "core/output/atom_files.hpp"
#include "core/output/project.hpp"
#include "core/output/vtk_image.hpp"

namespace meander::cli {
namespace {

bool isCompressedName(const std::filesystem::path& path) {
  const std::string extension = extensionOf(path);
  return extension == ".gz" || extension == ".bz2" || extension == ".xz" || extension == ".zst";
}

/// Those that are named as structures are, compressed or not. Tables and volumes are left out: a folder's tables are
/// more often results, and its images slices of one volume.
std::vector<std::string> structuresInFolder(const std::filesystem::path& folder) {
  std::vector<std::string> patterns;
  for (const FormatInfo& format : readableFormats()) {
    if (format.name != "table" && format.name != "tiff" && format.name != "npy")
      patterns.insert(patterns.end(), format.patterns.begin(), format.patterns.end());
  }
  std::vector<std::string> files;
  for (const std::filesystem::directory_entry& entry : std::filesystem::directory_iterator(folder)) {
    const std::filesystem::path name = isCompressedName(entry.path()) ? entry.path().stem() : entry.path().filename();
    const auto matches = [&](const std::string& pattern) {
      return ::fnmatch(pattern.c_str(), name.c_str(), FNM_CASEFOLD | FNM_PERIOD) == 0;
    };
    if (!entry.is_directory() && std::ranges::any_of(patterns, matches)) files.push_back(entry.path());
  }
  if (files.empty())
    throw InputError(fmt::format("{}: the folder holds no file that is named as a structure is, such as *.cif or *.xyz",
                                 folder.string()));
  return files;
}

/// A word that names a file, or matches none, stays as it is.
std::vector<std::string> matchingFiles(const std::string& word) {
  std::error_code error;
  if (std::filesystem::is_directory(word, error)) return structuresInFolder(word);
  if (std::filesystem::exists(word, error)) return {word};
  glob_t matches{};
  std::vector<std::string> files{word};
  if (::glob(word.c_str(), GLOB_NOSORT, nullptr, &matches) == 0) {
    files.assign(matches.gl_pathv, matches.gl_pathv + matches.gl_pathc);
  }
  ::globfree(&matches);
  return files;
}

/// Sorted even where the shell expanded the pattern, since it puts dump.100 before dump.20.
std::vector<std::string> filesInNaturalOrder(const std::vector<std::string>& words) {
  std::vector<std::string> files;
  for (const std::string& word : words) std::ranges::move(matchingFiles(word), std::back_inserter(files));
  std::ranges::sort(files, [](const auto& a, const auto& b) { return ::strverscmp(a.c_str(), b.c_str()) < 0; });
  files.erase(std::unique(files.begin(), files.end()), files.end());
  return files;
}

void checkOutputName(const std::string& path, std::string_view flag) {
  const std::string extension = extensionOf(path);
  if (isCompressedName(path)) {
    throw UsageError(fmt::format("outputs are not compressed, so {} would be misnamed", path));
  }
  if ((flag == kFieldsFlag) != (extension == kVtkImageExtension) && !path.starts_with("/dev/")) {
    throw UsageError(
        fmt::format("{} writes VTK image data, and no other output does, so {} would be misnamed; the extension is {}",
                    kFieldsFlag, path, kVtkImageExtension));
  }
  if (flag != kAtomsFlag && atomFormatOf(path) != AtomFormat::Csv) {
    throw UsageError(fmt::format("only {} writes {} files, so {} would be misnamed", kAtomsFlag, extension, path));
  }
}

void checkOutputs(const Request& request) {
  std::vector<std::string> paths{request.output.empty() ? std::string(kStandardOutput) : request.output};
  for (const SideRequest& side : request.sideOutputs) paths.push_back(side.path);
  for (std::size_t k = 0; k < paths.size(); ++k) {
    request.protectInputs(paths[k]);
    checkOutputName(paths[k], k > 0 ? request.sideOutputs[k - 1].table->flag : "");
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
    if (side.table->flag == kBottlenecksFlag && bottleneckCount != defaults.bottleneckCount) {
      options.bottleneckCount = bottleneckCount;
    }
    if (side.table->flag == kPathsFlag && pathCount != defaults.pathCount) options.pathCount = pathCount;
  }
  return options;
}

void Request::openProject() {
  if (std::ranges::none_of(files, isProjectFile)) return;
  if (files.size() > 1) throw UsageError("a project file must be the only input");
  projectFile = files.front();
  const Project project = loadProject(projectFile);
  files = {project.dataFile};
  frames = FrameRange(std::to_string(project.frame));
  settings = project.settings;
}

void Request::protectInputs(const std::string& path) const {
  const auto protect = [&](const std::string& input) {
    if (!input.empty() && isSameFile(input, path)) {
      throw UsageError(fmt::format("writing {} would overwrite the input {}", path, input));
    }
  };
  std::ranges::for_each(files, protect);
  protect(projectFile);
  protect(settings.bulkFile);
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
  app.add_option("FILE", given.files,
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

  for (const SideTable& table : sideTables()) {
    addPathFlag(app, std::string(table.flag), std::string(table.help), [&given, &table](const std::string& path) {
      given.sideOutputs.push_back({&table, path});
      given.check = given.check || table.flag == kCheckFlag;
    })->group("Further outputs");
  }
  addCountFlag(app, "--bottleneck-count", "Edges listed for each solve", given.bottleneckCount);
  addCountFlag(app, "--path-count", "Paths of each kind traced for each solve", given.pathCount);
}

Request makeRequest(const AnalyzeFlags& flags) {
  Request request = flags.given;
  request.files = filesInNaturalOrder(request.files);
  request.openProject();
  request.frames = flags.analysis.frames.value_or(request.frames);
  request.settings = flags.analysis.settings(request.settings);
  for (const std::string& condition : request.settings.sample.where) checkConditionSyntax(condition);
  request.format = flags.format.value_or(rowFormatOf(request.output));
  checkOutputs(request);
  return request;
}

}  // namespace meander::cli
