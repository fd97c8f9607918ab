#pragma once

#include <functional>
#include <nlohmann/json_fwd.hpp>
#include <span>

#include "core/model/catalogue/subject.hpp"

namespace meander {

/// The one description of a setting. The flags, project files, the copied command, the notes on settings without an
/// effect, the sidebar's rows and tooltips, the C library and the manual's tables all derive from it.
struct Setting {
  /// Where it is listed, in the help and in the sidebar.
  enum class Group { Selection, Cell, Bonds, Pores, Electrodes, Problem, Reading, Scan, Further, Units, Run };
  /// What a form offers for it.
  enum class Control { Text, Number, Choice, File };
  /// As typed behind the flag, one for each time that it is given.
  using Words = std::vector<std::string>;

  struct Description {
    std::string name;        ///< The flag without its dashes.
    std::string_view value;  ///< Stands for the word in the help, such as "R". A choice lists its words itself.
    Group group;
    Subjects appliesTo;
    std::string_view title;      ///< A label in the window.
    std::string_view help;       ///< Whole sentences that name no flag.
    std::string_view byDefault;  ///< A phrase.
  };

  struct Choice {
    std::string_view word;
    std::string_view title;
  };

  /// A member of `Settings`, under its key in JSON.
  struct Member {
    std::string key;
    std::function<nlohmann::ordered_json(const Settings&)> encode;
    /// Throws std::exception for a value that does not fit.
    std::function<void(const nlohmann::ordered_json&, Settings&)> decode;
    std::function<bool(const Settings&)> isDefault;
    std::function<void(Settings&)> reset;
    std::function<Words(const Settings&)> words;
  };

  Description about;
  Control control = Control::Text;
  std::vector<Choice> choices;
  std::vector<Member> members;
  /// Takes one or more words. Throws UsageError.
  std::function<void(const Words&, Settings&)> parse;
  /// Throws UsageError for a value out of range. Null where any value will do.
  std::function<void(const Settings&)> validate;

  std::string flag() const { return "--" + about.name; }
  /// For the help.
  std::string valueName() const;
  /// The help and the default, as sentences.
  std::string explanation() const;
  bool isGiven(const Settings& settings) const;
  /// What `parse` makes this value of; none where it is the default.
  Words words(const Settings& settings) const;
  /// Without words, it goes back to the default.
  void set(const Words& words, Settings& settings) const;
};

inline constexpr std::array kSettingGroups{
    Setting::Group::Selection, Setting::Group::Cell,       Setting::Group::Bonds,   Setting::Group::Pores,
    Setting::Group::Scan,      Setting::Group::Electrodes, Setting::Group::Problem, Setting::Group::Further,
    Setting::Group::Units,     Setting::Group::Run,        Setting::Group::Reading};

constexpr std::string_view headingOf(Setting::Group group) {
  constexpr std::array kHeadings{
      "Atoms",          "Cell",     "Bonds", "Pores", "Electrodes", "Problem", "Reading", "Scan", "Further measures",
      "Physical units", "Over time"};
  return kHeadings[static_cast<std::size_t>(group)];
}

/// In the order of the keys in JSON.
std::span<const Setting> settingCatalogue();

/// Takes underscores for dashes too. Throws UsageError for an unknown name.
const Setting& settingNamed(std::string_view name);

/// Throws UsageError.
void applyRemedy(const Remedy& remedy, Settings& settings);

/// The files that the settings name.
std::vector<std::string> pathsIn(Settings settings);

/// Calls `change` for the path of each file that the settings name.
void changePaths(Settings& settings, const std::function<std::string(const std::string&)>& change);

}  // namespace meander
