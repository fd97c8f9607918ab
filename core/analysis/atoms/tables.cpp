#include "core/analysis/atoms/tables.hpp"

#include <fmt/format.h>

#include <map>
#include <ranges>

#include "core/analysis/common/table_building.hpp"
#include "core/io/parsing/parallel.hpp"
#include "core/kernels/base/wrapping.hpp"

namespace meander {
namespace {

std::int64_t idOfNode(const Structure& structure, std::size_t node) {
  return structure.sample().frame().ids[structure.sample().atomOf(node)];
}

/// `value(node)` for the atoms that are nodes, and `otherwise` for the rest.
template <class T, class OfNode>
std::vector<T> perAtom(const Sample& sample, T otherwise, OfNode value) {
  std::vector<T> values;
  io::resizeLarge(values, sample.frame().atomCount());
  if (sample.nodeCount() < values.size()) std::ranges::fill(values, otherwise);
  for (std::size_t node = 0; node < sample.nodeCount(); ++node) values[sample.atomOf(node)] = value(node);
  return values;
}

/// A long column is bound by its page faults, so several are made at once.
using ColumnMakers = std::vector<std::function<Column()>>;

void addColumns(Table& table, const ColumnMakers& makers) {
  const std::size_t first = table.columns.size();
  table.columns.resize(first + makers.size());
  io::forEachBlock(makers.size(), [&](std::size_t k) { table.columns[first + k] = makers[k](); });
}

void addSolutionFields(Table& table, const AtomSolution& solution) {
  const Sample& sample = solution.structure().sample();
  const std::string suffix = suffixOf(solution.row().which);
  const std::vector<double> roles = solution.read(Field::Role);
  ColumnMakers makers{[&] {
    Labels labels{{kRoleNames.begin(), kRoleNames.end()}};
    const auto noRole = static_cast<std::int32_t>(labels.names.size());
    labels.names.emplace_back("none");
    labels.index = perAtom(sample, noRole, [&](std::size_t node) {
      return std::isnan(roles[node]) ? noRole : static_cast<std::int32_t>(roles[node]);
    });
    return Column{"role" + suffix, std::move(labels)};
  }};
  const auto add = [&](const std::string& name, auto value) {
    makers.emplace_back([&, name, value] { return Column{name + suffix, perAtom(sample, kNoValue, value)}; });
  };
  const auto addVectors = [&](const std::string& name, const double* values) {
    add(name,
        [values](std::size_t node) { return norm({values[3 * node], values[3 * node + 1], values[3 * node + 2]}); });
    for (int k = 0; k < 3; ++k)
      add(fmt::format("{}_{}", name, axisName(k)), [values, k](std::size_t node) { return values[3 * node + k]; });
  };
  const std::vector<double> potentials = solution.read(Field::Potential);
  const std::vector<double> gradients = solution.read(Field::Gradient);
  const std::vector<double> fluxes = solution.read(Field::Flux);
  const std::vector<double> distances = solution.read(Field::Distance);
  add("potential", [&](std::size_t node) { return potentials[node]; });
  addVectors("gradient", gradients.data());
  addVectors("flux", fluxes.data());
  add("distance", [&](std::size_t node) { return distances[node]; });
  addColumns(table, makers);
}

template <class Items, class PointOf>
void addPointColumns(Table& table, const Items& items, PointOf pointOf) {
  for (int k = 0; k < 3; ++k) {
    addColumn(table, std::string(1, axisName(k)), items, [&](const auto& item) { return pointOf(item)[k]; });
  }
}

auto countFromOne(std::size_t count) { return std::views::iota(std::size_t{1}, count + 1); }

}  // namespace

Table atomTable(const Structure& structure, std::span<const std::shared_ptr<const AtomSolution>> solutions) {
  const Sample& sample = structure.sample();
  const Frame& frame = sample.frame();
  ColumnMakers makers{[&] { return Column{"id", frame.ids}; },
                      [&] {
                        Labels types{{}, frame.types};
                        for (const AtomType& type : frame.typeTable) types.names.push_back(type.name);
                        return Column{"type", std::move(types)};
                      }};
  const kernels::Lattice lattice(structure.cell());
  for (int k = 0; k < 3; ++k) {
    makers.emplace_back([&, k] {
      std::vector<double> wrapped;
      io::resizeLarge(wrapped, frame.atomCount());
      std::ranges::transform(frame.positions, wrapped.begin(),
                             [&](const Vec3& r) { return lattice.wrap(r)[k] + lattice.cell.origin[k]; });
      return Column{std::string(1, axisName(k)), std::move(wrapped)};
    });
  }
  for (const std::string_view name : {"element", "radius"}) {
    if (auto column = atomColumn(frame, name))
      makers.emplace_back([made = std::move(*column)]() mutable { return std::move(made); });
  }
  const std::vector<std::int32_t> labels = structure.clusters().labels;
  const std::vector<std::int32_t> coordination = structure.coordination();
  const auto addCounts = [&](const char* name, const std::int32_t* values) {
    makers.emplace_back([&sample, name, values] {
      return Column{name, perAtom<std::int64_t>(sample, 0, [&](std::size_t node) { return values[node]; })};
    });
  };
  addCounts("cluster", labels.data());
  addCounts("coordination", coordination.data());
  Table table;
  addColumns(table, makers);
  for (const auto& solution : solutions) addSolutionFields(table, *solution);
  return table;
}

Table edgeTable(const Structure& structure, std::span<const std::shared_ptr<const AtomSolution>> solutions) {
  const std::vector<Edge> edges = structure.edges();
  const std::vector<Vec3> positions = structure.positions();
  Table table;
  addColumn(table, "from", edges, [&](const Edge& edge) { return idOfNode(structure, edge.from); });
  addColumn(table, "to", edges, [&](const Edge& edge) { return idOfNode(structure, edge.to); });
  for (int k = 0; k < 3; ++k)
    addColumn(table, fmt::format("shift_{}", "abc"[k]), edges, [k](const Edge& edge) { return edge.shift[k]; });
  addColumn(table, "length", edges, [&](const Edge& edge) {
    return norm(positions[edge.to] - positions[edge.from] + structure.cell().offset(edge.shift));
  });
  addColumn(table, "conductance", edges, &Edge::conductance);
  if (structure.bonds().hasJunctions()) addColumn(table, "junction", structure.junctionFlags());
  for (const auto& solution : solutions)
    table.columns.push_back({"current" + suffixOf(solution->row().which), solution->edgeCurrents()});
  return table;
}

Table clusterTable(std::span<const ClusterInfo> clusters) {
  double atoms = 0;
  for (const ClusterInfo& cluster : clusters) atoms += static_cast<double>(cluster.atoms);
  Table table;
  addColumn(table, "cluster", countFromOne(clusters.size()));
  addColumn(table, "atoms", clusters, &ClusterInfo::atoms);
  addColumn(table, "fraction", clusters, [atoms](const ClusterInfo& cluster) { return cluster.atoms / atoms; });
  addColumn(table, "dimensionality", clusters, &ClusterInfo::dimensionality);
  for (int k = 0; k < 3; ++k) {
    addColumn(table, fmt::format("wraps_{}", axisName(k)), clusters,
              [k](const ClusterInfo& cluster) { return cluster.wrapMask >> k & 1; });
  }
  return table;
}

Table coordinationTable(const Structure& structure) {
  std::map<std::int32_t, std::int64_t> atomsWith;
  for (const std::int32_t neighbours : structure.coordination()) ++atomsWith[neighbours];
  Table table;
  addColumn(table, "coordination", atomsWith, [](const auto& entry) { return entry.first; });
  addColumn(table, "atoms", atomsWith, [](const auto& entry) { return entry.second; });
  return table;
}

Table bottleneckTable(const AtomSolution& solution, std::size_t count) {
  const std::vector<Bottleneck> necks = findBottlenecks(solution, count);
  Table table = caseTable(solution.row().which, necks.size());
  addColumn(table, "rank", countFromOne(necks.size()));
  addColumn(table, "from", necks, [&](const Bottleneck& neck) { return idOfNode(solution.structure(), neck.from); });
  addColumn(table, "to", necks, [&](const Bottleneck& neck) { return idOfNode(solution.structure(), neck.to); });
  addPointColumns(table, necks, [](const Bottleneck& neck) { return neck.centre; });
  addColumn(table, "current", necks, &Bottleneck::current);
  addColumn(table, "share", necks, &Bottleneck::share);
  return table;
}

Table pathTable(const AtomSolution& solution, std::size_t count) {
  struct Vertex {
    const Path* path;
    std::size_t number;
    std::size_t step;
  };
  const std::array byKind{tracePaths(solution, Path::Kind::Descent, count),
                          tracePaths(solution, Path::Kind::Shortest, count)};
  std::vector<Vertex> vertices;
  Labels kinds{{"descent", "shortest"}};
  for (const std::vector<Path>& paths : byKind) {
    for (std::size_t k = 0; k < paths.size(); ++k) {
      for (std::size_t step = 0; step < paths[k].nodes.size(); ++step) vertices.push_back({&paths[k], k + 1, step});
      kinds.index.resize(vertices.size(), static_cast<std::int32_t>(paths[k].kind));
    }
  }
  Table table = caseTable(solution.row().which, vertices.size());
  table.columns.push_back({"kind", std::move(kinds)});
  addColumn(table, "path", vertices, &Vertex::number);
  addColumn(table, "step", vertices, &Vertex::step);
  addColumn(table, "id", vertices,
            [&](const Vertex& v) { return idOfNode(solution.structure(), v.path->nodes[v.step]); });
  addPointColumns(table, vertices, [](const Vertex& v) { return v.path->points[v.step]; });
  addColumn(table, "length", vertices, [](const Vertex& v) { return v.path->length; });
  addColumn(table, "share", vertices, [](const Vertex& v) { return v.path->share; });
  return table;
}

Table pairDistributionTable(const PairDistribution& distribution) {
  return {{{"r", distribution.r}, {"g", distribution.g}, {"neighbours", distribution.neighbours}}};
}

}  // namespace meander
