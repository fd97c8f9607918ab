#pragma once

#include <cstddef>
#include <functional>
#include <vector>

#include "core/model/progress.hpp"

namespace meander::io {

/// Runs `work` for each number below `count`, in parallel. Of several failures it rethrows that of the lowest number,
/// so that a message does not depend on timing.
void forEachBlock(std::size_t count, const std::function<void(std::size_t)>& work, const Progress& progress = {});

/// Runs `work(begin, end)` over ranges that cover `count` items, in parallel.
void forEachRange(std::size_t count, const std::function<void(std::size_t, std::size_t)>& work);

/// Has the pages of fresh memory made by all threads, as huge pages where the system offers them.
void prefault(void* memory, std::size_t bytes);

/// Nearly all the time of a large `resize` goes to page faults on one thread; this leaves it only the filling.
template <class T>
void resizeLarge(std::vector<T>& values, std::size_t count) {
  values.reserve(count);
  prefault(values.data(), count * sizeof(T));
  values.resize(count);
}

}  // namespace meander::io
