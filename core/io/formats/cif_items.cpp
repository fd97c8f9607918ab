#include "core/io/formats/cif_items.hpp"

#include <array>

#include "core/io/parsing/text.hpp"

namespace meander::io {
namespace {

bool isNeededCifTag(std::string_view word) {
  static constexpr auto kOpenings = std::to_array<std::string_view>(
      {"cell_length_", "cell_angle_", "atom_site_fract_", "atom_site_cartn_x", "atom_site_cartn_y", "atom_site_cartn_z",
       "atom_site_label", "atom_site_type_symbol", "atom_site_occupancy", "atom_site_calc_flag", "space_group_symop_",
       "space_group_name_", "space_group_it_", "space_group_magn_name_bns", "space_group_magn_number_bns",
       "symmetry_equiv_pos_as_xyz", "symmetry_space_group_", "symmetry_int_tables_number"});
  // A tag that lost its underscore is needed too, so that it is an error and not a default.
  if (word.starts_with('_')) word.remove_prefix(1);
  if (word.size() < 11 || !isLetter(word[0])) return false;
  std::string tag = lowercase(word);
  std::ranges::replace(tag, '.', '_');
  return std::ranges::any_of(kOpenings, [&](std::string_view opening) { return tag.starts_with(opening); });
}

bool holdsNeededCifTag(std::string_view line) {
  for (line = beforeComment(line); !line.empty();) {
    if (isNeededCifTag(popWord(line))) return true;
  }
  return false;
}

/// What a word processor or a web page puts in place of spaces, minus signs and quotes becomes that again.
void appendAsAscii(std::string& result, std::string_view text) {
  static constexpr std::pair<std::string_view, char> kLookalikes[] = {
      {"\u00A0", ' '}, {"\u2212", '-'}, {"\u2013", '-'}, {"\u2018", '\''}, {"\u2019", '\''}, {"\x1a", ' '}};
  while (!text.empty()) {
    const auto other = std::ranges::find_if(text, [](unsigned char c) { return c > '~' || c == '\x1a'; });
    result.append(text.begin(), other);
    text = {other, text.end()};
    if (text.empty()) break;
    const auto* known =
        std::ranges::find_if(kLookalikes, [&](const auto& pair) { return text.starts_with(pair.first); });
    const bool isKnown = known != std::end(kLookalikes);
    result += isKnown ? known->second : '?';
    text.remove_prefix(isKnown ? known->first.size() : 1);
  }
}

}  // namespace

std::string neededCifItems(std::string_view text) {
  std::string result = "data_first ";  // Some programs write no block header.
  const char* itemBegin = text.data();
  bool isNeeded = false;
  const auto endItem = [&](const char* end) {
    const std::string_view item(itemBegin, end);
    if (isNeeded) {
      appendAsAscii(result, item);
    } else {
      result.append(std::ranges::count(item, '\n'), '\n');
    }
    itemBegin = end;
    isNeeded = false;
  };

  bool inTextField = false;
  bool inLoopHeader = false;
  while (!text.empty()) {
    const std::string_view line = popLine(text);
    if (line.starts_with(';')) {
      inTextField = !inTextField;
      inLoopHeader = false;
    }
    std::string_view rest = line;
    const std::string_view word = popWord(rest);
    if (inTextField || word.empty() || word[0] == '#') continue;
    const std::string keyword = lowercase(word.substr(0, 5));
    const bool isTag = word[0] == '_';
    if (keyword == "data_" || keyword == "loop_" || (isTag && !inLoopHeader)) endItem(line.data());
    inLoopHeader = keyword == "loop_" || (isTag && inLoopHeader);
    if (!isNeeded) isNeeded = holdsNeededCifTag(line);
    if (keyword == "data_" && !isNeeded) result += "data_next";  // Its name may hold spaces.
  }
  endItem(text.data());
  return result;
}

}  // namespace meander::io
