#include "core/io/formats/crystal.hpp"

#include <gemmi/symmetry.hpp>

namespace meander::io {
namespace {

SymmetryOperation fromGemmi(const gemmi::Op& op) {
  const auto scaled = [](const std::array<int, 3>& v) {
    return tripleCast<double>(Shift{v[0], v[1], v[2]}) / gemmi::Op::DEN;
  };
  return {{scaled(op.rot[0]), scaled(op.rot[1]), scaled(op.rot[2])}, scaled(op.tran)};
}

std::vector<SymmetryOperation> fromGemmi(const gemmi::GroupOps& group) {
  std::vector<SymmetryOperation> operations;
  for (const gemmi::Op& op : group) operations.push_back(fromGemmi(op));
  return operations;
}

}  // namespace

SymmetryOperation parseOperation(const std::string& triplet) { return fromGemmi(gemmi::parse_triplet(triplet)); }

SymmetryOperation combined(const SymmetryOperation& outer, const SymmetryOperation& inner) {
  SymmetryOperation result = outer;
  for (int k = 0; k < 3; ++k) {
    const Vec3& row = outer.rows[k];
    result.rows[k] = inner.rows.x * row.x + inner.rows.y * row.y + inner.rows.z * row.z;
    result.shift[k] += dot(row, inner.shift);
  }
  return result;
}

std::vector<SymmetryOperation> operationsOfHallSymbol(const std::string& symbol) {
  return fromGemmi(gemmi::symops_from_hall(symbol.c_str()));
}

std::optional<Cell> crystalCell(Cursor& cursor, const CellParameters& parameters) {
  const auto [a, b, c, alpha, beta, gamma] = parameters;
  if (a == b && b == c && (a == 0 || a == 1)) return std::nullopt;
  try {
    return Cell{.vectors = cellVectors(parameters), .periodic = {true, true, true}};
  } catch (const InputError& error) {
    cursor.fail(error.what());
  }
}

}  // namespace meander::io
