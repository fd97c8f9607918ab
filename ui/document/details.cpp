#include "ui/document/details.hpp"

#include "core/analysis/pores/pore_tables.hpp"
#include "core/api/outputs.hpp"
#include "ui/document/way_to_path.hpp"

namespace meander {
namespace {

template <class T>
std::shared_ptr<const T> shared(T value) {
  return std::make_shared<const T>(std::move(value));
}

void addAtomDetails(const AtomSolution& solved, const OptionalResults& wanted, Details& known) {
  if (wanted.currents && !known.currents) {
    const std::vector<double> currents = solved.edgeCurrents();
    known.currents = shared(std::vector<float>(currents.begin(), currents.end()));
  }
  if (wanted.fluxVectors && !known.fluxVectors) known.fluxVectors = shared(solved.read(Field::Flux));
  if (wanted.bottlenecks && !known.bottlenecks)
    known.bottlenecks = shared(findBottlenecks(solved, OutputOptions().bottleneckCount));
  if (wanted.descentPaths != known.optionalResults.descentPaths ||
      wanted.shortestPaths != known.optionalResults.shortestPaths) {
    std::vector<Path> paths;
    for (const auto& [kind, count] :
         {std::pair{Path::Kind::Descent, wanted.descentPaths}, {Path::Kind::Shortest, wanted.shortestPaths}}) {
      if (count > 0) std::ranges::move(tracePaths(solved, kind, count), std::back_inserter(paths));
    }
    known.paths = shared(std::move(paths));
  }
}

void addPoreDetails(Analyzer& analyzer, Case which, const OptionalResults& wanted, Details& known,
                    const Progress& progress) {
  constexpr int kFlightsShown = 60;
  PoreGrids& grids = analyzer.poreGrids(progress);
  if (wanted.interfaces && !known.interfaces && analyzer.frame().isVolume())
    known.interfaces = shared(interfaceTable(grids, progress));
  const bool hasWalls = !known.solution || known.solution->structure->density() == nullptr;
  if (hasWalls && wanted.walkers > 0 && (!known.walkers || wanted.walkers != known.optionalResults.walkers)) {
    const auto solved = grids.solve(which, Monitor{progress});
    known.walkers =
        shared(solved->walkerPaths(analyzer.settings().measure, wanted.walkers, kFlightsShown, progress.stop));
  }
  if (hasWalls && wanted.poreSizes && !known.poreSizes) known.poreSizes = shared(poreSizeTable(grids, progress));
  if (wanted.streamlines > 0 && (!known.streamlines || wanted.streamlines != known.optionalResults.streamlines))
    known.streamlines = shared(traceStreamlines(*grids.solve(which, Monitor{progress}), wanted.streamlines, progress));
}

}  // namespace

Details completeDetails(Analyzer& analyzer, Case which, const OptionalResults& wanted, Details known,
                        const Progress& progress) {
  const auto solved = analyzer.solution(which, Monitor{progress});
  progress.report("Tracing the current", 0);
  if (wanted.profile && !known.profile) known.profile = shared(solved->profile());
  if (analyzer.phase() == Phase::Pores) {
    addPoreDetails(analyzer, which, wanted, known, progress);
  } else {
    addAtomDetails(*analyzer.atomSolution(which, Monitor{progress}), wanted, known);
    if (wanted.wayToPath && !known.optionalResults.wayToPath)
      known.wayToPath = findWayToPath(analyzer, *known.solution->structure, progress);
  }
  known.optionalResults = wanted;
  return known;
}

}  // namespace meander
