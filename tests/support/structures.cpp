#include "tests/support/structures.hpp"

#include <numeric>

namespace meander::test {

Cell boxCell(const Vec3& edges, Triple<bool> periodic) {
  return {{}, {{edges.x, 0, 0}, {0, edges.y, 0}, {0, 0, edges.z}}, periodic};
}

Frame frameOf(const Cell& cell, std::vector<Vec3> positions) {
  const std::size_t count = positions.size();
  Frame frame{.file = "made.dump",
              .cell = cell,
              .positions = std::move(positions),
              .ids = std::vector<std::int64_t>(count),
              .types = std::vector<std::int32_t>(count),
              .typeTable = {{"1"}, {"2"}}};
  std::iota(frame.ids.begin(), frame.ids.end(), 1);
  return frame;
}

Frame crystal(Crystal kind, Shift cells, double a) {
  std::vector<Vec3> basis{{0, 0, 0}};
  if (kind == Crystal::Bcc) basis.push_back({0.5, 0.5, 0.5});
  if (kind == Crystal::Fcc || kind == Crystal::Diamond)
    basis.insert(basis.end(), {{0.5, 0.5, 0}, {0.5, 0, 0.5}, {0, 0.5, 0.5}});
  for (int k = 0; k < 4 && kind == Crystal::Diamond; ++k) basis.push_back(basis[k] + Vec3{0.25, 0.25, 0.25});
  std::vector<Vec3> positions;
  for (int cell = 0; cell < cells.x * cells.y * cells.z; ++cell) {
    const Vec3 corner = tripleCast<double>(Shift{cell % cells.x, cell / cells.x % cells.y, cell / cells.x / cells.y});
    for (const Vec3& site : basis) positions.push_back((corner + site + Vec3{0.125, 0.125, 0.125}) * a);
  }
  return frameOf(boxCell(tripleCast<double>(cells) * a), positions);
}

double nearestNeighbourCutoff(Crystal kind, double a) {
  constexpr std::array kShares{1.2, 0.93, 0.85, 0.55};
  return kShares[static_cast<std::size_t>(kind)] * a;
}

Cell skewedCell(Random& random, const Vec3& size, Triple<bool> periodic) {
  const auto tilt = [&](double edge) { return random.between(-0.8, 0.8) * edge; };
  return {random.inCube(-50, 50),
          {{size.x, 0, 0}, {tilt(size.x), size.y, 0}, {tilt(size.x), tilt(size.y), size.z}},
          periodic};
}

Frame gas(Random& random, const Cell& cell, int atoms) {
  std::vector<Vec3> positions(atoms);
  for (Vec3& position : positions) position = cell.origin + cell.toCartesian(random.inCube(0, 1));
  return frameOf(cell, positions);
}

}  // namespace meander::test
