#pragma once

#include "core/analysis/common/solution.hpp"
#include "core/analysis/pores/pore_space.hpp"
#include "core/analysis/pores/walker_paths.hpp"

namespace meander {

/// Among spheres this alone decides whether there is a path, so that no grid can leak or miss one.
bool probePasses(const PoreGeometry& geometry, double probe, Case which, const std::stop_token& stop);

/// One case of a pore space, solved. Methods that return per-voxel values belong on the pipeline's thread. Under a
/// mask, its measures are those of a whole cell of that material.
class PoreSolution final : public Solution {
 public:
  /// `Transport` leaves out the surface area, the occupiable volume, `tau_geodesic` and an image's diameters.
  enum class Columns { Transport, All };

  PoreSolution(std::shared_ptr<const PoreSpace> space, Case which, const Monitor& monitor,
               Columns columns = Columns::All);

  /// Adds what `Transport` left out.
  void addShapeColumns(const Progress& progress);
  /// Adds those of the measures on request that belong to one case.
  void addRequestedMeasures(const MeasureSettings& wanted, const Progress& progress);
  /// Multiplies the conductivity, and with it the measures, but not the fields.
  void scaleConductivity(double factor);
  /// For what only a series of grids can tell.
  Row& editRow() { return row_; }

  const PoreSpace& space() const { return *space_; }
  const std::shared_ptr<const PoreSpace>& sharedSpace() const { return space_; }
  /// False where there is no path, or the grid is too coarse to hold it.
  bool isSolved() const { return !history_.empty(); }

  /// Not where the currents in the best conductor are lost in rounding.
  bool resolvesCurrents() const override;

  /// PoreProblem's fields: `componentCount(field)` values per voxel, NaN where there is none. The potential rises by 1
  /// from face to face, and the flux runs down it.
  std::vector<float> read(Field field) const;
  /// The first flights of that many Knudsen walkers. Empty unless `isSolved`.
  std::vector<WalkerPath> walkerPaths(const MeasureSettings& measure, int walkers, int flights,
                                      const std::stop_token& stop = {}) const;

  std::vector<double> values(const FieldInfo& field, const Progress& progress) const override;
  void readInto(Field field, const PlaceResult& place) const override;
  std::shared_ptr<const FieldSnapshot> snapshot(Field field) const override;
  Table profile() const override;
  Table paths(std::size_t count) const override;
  std::string methods(const Settings& settings, const Row& complete) const override;

 private:
  PoreProblem* solvedProblem() const { return isSolved() ? problem_.get() : nullptr; }
  void addDiameters(const std::stop_token& stop);
  void addTransport();
  void addElectrodeTortuosity(const Progress& progress);

  std::shared_ptr<const PoreSpace> space_;
  std::unique_ptr<PoreProblem> problem_;
  MeanConductivity meanConductivity_;
};

}  // namespace meander
