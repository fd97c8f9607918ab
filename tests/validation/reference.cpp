#include "tests/validation/reference.hpp"

#include <algorithm>
#include <functional>

namespace meander::test {
namespace {

/// Calls reached(path, next atom, net shift) at each step of each self-avoiding walk; it says whether to go on.
void walkEverywhere(const std::vector<Edge>& edges, std::vector<int>& path, Shift shift,
                    const std::function<bool(const std::vector<int>&, int, const Shift&)>& reached) {
  for (const Edge& edge : edges) {
    for (const int sign : {1, -1}) {
      if ((sign > 0 ? edge.from : edge.to) != path.back()) continue;
      const int next = sign > 0 ? edge.to : edge.from;
      const Shift total = shift + edge.shift * sign;
      if (!reached(path, next, total) || std::ranges::count(path, next) > 0) continue;
      path.push_back(next);
      walkEverywhere(edges, path, total, reached);
      path.pop_back();
    }
  }
}

}  // namespace

std::vector<Edge> bruteForceEdges(const Cell& cell, const std::vector<Vec3>& positions, double cutoff) {
  Shift reach{};
  for (int k = 0; k < 3; ++k) reach[k] = cell.periodic[k] ? static_cast<int>(cutoff / cell.thickness(k)) + 1 : 0;
  std::vector<Edge> edges;
  for (int i = 0; i < std::ssize(positions); ++i) {
    for (int j = i; j < std::ssize(positions); ++j) {
      for (int a = -reach.x; a <= reach.x; ++a) {
        for (int b = -reach.y; b <= reach.y; ++b) {
          for (int c = -reach.z; c <= reach.z; ++c) {
            if (i == j && std::array{a, b, c} <= std::array{0, 0, 0}) continue;
            if (norm(positions[j] + cell.offset({a, b, c}) - positions[i]) <= cutoff)
              edges.push_back({i, j, {a, b, c}, 1});
          }
        }
      }
    }
  }
  return edges;
}

std::vector<double> denseSolve(const std::vector<Edge>& edges, const std::vector<double>& held, int axis, double jump) {
  const std::size_t n = held.size();
  std::vector<std::vector<long double>> rows(n, std::vector<long double>(n + 1));
  for (const Edge& edge : edges) {
    for (const auto& [own, other, sign] : {std::array{edge.from, edge.to, 1}, std::array{edge.to, edge.from, -1}}) {
      rows[own][own] += edge.conductance;
      rows[own][other] -= edge.conductance;
      rows[own][n] += edge.conductance * sign * edge.shift[axis] * jump;
    }
  }
  for (std::size_t k = 0; k < n; ++k) {
    if (std::isnan(held[k])) continue;
    rows[k].assign(n + 1, 0);
    rows[k][k] = 1;
    rows[k][n] = held[k];
  }
  for (std::size_t k = 0; k < n; ++k) {
    for (std::size_t i = 0; i < n; ++i) {
      const long double factor = rows[i][k] / rows[k][k];
      for (std::size_t j = k; j <= n && i != k && factor != 0; ++j) rows[i][j] -= factor * rows[k][j];
    }
  }
  std::vector<double> potential(n);
  for (std::size_t k = 0; k < n; ++k) potential[k] = static_cast<double>(rows[k][n] / rows[k][k]);
  return potential;
}

std::vector<bool> atomsOnAPath(const std::vector<Edge>& edges, const std::vector<int>& side) {
  std::vector<bool> found(side.size());
  for (int start = 0; start < std::ssize(side); ++start) {
    if (side[start] != 0) continue;
    std::vector path{start};
    walkEverywhere(edges, path, {}, [&](const std::vector<int>& walked, int next, const Shift&) {
      for (std::size_t k = 1; k < walked.size() && side[next] == 1; ++k) found[walked[k]] = true;
      return side[next] < 0;
    });
  }
  return found;
}

std::vector<bool> atomsInTheElectrodesBlock(const std::vector<Edge>& edges, const std::vector<int>& side) {
  const int bottom = static_cast<int>(side.size());
  const auto node = [&](int atom) { return side[atom] < 0 ? atom : bottom + side[atom]; };
  std::vector<std::vector<int>> neighbours(bottom + 2);
  for (const Edge& edge : edges) {
    neighbours[node(edge.from)].push_back(node(edge.to));
    neighbours[node(edge.to)].push_back(node(edge.from));
  }
  std::vector<int> order{bottom};
  std::vector<int> rank(bottom + 2, -1);
  std::vector<int> parent(bottom + 2);
  std::vector<int> low(bottom + 2);
  rank[bottom] = 0;
  // Depth first. Each entry is an atom, and how many of its neighbours have been tried.
  std::vector<std::pair<int, std::size_t>> stack;
  const auto enter = [&](int atom, int from) {
    parent[atom] = from;
    low[atom] = rank[atom] = static_cast<int>(order.size());
    order.push_back(atom);
    stack.emplace_back(atom, 0);
  };
  for (enter(bottom + 1, bottom); !stack.empty();) {
    const int here = stack.back().first;
    if (stack.back().second == neighbours[here].size()) {
      low[parent[here]] = std::min(low[parent[here]], low[here]);
      stack.pop_back();
    } else if (const int next = neighbours[here][stack.back().second++]; rank[next] < 0) {
      enter(next, here);
    } else {
      low[here] = std::min(low[here], rank[next]);
    }
  }
  std::vector<bool> inBlock(bottom + 2);
  inBlock[bottom + 1] = true;
  for (const int atom : std::span(order).subspan(2))
    inBlock[atom] = inBlock[parent[atom]] && low[atom] < rank[parent[atom]];
  inBlock.resize(bottom);
  return inBlock;
}

std::vector<bool> atomsOnAWindingLoop(const std::vector<Edge>& edges, std::size_t atoms, int axis) {
  std::vector<bool> found(atoms);
  for (int start = 0; start < static_cast<int>(atoms); ++start) {
    std::vector path{start};
    walkEverywhere(edges, path, {}, [&](const std::vector<int>&, int next, const Shift& shift) {
      if (next == start && shift[axis] != 0) found[start] = true;
      return !found[start];
    });
  }
  return found;
}

}  // namespace meander::test
