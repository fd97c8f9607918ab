#include "core/api/outputs.hpp"

#include <fmt/format.h>

#include "core/analysis/atoms/tables.hpp"
#include "core/analysis/pores/pore_tables.hpp"

namespace meander {
namespace {

using Tables = std::vector<Table>;

/// A braced list would copy the table.
Tables oneTable(Table table) {
  Tables tables;
  tables.push_back(std::move(table));
  return tables;
}

template <class Items, class Make>
auto oneForEach(const Items& items, Make make) {
  std::vector<decltype(make(items.front()))> results;
  results.reserve(items.size());
  for (const auto& item : items) results.push_back(make(item));
  return results;
}

auto atomSolutions(Analyzer& analyzer, const Progress& progress) {
  return oneForEach(analyzer.cases(progress),
                    [&](Case which) { return analyzer.atomSolution(which, Monitor{progress}); });
}

Tables tablePerCase(Analyzer& analyzer, const Progress& progress, const std::function<Table(const Solution&)>& make) {
  return oneForEach(analyzer.cases(progress),
                    [&](Case which) { return make(*analyzer.solution(which, Monitor{progress})); });
}

Tables atomsOutput(Analyzer& analyzer, const OutputOptions&, const Progress& progress) {
  return oneTable(atomTable(*analyzer.structure(progress), atomSolutions(analyzer, progress)));
}

Tables edgesOutput(Analyzer& analyzer, const OutputOptions&, const Progress& progress) {
  return oneTable(edgeTable(*analyzer.structure(progress), atomSolutions(analyzer, progress)));
}

Tables clustersOutput(Analyzer& analyzer, const OutputOptions&, const Progress& progress) {
  return oneTable(clusterTable(analyzer.structure(progress)->clusters().info));
}

Tables coordinationOutput(Analyzer& analyzer, const OutputOptions&, const Progress& progress) {
  return oneTable(coordinationTable(*analyzer.structure(progress)));
}

Tables bottlenecksOutput(Analyzer& analyzer, const OutputOptions& options, const Progress& progress) {
  return oneForEach(atomSolutions(analyzer, progress),
                    [&](const auto& solution) { return bottleneckTable(*solution, options.bottleneckCount); });
}

Tables rdfOutput(Analyzer& analyzer, const OutputOptions&, const Progress&) {
  return oneTable(pairDistributionTable(*analyzer.pairDistribution()));
}

Tables noTables(Analyzer&, const OutputOptions&, const Progress&) { return {}; }

Tables poreSizesOutput(Analyzer& analyzer, const OutputOptions&, const Progress& progress) {
  return oneTable(poreSizeTable(analyzer.poreGrids(progress), progress));
}

Tables pathsOutput(Analyzer& analyzer, const OutputOptions& options, const Progress& progress) {
  return tablePerCase(analyzer, progress, [&](const Solution& solution) { return solution.paths(options.pathCount); });
}

Tables profileOutput(Analyzer& analyzer, const OutputOptions&, const Progress& progress) {
  return tablePerCase(analyzer, progress, &Solution::profile);
}

Tables convergenceOutput(Analyzer& analyzer, const OutputOptions&, const Progress& progress) {
  return tablePerCase(analyzer, progress, &Solution::convergence);
}

Tables checkOutput(Analyzer& analyzer, const OutputOptions& options, const Progress& progress) {
  return oneForEach(analyzer.checks(progress, options.checks), checkTable);
}

Tables interfacesOutput(Analyzer& analyzer, const OutputOptions&, const Progress& progress) {
  return oneTable(interfaceTable(analyzer.poreGrids(progress), progress));
}

Tables subVolumesOutput(Analyzer& analyzer, const OutputOptions&, const Progress& progress) {
  return oneTable(analyzer.subVolumes(progress).table);
}

Tables sweepOutput(Analyzer& analyzer, const OutputOptions&, const Progress& progress) {
  return oneTable(analyzer.sweep(progress).table());
}

std::vector<Notice> sweepFindings(Analyzer& analyzer, const Progress& progress) {
  return analyzer.sweep(progress).findings();
}

std::vector<Notice> subVolumeFindings(Analyzer& analyzer, const Progress& progress) {
  return analyzer.subVolumes(progress).findings;
}

constexpr Output kOutputs[] = {
    {"atoms", "&Atoms and Their Fields", "Per-atom fields: CSV, or by extension .dump, .xyz, .vtp or .vtu", kAtoms,
     atomsOutput, Output::Kind::Atoms},
    {"edges", "&Bonds and Their Currents", "Edges with their conductances and currents", kAtoms, edgesOutput},
    {"clusters", "&Clusters", "Clusters with their sizes and wrapping", kAtoms, clustersOutput},
    {"coordination", "C&oordination", "How many atoms have each number of neighbours", kAtoms, coordinationOutput},
    {"bottlenecks", "Bottle&necks", "The edges that carry most current, ranked", kAtoms, bottlenecksOutput},
    {"rdf", "Pair &Distribution", "The pair distribution g(r)", kAtoms, rdfOutput},
    {"fields", "&Voxels and Their Fields", "For pores or a density: per-voxel fields, as VTK image data (.vti)",
     kVoxels, noTables, Output::Kind::Voxels},
    {"pore-sizes", "Pore &Sizes", "For pores: the pore-size distribution", kPores, poreSizesOutput},
    {"paths", "&Paths", "Steepest-descent and shortest paths, or streamlines, as polylines", kEverything, pathsOutput},
    {"profile", "Prof&iles", "Density or porosity, potential and current along the axis", kEverything, profileOutput},
    {"convergence", "Conver&gence", "The solver's residual at each iteration", kEverything, convergenceOutput},
    {"check", "Result Chec&k", "The sweeps behind --check, which it implies", kEverything, checkOutput},
    {"interfaces", "Inter&faces", "For a volume: the area between each pair of labels", kVolumes, interfacesOutput,
     Output::Kind::Tables, true},
    {"sweep", "S&weep", "Every result for each value of --sweep, and where a path first appears", kEverything,
     sweepOutput, Output::Kind::Tables, false, sweepFindings},
    {"sub-volumes", "Sub-vol&umes", "How tau_factor and porosity scatter among parts of growing size",
     Subjects(kAtoms | kPores), subVolumesOutput, Output::Kind::Tables, false, subVolumeFindings}};

}  // namespace

std::span<const Output> outputCatalogue() { return kOutputs; }

const Output& outputNamed(std::string_view name) {
  const auto* found = std::ranges::find(kOutputs, name, &Output::name);
  if (found == std::end(kOutputs)) throw UsageError(fmt::format("no output is named '{}'", name));
  return *found;
}

Tables tablesOf(const Output& output, Analyzer& analyzer, const OutputOptions& options, const Progress& progress) {
  Tables all;
  analyzer.forEachLabel(progress, [&] {
    const auto& turn = analyzer.labelTurn();
    if (turn && turn->index > 0 && output.isSameForEveryLabel) return;
    for (Table& table : output.tables(analyzer, options, progress)) {
      if (turn && !output.isSameForEveryLabel)
        table.columns.push_back({"labels", Labels{{turn->label}, std::vector<std::int32_t>(table.rowCount())}});
      all.push_back(std::move(table));
    }
  });
  return all;
}

VoxelFields voxelFieldsOf(Analyzer& analyzer, const Progress& progress) {
  VoxelFields all;
  analyzer.forEachLabel(progress, [&] {
    const std::vector<Case> cases = analyzer.cases(progress);
    VoxelFields fields = voxelFields(analyzer.poreGrids(progress), cases, progress);
    if (const auto& turn = analyzer.labelTurn()) {
      fields.arrays.insert(fields.arrays.begin(), {"open", {fields.open.begin(), fields.open.end()}});
      for (VoxelArray& array : fields.arrays) array.name += "_label_" + turn->label;
    }
    appendVoxelFields(std::move(fields), all);
  });
  return all;
}

void appendVoxelFields(VoxelFields more, VoxelFields& fields) {
  if (fields.open.empty()) {
    fields = std::move(more);
    return;
  }
  std::ranges::transform(fields.open, more.open, fields.open.begin(), std::bit_or());
  std::ranges::move(more.arrays, std::back_inserter(fields.arrays));
}

}  // namespace meander
