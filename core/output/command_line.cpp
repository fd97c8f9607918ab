#include "core/output/command_line.hpp"

#include <fmt/format.h>

#include "core/model/catalogue/setting.hpp"

namespace meander {
namespace {

std::string shellQuoted(std::string_view word) {
  constexpr std::string_view kPlain = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_+-.,/:=@%";
  if (!word.empty() && word[0] != '=' && word.find_first_not_of(kPlain) == std::string_view::npos)
    return std::string(word);
  std::string quoted = "'";
  for (const char c : word) quoted += c == '\'' ? "'\\''" : std::string(1, c);
  return quoted + '\'';
}

}  // namespace

std::string commandLine(const std::vector<std::string>& files, std::optional<std::size_t> frame,
                        const Settings& settings) {
  std::string line = "meander-cli analyze";
  for (const std::string& file : files) line += ' ' + shellQuoted(file.starts_with('-') ? "./" + file : file);
  if (frame) line += fmt::format(" --frames {}", *frame);
  for (const Setting& setting : settingCatalogue()) {
    for (const std::string& word : setting.words(settings))
      line += fmt::format(" {} {}", setting.flag(), shellQuoted(word));
  }
  return line;
}

}  // namespace meander
