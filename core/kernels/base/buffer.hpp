#pragma once

#include <memory>
#include <span>
#include <vector>

#include "core/kernels/base/portable.hpp"

namespace meander::kernels {

/// Owns uninitialised values in an executor's memory. `data()` is null when empty.
template <class Ex, class T>
class Buffer {
 public:
  Buffer() = default;
  Buffer(Ex& ex, std::size_t size) : size_(size) {
    static_assert(alignof(T) <= alignof(std::max_align_t));
    if (size > 0) memory_ = ex.allocateBytes(size * sizeof(T));
  }

  T* data() const { return static_cast<T*>(memory_.get()); }
  std::size_t size() const { return memory_ ? size_ : 0; }

 private:
  typename Ex::Memory memory_;
  std::size_t size_ = 0;
};

template <class Ex, class T>
Buffer<Ex, T> upload(Ex& ex, std::span<const T> host) {
  Buffer<Ex, T> buffer(ex, host.size());
  if (!host.empty()) ex.copyIn(buffer.data(), host.data(), host.size_bytes());
  return buffer;
}

template <class Ex, class T>
void download(Ex& ex, const Buffer<Ex, T>& buffer, T* host) {
  if (buffer.size() > 0) ex.copyOut(host, buffer.data(), buffer.size() * sizeof(T));
}

template <class Ex, class T>
std::vector<T> download(Ex& ex, const Buffer<Ex, T>& buffer) {
  std::vector<T> host(buffer.size());
  download(ex, buffer, host.data());
  return host;
}

template <class Ex, class T>
T fetch(Ex& ex, const T* place) {
  T value;
  ex.fetchBytes(&value, place, sizeof(T));
  return value;
}

template <class Ex, class T>
Buffer<Ex, T> filled(Ex& ex, int size, T value) {
  Buffer<Ex, T> buffer(ex, size);
  T* values = buffer.data();
  ex.forEach(size, MEANDER_LAMBDA(int i) { values[i] = value; });
  return buffer;
}

/// Turns `size() - 1` counts into offsets, the last of which is the total that it returns.
template <class Ex, class T>
T countsToOffsets(Ex& ex, const Buffer<Ex, T>& counts) {
  return ex.countsToOffsets(counts.data(), static_cast<int>(counts.size()) - 1);
}

/// `values[order[i]]` for each i; empty if `values` is.
template <class Ex, class T>
Buffer<Ex, T> gather(Ex& ex, const Buffer<Ex, T>& values, const Buffer<Ex, int>& order) {
  if (values.size() == 0) return {};
  Buffer<Ex, T> result(ex, order.size());
  const T* from = values.data();
  const int* source = order.data();
  T* to = result.data();
  ex.forEach(static_cast<int>(order.size()), MEANDER_LAMBDA(int i) { to[i] = from[source[i]]; });
  return result;
}

/// The first of `count` rising keys that is not below `key`.
template <class Key>
MEANDER_KERNEL int lowerBound(const Key* keys, int count, Key key) {
  int low = 0;
  while (count > 0) {
    const int half = count / 2;
    const bool below = keys[low + half] < key;
    low += below ? half + 1 : 0;
    count = below ? count - half - 1 : half;
  }
  return low;
}

}  // namespace meander::kernels
