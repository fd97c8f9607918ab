#include <fmt/format.h>

#include <gemmi/read_cif.hpp>

#include "core/io/formats/cif_items.hpp"
#include "core/io/formats/crystal_sites.hpp"
#include "core/io/formats/format.hpp"
#include "core/io/formats/space_group.hpp"
#include "core/io/limits.hpp"
#include "core/io/parsing/rows.hpp"

namespace meander::io {
namespace {

bool opensCifBlock(std::string_view line) {
  line = trimmed(line);
  return line.size() >= 5 && line[4] == '_' && lowercase(line.substr(0, 4)) == "data";
}

bool namesCifCoordinates(std::string_view line) {
  if (line.size() < 18) return false;
  std::string tags = lowercase(beforeComment(line));
  std::ranges::replace(tags, '.', '_');
  return tags.find("_atom_site_fract_x") != tags.npos || tags.find("_atom_site_cartn_x") != tags.npos;
}

bool isCifFence(std::string_view line) { return line.starts_with(';'); }

template <bool (*test)(std::string_view)>
bool isCifFenceOr(std::string_view line) {
  return isCifFence(line) || test(line);
}

/// Passes over text fields, between lines that start with a semicolon: they may hold whole other files.
template <bool (*test)(std::string_view)>
bool skipCifUntil(Cursor& cursor) {
  while (skipTo<isCifFenceOr<test>>(cursor)) {
    if (!isCifFence(cursor.peekLine())) return true;
    cursor.line({});
    if (skipTo<isCifFence>(cursor)) cursor.line({});
  }
  return false;
}

/// One data block. Tags are asked for as mmCIF spells them, "_cell.length_a", and found in either spelling.
class CifBlock {
 public:
  CifBlock(Cursor& cursor, gemmi::cif::Block& block) : cursor_(cursor), block_(block), start_(cursor.place()) {}

  /// The first of these tags that the block has.
  gemmi::cif::Column column(std::initializer_list<std::string> tags) const {
    for (std::string tag : tags) {
      if (auto found = block_.find_values(tag)) return found;
      std::ranges::replace(tag, '.', '_');
      if (auto found = block_.find_values(tag)) return found;
    }
    return {};
  }

  /// Empty where the column is missing, or the value is unknown.
  static std::string text(const gemmi::cif::Column& values, int row = 0) {
    return row < values.length() ? gemmi::cif::as_string(values.at(row)) : "";
  }

  double number(gemmi::cif::Column& values, int row = 0) const {
    const std::string word = text(values, row);
    // "1.234(5)" carries its uncertainty.
    const auto value = toReal(std::string_view(word).substr(0, word.ends_with(')') ? word.find('(') : word.size()));
    if (value && std::isfinite(*value)) return *value;
    fail(values, fmt::format("expected a finite number for {}{}, found {}", *values.get_tag(),
                             values.get_loop() != nullptr ? fmt::format(" in row {} of the loop", row + 1) : "",
                             excerpt(word)));
  }

  void pointAt(const gemmi::cif::Column& values) const {
    cursor_.moveTo(start_, start_.lines + (values ? values.item()->line_number : 1));
  }

  [[noreturn]] void fail(const gemmi::cif::Column& values, std::string_view cause) const {
    pointAt(values);
    cursor_.fail(cause);
  }

