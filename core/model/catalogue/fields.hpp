#pragma once

#include <span>

#include "core/model/catalogue/subject.hpp"
#include "core/model/network_values.hpp"

namespace meander {

/// The one description of a value that each atom or voxel has. The window's colours and tables, the C library and the
/// manual's table derive from it.
struct FieldInfo {
  std::string_view name;
  Subjects appliesTo;
  std::optional<Field> solved;  ///< Empty for one that needs no solve.
  std::string_view title;
  std::string_view titleInPores;  ///< Empty where it is the same.
  std::string_view definition;

  std::string_view titleFor(Phase phase) const {
    return phase == Phase::Pores && !titleInPores.empty() ? titleInPores : title;
  }
};

std::span<const FieldInfo> fieldCatalogue();

/// Null for any other name, such as that of a file's own column.
const FieldInfo* findField(std::string_view name);

std::optional<Field> solvedFieldNamed(std::string_view name);

}  // namespace meander
