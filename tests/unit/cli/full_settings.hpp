#pragma once

#include "core/model/settings.hpp"

namespace meander::test {

/// Every setting but the gap, which excludes cutoffs, away from its default. The project of version 1 holds these.
inline Settings fullSettings() {
  return {.read = {"lammps-data", {"id", "x", "y", "z"}, "full", {{"1", "Au"}, {"O=1", "O"}}},
          .sample = {{"Cl-", "C-sp2", "a,b", "it's"},
                     {"c_pe < -3", "z > 1 and z < 9"},
                     CellParameters{10, 11, 12, 80, 90, 100.5},
                     Triple<bool>{true, false, true}},
          .bonds = {BondRule::Cutoff,
                    0.1 + 0.2,
                    {{"Cl-", "C-sp2", 1e-3}, {"a,b", "-\\=", 2}},
                    0,
                    Weight::InverseLength,
                    {{"1", "2", 0}}},
          .electrodes = {2.5, {{-5, 5}}},
          .axis = 2,
          .boundary = Boundary::Electrodes,
          .bulkFile = "dense $(gold).dump"};
}

inline Settings fullPoreSettings() {
  return {
      .read = {.labels = {{-HUGE_VAL, -1}, {0.1, 0.1}, {2, 7}, {128, HUGE_VAL}}},
      .phase = Phase::Pores,
      .pores = {.probe = 0, .spacing = Vec3{0.1 + 0.2, 1, 2e-6}, .radius = 1.35, .typeRadii = {{"O=1", 0}, {"a,b", 2}}},
      .scan = {Threshold{-0.1}, {{2, -2}, {}, {.high = 0.5}}, "cylinder-y", {{-1, 0.1}, {128, 0}}},
      .measure = {.electrode = true, .knudsen = true, .meanFreePath = 0.3, .seed = -7}};
}

}  // namespace meander::test
