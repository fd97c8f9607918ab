#pragma once

#include <fmt/ranges.h>

#include "core/model/catalogue/json_values.hpp"
#include "core/model/catalogue/setting.hpp"
#include "core/model/typed_values.hpp"

/// Makes a `Setting` of each kind of value. `at` reaches the member, as `field` gives it.
namespace meander::setting_kinds {

using Words = Setting::Words;
using Description = Setting::Description;

/// `field<&Settings::bonds, &BondSettings::gap>`, for constant settings and others.
template <auto... path>
inline constexpr auto field = [](auto& settings) -> auto& { return (settings.*....*path); };

template <class At>
using ValueAt = std::remove_cvref_t<std::invoke_result_t<At, Settings&>>;

/// The flag's name, with underscores.
inline std::string keyOf(const Description& about) {
  std::string key = about.name;
  std::ranges::replace(key, '-', '_');
  return key;
}

/// `format` gives the words for a value that is not the default.
template <class At, class Format>
Setting::Member memberAt(std::string key, At at, Format format) {
  static const Settings kDefaults;
  return {std::move(key),
          [at](const Settings& settings) { return json_values::encoded(at(settings)); },
          [at](const json_values::Json& json, Settings& settings) { json_values::decode(json, at(settings)); },
          [at](const Settings& settings) { return at(settings) == at(kDefaults); },
          [at](Settings& settings) { at(settings) = at(kDefaults); },
          [at, format](const Settings& settings) { return Words{format(at(settings))}; }};
}

/// One word; of several, the last counts.
template <class At, class Parse, class Format>
Setting single(const Description& about, At at, Parse parse, Format format) {
  return {.about = about,
          .members = {memberAt(keyOf(about), at, format)},
          .parse = [at, parse](const Words& words, Settings& settings) { at(settings) = parse(words.back()); }};
}

template <class At>
Setting text(const Description& about, At at) {
  return single(about, at, std::identity(), std::identity());
}

/// `keywords` stand in place of a path.
template <class At>
Setting file(const Description& about, At at, std::vector<Setting::Choice> keywords = {}) {
  Setting setting = text(about, at);
  setting.control = Setting::Control::File;
  setting.choices = std::move(keywords);
  return setting;
}

/// Between commas. Several words add up.
template <class At, class Parse, class Format>
Setting list(const Description& about, At at, Parse parse, Format format) {
  return {.about = about,
          .members = {memberAt(keyOf(about), at, format)},
          .parse = [at, parse](const Words& words, Settings& settings) {
            at(settings) = parse(fmt::to_string(fmt::join(words, ",")));
          }};
}

template <class Format>
auto wordForEach(Format format) {
  return [format](const auto& items) {
    Words words;
    for (const auto& item : items) words.push_back(format(item));
    return words;
  };
}

/// A word for each item.
template <class At, class Parse, class Format>
Setting repeated(const Description& about, std::string key, At at, Parse parse, Format format) {
  const auto parseAll = [at, parse](const Words& words, Settings& settings) {
    at(settings).clear();
    for (const std::string& word : words) at(settings).push_back(parse(word));
  };
  return {.about = about, .members = {memberAt(std::move(key), at, wordForEach(format))}, .parse = parseAll};
}

/// `require` checks the range, and calls the value `noun` if it fails.
template <class At>
Setting number(const Description& about, At at, void (*require)(std::string_view, double), std::string_view noun) {
  using Number = std::optional<double>;
  Setting setting = single(about, at, numberValue, [](Number value) { return fmt::to_string(*value); });
  setting.control = Setting::Control::Number;
  setting.validate = [at, require, noun](const Settings& settings) {
    if (const Number value = at(settings)) require(noun, *value);
  };
  return setting;
}

/// Lets a `number` also take words with an equals sign, each for what it names. The words replace both members.
template <class At, class Parse, class Format>
Setting orForSome(Setting forAll, std::string key, At at, Parse parse, Format format) {
  forAll.members.push_back(memberAt(std::move(key), at, wordForEach(format)));
  forAll.parse = [at, parse, all = forAll](const Words& words, Settings& settings) {
    all.set({}, settings);
    for (const std::string& word : words) {
      if (word.find('=') == std::string::npos) {
        all.parse({word}, settings);
      } else {
        at(settings).push_back(parse(word));
      }
    }
  };
  return forAll;
}

/// `Enum` counts the words in their order. `unsetWord`, if given, comes after them and stands for an empty optional.
template <class Enum, class At, std::size_t N>
Setting choice(const Description& about, At at, const std::array<std::string_view, N>& words,
               const std::array<std::string_view, N>& titles, std::optional<Setting::Choice> unsetWord = {}) {
  Setting setting{.about = about, .control = Setting::Control::Choice};
  for (std::size_t k = 0; k < N; ++k) setting.choices.push_back({words[k], titles[k]});
  if (unsetWord) setting.choices.push_back(*unsetWord);
  std::vector<std::string_view> allowed(words.begin(), words.end());
  if (unsetWord) allowed.push_back(unsetWord->word);
  setting.parse = [at, allowed](const Words& typed, Settings& settings) {
    const std::size_t place = choiceValue(typed.back(), allowed);
    at(settings) = place < N ? ValueAt<At>(static_cast<Enum>(place)) : ValueAt<At>();
  };
  const auto wordOf = [words](std::optional<Enum> value) {
    return value ? std::string(words.at(static_cast<std::size_t>(*value))) : std::string();
  };
  Setting::Member member = memberAt(keyOf(about), at, wordOf);
  member.encode = [at, wordOf](const Settings& settings) { return json_values::encoded(wordOf(at(settings))); };
  member.decode = [at, words](const json_values::Json& json, Settings& settings) {
    at(settings) = static_cast<Enum>(choiceValue(json.get<std::string>(), words));
  };
  setting.members = {member};
  return setting;
}

/// Giving the setting also puts the member at `other` back to its default.
template <class At>
Setting insteadOf(At other, Setting setting) {
  setting.parse = [other, parse = setting.parse](const Words& words, Settings& settings) {
    parse(words, settings);
    other(settings) = {};
  };
  return setting;
}

/// The part of the catalogue that is in scan_settings.cpp.
std::vector<Setting> settingsOfScans();
/// The part in contact_settings.cpp.
std::vector<Setting> settingsOfContacts();
/// And in run_settings.cpp.
std::vector<Setting> settingsOfRuns();

}  // namespace meander::setting_kinds