 private:
  Cursor& cursor_;
  gemmi::cif::Block& block_;
  Place start_;
};

CellParameters cifCellParameters(const CifBlock& block) {
  CellParameters parameters{0, 0, 0, 90, 90, 90};
  const std::array names{"length_a", "length_b", "length_c", "angle_alpha", "angle_beta", "angle_gamma"};
  for (std::size_t k = 0; k < names.size(); ++k) {
    auto values = block.column({std::string("_cell.") + names[k]});
    if (!CifBlock::text(values).empty()) parameters[k] = block.number(values);
  }
  block.pointAt(block.column({"_cell.length_a"}));
  return parameters;
}

/// The part in space of an operation that also reverses time ("x,y,z,-1") or acts in superspace ("x1,x2,x3,x4").
std::string spatialPart(std::string operation) {
  std::size_t end = operation.find(',');
  for (int commas = 1; commas < 3 && end != operation.npos; ++commas) end = operation.find(',', end + 1);
  operation = lowercase(operation.substr(0, end));
  for (std::size_t at = 0; at + 1 < operation.size(); ++at) {
    const char digit = operation[at + 1];
    if (operation[at] == 'x' && digit >= '1' && digit <= '3') operation.replace(at, 2, 1, "xyz"[digit - '1']);
  }
  return operation;
}

std::vector<SymmetryOperation> listedOperations(const CifBlock& block, const gemmi::cif::Column& listed) {
  std::vector<SymmetryOperation> operations;
  try {
    for (int row = 0; row < listed.length(); ++row) {
      const std::string text = CifBlock::text(listed, row);
      if (!text.empty()) operations.push_back(parseOperation(spatialPart(text)));
    }
  } catch (const std::exception& error) {
    block.fail(listed, fmt::format("expected symmetry operations: {}", excerpt(error.what())));
  }
  return operations;
}

/// A magnetic CIF lists the operations apart from the translations that centre them.
std::vector<SymmetryOperation> magneticOperations(const CifBlock& block) {
  const auto columnOf = [&](std::string_view part) {
    return block.column({fmt::format("_space_group_symop_magn_{}.xyz", part),
                         fmt::format("_space_group_symop.magn_{}_xyz", part),
                         fmt::format("_space_group_symop_magn_ssg_{}.algebraic", part),
                         fmt::format("_space_group_symop.magn_ssg_{}_algebraic", part)});
  };
  auto operations = listedOperations(block, columnOf("operation"));
  const auto centrings = listedOperations(block, columnOf("centering"));
  if (centrings.empty()) return operations;
  if (operations.size() * centrings.size() > kMaxSymmetryImages / 100)
    block.fail(columnOf("centering"), "the magnetic operations are more than any group has");
  std::vector<SymmetryOperation> all;
  for (const SymmetryOperation& centring : centrings) {
    for (const SymmetryOperation& operation : operations) all.push_back(combined(centring, operation));
  }
  return all;
}

/// The listed operations say most, as they fix the origin and the axes; then the Hall symbol, which does too.
std::vector<SymmetryOperation> cifOperations(const CifBlock& block, const CellParameters& parameters, Frame& frame) {
  auto operations = magneticOperations(block);
  for (const char* tag : {"_space_group_symop.operation_xyz", "_symmetry_equiv.pos_as_xyz",
                          "_space_group_symop.ssg_operation_algebraic"}) {
    if (operations.empty()) operations = listedOperations(block, block.column({tag}));
  }
  if (!operations.empty()) return operations;
  const auto hall = block.column({"_space_group.name_Hall", "_symmetry.space_group_name_Hall"});
  try {
    if (!CifBlock::text(hall).empty()) return operationsOfHallSymbol(CifBlock::text(hall));
  } catch (const std::exception& error) {
    block.fail(hall, fmt::format("expected symmetry operations: {}", excerpt(error.what())));
  }
  const std::string setting =
      CifBlock::text(block.column({"_space_group.IT_coordinate_system_code", "_symmetry.space_group_setting"}));
  for (const char* tag : {"_space_group.name_H-M_alt", "_symmetry.space_group_name_H-M", "_space_group.name_H-M_full",
                          "_space_group.name_H-M_ref", "_space_group.IT_number", "_symmetry.Int_Tables_number"}) {
    const auto values = block.column({tag});
    const std::string symbol = CifBlock::text(values);
    if (isBlank(symbol)) continue;
    operations = operationsOfSpaceGroup(symbol, setting, parameters, frame);
    if (operations.empty()) block.fail(values, "expected a space group, found " + excerpt(symbol));
    return operations;
  }
  const auto magnetic = block.column({"_space_group_magn.name_BNS", "_space_group.magn_name_BNS",
                                      "_space_group_magn.number_BNS", "_space_group.magn_number_BNS"});
  if (const std::string name = CifBlock::text(magnetic);
      !name.empty() && name != "P 1" && name != "P1" && name != "1.1")
    block.fail(magnetic, "expected the operations of the magnetic space group, found only its name " + excerpt(name));
  return operations;
}

Sites cifSites(const CifBlock& block, Frame& frame) {
  const bool fractional = static_cast<bool>(block.column({"_atom_site.fract_x"}));
  std::array<gemmi::cif::Column, 3> coordinates;
  for (int axis = 0; axis < 3; ++axis) {
    const std::string tag = fmt::format("_atom_site.{}_{}", fractional ? "fract" : "Cartn", axisName(axis));
    coordinates[axis] = block.column({tag});
    if (!coordinates[axis] || coordinates[axis].length() != coordinates[0].length()) {
      block.fail(coordinates[0], fmt::format("no coordinates: expected {} for each site", tag));
    }
  }
  if (fractional && !frame.cell) block.fail(coordinates[0], "fractional coordinates need _cell_length_a, b and c");
  const auto names = block.column({"_atom_site.label", "_atom_site.label_atom_id"});
  const auto symbols = block.column({"_atom_site.type_symbol"});
  const auto residues = block.column({"_atom_site.label_comp_id"});
  const auto models = block.column({"_atom_site.pdbx_PDB_model_num"});
  const auto conformers = block.column({"_atom_site.label_alt_id"});
  const auto flags = block.column({"_atom_site.calc_flag"});
  auto occupancies = block.column({"_atom_site.occupancy"});

  Sites sites;
  std::string firstConformer;
  for (int row = 0; row < coordinates[0].length(); ++row) {
    const std::string conformer = CifBlock::text(conformers, row);
    if (firstConformer.empty()) firstConformer = conformer;
    const bool isPlaced =
        std::ranges::any_of(coordinates, [&](auto& axis) { return !CifBlock::text(axis, row).empty(); });
    if (!isPlaced || CifBlock::text(models, row) != CifBlock::text(models) ||
        (!conformer.empty() && conformer != firstConformer) || CifBlock::text(flags, row) == "dum") {
      continue;
    }
    const Vec3 given{block.number(coordinates[0], row), block.number(coordinates[1], row),
                     block.number(coordinates[2], row)};
    sites.positions.push_back(fractional ? frame.cell->toCartesian(given) : given);
    if (!std::isfinite(norm(sites.positions.back()))) block.fail(coordinates[0], "a position is too large");
    sites.names.push_back(CifBlock::text(names, row));
    sites.symbols.push_back(CifBlock::text(symbols, row));
    sites.residues.push_back(CifBlock::text(residues, row));
    sites.occupancies.push_back(CifBlock::text(occupancies, row).empty() ? 1 : block.number(occupancies, row));
  }
  if (const std::int64_t dropped = coordinates[0].length() - std::ssize(sites.positions); dropped > 0) {
    frame.notices.push_back(
        Notice::info(Notice::Topic::File,
                     fmt::format("Left out as later models, alternate locations, dummies or without a position: {}.",
                                 counted(dropped, "site"))));
  }
  return sites;
}

/// Each data block with coordinates is a frame.
class CifReader final : public FrameReader {
 public:
  using FrameReader::FrameReader;

