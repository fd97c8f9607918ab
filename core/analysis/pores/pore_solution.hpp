#pragma once

#include "core/analysis/common/monitor.hpp"
#include "core/analysis/pores/pore_space.hpp"
#include "core/model/row.hpp"

namespace meander {

/// Among spheres this alone decides whether there is a path, so that no grid can leak or miss one.
bool probePasses(const PoreGeometry& geometry, double probe, Case which, const std::stop_token& stop);

/// One case of a pore space, solved. Methods that return per-voxel values belong on the pipeline's thread.
class PoreSolution {
 public:
  /// `Transport` leaves out the surface area, the occupiable volume, `tau_geodesic` and an image's diameters.
  enum class Columns { Transport, All };

  PoreSolution(std::shared_ptr<const PoreSpace> space, Case which, const Monitor& monitor,
               Columns columns = Columns::All);

  /// Adds what `Transport` left out.
  void addShapeColumns(const Progress& progress);
  /// Multiplies the conductivity, and with it the measures, but not the fields.
  void scaleConductivity(double factor);
  /// For what only a series of grids can tell.
  Row& editRow() { return row_; }

  const PoreSpace& space() const { return *space_; }
  const std::shared_ptr<const PoreSpace>& sharedSpace() const { return space_; }
  /// False where there is no path, or the grid is too coarse to hold it.
  bool isSolved() const { return !history_.empty(); }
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
  void addDiameters(const std::stop_token& stop);

  std::shared_ptr<const PoreSpace> space_;
  std::unique_ptr<PoreProblem> problem_;
  Row row_;
  Measures measures_;
  std::vector<SolverState> history_;
};

}  // namespace meander
