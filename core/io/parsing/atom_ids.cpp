#include "core/io/parsing/atom_ids.hpp"

#include <tbb/parallel_sort.h>
#include <tbb/task_arena.h>

#include <algorithm>
#include <atomic>
#include <limits>
#include <mutex>
#include <numeric>

#include "core/io/parsing/parallel.hpp"

namespace meander::io {
namespace {

struct IdSurvey {
  std::int64_t lowest = std::numeric_limits<std::int64_t>::max();
  std::int64_t highest = std::numeric_limits<std::int64_t>::min();
  bool rising = true;

  std::uint64_t width() const { return static_cast<std::uint64_t>(highest) - static_cast<std::uint64_t>(lowest); }
};

IdSurvey surveyIds(std::span<const std::int64_t> ids) {
  IdSurvey all;
  std::mutex mutex;
  forEachRange(ids.size(), [&](std::size_t begin, std::size_t end) {
    IdSurvey part;
    for (std::size_t i = begin; i < end; ++i) {
      part = {std::min(part.lowest, ids[i]), std::max(part.highest, ids[i]),
              part.rising && (i == 0 || ids[i - 1] < ids[i])};
    }
    const std::scoped_lock lock(mutex);
    all = {std::min(all.lowest, part.lowest), std::max(all.highest, part.highest), all.rising && part.rising};
  });
  return all;
}

template <class T>
void sortInParallel(std::vector<T>& values) {
  tbb::this_task_arena::isolate([&] { tbb::parallel_sort(values); });
}

bool areDistinctByBitmap(std::span<const std::int64_t> ids, const IdSurvey& survey) {
  std::vector<std::atomic<std::uint64_t>> seen(survey.width() / 64 + 1);
  std::atomic<bool> distinct = true;
  forEachRange(ids.size(), [&](std::size_t begin, std::size_t end) {
    for (std::size_t i = begin; i < end; ++i) {
      const auto slot = static_cast<std::uint64_t>(ids[i] - survey.lowest);
      const std::uint64_t bit = std::uint64_t{1} << (slot % 64);
      if ((seen[slot / 64].fetch_or(bit, std::memory_order_relaxed) & bit) != 0) distinct = false;
    }
  });
  return distinct;
}

}  // namespace

void numberAtoms(Frame& frame) {
  resizeLarge(frame.ids, frame.atomCount());
  forEachRange(frame.atomCount(), [&](std::size_t begin, std::size_t end) {
    std::iota(frame.ids.data() + begin, frame.ids.data() + end, static_cast<std::int64_t>(begin) + 1);
  });
}

std::optional<std::int64_t> findRepeatedId(std::span<const std::int64_t> ids) {
  const IdSurvey survey = surveyIds(ids);
  if (survey.rising || (survey.width() / 64 < ids.size() && areDistinctByBitmap(ids, survey))) return std::nullopt;
  std::vector<std::int64_t> sorted(ids.begin(), ids.end());
  sortInParallel(sorted);
  const auto repeated = std::ranges::adjacent_find(sorted);
  return repeated != sorted.end() ? std::optional(*repeated) : std::nullopt;
}

IdLookup::IdLookup(std::span<const std::int64_t> ids) {
  const IdSurvey survey = surveyIds(ids);
  const bool dense = survey.width() / 4 < ids.size();
  lowest_ = survey.lowest;
  resizeLarge(table_, dense ? survey.width() + 1 : 0);
  resizeLarge(sorted_, dense ? 0 : ids.size());
  forEachRange(ids.size(), [&](std::size_t begin, std::size_t end) {
    for (std::size_t i = begin; i < end; ++i) {
      if (dense) {
        table_[ids[i] - lowest_] = static_cast<std::int32_t>(i + 1);
      } else {
        sorted_[i] = {ids[i], static_cast<std::int32_t>(i)};
      }
    }
  });
  sortInParallel(sorted_);
}

std::int32_t IdLookup::find(std::int64_t id) const {
  const std::uint64_t slot = static_cast<std::uint64_t>(id) - static_cast<std::uint64_t>(lowest_);
  if (slot < table_.size()) return table_[slot] - 1;
  const auto entry = std::ranges::lower_bound(sorted_, std::pair{id, 0});
  return entry != sorted_.end() && entry->first == id ? entry->second : -1;
}

void keepEachBondOnce(std::vector<std::array<std::int32_t, 2>>& bonds) {
  for (auto& [first, second] : bonds) {
    if (first > second) std::swap(first, second);
  }
  sortInParallel(bonds);
  bonds.erase(std::unique(bonds.begin(), bonds.end()), bonds.end());
}

}  // namespace meander::io
