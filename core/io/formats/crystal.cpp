#include "core/io/formats/crystal.hpp"

#include <fmt/format.h>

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

std::vector<SymmetryOperation> operationsOfHallSymbol(const std::string& symbol) {
  return fromGemmi(gemmi::symops_from_hall(symbol.c_str()));
}

std::vector<SymmetryOperation> operationsOfSpaceGroup(const std::string& symbol, const CellParameters& cell,
                                                      Frame& frame) {
  const gemmi::SpaceGroup* group = gemmi::find_spacegroup_by_name(symbol, cell[3], cell[5], "2");
  if (group == nullptr) return {};
  if (isDigit(group->ext) && symbol.find(':') == std::string::npos) {
    frame.notices.push_back(Notice::warning(
        Notice::Topic::File,
        fmt::format("The space group {} has two origins; it is read as {}. Write :1 or :2 behind its symbol to choose.",
                    excerpt(symbol), group->xhm())));
  }
  return fromGemmi(group->operations());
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
