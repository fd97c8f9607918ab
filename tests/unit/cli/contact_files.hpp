#pragma once

namespace meander::test {

/// Each donates to the next along x, 0.28 nm away.
inline constexpr const char* kTwoWaters =
    "water\n6\n"
    "    1SOL     OW    1   0.100   0.500   0.500\n"
    "    1SOL    HW1    2   0.196   0.500   0.500\n"
    "    1SOL    HW2    3   0.076   0.593   0.500\n"
    "    2SOL     OW    4   0.380   0.500   0.500\n"
    "    2SOL    HW1    5   0.476   0.500   0.500\n"
    "    2SOL    HW2    6   0.356   0.593   0.500\n"
    "   0.56000   1.00000   1.00000\n";

/// Of two beads 1 apart, end to end along x with gaps of 1.5.
inline constexpr const char* kTwoRods =
    "rods\n\n4 atoms\n1 atom types\n2 bonds\n1 bond types\n\n0 5 xlo xhi\n0 5 ylo yhi\n0 5 zlo zhi\n\n"
    "Atoms # molecular\n\n1 1 1 0.5 2 2\n2 1 1 1.5 2 2\n3 2 1 3 2 2\n4 2 1 4 2 2\n\nBonds\n\n1 1 1 2\n2 1 3 4\n";

/// A cubic stack between walls along z, whose contact circles are 0.75 across.
inline constexpr const char* kTwoSpheres =
    "ITEM: TIMESTEP\n0\nITEM: NUMBER OF ATOMS\n2\nITEM: BOX BOUNDS pp pp ff\n0 1\n0 1\n0 2\n"
    "ITEM: ATOMS id type x y z radius\n1 1 0.5 0.5 0.5 0.625\n2 1 0.5 0.5 1.5 0.625\n";

}  // namespace meander::test