  void skim(Cursor& cursor, std::size_t) override {
    if (!skipCifUntil<namesCifCoordinates>(cursor))
      cursor.fail("no coordinates: expected _atom_site_fract_x or _atom_site.Cartn_x, found neither");
    skipCifUntil<opensCifBlock>(cursor);
    if (cursor.atEnd()) cursor.skipToEnd();
  }

  bool hasMore(Cursor& cursor) override {
    const Place start = cursor.place();
    const bool more = skipCifUntil<namesCifCoordinates>(cursor);
    cursor.moveTo(start);
    return more;
  }

  Frame parse(Cursor& cursor, std::size_t) override {
    gemmi::cif::Document document = readDocument(cursor);
    const CifBlock block(cursor, document.blocks.back());
    Frame frame;
    const CellParameters parameters = cifCellParameters(block);
    frame.cell = crystalCell(cursor, parameters);
    const Sites sites = cifSites(block, frame);
    expandSites(cursor, sites, cifOperations(block, parameters, frame), frame);
    return frame;
  }

 private:
  static gemmi::cif::Document readDocument(Cursor& cursor) {
    const std::string text = neededCifItems(cursor.peek(Cursor::kUnbounded));
    try {
      // Not checked further: real files repeat tags that play no part here.
      return gemmi::read_cif_from_memory(text.data(), text.size(), "", 0);
    } catch (const std::runtime_error& error) {
      // gemmi writes ":line:column(offset): cause".
      const std::string_view message = error.what();
      const std::string_view line = message.substr(std::min<std::size_t>(1, message.size()));
      const std::size_t cause = message.find(' ');
      throw InputError(
          cursor.located(cursor.place().lines + toInteger(line.substr(0, line.find(':'))).value_or(1),
                         fmt::format("not valid CIF: {}", message.substr(cause == message.npos ? 0 : cause + 1))));
    }
  }
};

bool looksLikeCif(std::string_view head) {
  if (head.starts_with("_cell_length_") || head.find("\n_cell_length_") != head.npos) return true;
  while (!head.empty()) {
    const std::string_view line = trimmed(popLine(head));
    if (line.empty() || line.starts_with('#') || line == "global_") continue;
    if (!opensCifBlock(line)) return false;
    return head.find("\n_") != head.npos || head.find(" _") != head.npos || head.starts_with('_');
  }
  return false;
}

}  // namespace

const Format kCif{"cif", "CIF or mmCIF", "*.cif *.mmcif *.mcif", looksLikeCif, makeReader<CifReader>};

}  // namespace meander::io
