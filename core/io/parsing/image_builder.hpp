#pragma once

#include <mutex>
#include <optional>

#include "core/io/parsing/samples.hpp"
#include "core/model/image.hpp"
#include "core/model/progress.hpp"

namespace meander::io {

/// Numbers the first 256 distinct values that it meets. Safe on any thread.
class ValueCodes {
 public:
  /// Empty once there are too many.
  std::optional<std::uint8_t> codeOf(double value);
  const std::vector<double>& values() const { return values_; }

 private:
  std::mutex mutex_;
  std::vector<double> values_;
};

/// Turns a file's samples into the elements of `Image::voxels`. For one thread.
class SampleConverter {
 public:
  SampleConverter(const SampleType& type, ValueCodes& codes);

  /// False if they take more codes than there are, which only bytes can.
  bool convert(const char* samples, std::size_t count, std::uint8_t* stored);
  bool convert(const char* samples, std::size_t count, std::uint16_t* stored) const;
  bool convert(const char* samples, std::size_t count, float* stored) const;
  bool convert(const char* samples, std::size_t count, double* stored) const;

 private:
  struct Remembered {
    std::uint64_t bits = 0;
    int code = -1;
  };

  SampleType type_;
  ValueCodes& codes_;
  std::vector<Remembered> remembered_;  ///< By a hash of the value, which spares the lock.
};

/// Collects an image piece by piece. It starts with a byte for each voxel, and widens once the values are too many.
class ImageBuilder {
 public:
  ImageBuilder(const SampleType& type, const Triple<int>& counts);

  /// Makes room for the voxels below that index. Memory is touched only then, so a false header costs none.
  void growTo(std::size_t voxels);
  /// Calls `place(converted, voxels)`, which copies the converted samples to where they belong among all the voxels.
  template <class Place>
  void add(const char* samples, std::size_t count, const Place& place) {
    const auto attempt = [&]<class Stored>(std::vector<Stored>& voxels) {
      auto& converted = std::get<std::vector<Stored>>(scratch_);
      converted.resize(count);
      if (!converter_.convert(samples, count, converted.data())) return false;
      place(converted.data(), voxels.data());
      return true;
    };
    while (!std::visit(attempt, image_.voxels)) widen();
  }
  Image finish();

 private:
  void widen();

  SampleType type_;
  ValueCodes codes_;
  SampleConverter converter_;
  Image image_;
  Image::Voxels scratch_;
};

/// From all the samples at once, in parallel. They take whole bytes.
Image imageOfArray(const SampleType& type, const Triple<int>& counts, const char* samples, ArrayOrder order,
                   const Progress& progress = {});

}  // namespace meander::io
