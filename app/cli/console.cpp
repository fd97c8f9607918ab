#include "app/cli/console.hpp"

#include <fmt/format.h>
#include <sys/ioctl.h>
#include <unistd.h>

#include <algorithm>
#include <cstdio>
#include <cstdlib>

#include "core/output/text.hpp"

namespace meander::cli {
namespace {

/// Sentences hold numbers, so a long trajectory could bring new ones without end.
constexpr std::size_t kMostNotices = 200;
constexpr std::chrono::milliseconds kRedrawInterval{100};

void toStandardError(std::string_view text) { std::fwrite(text.data(), 1, text.size(), stderr); }

bool canDrawBar() {
  const char* terminal = std::getenv("TERM");
  return ::isatty(STDERR_FILENO) == 1 && (terminal == nullptr || std::string_view(terminal) != "dumb");
}

std::size_t terminalColumns() {
  winsize size{};
  return ::ioctl(STDERR_FILENO, TIOCGWINSZ, &size) == 0 && size.ws_col > 0 ? size.ws_col : 80;
}

}  // namespace

Console::Console() : showsBar_(canDrawBar()) {}

Console::~Console() { eraseBar(); }

void Console::error(std::string_view message) {
  print(fmt::format("error: {}\n", printable(message)));
  const std::scoped_lock lock(mutex_);
  hadError_ = true;
}

void Console::notice(const Notice& notice, std::string_view place) {
  const std::scoped_lock lock(mutex_);
  if (said_.size() >= kMostNotices || !said_.insert(notice.text).second) return;
  eraseBar();
  toStandardError(noticeLine(notice, place));
  if (said_.size() == kMostNotices) toStandardError("note: Further notes and warnings are only in the rows.\n");
}

void Console::print(std::string_view text) {
  const std::scoped_lock lock(mutex_);
  eraseBar();
  toStandardError(text);
}

bool Console::hadError() const {
  const std::scoped_lock lock(mutex_);
  return hadError_;
}

void Console::setSubject(std::string subject) {
  const std::scoped_lock lock(mutex_);
  subject_ = std::move(subject);
}

void Console::report(std::string_view stage, double fraction) {
  constexpr int kBarCells = 20;
  const std::scoped_lock lock(mutex_);
  const auto now = Clock::now();
  if (stage != stage_) {
    chargeStage(now);
    stage_ = stage;
  }
  if (!showsBar_ || now - drawn_ < kRedrawInterval) return;
  drawn_ = now;
  const double share = fraction > 0 ? std::min(fraction, 1.0) : 0;
  const std::string line =
      fmt::format("[{:<{}}] {:3.0f}%  {}  {}", std::string(static_cast<int>(share * kBarCells), '#'), kBarCells,
                  100 * share, stage, printable(subject_));
  // A line that wrapped could not be erased.
  toStandardError(fmt::format("\r{:.{}}\x1b[K", line, terminalColumns() - 1));
  barVisible_ = true;
}

Progress Console::progress(std::stop_token stop) {
  return {std::move(stop), [this](std::string_view stage, double fraction) { report(stage, fraction); }};
}

std::string Console::timings() {
  const std::scoped_lock lock(mutex_);
  chargeStage(Clock::now());
  std::string text;
  const auto add = [&](std::string_view stage, std::chrono::duration<double> time) {
    text += fmt::format("timing: {:9.4f} s  {}\n", time.count(), stage);
  };
  for (const auto& [stage, time] : stageTimes_) add(stage, time);
  add("Total", charged_ - started_);
  return text;
}

void Console::eraseBar() {
  if (barVisible_) toStandardError("\r\x1b[K");
  barVisible_ = false;
}

void Console::chargeStage(Clock::time_point now) {
  auto entry = std::ranges::find(stageTimes_, stage_, &decltype(stageTimes_)::value_type::first);
  if (entry == stageTimes_.end()) entry = stageTimes_.emplace(entry, stage_, Clock::duration{});
  entry->second += now - charged_;
  charged_ = now;
}

}  // namespace meander::cli
