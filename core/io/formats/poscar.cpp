#include <fmt/format.h>

#include <deque>
#include <map>

#include "core/io/formats/format.hpp"
#include "core/io/limits.hpp"
#include "core/io/parsing/atom_columns.hpp"
#include "core/io/parsing/atom_types.hpp"
#include "core/model/elements.hpp"

namespace meander::io {
namespace {

struct PoscarHeader {
  Cell cell{.periodic = {true, true, true}};
  Vec3 scale{};  ///< Applies to Cartesian positions too.
  std::vector<std::string> species;
  std::vector<std::int64_t> counts;
  std::int64_t atomCount = 0;
  bool speciesFromTitle = false;
};

/// XDATCAR's "Direct configuration= 1".
bool isConfigurationLine(std::string_view line) {
  popWord(line);
  return trimmed(line).starts_with("configuration=");
}

std::size_t findPoscarText(std::string_view line) {
  const std::string_view word = popWord(line);
  return !word.empty() && isLetter(word[0]) && !toReal(word) ? 0 : std::string_view::npos;
}

std::size_t leadingPoscarNumbers(std::string_view line) {
  Words words;
  splitTouchingNumbers(line, words);
  return std::ranges::find_if(words, [](std::string_view word) { return !toReal(word); }) - words.begin();
}

Vec3 readPoscarVector(Cursor& cursor, std::string_view line, std::string_view what) {
  Words words;
  splitTouchingNumbers(line, words);
  words.resize(3);
  return {cursor.real(words[0], what), cursor.real(words[1], what), cursor.real(words[2], what)};
}

/// Before version 5, VASP named no species, and users put them in the title: "Si O", "Si2 O4" or "Si O 300". Empty
/// unless it has one for each count.
std::vector<std::string> speciesInTitle(std::string_view title, const std::vector<std::int64_t>& counts) {
  std::vector<std::string> species;
  for (const std::string_view word : splitWords(title)) {
    if (toReal(word)) continue;
    const std::string_view symbol = word.substr(0, word.find_first_of("0123456789"));
    if (!findElement(symbol) || species.size() == counts.size()) return {};
    // A formula such as C60 names the species only in the order of the counts.
    if (symbol != word && toInteger(word.substr(symbol.size())) != counts[species.size()]) return {};
    species.emplace_back(symbol);
  }
  return species.size() == counts.size() ? species : std::vector<std::string>();
}

/// Some writers put each atom's symbol behind its position. Empty unless each species' first atom has one.
std::vector<std::string> speciesInRows(const Cursor& cursor, const Rows& rows,
                                       const std::vector<std::int64_t>& counts) {
  std::vector<std::string> species;
  std::int64_t first = 0;
  for (const std::int64_t count : counts) {
    const Words words = count > 0 ? splitWords(rows.at(cursor, first).text) : Words();
    const bool hasFlagsOnly = words.size() == 6;  // Of selective dynamics, where F is no fluorine.
    if (words.size() < 4 || hasFlagsOnly || !findElement(words.back())) return {};
    species.emplace_back(words.back());
    first += count;
  }
  return species;
}

/// A title may open with numbers as an atom does, but a scale factor and a lattice vector follow it.
bool opensPoscarHeader(Cursor& cursor) {
  std::string_view text = cursor.peek(4096);
  popLine(text);
  const std::size_t factors = leadingPoscarNumbers(popLine(text));
  return factors == 1 && leadingPoscarNumbers(popLine(text)) >= 3;
}

void readPoscarCell(Cursor& cursor, PoscarHeader& header) {
  std::string_view line = cursor.filledLine("the scale factor");
  const bool perAxis = leadingNumbers(line) >= 3;
  header.scale = perAxis ? readPoscarVector(cursor, line, "the scale factors")
                         : Vec3{1, 1, 1} * cursor.real(popWord(line), "the scale factor");
  Triple<Vec3>& vectors = header.cell.vectors;
  for (int k = 0; k < 3; ++k)
    vectors[k] = readPoscarVector(cursor, cursor.filledLine("a lattice vector"), "a lattice vector");
  // A negative factor is the volume wanted.
  if (!perAxis && header.scale.x < 0) header.scale = Vec3{1, 1, 1} * std::cbrt(-header.scale.x / header.cell.volume());
  for (int k = 0; k < 3; ++k) {
    for (int axis = 0; axis < 3; ++axis) vectors[k][axis] *= header.scale[axis];
  }
  if (!isProper(header.cell)) cursor.fail("the scaled lattice vectors span no volume");
}

PoscarHeader readPoscarHeader(Cursor& cursor) {
  PoscarHeader header;
  const std::string title(cursor.line("a title"));
  readPoscarCell(cursor, header);
  // VASP wraps both lists after twenty species.
  const auto nextWords = [&](bool numbers) {
    cursor.skipBlankLines();
    if (!cursor.atEnd() && (leadingNumbers(cursor.peekLine()) > 0) != numbers) return Words{};
    const std::string_view line = cursor.line("the number of atoms of each species");
    return splitWords(line.substr(0, line.find_first_of("!#")));
  };
  for (Words words = nextWords(false); !words.empty() && header.species.size() < kMaxTypes; words = nextWords(false)) {
    // A species may come as the name of its potential, "Li_sv/8245d7383".
    for (const std::string_view word : words) header.species.emplace_back(word.substr(0, word.find_first_of("_/")));
  }
  do {
    const Words words = nextWords(true);
    if (words.empty()) cursor.failExpecting("the number of atoms of each species", cursor.line("atom counts"));
    for (std::size_t w = 0; w < words.size() && (w == 0 || !isLetter(words[w][0])); ++w) {
      header.atomCount += header.counts.emplace_back(cursor.atomCount(words[w]));
    }
  } while (header.counts.size() < header.species.size());

  if (header.species.empty()) {
    header.species = speciesInTitle(title, header.counts);
    header.speciesFromTitle = !header.species.empty();
    while (header.species.size() < header.counts.size())
      header.species.push_back(std::to_string(header.species.size() + 1));
  }
  if (header.species.size() != header.counts.size()) {
    cursor.fail(
        fmt::format("expected a count for each of {} species, found {}", header.species.size(), header.counts.size()));
  }
  return header;
}

class PoscarReader final : public FrameReader {
 public:
  using FrameReader::FrameReader;

