#pragma once

#include <string>

/// Flat samples for the tour's chapters, as extended XYZ. They are the same with every standard library.
namespace meander {

/// A periodic sheet of graphene. Hydrogen caps the edges of its holes, and each hole holds a water molecule.
std::string holeyGrapheneXyz();

/// A run of a square lattice with a quarter of its sites empty, in which atoms hop to empty neighbours.
std::string hoppingAtomsXyz();

}  // namespace meander
