#pragma once

#include "core/kernels/base/portable.hpp"

namespace meander::kernels {

/// Of a batch of consecutive atoms, a bit for each.
struct Screened {
  std::uint32_t maybe;
  std::uint32_t surely;
};

/// Positions in single precision, from the middle of the atoms, in units of the search radius.
struct RoughPositions {
  static constexpr int kBatch = 8;  ///< The arrays hold this many more values than there are atoms.

  Triple<float*> along;
  Vec3 middle;
  double scale;
  double slack;  ///< More than the error of any distance up to 1.

  MEANDER_KERNEL Triple<float> of(const Vec3& position) const { return tripleCast<float>((position - middle) * scale); }

  /// Compares squared distances from `centre` with two limits. A NaN, from overflow, stays in doubt.
  MEANDER_KERNEL Screened screen(int begin, int count, const Triple<float>& centre, float inner, float outer) const {
#ifdef __CUDACC__
    Screened found{0, 0};
#pragma unroll 4
    for (int k = 0; k < count; ++k) {
      const Triple<float> d = Triple<float>{along.x[begin + k], along.y[begin + k], along.z[begin + k]} - centre;
      const float squared = dot(d, d);
      found.maybe |= squared > outer ? 0 : 1U << k;
      found.surely |= squared < inner ? 1U << k : 0;
    }
    return found;
#else
    const auto four = [&](int first, FourInts places) {
      const auto squares = [first](const float* values, float from) {
        FourFloats d;
        memcpy(&d, values + first, sizeof d);
        return (d - from) * (d - from);
      };
      const FourFloats squared = squares(along.x, centre.x) + squares(along.y, centre.y) + squares(along.z, centre.z);
      return ((squared > outer) & places) | ((squared < inner) & places << kBatch);
    };
    FourInts bits = four(begin, FourInts{1, 2, 4, 8}) | four(begin + 4, FourInts{16, 32, 64, 128});
    bits |= __builtin_shufflevector(bits, bits, 2, 3, 0, 1);
    bits |= __builtin_shufflevector(bits, bits, 1, 0, 3, 2);
    const auto all = static_cast<std::uint32_t>(bits[0]);
    const std::uint32_t present = (1U << count) - 1;
    return {~all & present, all >> kBatch & present};
#endif
  }
};

}  // namespace meander::kernels
