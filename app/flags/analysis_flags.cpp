#include "app/flags/analysis_flags.hpp"

#include <fmt/ranges.h>

#include <CLI/CLI.hpp>

#include "app/exit_code.hpp"
#include "core/model/typed_values.hpp"
#include "core/model/label_ranges.hpp"
#include "core/model/units.hpp"
#include "core/model/version.hpp"

namespace meander {
namespace {

using FlagWords = std::vector<std::string>;

/// Declares flags under one heading of the help.
struct FlagGroup {
  CLI::App& app;
  AnalysisFlags& flags;
  const char* heading;

  /// `apply` gets a word for each time that the flag is given. It is tried at once, to tell which flag is wrong.
  void repeated(const char* name, const char* value, const char* help,
                const std::function<void(Settings&, const FlagWords&)>& apply) const {
    addFlag(app, name, value, help, [&changes = flags.changes, apply](const FlagWords& words) {
      Settings trial;
      apply(trial, words);
      changes.emplace_back([apply, words](Settings& settings) { apply(settings, words); });
    })->group(heading);
  }

  /// The last one given counts.
  void single(const char* name, const char* value, const char* help,
              void (*apply)(Settings&, const std::string&)) const {
    repeated(name, value, help, [apply](Settings& settings, const FlagWords& words) { apply(settings, words.back()); });
  }
};

std::vector<std::string> allNames(const FlagWords& words) { return nameValues(fmt::to_string(fmt::join(words, ","))); }

/// The choice, or nothing for the last word, which stands for all the others.
template <class T>
std::optional<T> oneOrAll(std::string_view word, std::initializer_list<std::string_view> words) {
  const std::size_t choice = choiceValue(word, words);
  return choice + 1 == words.size() ? std::nullopt : std::optional(static_cast<T>(choice));
}

/// Each word is a number for all, or has an equals sign and gives one for what it names. They replace both settings.
template <class Named>
void takeForAllOrSome(const FlagWords& words, std::optional<double>& forAll, std::vector<Named>& forSome,
                      Named (*parse)(std::string_view)) {
  forAll.reset();
  forSome.clear();
  for (const std::string& word : words) {
    if (word.find('=') == std::string::npos) {
      forAll = numberValue(word);
    } else {
      forSome.push_back(parse(word));
    }
  }
}

void addSampleFlags(const FlagGroup& group) {
  group.repeated("--types", "A,B", "Only atoms of these types, labels or elements take part",
                 [](Settings& s, const FlagWords& words) { s.sample.types = allNames(words); });
  group.repeated("--where", "CONDITION", "Only atoms that pass, such as 'c_pe < -3 and z > 10'; repeatable",
                 [](Settings& s, const FlagWords& words) { s.sample.where = words; });
  group.single("--cell", "A,B,C[,AL,BE,GA]", "Give or override the cell; angles in degrees",
               [](Settings& s, const std::string& word) { s.sample.cell = cellValue(word); });
  group.single("--periodic", "xyz|xy|...|none", "The periodic axes (default: the file's)",
               [](Settings& s, const std::string& word) { s.sample.periodic = periodicValue(word); });
}

void addBondFlags(const FlagGroup& group) {
  group.single("--bonds", "file|covalent|cutoff|contacts", "The bond rule (default: the one that suits each file)",
               [](Settings& s, const std::string& word) {
                 s.bonds.rule = static_cast<BondRule>(choiceValue(word, kBondRuleNames));
               });
  group.repeated("--cutoff", "R|A-B=R",
                 "For all pairs, or for one type pair; repeatable (default: the first minimum of g(r))",
                 [](Settings& s, const FlagWords& words) {
                   takeForAllOrSome(words, s.bonds.cutoff, s.bonds.pairCutoffs, pairValue);
                 });
  group.single("--gap", "G", "How far apart two spheres may be and still touch (default: 0)",
               [](Settings& s, const std::string& word) { s.bonds.gap = numberValue(word); });
  group.single("--bond-tolerance", "T", "What a covalent bond may exceed the two radii by (default: 0.45 Å)",
               [](Settings& s, const std::string& word) { s.bonds.tolerance = numberValue(word); });
  group.single("--weight", "uniform|inverse-length|contact", "An edge's conductance (default: uniform)",
               [](Settings& s, const std::string& word) {
                 s.bonds.weight = static_cast<Weight>(choiceValue(word, kWeightNames));
               });
  group.repeated("--pair-factor", "A-B=F", "Multiply the conductance of one type pair; repeatable",
                 [](Settings& s, const FlagWords& words) {
                   s.bonds.pairFactors.clear();
                   for (const std::string& word : words) s.bonds.pairFactors.push_back(pairValue(word));
                 });
}

void addPoreFlags(const FlagGroup& group) {
  group.single(
      "--phase", "atoms|pores", "What conducts (default: pores for a volume, else atoms)",
      [](Settings& s, const std::string& word) { s.phase = static_cast<Phase>(choiceValue(word, kPhaseNames)); });
  group.single("--probe", "R", "The radius of the sphere that moves through the pores (default: chosen and shown)",
               [](Settings& s, const std::string& word) { s.pores.probe = numberValue(word); });
  group.single("--voxel", "H", "A voxel's edge (default: as fine as 1% needs; for a volume, the file's, else 1)",
               [](Settings& s, const std::string& word) {
                 s.pores.voxel = numberValue(word);
                 s.pores.spacing.reset();
               });
  group.single("--spacing", "X,Y,Z", "The edges of a volume's voxels, instead of --voxel",
               [](Settings& s, const std::string& word) {
                 const auto edges = numberValues(word);
                 if (edges.size() != 3) throw UsageError(fmt::format("expected three lengths, found '{}'", word));
                 s.pores.spacing = {edges[0], edges[1], edges[2]};
                 s.pores.voxel.reset();
               });
  group.repeated("--radius", "R|A=R",
                 "Of all atoms, or of one type; repeatable (default: the file's, else the element's)",
                 [](Settings& s, const FlagWords& words) {
                   takeForAllOrSome(words, s.pores.radius, s.pores.typeRadii, typeValue);
                 });
  group.single("--radii", "bondi|zeo++", "The table of the elements' radii (default: bondi)",
               [](Settings& s, const std::string& word) {
                 s.pores.radiusTable = static_cast<RadiusTable>(choiceValue(word, kRadiusTableNames));
               });
}

void addProblemFlags(const FlagGroup& group) {
  group.single("--axis", "x|y|z|all", "The direction of the current",
               [](Settings& s, const std::string& word) { s.axis = oneOrAll<int>(word, {"x", "y", "z", "all"}); });
  group.single("--boundary", "electrodes|periodic|both",
               "Both gives a periodic row where the axis is periodic (default: both)",
               [](Settings& s, const std::string& word) {
                 s.boundary = oneOrAll<Boundary>(word, {kBoundaryNames[0], kBoundaryNames[1], "both"});
               });
  group.single("--slab", "W", "The electrodes' thickness (default: the cutoff, or the longest edge)",
               [](Settings& s, const std::string& word) { s.electrodes = {.slab = numberValue(word)}; });
  group.single("--electrodes", "LO,HI", "Bottom atoms lie at or below LO, top atoms at or above HI",
               [](Settings& s, const std::string& word) {
                 const auto heights = numberValues(word);
                 if (heights.size() != 2) throw UsageError(fmt::format("expected two heights, found '{}'", word));
                 s.electrodes.heights = {heights[0], heights[1]};
               });
  group.single("--bulk", "FILE", "A dense sample to refer to, for tau_bulk",
               [](Settings& s, const std::string& word) { s.bulkFile = word; });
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

void addReadFlags(CLI::App& app, AnalysisFlags& flags) {
  const FlagGroup group{app, flags, "Reading"};
  group.single("--input-format", "NAME", "The file's format (default: recognised by content)",
               [](Settings& s, const std::string& word) { s.read.format = word; });
  group.repeated("--columns", "A,B,...", "Column names, for a file that gives none",
                 [](Settings& s, const FlagWords& words) { s.read.columns = allNames(words); });
  group.single("--atom-style", "STYLE", "Of a LAMMPS data file (default: its hint, or a guess)",
               [](Settings& s, const std::string& word) { s.read.atomStyle = word; });
  group.repeated("--element", "TYPE=SYMBOL", "A type's chemical element; repeatable",
                 [](Settings& s, const FlagWords& words) {
                   for (const std::string& word : words) {
                     const std::size_t equals = word.rfind('=');
                     if (equals == std::string::npos || equals == 0 || equals + 1 == word.size()) {
                       throw UsageError(fmt::format("expected TYPE=SYMBOL, found '{}'", word));
                     }
                     s.read.elements[word.substr(0, equals)] = word.substr(equals + 1);
                   }
                 });
  group.single("--topology", "FILE|none", "What names the atoms of a trajectory (default: one found beside it)",
               [](Settings& s, const std::string& word) { s.read.topology = word; });
  group.single("--shape", "X,Y,Z", "The voxels along each axis of a raw file",
               [](Settings& s, const std::string& word) {
                 s.read.shape.clear();
                 for (const std::string& count : nameValues(word)) s.read.shape.push_back(integerValue(count));
               });
  group.single("--dtype", "TYPE", "How a raw file stores a voxel, such as uint8, float32 or '>u2'",
               [](Settings& s, const std::string& word) { s.read.dtype = word; });
  group.single("--dataset", "NAME", "The array to read from an HDF5, MATLAB, .npz or VTK file that has several",
               [](Settings& s, const std::string& word) { s.read.dataset = word; });
  group.single("--length-unit", "UNIT", "angstrom, pm, nm, um, mm, cm, m or bohr (default: the file's)",
               [](Settings& s, const std::string& word) { s.read.lengthUnit = lengthUnitNamed(word); });
  group.repeated("--labels", "A,B,LO:HI", "The values of a volume that conduct (default: all but 0)",
                 [](Settings& s, const FlagWords& words) {
                   s.read.labels = parseLabelRanges(fmt::to_string(fmt::join(words, ",")));
                 });
}

void addAnalysisFlags(CLI::App& app, AnalysisFlags& flags) {
  addSampleFlags({app, flags, "Atoms and cell"});
  addBondFlags({app, flags, "Bonds"});
  addPoreFlags({app, flags, "Pores"});
  addProblemFlags({app, flags, "Problem"});
  addReadFlags(app, flags);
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
