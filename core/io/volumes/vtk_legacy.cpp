#include <fmt/format.h>

#include <charconv>

#include "core/io/limits.hpp"
#include "core/io/volumes/volume_reader.hpp"
#include "core/io/volumes/vtk_grid.hpp"

namespace meander::io {
namespace {

std::optional<SampleType> legacyVtkType(std::string_view name) {
  using enum SampleType::Kind;
  static constexpr std::pair<SampleType, std::string_view> kNames[] = {{{Unsigned, 1}, "bit"},
                                                                       {{Unsigned, 8}, "unsigned_char"},
                                                                       {{Signed, 8}, "char signed_char"},
                                                                       {{Unsigned, 16}, "unsigned_short"},
                                                                       {{Signed, 16}, "short"},
                                                                       {{Unsigned, 32}, "unsigned_int"},
                                                                       {{Signed, 32}, "int vtkidtype"},
                                                                       {{Unsigned, 64}, "unsigned_long vtktypeuint64"},
                                                                       {{Signed, 64}, "long vtktypeint64"},
                                                                       {{Real, 32}, "float"},
                                                                       {{Real, 64}, "double"}};
  for (const auto& [type, names] : kNames) {
    if (std::ranges::count(splitWords(names), lowercase(name)) > 0) return bigEndian(type);
  }
  return std::nullopt;
}

/// VTK writes a space in a name as %20.
std::string unescapedVtkName(std::string_view written) {
  std::string name;
  for (std::size_t at = 0; at < written.size(); ++at) {
    unsigned char code = 0;
    const char* digits = written.data() + at + 1;
    const bool isEscape = written[at] == '%' && at + 2 < written.size() &&
                          std::from_chars(digits, digits + 2, code, 16).ptr == digits + 2;
    name.push_back(isEscape ? static_cast<char>(code) : written[at]);
    if (isEscape) at += 2;
  }
  return name;
}

/// Finds the arrays of a file of structured points. ITK's reader of these knows neither cells nor field arrays.
class LegacyVtkFile {
 public:
  LegacyVtkFile(const Cursor& cursor, std::string_view bytes) : cursor_(cursor), rest_(bytes) {
    popLine(rest_);
    popLine(rest_);  // The title
    const std::string encoding = lowercase(popWord(rest_));
    if (encoding != "ascii" && encoding != "binary") failExpecting("ASCII or BINARY", encoding);
    isText_ = encoding == "ascii";
    const std::string_view kind = nextLine();
    if (splitWords(lowercase(kind)) != Words{"dataset", "structured_points"})
      failExpecting("an image (DATASET STRUCTURED_POINTS)", kind);
    for (std::string_view line = nextLine(); !line.empty(); line = nextLine()) readSection(line);
  }

  Frame read(const ReadSettings& settings) const {
    const std::size_t chosen = chooseArray(cursor_, grid_.arrays, settings);
    const Values& values = values_[chosen];
    const StreamPointer stream =
        isText_ ? numberStream(cursor_, values.bytes, values.areColours ? 255 : 0) : plainStream(values.bytes);
    const SampleType type = isText_ ? kNumberStreamType : values.type;
    return readStream(cursor_, grid_.headerOf(chosen, values.onCells, type), *stream);
  }

 private:
  struct Values {
    std::string_view bytes;
    SampleType type;
    bool onCells = false;
    bool areColours = false;  ///< As text, those run from 0 to 1.
  };

  /// Empty at the end.
  std::string_view nextLine() {
    while (!rest_.empty()) {
      const std::string_view line = trimmed(popLine(rest_));
      if (line == "METADATA") {
        while (!isBlank(popLine(rest_))) cursor_.progress().throwIfStopped();
      } else if (!isBlank(line)) {
        return line;
      }
    }
    return {};
  }

  void readSection(std::string_view line) {
    std::string_view arguments = line;
    const std::string keyword = lowercase(popWord(arguments));
    const bool isGeometry = tuples_ == 0;
    if (isGeometry && keyword == "dimensions") {
      const auto points = vtkNumbers<3>(cursor_, arguments, "DIMENSIONS");
      for (int k = 0; k < 3; ++k) grid_.points[k] = static_cast<std::int64_t>(points[k]);
    } else if (isGeometry && keyword == "extent") {
      grid_.points = pointsOfExtent(vtkNumbers<6>(cursor_, arguments, "EXTENT"));
    } else if (keyword == "spacing" || keyword == "aspect_ratio") {
      const auto spacing = vtkNumbers<3>(cursor_, arguments, "SPACING");
      for (int k = 0; k < 3; ++k) grid_.edges[k] = voxelEdge(spacing[k], "");
    } else if (keyword == "direction") {
      grid_.skewed = isSkewedMatrix(vtkNumbers<9>(cursor_, arguments, "DIRECTION"));
    } else if (keyword == "point_data" || keyword == "cell_data") {
      onCells_ = keyword == "cell_data";
      tuples_ = checkedVoxelCount(cursor_, grid_.countsOf(onCells_));
      if (countIn(popWord(arguments)) != tuples_)
        failExpecting(fmt::format("{} values, as the grid has", tuples_), line);
    } else if (keyword == "field") {
      popWord(arguments);
      for (std::uint64_t left = countIn(popWord(arguments)); left > 0; --left) readFieldArray();
    } else if (keyword != "origin") {
      readAttribute(keyword, arguments, line);
    }
  }

