#include "core/io/parsing/atom_types.hpp"

#include <fmt/ranges.h>

#include <atomic>
#include <map>

#include "core/io/limits.hpp"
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

}  // namespace

void setTypes(const Cursor& cursor, Frame& frame, Labels names) {
  if (names.names.size() > kMaxTypes) {
    throw LimitError(cursor.located(0, fmt::format("{} types pass the limit of {}", names.names.size(), kMaxTypes)));
  }
  std::map<std::string, std::int32_t, NaturalOrder> typeOfName;
  for (std::string& name : names.names) {
    if (const auto number = toInteger(name)) name = std::to_string(*number);
    if (name.empty()) name = "?";
    typeOfName[name] = 0;
  }
  frame.typeTable.clear();
  for (auto& [name, type] : typeOfName) {
    type = static_cast<std::int32_t>(frame.typeTable.size());
    const auto element = findElement(name);
    frame.typeTable.push_back({name, element && element->symbol == name ? name : ""});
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

void guessElementsFromNames(Frame& frame, bool forceFieldNames) {
  static constexpr std::string_view kOrganicLookAlikes[] = {"CA", "CD", "CE", "CM", "CN", "HE", "HG", "HO", "HS",
                                                            "NB", "ND", "NE", "NH", "OG", "OS", "PA", "PB", "SG"};
  std::vector<std::string> guesses;
  for (AtomType& type : frame.typeTable) {
    const std::string_view letters(type.name.begin(), std::ranges::find_if_not(type.name, isLetter));
    auto element = findElement(letters);
    if (forceFieldNames && letters.find_first_of("CHNOPS") == 0 &&
        (!element || std::ranges::count(kOrganicLookAlikes, letters) > 0)) {
      element = findElement(letters.substr(0, 1));
    }
    if (!element || !type.element.empty()) continue;
    type.element = element->symbol;
    guesses.push_back(type.name + " = " + type.element);
  }
  noteGuessedElements(frame, "their names", guesses);
}

void noteGuessedElements(Frame& frame, std::string_view basis, const std::vector<std::string>& guesses) {
  if (guesses.empty()) return;
  const std::span shown = std::span(guesses).first(std::min<std::size_t>(guesses.size(), 12));
  frame.notices.push_back(Notice::info(
      Notice::Topic::File, fmt::format("The types' elements are guessed from {}: {}{}.", basis, fmt::join(shown, ", "),
                                       shown.size() < guesses.size() ? " and more" : "")));
}

}  // namespace meander::io
