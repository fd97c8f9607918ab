#pragma once

#include <cmath>

/// Marks code that runs on the host and, under nvcc, on the device too.
#ifdef __CUDACC__
#define MEANDER_HD __host__ __device__
#else
#define MEANDER_HD
#endif

namespace meander {

template <class T>
struct Triple {
  T x, y, z;

  MEANDER_HD constexpr T operator[](int k) const { return k == 0 ? x : k == 1 ? y : z; }
  MEANDER_HD constexpr T& operator[](int k) { return k == 0 ? x : k == 1 ? y : z; }
  MEANDER_HD constexpr bool operator==(const Triple& b) const { return x == b.x && y == b.y && z == b.z; }
  MEANDER_HD constexpr Triple operator+(const Triple& b) const { return {x + b.x, y + b.y, z + b.z}; }
  MEANDER_HD constexpr Triple operator-(const Triple& b) const { return {x - b.x, y - b.y, z - b.z}; }
  MEANDER_HD constexpr Triple operator-() const { return {-x, -y, -z}; }
  MEANDER_HD constexpr Triple operator*(T s) const { return {x * s, y * s, z * s}; }
  MEANDER_HD constexpr Triple operator/(T s) const { return {x / s, y / s, z / s}; }
  MEANDER_HD constexpr Triple& operator+=(const Triple& b) { return *this = *this + b; }
};

using Vec3 = Triple<double>;
/// Whole cells along the three cell vectors.
using Shift = Triple<int>;

template <class T>
MEANDER_HD constexpr T dot(const Triple<T>& a, const Triple<T>& b) {
  return a.x * b.x + a.y * b.y + a.z * b.z;
}

template <class T>
MEANDER_HD constexpr Triple<T> cross(const Triple<T>& a, const Triple<T>& b) {
  return {a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

MEANDER_HD inline double norm(const Vec3& a) { return std::sqrt(dot(a, a)); }

template <class To, class From>
MEANDER_HD constexpr Triple<To> tripleCast(const Triple<From>& a) {
  return {static_cast<To>(a.x), static_cast<To>(a.y), static_cast<To>(a.z)};
}

}  // namespace meander
