#pragma once

#include "core/io/parsing/fields.hpp"
#include "core/io/trajectory.hpp"

namespace meander::io {

struct ColumnSpec {
  std::string name;  ///< As the file writes it.
  /// Its meaning in a dump's words: id, type, element, x, xs, xu, xsu, radius and so on. Empty: as `name`.
  std::string role;
  /// Of a column without such a meaning: Real, Integer, Text or Skip.
  Field::Kind kind = Field::Kind::Real;
};

/// A column of numbers, or of text if that is what `row` has in its place.
ColumnSpec columnLike(const std::string& name, const Words& row, std::size_t place);

/// The user's names if there are any, else the file's. Fails if their numbers differ.
std::vector<std::string> chosenColumnNames(Cursor& cursor, std::vector<std::string> fromFile,
                                           const ReadSettings& settings);

inline constexpr std::int64_t kPreviewRows = 5;

[[noreturn]] void askForColumnNames(const Cursor& cursor, const ColumnNamesNeeded::Outline& outline);

/// What a format lets pass.
struct ColumnRules {
  bool idsMayRepeat = false;  ///< The atoms are then numbered afresh.
  bool mayBeFlat = false;     ///< Without a cell, x and y are enough.
};

/// Turns per-atom columns into the members of a frame, for every format that has columns.
class AtomColumns {
 public:
  /// `frame` has its cell already. Fails on the cursor's latest line if the columns give no positions.
  AtomColumns(Cursor& cursor, Frame& frame, const std::vector<ColumnSpec>& columns, ColumnRules rules = {});
  AtomColumns(const AtomColumns&) = delete;
  AtomColumns& operator=(const AtomColumns&) = delete;

  /// Parses the rows, then finishes.
  void read(const Rows& rows, const RowSyntax& syntax = {});

  std::span<const Field> fields() const { return fields_; }
  /// Once the fields are filled: makes positions Cartesian, checks the ids and builds the type table. `rows` lets
  /// messages name lines; it is null for a binary file.
  void finish(const Rows* rows);

 private:
  void placePositions(const std::vector<std::string>& roles);
  void finishPositions(const Rows* rows);
  void finishIds(const Rows* rows);
  void finishTypes();

  Cursor& cursor_;
  Frame& frame_;
  ColumnRules rules_;
  std::vector<Field> fields_;
  Labels types_;
  Labels elements_;
  bool scaled_ = false;
  bool flat_ = false;
  bool diameters_ = false;
};

}  // namespace meander::io
