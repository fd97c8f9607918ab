#include "core/io/md/tpr_interactions.hpp"

#include "core/io/parsing/atom_ids.hpp"

namespace meander::io {
namespace {

enum class TprJoins : std::uint8_t { Nothing, Pair, Water };

/// A kind of interaction, or a term of the energy, which has no parameters and an empty list.
struct TprFunction {
  struct Parameters {
    std::size_t reals = 0;
    std::size_t integers = 0;
  };

  std::string_view name;
  Parameters parameters;
  TprJoins joins = TprJoins::Nothing;
  std::int32_t since = 0;      ///< The first version that has it.
  std::int32_t changedIn = 0;  ///< Versions before this one have the parameters `formerly`.
  Parameters formerly;
};

/// In GROMACS's order. A file stores no sizes, so even what is skipped must be known.
constexpr TprFunction kTprFunctions[] = {
    {.name = "BONDS", .parameters = {4}, .joins = TprJoins::Pair},
    {.name = "G96BONDS", .parameters = {4}, .joins = TprJoins::Pair},
    {.name = "MORSE", .parameters = {6}, .joins = TprJoins::Pair, .changedIn = 79, .formerly = {3}},
    {.name = "CUBICBONDS", .parameters = {3}, .joins = TprJoins::Pair},
    {.name = "CONNBONDS", .joins = TprJoins::Pair},
    {.name = "HARMONIC", .parameters = {4}, .joins = TprJoins::Pair},
    {.name = "FENEBONDS", .parameters = {2}, .joins = TprJoins::Pair},
    {.name = "TABBONDS", .parameters = {2, 1}, .joins = TprJoins::Pair},
    {.name = "TABBONDSNC", .parameters = {2, 1}, .joins = TprJoins::Pair},
    {.name = "RESTRBONDS", .parameters = {8}, .joins = TprJoins::Pair, .since = 70},
    {.name = "ANGLES", .parameters = {4}},
    {.name = "G96ANGLES", .parameters = {4}},
    {.name = "RESTRANGLES", .parameters = {4}, .since = 98, .changedIn = 134, .formerly = {2}},
    {.name = "LINEAR_ANGLES", .parameters = {4}, .since = 76},
    {.name = "CROSS_BOND_BONDS", .parameters = {3}},
    {.name = "CROSS_BOND_ANGLES", .parameters = {4}},
    {.name = "UREY_BRADLEY", .parameters = {8}, .changedIn = 79, .formerly = {4}},
    {.name = "QUARTIC_ANGLES", .parameters = {6}},
    {.name = "TABANGLES", .parameters = {2, 1}},
    {.name = "PDIHS", .parameters = {4, 1}},
    {.name = "RBDIHS", .parameters = {12}},
    {.name = "RESTRDIHS", .parameters = {4}, .since = 98, .changedIn = 134, .formerly = {2}},
    {.name = "CBTDIHS", .parameters = {12}, .since = 98, .changedIn = 134, .formerly = {6}},
    {.name = "FOURDIHS", .parameters = {12}},
    {.name = "IDIHS", .parameters = {4}},
    {.name = "PIDIHS", .parameters = {4, 1}},
    {.name = "TABDIHS", .parameters = {2, 1}},
    {.name = "CMAP", .parameters = {0, 2}, .since = 65},
    {.name = "GB12", .parameters = {5}, .since = 60, .changedIn = 68, .formerly = {9}},
    {.name = "GB13", .parameters = {5}, .since = 61, .changedIn = 68, .formerly = {9}},
    {.name = "GB14", .parameters = {5}, .since = 61, .changedIn = 68, .formerly = {9}},
    {.name = "GBPOL", .since = 72},
    {.name = "NPSOLVATION", .since = 72},
    {.name = "LJ14", .parameters = {4}},
    {.name = "COUL14"},
    {.name = "LJC14_Q", .parameters = {5}},
    {.name = "LJC_PAIRS_NB", .parameters = {4}},
    {.name = "LJ", .parameters = {2}},
    {.name = "BHAM", .parameters = {3}},
    {.name = "LJ_LR"},
    {.name = "BHAM_LR"},
    {.name = "DISPCORR"},
    {.name = "COUL_SR"},
    {.name = "COUL_LR"},
    {.name = "RF_EXCL"},
    {.name = "COUL_RECIP"},
    {.name = "LJ_RECIP", .since = 93},
    {.name = "DPD"},
    {.name = "POLARIZATION", .parameters = {1}},
    {.name = "WATER_POL", .parameters = {6}},
    {.name = "THOLE_POL", .parameters = {3}, .changedIn = 127, .formerly = {4}},
    {.name = "ANHARM_POL", .parameters = {3}, .since = 76},
    {.name = "POSRES", .parameters = {12}},
    {.name = "FBPOSRES", .parameters = {5, 1}, .since = 90},
    {.name = "DISRES", .parameters = {4, 2}},
    {.name = "DISRESVIOL"},
    {.name = "ORIRES", .parameters = {3, 3}},
    {.name = "ORIRESDEV"},
    {.name = "ANGRES", .parameters = {4, 1}},
    {.name = "ANGRESZ", .parameters = {4, 1}},
    {.name = "DIHRES", .parameters = {6}, .changedIn = 82, .formerly = {3, 2}},
    {.name = "DIHRESVIOL"},
    {.name = "CONSTR", .parameters = {2}, .joins = TprJoins::Pair},
    {.name = "CONSTRNC", .parameters = {2}, .joins = TprJoins::Pair},
    {.name = "SETTLE", .parameters = {2}, .joins = TprJoins::Water},
    {.name = "VSITE1", .since = 121},
    {.name = "VSITE2", .parameters = {1}},
    {.name = "VSITE2FD", .parameters = {1}, .since = 118},
    {.name = "VSITE3", .parameters = {2}},
    {.name = "VSITE3FD", .parameters = {2}},
    {.name = "VSITE3FAD", .parameters = {2}},
    {.name = "VSITE3OUT", .parameters = {3}},
    {.name = "VSITE4FD", .parameters = {3}},
    {.name = "VSITE4FDN", .parameters = {3}},
    {.name = "VSITEN", .parameters = {1, 1}},
    {.name = "COM_PULL"},
    {.name = "DENSITYFITTING", .since = 117},
    {.name = "EQM"},
    {.name = "ENNPOT", .since = 137},
    {.name = "EPOT"},
    {.name = "EKIN"},
    {.name = "ETOT"},
    {.name = "ECONSERVED"},
    {.name = "TEMP"},
    {.name = "VTEMP", .since = 69},
    {.name = "PDISPCORR", .since = 66},
    {.name = "PRES"},
    {.name = "DVDL_CONSTR"},
    {.name = "DVDL"},
    {.name = "DKDL"},
    {.name = "DVDL_COUL", .since = 79},
    {.name = "DVDL_VDW", .since = 79},
    {.name = "DVDL_BONDED", .since = 79},
    {.name = "DVDL_RESTRAINT", .since = 79},
    {.name = "DVDL_TEMPERATURE", .since = 79},
};

constexpr std::int32_t kTprWithRepulsionPower = 66;
constexpr std::int32_t kTprWithSettleHydrogens = 78;

/// A file numbers only the functions that its version has.
std::vector<const TprFunction*> tprFunctionsOf(std::int32_t version) {
  std::vector<const TprFunction*> functions;
  for (const TprFunction& function : kTprFunctions) {
    if (version >= function.since) functions.push_back(&function);
  }
  return functions;
}

/// Each entry of a list is the index of its parameters, and then its atoms. The first atom is bonded to the others.
void appendTprBonds(const TprFields& fields, const TprFunction& function, std::size_t atomCount,
                    std::vector<std::array<std::int32_t, 2>>& bonds) {
  const std::int32_t partners = function.joins == TprJoins::Water ? 2 : 1;
  // Old files list only a water's oxygen, which its hydrogens follow.
  const bool listsPartners = function.joins == TprJoins::Pair || fields.version >= kTprWithSettleHydrogens;
  const std::size_t entryLength = listsPartners ? 2 + partners : 2;
  const std::size_t firstAtoms = listsPartners ? atomCount : atomCount - std::min<std::size_t>(atomCount, partners);
  const std::size_t length = fields.count(4, "interactions");
  if (length % entryLength != 0)
    throw InputError(fields.cursor.located(0, fmt::format("the list {} stops within an entry", function.name)));
  for (std::size_t entry = 0; entry < length / entryLength; ++entry) {
    fields.skipIntegers(1, "a bond's type");
    const std::int32_t first = fields.index(firstAtoms, "a bonded atom");
    for (std::int32_t partner = 1; partner <= partners; ++partner) {
      const std::int32_t second = listsPartners ? fields.index(atomCount, "a bonded atom") : first + partner;
      if (second != first) bonds.push_back({first, second});
    }
  }
}

}  // namespace

void skipTprForceField(const TprFields& fields) {
  const std::vector<const TprFunction*> functions = tprFunctionsOf(fields.version);
  fields.skipIntegers(1, "the number of atom types");
  std::size_t bytes = fields.realBytes;  // The factor on charges of 1-4 pairs.
  if (fields.version >= kTprWithRepulsionPower) bytes += sizeof(double);
  for (std::size_t left = fields.count(4, "parameter sets"); left > 0; --left) {
    const TprFunction& function = *functions[fields.index(functions.size(), "a kind of interaction")];
    const auto [reals, integers] = fields.version < function.changedIn ? function.formerly : function.parameters;
    bytes += reals * fields.realBytes + integers * 4;
  }
  fields.cursor.bytes(bytes, "the force field's parameters");
}

std::vector<std::array<std::int32_t, 2>> readTprBonds(const TprFields& fields, std::size_t atomCount) {
  std::vector<std::array<std::int32_t, 2>> bonds;
  for (const TprFunction* function : tprFunctionsOf(fields.version)) {
    if (function->joins == TprJoins::Nothing) {
      fields.skipList(4, "interactions");
    } else {
      appendTprBonds(fields, *function, atomCount, bonds);
    }
  }
  keepEachBondOnce(bonds);
  return bonds;
}

}  // namespace meander::io
