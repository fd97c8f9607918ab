#pragma once

#include <string>

/// Seeded structures as LAMMPS files, the same with every standard library.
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

/// A data file of straight rods that do not overlap, each a molecule of 30 bonded beads 1 nm across.
std::string rodCompositeData();

/// A run of lithium ions that hop between the cages of an argyrodite-like host, in a made-up potential.
std::string ionConductorDump();

}  // namespace meander
