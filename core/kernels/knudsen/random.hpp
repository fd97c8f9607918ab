#pragma once

#include "core/kernels/pores/facet.hpp"

namespace meander::kernels::knudsen {

MEANDER_HD inline Float3 normalised(const Float3& a) { return a * (1 / std::sqrt(dot(a, a))); }

/// One walker's random numbers (SplitMix64). Sines and logarithms differ between math libraries in their last digit, so
/// the draws use arithmetic and square roots alone, and a walker takes the same way on every back end.
struct Random {
  Word state;

  MEANDER_KERNEL static Word mix(Word z) {
    z = (z ^ (z >> 30)) * 0xBF58476D1CE4E5B9ULL;
    z = (z ^ (z >> 27)) * 0x94D049BB133111EBULL;
    return z ^ (z >> 31);
  }

  MEANDER_KERNEL static Random stream(Word seed, int number) { return {mix(mix(seed) + static_cast<Word>(number))}; }

  MEANDER_KERNEL Word bits() { return mix(state += 0x9E3779B97F4A7C15ULL); }

  /// Strictly between 0 and 1, from the lowest 23 bits.
  MEANDER_KERNEL static float shareOf(Word word) {
    return (static_cast<float>(static_cast<int>(word & 0x7FFFFF)) + 0.5F) * 0x1p-23F;
  }
  MEANDER_KERNEL float share() { return shareOf(bits()); }
  MEANDER_KERNEL int below(int count) { return static_cast<int>((bits() >> 1) % static_cast<Word>(count)); }

  /// Even over the sphere, by Marsaglia's map from the disc.
  MEANDER_KERNEL Float3 direction() {
    while (true) {
      const Word word = bits();
      const float a = 2 * shareOf(word) - 1;
      const float b = 2 * shareOf(word >> 32) - 1;
      const float square = a * a + b * b;
      if (square >= 1) continue;
      const float scale = 2 * std::sqrt(1 - square);
      return {a * scale, b * scale, 1 - 2 * square};
    }
  }

  /// By the cosine law: towards an even point of the unit sphere that rests on the wall.
  MEANDER_KERNEL Float3 directionFromWall(const Float3& normal) {
    while (true) {
      const Float3 chord = normal + direction();
      if (dot(chord, normal) > 1e-6F) return normalised(chord);
    }
  }

  /// With a mean of 1. It is −ln u, where u = m 2ᵉ and ln m = 2 artanh((m − 1) / (m + 1)).
  MEANDER_KERNEL float exponential() {
    int exponent = 0;
    const float m = frexpf(share(), &exponent);
    const float z = (1 - m) / (1 + m);
    const float z2 = z * z;
    const float series = 1 + z2 * (1.0F / 3 + z2 * (1.0F / 5 + z2 * (1.0F / 7 + z2 * (1.0F / 9))));
    return 2 * z * series - 0.69314718F * static_cast<float>(exponent);
  }
};

}  // namespace meander::kernels::knudsen
