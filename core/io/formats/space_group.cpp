#include "core/io/formats/space_group.hpp"

#include <fmt/format.h>

#include <gemmi/symmetry.hpp>

namespace meander::io {
namespace {

struct GroupSymbol {
  std::string name;  ///< In lower case, without spaces.
  char origin = 0;   ///< '1' or '2', where it is told.
};

/// Takes "F d -3 m :2", ICSD's "F d -3 m Z" and "R -3 m HR", "Fd-3m (origin choice 2)" and SHELX's "P2(1)/c".
GroupSymbol splitGroupSymbol(std::string_view written) {
  GroupSymbol symbol;
  std::string& name = symbol.name;
  name = lowercase(written);
  std::erase_if(name, [](char c) { return isSpace(c) || std::string_view("_(){}[],").find(c) != std::string::npos; });
  if (const std::size_t mark = std::min(name.find(':'), name.find("origin")); mark != std::string::npos) {
    const std::string remark = name.substr(mark);
    if (remark == ":1" || remark == "originchoice1" || remark == "origin1") symbol.origin = '1';
    if (remark == ":2" || remark == "originchoice2" || remark == "origin2") symbol.origin = '2';
    if (symbol.origin != 0 || remark == ":h" || remark == ":r") name.erase(mark);
  }
  if (name.size() > 2 && (name.back() == 's' || name.back() == 'z')) {
    symbol.origin = name.back() == 's' ? '1' : '2';
    name.pop_back();
  }
  while (name.starts_with('r') && name.size() > 2 && (name.back() == 'h' || name.back() == 'r')) name.pop_back();
  return symbol;
}

/// A short symbol leaves out the axes that stand across its planes, but for a principal fourfold or sixfold one.
std::string shortGroupSymbol(std::string name) {
  const std::size_t first = name.find('/');
  if (first == std::string::npos || (first == name.rfind('/') && name.find('3') == std::string::npos)) return name;
  const bool isPrincipal = name[1] == '4' || name[1] == '6';
  for (std::size_t slash = name.rfind('/'); slash != std::string::npos; slash = name.rfind('/', slash)) {
    const std::size_t axis = slash == first && isPrincipal ? 1 : name.rfind('2', slash);
    if (slash == first && isPrincipal && name.find('3', slash) == std::string::npos) break;
    if (axis == std::string::npos || slash - axis > 2) break;
    name.erase(axis, slash + 1 - axis);
    slash = axis;
  }
  return name;
}

/// 'a', 'b' or 'c' if the cell has just one angle that is not right; else 0.
char uniqueAxisOf(const CellParameters& cell) {
  std::string oblique;
  for (int axis = 0; axis < 3; ++axis) {
    if (std::abs(cell[3 + axis] - 90) > 0.01) oblique += static_cast<char>('a' + axis);
  }
  return oblique.size() == 1 ? oblique[0] : '\0';
}

const gemmi::SpaceGroup* groupOfNumber(std::int64_t number, std::string axes, const CellParameters& cell) {
  if (number < 1 || number > 230) return nullptr;
  const gemmi::SpaceGroup* standard = gemmi::find_spacegroup_by_number(static_cast<int>(number));
  if (axes.empty() && standard->crystal_system() == gemmi::CrystalSystem::Monoclinic && uniqueAxisOf(cell) != 0)
    axes = {uniqueAxisOf(cell), '1'};
  for (const gemmi::SpaceGroup& group : gemmi::spacegroup_tables::main) {
    // A monoclinic group with only one choice of cell is listed under its axis alone.
    const std::string_view listed = group.qualifier;
    if (group.number == number && !listed.empty() && (axes == listed || (axes.size() == 2 && axes.starts_with(listed))))
      return &group;
  }
  return standard;
}

const gemmi::SpaceGroup* groupOfName(const std::string& name, const CellParameters& cell) {
  if (name.size() < 2 || !isLetter(name[0])) return nullptr;
  const gemmi::SpaceGroup* group = gemmi::find_spacegroup_by_name(name);
  if (group == nullptr) group = gemmi::find_spacegroup_by_name(shortGroupSymbol(name));
  // A short monoclinic symbol does not tell its unique axis.
  const char axis = uniqueAxisOf(cell);
  if (axis == 0 || (group != nullptr && group->crystal_system() != gemmi::CrystalSystem::Monoclinic)) return group;
  const std::string rest = name.substr(1);
  const std::string full = axis == 'a' ? rest + "11" : axis == 'b' ? "1" + rest + "1" : "11" + rest;
  const gemmi::SpaceGroup* turned = gemmi::find_spacegroup_by_name(name[0] + full);
  return turned != nullptr && turned->crystal_system() == gemmi::CrystalSystem::Monoclinic ? turned : group;
}

}  // namespace

std::vector<SymmetryOperation> operationsOfSpaceGroup(const std::string& symbol, const std::string& setting,
                                                      const CellParameters& cell, Frame& frame) {
  auto [name, origin] = splitGroupSymbol(symbol);
  std::string axes = lowercase(setting);
  if (axes.starts_with('1') || axes.starts_with('2')) {
    if (origin == 0) origin = axes[0];
    axes.erase(0, 1);
  }
  const auto number = toInteger(name);
  const gemmi::SpaceGroup* group = number ? groupOfNumber(*number, axes, cell) : groupOfName(name, cell);
  if (group == nullptr) return {};
  const bool prefersSecond = origin == 0 ? !number : origin == '2';
  if (group->ext != 0) group = gemmi::find_spacegroup_by_name(group->hm, cell[3], cell[5], prefersSecond ? "2" : "1");
  if (isDigit(group->ext) && origin == 0) {
    frame.notices.push_back(Notice::warning(
        Notice::Topic::File,
        fmt::format("The space group {} has two origins; it is read as {}. Write :1 or :2 behind its symbol to choose.",
                    excerpt(symbol), group->xhm())));
  }
  return operationsOfHallSymbol(group->hall);
}

}  // namespace meander::io
