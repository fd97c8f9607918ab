#pragma once

#include "core/kernels/network/fields.hpp"

/// Where the current goes: the edges that carry most, and paths from one electrode to the other.
namespace meander::kernels {

/// Those of the `count` atoms whose own edges carry most. Any other edge comes after one of each of these atoms.
template <class Ex>
Buffer<Ex, CarryingEdge> listStrongestEdges(Ex& ex, const FieldSource& source, int count) {
  const GraphView graph = source.atoms;
  const CircuitView circuit = source.circuit;
  const int* inputIndex = source.inputIndex;
  Buffer<Ex, Word> keys(ex, graph.atoms);
  Buffer<Ex, int> order(ex, graph.atoms);
  Word* key = keys.data();
  int* unsorted = order.data();
  ex.forEach(
      graph.atoms, MEANDER_LAMBDA(int atom) {
        double greatest = 0;
        graph.forLinks(atom, [&](const Link& link) {
          const double current = std::abs(edgeCurrent(graph, circuit, atom, link));
          if (GraphView::isForward(atom, link) && current > greatest) greatest = current;
        });
        key[atom] = toBits(kInfinity) - toBits(greatest);
        unsorted[atom] = atom;
      });
  ex.sortByKey(keys, order, 63);

  const Buffer<Ex, bool> choices = filled(ex, graph.atoms, false);
  bool* isChosen = choices.data();
  const int* sorted = order.data();
  ex.forEach(std::min(count, graph.atoms), MEANDER_LAMBDA(int k) { isChosen[sorted[k]] = true; });
  return perEdge<CarryingEdge>(
      ex, graph,
      MEANDER_LAMBDA(int atom, const Link& link) {
        const Vec3 centre = graph.cell.origin + graph.positions[atom] + graph.vector(atom, link) / 2;
        return CarryingEdge{inputIndex[atom], inputIndex[link.atom], centre, edgeCurrent(graph, circuit, atom, link)};
      },
      isChosen);
}

struct PathWalker {
  FieldSource source;
  PathKind kind;

  /// A step onto a wall ends the path.
  MEANDER_KERNEL Step stepFrom(int atom) const {
    if (!source.circuit.state[atom].connected) return {};
    const Step step = kind == PathKind::Descent ? steepestStep(source.circuit, atom)
                                                : shortestStep(source.circuit, source.distance, atom);
    return step.atom < source.atoms.atoms ? step : Step{};
  }

  MEANDER_KERNEL bool startsAt(int atom) const {
    if (source.roleOf(atom) != Role::Top || stepFrom(atom).atom < 0) return false;
    return kind == PathKind::Shortest || source.outflow(atom) > 0;
  }

  /// Calls visit(step) for each, the start included. Returns their number, or 0 if the bottom is not reached.
  template <class Visit>
  MEANDER_KERNEL int walk(int atom, Visit visit) const {
    int points = 0;
    for (Step step{atom, source.atoms.positions[atom] + source.atoms.cell.origin};
         step.atom >= 0 && points <= source.atoms.atoms; step = stepFrom(atom), ++points) {
      visit(step);
      atom = step.atom;
    }
    return source.roleOf(atom) == Role::Bottom ? points : 0;
  }
};

template <class Ex>
Buffer<Ex, PathStart> listPathStarts(Ex& ex, const PathWalker& walker) {
  const int atoms = walker.source.atoms.atoms;
  const Buffer<Ex, int> places(ex, atoms + 1);
  int* place = places.data();
  ex.forEach(atoms, MEANDER_LAMBDA(int atom) { place[atom] = walker.startsAt(atom) ? 1 : 0; });
  Buffer<Ex, PathStart> starts(ex, countsToOffsets(ex, places));
  PathStart* start = starts.data();
  ex.forEach(
      atoms, MEANDER_LAMBDA(int atom) {
        if (place[atom] == place[atom + 1]) return;
        const FieldSource& source = walker.source;
        start[place[atom]] = {source.inputIndex[atom], atom, source.outflow(atom),
                              source.distance != nullptr ? fromBits(source.distance[atom]) : double{kNoValue}};
      });
  return starts;
}

template <class Ex>
Buffer<Ex, PathPoint> walkPaths(Ex& ex, const PathWalker& walker, std::span<const PathStart> chosen) {
  const auto count = static_cast<int>(chosen.size());
  const Buffer<Ex, PathStart> starts = upload(ex, chosen);
  const Buffer<Ex, std::int64_t> offsets(ex, count + 1);
  const PathStart* start = starts.data();
  std::int64_t* first = offsets.data();
  ex.forTasks(count, MEANDER_LAMBDA(int path) { first[path] = walker.walk(start[path].handle, [](const Step&) {}); });
  Buffer<Ex, PathPoint> points(ex, countsToOffsets(ex, offsets));
  PathPoint* all = points.data();
  ex.forTasks(
      count, MEANDER_LAMBDA(int path) {
        if (first[path] == first[path + 1]) return;
        PathPoint* point = all + first[path];
        walker.walk(start[path].handle,
                    [&](const Step& step) { *point++ = {path, walker.source.inputIndex[step.atom], step.vector}; });
      });
  return points;
}

}  // namespace meander::kernels
