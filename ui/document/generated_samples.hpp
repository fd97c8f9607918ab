#pragma once

#include <string>

/// Seeded structures as LAMMPS text dumps, the same with every standard library.
namespace meander {

/// A third of an FCC gold crystal, as a periodic sponge with thermal jitter.
std::string nanoporousGoldDump();

/// FCC gold on the sponge's lattice, in a cell a third as wide.
std::string perfectCrystalDump();

/// A square lattice filled to its percolation threshold. A cluster spans it along y, its one periodic axis, but does
/// not wrap.
std::string thresholdNetworkDump();

/// Equal spheres of radius 1, pressed together until they touch.
std::string spherePackingDump();

}  // namespace meander
