#pragma once

#include <map>

#include "core/io/parsing/cursor.hpp"
#include "core/model/frame.hpp"

namespace meander::io {

/// Numbers the atoms of a frame that has its positions, and gives it the periodic cell of these vectors. Codes write
/// a vector of no length where that axis is not periodic. Throws InputError for numbers that are not finite.
void finishCoordinates(const Cursor& cursor, const Triple<Vec3>& vectors, Frame& frame);

/// Collects the atoms of a topology, whose names become the types.
class AtomList {
 public:
  struct Atom {
    std::string_view name;
    std::string_view element;  ///< Empty unless the file states it.
    std::string_view residue;
    std::int64_t residueNumber = 0;
    double mass = 0;  ///< In u; 0 if unknown.
    double charge = 0;
  };

  void add(const Atom& atom);
  /// Sets the types and the further columns of a frame that has as many positions.
  void moveInto(const Cursor& cursor, Frame& frame) &&;

 private:
  struct LabelColumn {
    Labels labels;
    std::map<std::string, std::int32_t, std::less<>> codes;

    void add(std::string_view word);
  };

  LabelColumn names_;
  LabelColumn elements_;
  LabelColumn residues_;
  std::vector<std::int64_t> residueNumbers_;
  std::vector<double> masses_;
  std::vector<double> charges_;
};

}  // namespace meander::io
