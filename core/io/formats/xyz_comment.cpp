#include "core/io/formats/xyz_comment.hpp"

#include <fmt/format.h>

#include <map>

#include "core/io/limits.hpp"
#include "core/model/typed_text.hpp"

namespace meander::io {
namespace {

/// Removes a bare, quoted or bracketed word from the front of `text`, and returns it without its quotes.
std::string_view popXyzToken(std::string_view& text, bool isKey) {
  const char open = text.empty() ? ' ' : text[0];
  std::size_t end = 0;
  // An apostrophe in free text must not swallow the keys after it.
  if (open == '"' || (!isKey && (open == '\'' || open == '{' || open == '['))) {
    const char close = open == '{' ? '}' : open == '[' ? ']' : open;
    for (int depth = 1; depth > 0 && ++end < text.size();) {
      if (text[end] == '\\') {
        ++end;
      } else {
        depth += text[end] == close ? -1 : text[end] == open ? 1 : 0;
      }
    }
    const std::string_view inner = text.substr(1, end - 1);
    text.remove_prefix(std::min(end + 1, text.size()));
    return inner;
  }
  while (end < text.size() && !isSpace(text[end]) && !(isKey && text[end] == '=')) ++end;
  const std::string_view word = text.substr(0, end);
  text.remove_prefix(end);
  return word;
}

/// By lower-case key. Bare keys are left out.
std::map<std::string, std::string> readXyzPairs(std::string_view line) {
  std::map<std::string, std::string> pairs;
  for (line = trimmed(line); !line.empty(); line = trimmed(line)) {
    const std::string_view key = popXyzToken(line, true);
    line = trimmed(line);
    if (!line.starts_with('=')) continue;
    line = trimmed(line.substr(1));
    pairs[lowercase(key)] = popXyzToken(line, false);
  }
  return pairs;
}

/// Arrays come as "1 2 3" or as [1, 2, 3].
std::string spacedArray(std::string text) {
  std::ranges::replace_if(text, [](char c) { return c == ',' || c == '[' || c == ']'; }, ' ');
  return text;
}

Triple<bool> readPbc(Cursor& cursor, const std::string& value) {
  const std::string text = lowercase(spacedArray(value));
  Words words = splitWords(text);
  if (words.size() == 1) words = Words(3, words[0]);
  const auto isTrue = [](std::string_view word) { return word == "t" || word == "true" || word == "1"; };
  const auto isFlag = [&](std::string_view word) {
    return isTrue(word) || word == "f" || word == "false" || word == "0";
  };
  if (words.size() != 3 || !std::ranges::all_of(words, isFlag)) cursor.failExpecting("three of T or F for pbc", value);
  return {isTrue(words[0]), isTrue(words[1]), isTrue(words[2])};
}

std::string xyzRole(std::string_view property, std::int64_t count, std::int64_t component) {
  std::string name = lowercase(property);
  if (count == 3 && (name == "pos" || name == "positions")) return {axisName(static_cast<int>(component))};
  if (count == 1 && (name == "species" || name == "element")) return "element";
  if (count == 1 && (name == "id" || name == "type" || name == "radius" || name == "diameter")) return name;
  // A property called x or Z must not pass for a coordinate.
  return fmt::format("property {} {}", property, component);
}

std::vector<ColumnSpec> readProperties(Cursor& cursor, std::string_view value) {
  const Words parts = partsBetween(value, ':');
  if (parts.size() % 3 != 0) cursor.failExpecting("name:type:count for each of the Properties", value);
  std::vector<ColumnSpec> columns;
  for (std::size_t p = 0; p < parts.size(); p += 3) {
    const std::string_view name = parts[p];
    const std::string type = lowercase(parts[p + 1]);
    const std::int64_t count = toInteger(parts[p + 2]).value_or(0);
    if (type != "r" && type != "i" && type != "s" && type != "l") {
      cursor.failExpecting(fmt::format("the type S, R, I or L for {} in Properties", excerpt(name)), parts[p + 1]);
    }
    if (count < 1 || columns.size() + count > kMaxColumns) {
      cursor.failExpecting(fmt::format("a count from 1 to {} for {} in Properties", kMaxColumns, excerpt(name)),
                           parts[p + 2]);
    }
    const auto kind = type == "r" ? Field::Kind::Real : type == "i" ? Field::Kind::Integer : Field::Kind::Text;
    for (std::int64_t k = 0; k < count; ++k) {
      const std::string role = xyzRole(name, count, k);
      const std::string shown = role.size() == 1 ? role
                                : count > 1      ? fmt::format("{}[{}]", name, k + 1)
                                                 : std::string(name);
      columns.push_back({shown, role, kind});
    }
  }
  if (std::ranges::count(columns, "x", &ColumnSpec::role) == 0) cursor.failExpecting("pos:R:3 in Properties", value);
  return columns;
}

}  // namespace

XyzComment readXyzComment(Cursor& cursor) {
  const std::string_view line = cursor.line("the comment line");
  XyzComment comment;
  // LAMMPS writes "Atoms. Timestep: 100".
  if (const std::size_t at = line.find("Timestep:"); at != std::string_view::npos) {
    std::string_view rest = line.substr(at + 9);
    comment.timestep = toInteger(popWord(rest));
  }
  auto pairs = readXyzPairs(line);
  for (const char* key : {"step", "timestep"}) {
    if (pairs.contains(key)) comment.timestep = toInteger(pairs[key]);
  }
  if (const auto time = toReal(pairs["time"]); time && std::isfinite(*time)) comment.time = time;
  if (pairs.contains("properties")) comment.columns = readProperties(cursor, pairs["properties"]);
  if (pairs.contains("lattice")) {
    std::array<double, 9> v{};
    std::array<double, 3> origin{};
    cursor.reals(spacedArray(pairs["lattice"]), v, "Lattice");
    if (pairs.contains("origin")) cursor.reals(spacedArray(pairs["origin"]), origin, "Origin");
    comment.cell = {{origin[0], origin[1], origin[2]},
                    {{v[0], v[1], v[2]}, {v[3], v[4], v[5]}, {v[6], v[7], v[8]}},
                    pairs.contains("pbc") ? readPbc(cursor, pairs["pbc"]) : Triple<bool>{true, true, true}};
    if (comment.cell->vectors == Triple<Vec3>{}) comment.cell.reset();
  }
  return comment;
}

}  // namespace meander::io
