#pragma once

#include "core/api/analyzer.hpp"
#include "core/api/arrays.hpp"
#include "core/compute/cpu_backend.hpp"
#include "core/model/catalogue/setting.hpp"
#include "tests/support/structures.hpp"
#include "tests/support/suites.hpp"

namespace meander::test {

/// `valueAt(x, y, z)` for each voxel, with x fastest.
template <class T, class ValueAt>
std::vector<T> voxelsOf(const Shift& counts, ValueAt valueAt) {
  std::vector<T> voxels;
  for (int z = 0; z < counts.z; ++z) {
    for (int y = 0; y < counts.y; ++y) {
      for (int x = 0; x < counts.x; ++x) voxels.push_back(static_cast<T>(valueAt(x, y, z)));
    }
  }
  return voxels;
}

template <class ValueAt>
Frame imageOf(const Shift& counts, ValueAt valueAt) {
  const std::vector<float> voxels = voxelsOf<float>(counts, valueAt);
  return frameOfVoxels("scan", counts, std::as_bytes(std::span(voxels)), "float32", ArrayOrder::XFastest, {});
}

/// Random blobs about five voxels wide: a sum of waves, true where it is above `level`. At 0 that is half of space.
class Blobs {
 public:
  explicit Blobs(unsigned seed, double level = 0) : level_(level) {
    Random random(seed);
    for (auto& [vector, phase] : waves_) {
      vector = random.inCube(-0.7, 0.7);
      phase = random.between(0, 7);
    }
  }

  bool operator()(int x, int y, int z) const {
    double sum = 0;
    for (const auto& [vector, phase] : waves_) sum += std::cos(dot(vector, tripleCast<double>(Shift{x, y, z})) + phase);
    return sum > 3 * level_;
  }

 private:
  double level_;
  std::array<std::pair<Vec3, double>, 18> waves_;
};

/// Each is a setting's name and the word behind its flag.
using Flags = std::vector<std::pair<std::string, std::string>>;

inline Settings settingsOf(const Flags& flags) {
  Settings settings;
  for (const auto& [name, word] : flags) settingNamed(name).set({word}, settings);
  return settings;
}

inline std::unique_ptr<Analyzer> analyzerOf(const Frame& frame, const Flags& flags = {}) {
  auto analyzer = std::make_unique<Analyzer>(std::make_shared<BackendSwitch>(makeCpuBackend()));
  analyzer->setFrame(shared(frame));
  analyzer->setSettings(settingsOf(flags));
  return analyzer;
}

inline Row firstRow(const Frame& frame, const Flags& flags) { return analyzerOf(frame, flags)->rows({}).front(); }

inline Volume volumeOf(const Frame& frame, const Flags& flags) {
  return *analyzerOf(frame, flags)->sample()->frame().volume;
}

inline QString textOf(std::span<const Notice> notices) {
  QString text;
  for (const Notice& notice : notices) text += QString::fromStdString(notice.text) + '\n';
  return text;
}

/// Of preparing the sample; empty if that succeeds.
inline QString refusalOf(const Frame& frame, const Flags& flags) {
  try {
    analyzerOf(frame, flags)->sample();
  } catch (const Error& error) {
    return error.what();
  }
  return {};
}

}  // namespace meander::test

#define QVERIFY_SAYS(text, part)                                 \
  do {                                                           \
    const QString& said = (text);                                \
    QVERIFY2(said.contains(part), qPrintable('"' + said + '"')); \
  } while (false)
