#pragma once

#include "core/analysis/monitor.hpp"
#include "core/analysis/pores/pore_space.hpp"
#include "core/model/row.hpp"

namespace meander {

/// One case of a pore space, solved. Methods that return per-voxel values belong on the pipeline's thread.
class PoreSolution {
 public:
  /// `Transport` leaves out the diameters, the surface area and `tau_geodesic`.
  enum class Columns { Transport, All };

  PoreSolution(std::shared_ptr<const PoreSpace> space, Case which, const Monitor& monitor,
               Columns columns = Columns::All);

  const PoreSpace& space() const { return *space_; }
  /// Without what needs other solves: the tensor, the comparison of boundaries, the extrapolation.
  const Row& row() const { return row_; }
  const Measures& measures() const { return measures_; }
  /// The solver's state at the start and after each iteration.
  const std::vector<SolverState>& history() const { return history_; }

  /// PoreProblem's fields: `componentCount(field)` values per voxel, NaN where there is none. The potential rises by 1
  /// from face to face, and the flux runs down it.
  std::vector<float> read(Field field) const;
  std::shared_ptr<const FieldSnapshot> snapshot(Field field) const;

 private:
  std::shared_ptr<const PoreSpace> space_;
  std::unique_ptr<PoreProblem> problem_;
  Row row_;
  Measures measures_;
  std::vector<SolverState> history_;
};

}  // namespace meander
