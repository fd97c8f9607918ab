#include "core/io/file_names.hpp"

#include <fnmatch.h>
#include <glob.h>

#include <cstring>
#include <map>
#include <set>

#include "core/io/parsing/text.hpp"

namespace meander::io {
namespace {

std::size_t endOfDigits(std::string_view text, std::size_t begin) {
  return std::min(text.find_first_not_of("0123456789", begin), text.size());
}

/// Takes in a fraction, and an exponent with its sign.
std::size_t endOfReal(std::string_view text, std::size_t begin) {
  const auto isDigitAt = [&](std::size_t place) { return place < text.size() && isDigit(text[place]); };
  std::size_t end = endOfDigits(text, begin);
  if (isDigitAt(end + 1) && text[end] == '.') end = endOfDigits(text, end + 1);
  if (isDigitAt(end + 2) && (text.substr(end, 2) == "e-" || text.substr(end, 2) == "e+"))
    end = endOfDigits(text, end + 2);
  return end;
}

/// Fractions that differ in length are written without closing zeros. So beside 1.9, 1.10 is two whole numbers.
bool holdsDecimals(const std::vector<NumberedName>& names) {
  for (std::size_t field = 0; field < names.front().numbers.size(); ++field) {
    std::set<std::size_t> lengths;
    bool hasClosingZero = false;
    for (const NumberedName& name : names) {
      const std::string& number = name.numbers[field];
      const std::size_t point = number.find('.');
      if (point == std::string::npos || number.find('e') != std::string::npos) continue;
      lengths.insert(number.size() - point);
      hasClosingZero = hasClosingZero || (number.ends_with('0') && !number.ends_with(".0"));
    }
    if (lengths.size() > 1 && hasClosingZero) return false;
  }
  return true;
}

std::vector<double> valuesIn(const NumberedName& name) {
  std::vector<double> values;
  values.reserve(name.numbers.size());
  for (const std::string& number : name.numbers) values.push_back(toReal(number).value_or(HUGE_VAL));
  return values;
}

}  // namespace

bool hasCompressedName(const std::filesystem::path& path) {
  const std::string extension = lowercase(path.extension().string());
  return extension == ".gz" || extension == ".bz2" || extension == ".xz" || extension == ".zst";
}

std::vector<std::string> filesNamedLike(const std::filesystem::path& folder, std::string_view patterns) {
  const Words words = splitWords(patterns);
  const std::vector<std::string> wanted(words.begin(), words.end());
  std::vector<std::string> files;
  std::error_code error;
  for (const auto& entry : std::filesystem::directory_iterator(folder / ".", error)) {
    const std::filesystem::path name = hasCompressedName(entry.path()) ? entry.path().stem() : entry.path().filename();
    const auto matches = [&](const std::string& pattern) {
      return ::fnmatch(pattern.c_str(), name.c_str(), FNM_CASEFOLD | FNM_PERIOD) == 0;
    };
    if (std::ranges::any_of(wanted, matches) && !entry.is_directory(error))
      files.push_back(folder / entry.path().filename());
  }
  sortNumerically(files);
  return files;
}

std::vector<std::string> filesMatching(const std::string& pattern) {
  std::string expanded;
  for (const char c : pattern) expanded += c == '%' ? "[0-9]*" : std::string(1, c);
  glob_t matches{};
  std::vector<std::string> files;
  if (::glob(expanded.c_str(), GLOB_NOSORT, nullptr, &matches) == 0)
    files.assign(matches.gl_pathv, matches.gl_pathv + matches.gl_pathc);
  ::globfree(&matches);
  return files;
}

NumberedName::NumberedName(const std::string& path, Numbers kind) {
  const std::size_t nameBegin = path.rfind('/') + 1;
  std::size_t textBegin = 0;
  for (std::size_t begin = path.find_first_of("0123456789", nameBegin); begin != std::string::npos;
       begin = path.find_first_of("0123456789", textBegin)) {
    const std::size_t end = kind == Numbers::Reals ? endOfReal(path, begin) : endOfDigits(path, begin);
    // A dash behind a letter or a digit only parts words.
    const bool isNegative =
        kind == Numbers::Reals && begin > nameBegin && path[begin - 1] == '-' &&
        (begin == nameBegin + 1 || std::string_view("_.=").find(path[begin - 2]) != std::string_view::npos);
    if (isNegative) --begin;
    texts.push_back(path.substr(textBegin, begin - textBegin));
    numbers.push_back(path.substr(begin, end - begin));
    textBegin = end;
  }
  texts.push_back(path.substr(textBegin));
}

std::string NumberedName::with(std::size_t field, std::string_view mark) const {
  std::string path = texts.front();
  for (std::size_t k = 0; k < numbers.size(); ++k) path.append(k == field ? mark : numbers[k]).append(texts[k + 1]);
  return path;
}

std::vector<NameFamily> familiesAmong(const std::vector<std::string>& paths, NumberedName::Numbers kind) {
  std::map<std::vector<std::string>, NameFamily> byTexts;
  for (std::size_t place = 0; place < paths.size(); ++place) {
    const NumberedName name(paths[place], kind);
    NameFamily& family = byTexts[name.texts];
    family.places.push_back(place);
    family.names.push_back(name);
  }
  std::vector<NameFamily> families;
  families.reserve(byTexts.size());
  for (auto& [texts, family] : byTexts) families.push_back(std::move(family));
  return families;
}

void sortNumerically(std::vector<std::string>& paths) {
  std::ranges::sort(paths, [](const auto& a, const auto& b) { return ::strverscmp(a.c_str(), b.c_str()) < 0; });
  paths.erase(std::unique(paths.begin(), paths.end()), paths.end());
  // Names that differ only in their numbers are then ordered among themselves, within the places that they hold.
  for (const auto& [places, names] : familiesAmong(paths, NumberedName::Numbers::Reals)) {
    const auto kind = holdsDecimals(names) ? NumberedName::Numbers::Reals : NumberedName::Numbers::Digits;
    std::vector<std::pair<std::vector<double>, std::string>> keyed;
    keyed.reserve(places.size());
    for (const std::size_t place : places) keyed.emplace_back(valuesIn({paths[place], kind}), paths[place]);
    std::ranges::sort(keyed);
    for (std::size_t k = 0; k < places.size(); ++k) paths[places[k]] = keyed[k].second;
  }
}

}  // namespace meander::io