  void readAttribute(const std::string& keyword, std::string_view arguments, std::string_view line) {
    static const std::map<std::string_view, int> kComponents{{"vectors", 3},   {"normals", 3},    {"tensors", 9},
                                                             {"tensors6", 6},  {"global_ids", 1}, {"pedigree_ids", 1},
                                                             {"edge_flags", 1}};
    const std::string_view name = popWord(arguments);
    const std::string_view second = popWord(arguments);
    const std::string_view third = popWord(arguments);
    if (keyword == "scalars") {
      // Some writers leave the table's line out.
      const std::string_view before = rest_;
      if (lowercase(nextLine().substr(0, 12)) != "lookup_table") rest_ = before;
      readArray(name, second, third.empty() ? 1 : countIn(third), tuples_);
    } else if (keyword == "color_scalars") {
      readArray(name, "unsigned_char", countIn(second), tuples_, true);
    } else if (keyword == "lookup_table") {
      takeNumbers({}, 4 * countIn(second));
    } else if (keyword == "texture_coordinates") {
      readArray(name, third, countIn(second), tuples_);
    } else if (kComponents.contains(keyword)) {
      readArray(name, second, kComponents.at(keyword), tuples_);
    } else {
      failExpecting("one of VTK's keywords", line);
    }
  }

  void readFieldArray() {
    const std::string_view line = nextLine();
    if (line == "NULL_ARRAY") return;
    std::string_view words = line;
    const std::string_view name = popWord(words);
    const std::uint64_t components = countIn(popWord(words));
    const std::uint64_t tuples = countIn(popWord(words));
    readArray(name, popWord(words), components, tuples);
  }

  void readArray(std::string_view name, std::string_view typeName, std::uint64_t components, std::uint64_t tuples,
                 bool areColours = false) {
    if (components > kMaxColumns || values_.size() == kMaxColumns)
      throw LimitError(cursor_.located(0, fmt::format("there are more than {} arrays or components", kMaxColumns)));
    const auto type = legacyVtkType(typeName);
    Values values{.type = type.value_or(SampleType()), .onCells = onCells_, .areColours = areColours};
    if (type) {
      values.bytes = takeNumbers(*type, components * tuples);
    } else if (typeName == "string" || typeName == "utf8_string") {
      for (std::uint64_t left = components * tuples; left > 0; --left) skipString();
    } else {
      failExpecting("the type of an array", typeName);
    }
    if (tuples_ == 0 || tuples != tuples_) return;
    const bool holdsNumbers = type && (isText_ || type->bits > 1);
    grid_.addArray(unescapedVtkName(name), onCells_, static_cast<std::int64_t>(components), holdsNumbers);
    values_.push_back(values);
  }

  std::string_view takeNumbers(const SampleType& type, std::uint64_t count) {
    const std::string_view before = rest_;
    std::uint64_t found = 0;
    if (isText_) {
      while (found < count && !popWord(rest_).empty()) ++found;
    } else {
      found = std::min<std::uint64_t>(count, 8 * rest_.size() / type.bits);
      rest_.remove_prefix(type.bytesOf(found));
    }
    if (found < count)
      throw InputError(cursor_.located(0, fmt::format("cut off: {} values declared, but {} found", count, found)));
    return before.substr(0, before.size() - rest_.size());
  }

  void skipString() {
    if (rest_.empty()) failExpecting("a string", rest_);
    if (isText_) {
      popLine(rest_);
      return;
    }
    // The first two bits say how many bytes the length takes.
    constexpr std::array kLengthBytes{8, 4, 2, 1};
    const int size = kLengthBytes[static_cast<unsigned char>(rest_[0]) >> 6];
    std::uint64_t length = 0;
    for (const unsigned char byte : takeNumbers({}, size)) length = length << 8 | byte;
    takeNumbers({}, length & ((std::uint64_t{1} << (8 * size - 2)) - 1));
  }

  std::uint64_t countIn(std::string_view word) const {
    const auto count = toInteger(word);
    if (!count || *count < 0 || *count > std::int64_t{1} << 40) failExpecting("a count", word);
    return *count;
  }

  [[noreturn]] void failExpecting(std::string_view what, std::string_view found) const {
    throw InputError(cursor_.located(0, fmt::format("expected {}, found {}", what, excerpt(found))));
  }

  const Cursor& cursor_;
  std::string_view rest_;
  bool isText_ = false;
  VtkGrid grid_;
  std::vector<Values> values_;  ///< Of the grid's arrays.
  bool onCells_ = false;
  std::uint64_t tuples_ = 0;  ///< The points or cells of the current section; 0 before the first.
};

Frame readLegacyVtk(const Cursor& cursor, std::string_view bytes, const ReadSettings& settings) {
  return LegacyVtkFile(cursor, bytes).read(settings);
}

bool looksLikeLegacyVtk(std::string_view head) { return lowercase(head.substr(0, 14)) == "# vtk datafile"; }

}  // namespace

const Format kVtk = volumeFormat<readLegacyVtk>("vtk", "VTK structured points", "*.vtk", looksLikeLegacyVtk);

}  // namespace meander::io
