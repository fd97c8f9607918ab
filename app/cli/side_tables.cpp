#include "app/cli/side_tables.hpp"

#include <array>

#include "core/analysis/tables.hpp"

namespace meander::cli {
namespace {

/// A braced list would copy the table.
std::vector<Table> oneTable(Table table) {
  std::vector<Table> tables;
  tables.push_back(std::move(table));
  return tables;
}

template <class Make, class... Arguments>
std::vector<Table> tablePerSolve(const SolvedFrame& solved, Make make, Arguments... arguments) {
  std::vector<Table> tables;
  tables.reserve(solved.solutions.size());
  for (const auto& solution : solved.solutions) tables.push_back(make(*solution, arguments...));
  return tables;
}

std::vector<Table> tablePerCheck(const SolvedFrame& solved) {
  std::vector<Table> tables;
  tables.reserve(solved.checks.size());
  for (const CheckReport& report : solved.checks) tables.push_back(checkTable(report));
  return tables;
}

constexpr auto kSideTables = std::to_array<SideTable>({
    {kAtomsFlag, "Per-atom fields: CSV, or by extension .dump, .xyz, .vtp or .vtu",
     [](const SolvedFrame& s) { return oneTable(atomTable(s.structure, s.solutions)); }},
    {"--edges-out", "Edges with their conductances and currents",
     [](const SolvedFrame& s) { return oneTable(edgeTable(s.structure, s.solutions)); }},
    {"--clusters-out", "Clusters with their sizes and wrapping",
     [](const SolvedFrame& s) { return oneTable(clusterTable(s.structure)); }},
    {"--coordination-out", "How many atoms have each number of neighbours",
     [](const SolvedFrame& s) { return oneTable(coordinationTable(s.structure)); }},
    {"--bottlenecks-out", "The edges that carry most current, ranked",
     [](const SolvedFrame& s) { return tablePerSolve(s, bottleneckTable, s.bottleneckCount); }},
    {"--paths-out", "Steepest-descent and shortest paths as polylines",
     [](const SolvedFrame& s) { return tablePerSolve(s, pathTable, s.pathCount); }},
    {"--profile-out", "Density, potential and current along the axis",
     [](const SolvedFrame& s) { return tablePerSolve(s, profileTable); }},
    {"--rdf-out", "The pair distribution g(r)",
     [](const SolvedFrame& s) {
       return oneTable(pairDistributionTable(*s.pipeline.pairDistribution(s.frame, s.settings)));
     }},
    {"--convergence-out", "The solver's residual at each iteration",
     [](const SolvedFrame& s) { return tablePerSolve(s, convergenceTable); }},
    {kCheckFlag, "The sweeps behind --check, which it implies", tablePerCheck},
});

}  // namespace

std::span<const SideTable> sideTables() { return kSideTables; }

}  // namespace meander::cli
