#pragma once

#include "core/api/analyzer.hpp"
#include "core/model/voxel_fields.hpp"

namespace meander {

struct OutputOptions {
  std::size_t bottleneckCount = 100;
  std::size_t pathCount = 20;
  std::span<const CheckReport> checks;  ///< Those that are finished, and need not run again.
};

/// What can be written beside a frame's rows. The command line's flags and the window's menu derive from it.
struct Output {
  enum class Kind {
    Tables,  ///< CSV.
    Atoms,   ///< One table, in any format for atoms.
    Voxels,  ///< No tables; see `voxelFieldsOf`.
  };

  std::string_view name;
  std::string_view title;  ///< For a menu, with & before its key.
  std::string_view help;
  Subjects appliesTo;
  /// One table, or one for each case. Of one label; see `tablesOf`.
  std::vector<Table> (*tables)(Analyzer&, const OutputOptions&, const Progress&);
  Kind kind = Kind::Tables;
  bool isSameForEveryLabel = false;
  /// Sentences on what the tables show, of one label. Null for an output without any.
  std::vector<Notice> (*findings)(Analyzer&, const Progress&) = nullptr;

  std::string flag() const { return "--" + std::string(name) + "-out"; }
};

std::span<const Output> outputCatalogue();

/// Throws UsageError for an unknown name.
const Output& outputNamed(std::string_view name);

/// With separate labels, those of each in turn, with a last column `labels`.
std::vector<Table> tablesOf(const Output& output, Analyzer& analyzer, const OutputOptions& options,
                            const Progress& progress);

/// Of every case, on one grid. With separate labels, the arrays of each end in its name, as in "open_label_128".
VoxelFields voxelFieldsOf(Analyzer& analyzer, const Progress& progress);

/// Joins the fields of one more label to those of the labels before it, if any.
void appendVoxelFields(VoxelFields more, VoxelFields& fields);

}  // namespace meander
