#pragma once

#include <cstdint>

namespace meander {

enum class Phase : std::int32_t { Atoms, Pores, Density };
enum class BondRule : std::int32_t { Cutoff, File, Contacts, Covalent, Hydrogen };
enum class Weight : std::int32_t { Uniform, InverseLength, Contact };
enum class RadiusTable : std::int32_t { Bondi, Zeo };
enum class ElectrodeKind : std::int32_t { Slabs, Walls };
enum class Transport : std::int32_t { Electrical, Thermal };
enum class Boundary : std::int32_t { Electrodes, Periodic };

/// What an atom does in one solve. Backbone atoms lie on a self-avoiding path from one electrode to the other, or on a
/// loop that winds along the axis; dead ends are the rest of such clusters.
enum class Role : std::uint8_t { Bottom, Top, Backbone, DeadEnd, Floating };

/// One solve of a frame.
struct Case {
  int axis = 1;
  Boundary boundary = Boundary::Electrodes;

  bool operator==(const Case&) const = default;
};

}  // namespace meander