  void skim(Cursor& cursor, std::size_t index) override {
    if (hasHeader(cursor, index)) {
      latest_ = std::make_shared<PoscarHeader>(readPoscarHeader(cursor));
    } else if (!latest_) {
      throw InputError(cursor.located(cursor.place().lines + 1, "the header of this frame's cell is damaged"));
    } else if (sharedFrom_.empty() || sharedFrom_.rbegin()->second != latest_) {
      sharedFrom_[index] = latest_;
    }
    const Positions positions = scanPositions(cursor, *latest_);
    if (leadingPoscarNumbers(cursor.peekLine()) >= 3 && !opensPoscarHeader(cursor)) {
      cursor.failExpecting(fmt::format("no more than the {} declared", counted(latest_->atomCount, "atom")),
                           cursor.line({}));
    }
    // A lone structure may be followed by velocities.
    if (!positions.inTrajectory && index == 0) cursor.skipToEnd();
  }

  Frame parse(Cursor& cursor, std::size_t index) override {
    const auto shared = sharedFrom_.upper_bound(index);
    PoscarHeader header = hasHeader(cursor, index) || shared == sharedFrom_.begin() ? readPoscarHeader(cursor)
                                                                                    : *std::prev(shared)->second;
    const Positions positions = scanPositions(cursor, header);
    Frame frame;
    frame.cell = header.cell;
    frame.lengthUnit = "Å";
    frame.timestep = cursor.step;
    const std::string suffix = positions.cartesian ? "" : "s";
    AtomColumns(cursor, frame, {{"x" + suffix}, {"y" + suffix}, {"z" + suffix}})
        .read(positions.rows, {.surplus = true, .touching = true});
    if (positions.cartesian && header.scale != Vec3{1, 1, 1}) {
      for (Vec3& r : frame.positions) {
        r = {r.x * header.scale.x, r.y * header.scale.y, r.z * header.scale.z};
        if (!std::isfinite(r.x + r.y + r.z)) throw InputError(cursor.located(0, "a scaled position is too large"));
      }
    }

    if (header.species.front() == "1") {
      if (auto named = speciesInRows(cursor, positions.rows, header.counts); !named.empty()) header.species = named;
    }
    Labels species;
    for (std::size_t s = 0; s < header.counts.size(); ++s) {
      if (header.counts[s] == 0) continue;
      species.index.insert(species.index.end(), header.counts[s], static_cast<std::int32_t>(species.names.size()));
      species.names.push_back(header.species[s]);
    }
    setTypes(cursor, frame, std::move(species));
    if (header.speciesFromTitle) noteGuessedElements(frame, "the title line", header.species);
    assignElements(frame);
    frame.mayRepeatAtoms = true;
    return frame;
  }

