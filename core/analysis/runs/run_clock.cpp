#include "core/analysis/runs/run_clock.hpp"

#include <map>

#include "core/model/network_values.hpp"

namespace meander {
namespace {

std::string timeUnitOf(const Frame& frame, std::string_view format) {
  static const std::map<std::string_view, std::string_view> kUnits{
      {"metal", "ps"}, {"real", "fs"}, {"electron", "fs"}, {"si", "s"},   {"cgs", "s"},    {"micro", "µs"},
      {"nano", "ns"},  {"xtc", "ps"},  {"trr", "ps"},      {"gro", "ps"}, {"netcdf", "ps"}};
  const auto known = kUnits.find(frame.units.empty() ? format : frame.units);
  return std::string(known != kUnits.end() ? known->second : "time");
}

}  // namespace

RunClock::RunClock(const Frame& first, std::string_view format, std::optional<double> frameTime)
    : last_(stampOf(first)), frameTime_(frameTime), unit_(timeUnitOf(first, format)) {}

RunClock::Stamp RunClock::stampOf(const Frame& frame) {
  return {frame.timestep ? static_cast<double>(*frame.timestep) : kNoValue, frame.time.value_or(kNoValue),
          static_cast<double>(frame.index)};
}

void RunClock::start(const Stamp& second) {
  const auto change = [&](double Stamp::* part) { return second.*part - last_.*part; };
  // Whole numbers come first, since times are rounded.
  for (const auto part : {&Stamp::timestep, &Stamp::time, &Stamp::index}) {
    counter_ = part;
    if (std::abs(change(part)) > 0) break;
  }
  counterPerTick_ = change(counter_) != 0 ? change(counter_) : 1;
  if (frameTime_) {
    tickLength_ = *frameTime_ * std::abs(change(&Stamp::index));
    unit_ = "ps";
  } else if (std::abs(change(&Stamp::time)) > 0) {
    tickLength_ = std::abs(change(&Stamp::time));
  } else {
    tickLength_ = std::abs(counterPerTick_);
    unit_ = counter_ == &Stamp::timestep ? "timestep" : "frame";
  }
}

std::optional<std::int64_t> RunClock::tickOf(const Frame& frame) {
  constexpr double kRounding = 0.05;
  const Stamp stamp = stampOf(frame);
  if (counter_ == nullptr) start(stamp);
  double ticks = (stamp.*counter_ - last_.*counter_) / counterPerTick_;
  last_ = stamp;
  if (ticks == 0) return std::nullopt;
  // Runs that were joined may each count from the start.
  if (!(ticks > 0)) ticks = 1;
  elapsed_ += ticks;
  if (std::abs(elapsed_ - std::round(elapsed_)) > kRounding || std::round(ticks) == 0) {
    isEven_ = false;
    return std::nullopt;
  }
  elapsed_ = std::round(elapsed_);
  return static_cast<std::int64_t>(elapsed_);
}

}  // namespace meander
