#pragma once

#include <functional>
#include <span>

#include "core/io/parsing/rows.hpp"
#include "core/model/table.hpp"
#include "core/model/vec3.hpp"

namespace meander::io {

/// One column of a row, and the array that it fills.
struct Field {
  enum class Kind {
    Skip,
    Coordinate,  ///< Finite; into `points`.
    Size,        ///< Finite and not negative; into `reals`.
    Real,        ///< Into `reals`. May be NaN, or empty.
    Integer,     ///< Into `integers`.
    Text         ///< Into `labels`.
  };

  std::string name;
  Kind kind = Kind::Skip;
  std::vector<Vec3>* points = nullptr;
  int axis = 0;
  std::vector<double>* reals = nullptr;
  std::vector<std::int64_t>* integers = nullptr;
  Labels* labels = nullptr;

  /// For the numeric kinds. False if the value is not of this kind.
  bool store(std::size_t row, double value) const;
  /// Says that `found` is not of this kind.
  std::string complaint(std::string_view found) const;
};

/// Sizes the fields' arrays. Throws LimitError, before it takes any memory, if they would not fit.
void allocateFields(const Cursor& cursor, std::span<const Field> fields, std::size_t rowCount);

struct RowSyntax {
  /// Appends a line's cells. By default they are its words.
  std::function<void(std::string_view line, Words& cells)> split;
  bool comments = false;  ///< A word that starts with # ends the row.
  bool surplus = false;   ///< Cells after the last field are ignored.
  bool decimalComma = false;
  bool groupedDigits = false;  ///< Numbers may have thousands separators.
  bool touching = false;       ///< Only its sign may part a number from the one before.
};

/// Fills the fields from the rows, in parallel. Throws InputError for the first row that does not fit them.
void parseRows(const Cursor& cursor, const Rows& rows, std::span<const Field> fields, const RowSyntax& syntax = {});

}  // namespace meander::io
