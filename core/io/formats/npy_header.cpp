#include "core/io/formats/npy_header.hpp"

#include <fmt/format.h>

#include <bit>
#include <set>

#include "core/io/limits.hpp"

namespace meander::io {
namespace {

/// The header is a Python literal: {'descr': '<f8', 'fortran_order': False, 'shape': (3, 4), }
class NpyDictionary {
 public:
  NpyDictionary(const Cursor& cursor, std::string_view text) : cursor_(cursor), rest_(text) {}

  NpyHeader parse() {
    NpyHeader header;
    std::set<std::string_view> keys;
    expect("{");
    while (!take("}")) {
      const std::string_view before = rest_;
      const std::string_view key = quoted();
      expect(":");
      if (key == "descr") {
        header.type = sampleType();
      } else if (key == "fortran_order") {
        header.fortranOrder = take("True");
        if (!header.fortranOrder && !take("False")) fail("True or False", rest_);
      } else if (key == "shape") {
        header.shape = tuple();
      } else {
        fail("'descr', 'fortran_order' or 'shape'", before);
      }
      keys.insert(key);
      if (!take(",") && !rest_.starts_with('}')) fail("',' or '}'", rest_);
    }
    for (const std::string_view key : {"descr", "fortran_order", "shape"}) {
      if (!keys.contains(key)) throw InputError(cursor_.located(0, fmt::format("the header lacks '{}'", key)));
    }
    return header;
  }

 private:
  SampleType sampleType() {
    if (take("[")) refuseType("records");
    const std::string_view whole = quoted();
    std::string_view code = whole;
    SampleType type{.swapped = code.starts_with(std::endian::native == std::endian::little ? '>' : '<')};
    if (code.find_first_of("<>|=") == 0) code.remove_prefix(1);
    if (code.starts_with('O')) refuseType("Python objects");
    if (code.starts_with('c')) refuseType("complex numbers");
    const std::int64_t bytes = code.find_first_of("biuf") == 0 ? toInteger(code.substr(1)).value_or(0) : 0;
    if (code.starts_with('i')) type.kind = SampleType::Kind::Signed;
    if (code.starts_with('f')) type.kind = SampleType::Kind::Real;
    type.bits = bytes > 0 && bytes <= 16 ? 8 * static_cast<int>(bytes) : 0;
    if (!type.isReadable()) refuseType("values of type " + excerpt(whole));
    return type;
  }

  std::vector<std::int64_t> tuple() {
    std::vector<std::int64_t> sizes;
    expect("(");
    while (!take(")")) {
      const std::string_view digits = rest_.substr(0, rest_.find_first_not_of("0123456789"));
      const auto size = toInteger(digits);
      if (!size) fail("the length of an axis", rest_);
      sizes.push_back(*size);
      rest_.remove_prefix(digits.size());
      take("L");  // Python 2 marks long integers.
      if (!take(",") && !rest_.starts_with(')')) fail("',' or ')'", rest_);
    }
    return sizes;
  }

  std::string_view quoted() {
    rest_ = trimmed(rest_);
    const std::size_t end = rest_.find_first_of("'\"") == 0 ? rest_.find(rest_.front(), 1) : std::string_view::npos;
    if (end == std::string_view::npos) fail("text in quotes", rest_);
    const std::string_view text = rest_.substr(1, end - 1);
    rest_.remove_prefix(end + 1);
    return text;
  }

  bool take(std::string_view symbol) {
    rest_ = trimmed(rest_);
    if (!rest_.starts_with(symbol)) return false;
    rest_.remove_prefix(symbol.size());
    return true;
  }

  void expect(std::string_view symbol) {
    if (!take(symbol)) fail(fmt::format("'{}'", symbol), rest_);
  }

  [[noreturn]] void fail(std::string_view expected, std::string_view found) const {
    throw InputError(cursor_.located(0, fmt::format("expected {} in the header, found {}", expected, excerpt(found))));
  }

  [[noreturn]] void refuseType(std::string_view what) const {
    throw InputError(
        cursor_.located(0, fmt::format("the array holds {}; a volume needs booleans, integers or real numbers", what)));
  }

  const Cursor& cursor_;
  std::string_view rest_;
};

}  // namespace

NpyHeader readNpyHeader(Cursor& cursor) {
  const std::string_view start = cursor.peek(kNpyMagic.size());
  if (!kNpyMagic.starts_with(start)) {
    throw InputError(cursor.located(
        0, fmt::format("expected a NumPy array at byte {}, found {}", cursor.place().offset, excerpt(start))));
  }
  const int version = static_cast<unsigned char>(cursor.bytes(kNpyMagic.size() + 2, "a header")[kNpyMagic.size()]);
  if (version < 1 || version > 3)
    throw InputError(cursor.located(0, fmt::format("expected .npy version 1, 2 or 3, found {}", version)));
  const SampleType lengthType{.bits = version == 1 ? 16 : 32, .swapped = std::endian::native == std::endian::big};
  const char* lengthBytes = cursor.bytes(lengthType.bytesOf(1), "a header").data();
  const auto length = static_cast<std::size_t>(lengthType.valueAt(lengthBytes, 0));
  if (length > kMaxLineBytes) {
    throw LimitError(
        cursor.located(0, fmt::format("the header is longer than the limit of {} MiB", kMaxLineBytes / kMebibyte)));
  }
  return NpyDictionary(cursor, cursor.bytes(length, "the rest of the header")).parse();
}

}  // namespace meander::io
