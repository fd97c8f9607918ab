#include "app/cli/side_tables.hpp"

#include <fmt/format.h>

#include <array>

#include "core/analysis/atoms/tables.hpp"
#include "core/analysis/pores/pore_tables.hpp"

namespace meander::cli {
namespace {

/// A braced list would copy the table.
std::vector<Table> oneTable(Table table) {
  std::vector<Table> tables;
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

/// `make(solution, request)` serves both phases.
template <class Make>
constexpr SideTable perSolve(std::string_view flag, std::string_view help, Make) {
  return {flag, help,
          [](const SolvedFrame& s) {
            return oneForEach(s.solutions(), [&](const auto& one) { return Make()(*one, s.request); });
          },
          [](const SolvedFrame& s) {
            return oneForEach(s.poreSolutions(), [&](const auto& one) { return Make()(*one, s.request); });
          }};
}

std::vector<Table> pairDistributionOf(const SolvedFrame& solved) {
  return oneTable(pairDistributionTable(*solved.pipeline.pairDistribution(solved.frame, solved.request.settings)));
}

std::vector<Table> tablePerCheck(const SolvedFrame& solved) { return oneForEach(solved.checks, checkTable); }

constexpr auto kSideTables = std::to_array<SideTable>({
    {kAtomsFlag, "Per-atom fields: CSV, or by extension .dump, .xyz, .vtp or .vtu",
     [](const SolvedFrame& s) { return oneTable(atomTable(*s.structure(), s.solutions())); }},
    {"--edges-out", "Edges with their conductances and currents",
     [](const SolvedFrame& s) { return oneTable(edgeTable(*s.structure(), s.solutions())); }},
    {"--clusters-out", "Clusters with their sizes and wrapping",
     [](const SolvedFrame& s) { return oneTable(clusterTable(s.structure()->clusters().info)); }},
    {"--coordination-out", "How many atoms have each number of neighbours",
     [](const SolvedFrame& s) { return oneTable(coordinationTable(*s.structure())); }},
    {kBottlenecksFlag, "The edges that carry most current, ranked",
     [](const SolvedFrame& s) {
       return oneForEach(s.solutions(),
                         [&](const auto& one) { return bottleneckTable(*one, s.request.bottleneckCount); });
     }},
    {"--rdf-out", "The pair distribution g(r)", pairDistributionOf},
    {kFieldsFlag, "For pores: per-voxel fields, as VTK image data (.vti)", nullptr,
     [](const SolvedFrame&) { return std::vector<Table>(); }},
    {"--pore-sizes-out", "For pores: the pore-size distribution", nullptr,
     [](const SolvedFrame& s) { return oneTable(poreSizeTable(s.poreGrids(), s.progress)); }},
    perSolve(kPathsFlag, "Steepest-descent and shortest paths, or streamlines, as polylines",
             [](const auto& solution, const Request& request) { return pathTable(solution, request.pathCount); }),
    perSolve("--profile-out", "Density or porosity, potential and current along the axis",
             [](const auto& solution, const Request&) { return profileTable(solution); }),
    perSolve("--convergence-out", "The solver's residual at each iteration",
             [](const auto& solution, const Request&) { return convergenceTable(solution); }),
    {kCheckFlag, "The sweeps behind --check, which it implies", tablePerCheck, tablePerCheck},
});

SideTable::Maker makerOf(const SideTable& table, Phase phase) {
  return phase == Phase::Atoms ? table.ofAtoms : table.ofPores;
}

}  // namespace

std::shared_ptr<const Structure> SolvedFrame::structure() const {
  return pipeline.structure(frame, request.settings, progress);
}

std::vector<std::shared_ptr<const AtomSolution>> SolvedFrame::solutions() const {
  return oneForEach(
      rows, [&](const Row& row) { return pipeline.solve(frame, request.settings, row.which, Monitor{progress}); });
}

PoreGrids& SolvedFrame::poreGrids() const { return pipeline.poreGrids(frame, request.settings, progress); }

std::vector<std::shared_ptr<const PoreSolution>> SolvedFrame::poreSolutions() const {
  return oneForEach(
      rows, [&](const Row& row) { return pipeline.solvePores(frame, request.settings, row.which, Monitor{progress}); });
}

std::span<const SideTable> sideTables() { return kSideTables; }

void requireOutputsOf(Phase phase, const Request& request) {
  for (const SideRequest& side : request.sideOutputs) {
    if (makerOf(*side.table, phase) != nullptr) continue;
    throw UsageError(
        phase == Phase::Atoms
            ? fmt::format("{} is an output of the pores; add --phase pores", side.table->flag)
            : fmt::format("{} is an output of the atoms; the pores' fields go to {}", side.table->flag, kFieldsFlag));
  }
}

void addSideOutputs(const SolvedFrame& solved, FrameResult& result) {
  const Phase phase = effectivePhase(solved.request.settings, *solved.frame);
  if (phase == Phase::Atoms) result.cell = solved.structure()->cell();
  for (const SideRequest& side : solved.request.sideOutputs) {
    solved.progress.report("Making tables", 0);
    result.sideTables.push_back(makerOf(*side.table, phase)(solved));
    if (side.table->flag != kFieldsFlag) continue;
    PoreGrids& grids = solved.poreGrids();
    result.fields = voxelFields(grids, requestedCases(solved.request.settings, grids.cell().periodic), solved.progress);
  }
}

}  // namespace meander::cli
