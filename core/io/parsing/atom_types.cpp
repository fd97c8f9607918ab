#include "core/io/parsing/atom_types.hpp"

#include <fmt/ranges.h>

#include <atomic>
#include <map>

#include "core/io/limits.hpp"
#include "core/io/parsing/element_evidence.hpp"
#include "core/io/parsing/parallel.hpp"
#include "core/model/elements.hpp"

namespace meander::io {
namespace {

/// Runs of digits compare as numbers: 2 before 10, C2 before C10.
struct NaturalOrder {
  static std::string_view popRun(std::string_view& text) {
    std::size_t length = 1;
    while (isDigit(text[0]) && length < text.size() && isDigit(text[length])) ++length;
    const std::string_view run = text.substr(0, length);
    text.remove_prefix(length);
    return run;
  }

  bool operator()(std::string_view a, std::string_view b) const {
    while (!a.empty() && !b.empty()) {
      const std::string_view runA = popRun(a);
      const std::string_view runB = popRun(b);
      if (isDigit(runA[0]) && isDigit(runB[0]) && runA.size() != runB.size()) return runA.size() < runB.size();
      if (runA != runB) return runA < runB;
    }
    return a.size() < b.size();
  }
};

/// A kind for each type and, where the frame has residues, each residue that the type occurs in.
struct FrameKinds {
  std::vector<AtomKind> kinds;
  std::vector<std::int32_t> typeOfKind;
  std::vector<std::int32_t> kindOfAtom;  ///< Empty without residues.
};

FrameKinds findKinds(const Frame& frame) {
  const Column* residueColumn = frame.extras.find("residue");
  const Labels* residues = residueColumn != nullptr ? std::get_if<Labels>(&residueColumn->values) : nullptr;
  const Column* massColumn = frame.extras.find("mass");
  // The mass of a grain is not that of an element.
  const auto* masses =
      massColumn != nullptr && frame.radii.empty() ? std::get_if<std::vector<double>>(&massColumn->values) : nullptr;

  FrameKinds found;
  std::vector<std::map<std::int32_t, std::int32_t>> kindByResidue(frame.typeTable.size());
  for (std::size_t atom = 0; atom < frame.atomCount(); ++atom) {
    if (residues == nullptr && found.kinds.size() == frame.typeTable.size()) break;
    const std::int32_t type = frame.types[atom];
    const auto [entry, isNew] = kindByResidue[type].try_emplace(residues != nullptr ? residues->index[atom] : 0,
                                                                static_cast<std::int32_t>(found.kinds.size()));
    if (residues != nullptr) found.kindOfAtom.push_back(entry->second);
    if (!isNew) continue;
    const AtomType& named = frame.typeTable[type];
    found.kinds.push_back({named.label.empty() ? named.name : named.label, residues != nullptr ? (*residues)[atom] : "",
                           masses != nullptr ? (*masses)[atom] : 0, atom});
    found.typeOfKind.push_back(type);
  }
  return found;
}

}  // namespace

void setTypes(const Cursor& cursor, Frame& frame, Labels names) {
  if (names.names.size() > kMaxTypes) {
    throw LimitError(cursor.located(0, fmt::format("{} types pass the limit of {}", names.names.size(), kMaxTypes)));
  }
  setTypes(frame, std::move(names));
}

void setTypes(Frame& frame, Labels names) {
  std::map<std::string, std::int32_t, NaturalOrder> typeOfName;
  for (std::string& name : names.names) {
    if (const auto number = toInteger(name)) name = std::to_string(*number);
    if (name.empty()) name = "?";
    typeOfName[name] = 0;
  }
  frame.typeTable.clear();
  for (auto& [name, type] : typeOfName) {
    type = static_cast<std::int32_t>(frame.typeTable.size());
    frame.typeTable.push_back({name});
  }
  std::vector<std::int32_t> typeOfLabel;
  typeOfLabel.reserve(names.names.size());
  for (const std::string& name : names.names) typeOfLabel.push_back(typeOfName[name]);
  frame.types = std::move(names.index);
  forEachRange(frame.types.size(), [&](std::size_t begin, std::size_t end) {
    for (std::size_t i = begin; i < end; ++i) frame.types[i] = typeOfLabel[frame.types[i]];
  });
}

bool setElements(Frame& frame, const Labels& symbols) {
  constexpr std::int32_t kUnseen = -1;
  std::vector<std::atomic<std::int32_t>> symbolOfType(frame.typeTable.size());
  for (auto& symbol : symbolOfType) symbol = kUnseen;
  std::atomic<bool> mixed = false;
  forEachRange(frame.types.size(), [&](std::size_t begin, std::size_t end) {
    for (std::size_t i = begin; i < end && !mixed; ++i) {
      auto& symbol = symbolOfType[frame.types[i]];
      if (symbol == symbols.index[i]) continue;
      const std::int32_t earlier = symbol.exchange(symbols.index[i]);
      if (earlier != kUnseen && earlier != symbols.index[i]) mixed = true;
    }
  });
  if (mixed) return false;
  for (std::size_t t = 0; t < frame.typeTable.size(); ++t) {
    const std::string& word = symbols.names[symbolOfType[t]];
    if (const auto element = findElement(word)) {
      frame.typeTable[t].element = element->symbol;
    } else if (word != frame.typeTable[t].name) {
      frame.typeTable[t].label = word;
    }
  }
  return true;
}

void assignElements(Frame& frame) {
  const auto hasElement = [](const AtomType& type) { return !type.element.empty(); };
  if (std::ranges::all_of(frame.typeTable, hasElement)) return;
  const FrameKinds found = findKinds(frame);
  std::vector<std::string> symbols = identifyElements(found.kinds, {frame.positions, frame.cell, angstromIn(frame)});

  std::map<std::pair<std::int32_t, std::string>, std::int32_t> newTypes;
  for (std::size_t kind = 0; kind < symbols.size(); ++kind) {
    const AtomType& type = frame.typeTable[found.typeOfKind[kind]];
    if (hasElement(type)) symbols[kind] = type.element;
    newTypes[{found.typeOfKind[kind], symbols[kind]}] = 0;
  }
  std::vector<AtomType> table;
  std::vector<std::string> guesses;
  for (auto& [key, number] : newTypes) {
    number = static_cast<std::int32_t>(table.size());
    AtomType& type = table.emplace_back(frame.typeTable[key.first]);
    const std::string& symbol = key.second;
    if (!hasElement(type) && !symbol.empty() && symbol != type.name && symbol != type.label)
      guesses.push_back(type.name + " = " + symbol);
    type.element = symbol;
  }
  for (std::size_t atom = 0; atom < found.kindOfAtom.size() && table.size() > frame.typeTable.size(); ++atom) {
    const std::int32_t kind = found.kindOfAtom[atom];
    frame.types[atom] = newTypes[{found.typeOfKind[kind], symbols[kind]}];
  }
  frame.typeTable = std::move(table);
  const bool weighed = std::ranges::any_of(found.kinds, [](const AtomKind& kind) { return kind.mass > 0; });
  noteGuessedElements(frame, weighed ? "their masses" : "their names", guesses);
}

void noteGuessedElements(Frame& frame, std::string_view basis, const std::vector<std::string>& guesses) {
  if (guesses.empty()) return;
  const std::span shown = std::span(guesses).first(std::min<std::size_t>(guesses.size(), 12));
  frame.notices.push_back(Notice::info(
      Notice::Topic::File, fmt::format("The types' elements are guessed from {}: {}{}.", basis, fmt::join(shown, ", "),
                                       shown.size() < guesses.size() ? " and more" : "")));
}

}  // namespace meander::io