  /// To the next configuration line, or to the header above it.
  bool resynchronise(Cursor& cursor) override {
    constexpr std::size_t kHeaderLines = 7;
    while (!isConfigurationLine(cursor.line("a configuration"))) continue;
    std::deque<Place> recent;
    bool afterCounts = false;
    while (!isConfigurationLine(cursor.peekLine())) {
      recent.push_back(cursor.place());
      if (recent.size() > kHeaderLines) recent.pop_front();
      const std::string_view line = cursor.line("a configuration");
      afterCounts = !isBlank(line) && line.find_first_not_of("0123456789 \t") == std::string_view::npos;
    }
    if (afterCounts) cursor.moveTo(recent.front());
    return true;
  }

 private:
  struct Positions {
    Rows rows;
    bool cartesian = false;
    bool inTrajectory = false;
  };

  /// VASP 5.2 parts the frames of an XDATCAR by a blank line alone.
  static bool opensUnlabelledFrame(Cursor& cursor) {
    const Place start = cursor.place();
    const bool opens = isBlank(cursor.peekLine()) && cursor.skipBlankLines() &&
                       leadingPoscarNumbers(cursor.peekLine()) >= 3 && !opensPoscarHeader(cursor);
    cursor.moveTo(start);
    return opens;
  }

  static bool hasHeader(Cursor& cursor, std::size_t index) {
    if (index > 0 && opensUnlabelledFrame(cursor)) return false;
    const Place start = cursor.place();
    const bool shared = index > 0 && cursor.skipBlankLines() && isConfigurationLine(cursor.peekLine());
    cursor.moveTo(start);
    return !shared;
  }

  static Positions scanPositions(Cursor& cursor, const PoscarHeader& header) {
    const bool isUnlabelled = opensUnlabelledFrame(cursor);
    std::string mode = isUnlabelled ? "direct" : lowercase(trimmed(cursor.filledLine("Direct or Cartesian")));
    if (mode.starts_with('s')) mode = lowercase(trimmed(cursor.filledLine("Direct or Cartesian")));
    if (mode.empty() || !isLetter(mode[0])) cursor.failExpecting("Direct or Cartesian", mode);
    Positions positions{.cartesian = mode[0] == 'c' || mode[0] == 'k',
                        .inTrajectory = isUnlabelled || isConfigurationLine(mode)};
    if (isConfigurationLine(mode)) cursor.step = toInteger(trimmed(std::string_view(mode).substr(mode.find('=') + 1)));
    positions.rows = scanRows(cursor, {findPoscarText}, header.atomCount);
    requireRows(cursor, positions.rows, header.atomCount, 3);
    return positions;
  }

  /// At a fixed cell, XDATCAR writes one header for all frames. Only such headers are kept.
  std::map<std::size_t, std::shared_ptr<const PoscarHeader>> sharedFrom_;
  std::shared_ptr<const PoscarHeader> latest_;
};

bool looksLikePoscar(std::string_view head) {
  popLine(head);
  const auto nextLine = [&] {
    head = trimmed(head);
    return popLine(head);
  };
  const std::size_t factors = leadingNumbers(nextLine());
  if (factors < 1 || factors > 3) return false;
  for (int k = 0; k < 3; ++k) {
    if (const std::size_t numbers = leadingPoscarNumbers(nextLine()); numbers < 3 || (numbers > 3 && factors == 3))
      return false;
  }
  // Species or the coordinate mode. A narrow table has no such line, but for one of totals, which holds numbers.
  const auto isHeaderText = [&](std::string_view line) {
    if (findPoscarText(line) != 0) return false;
    return factors == 1 || isConfigurationLine(line) ||
           std::ranges::none_of(splitWords(line), [](std::string_view word) { return toReal(word).has_value(); });
  };
  const std::string_view sixth = nextLine();
  return isHeaderText(sixth) || isHeaderText(nextLine());
}

}  // namespace

const Format kPoscar{"poscar", "VASP POSCAR or XDATCAR", "*POSCAR* *CONTCAR* *XDATCAR* *.vasp", looksLikePoscar,
                     makeReader<PoscarReader>};

}  // namespace meander::io
