#pragma once

#include <memory>
#include <vector>

#include "core/analysis/atoms/structure.hpp"
#include "core/analysis/common/solution.hpp"

namespace meander {

/// One case of a structure, solved. Methods that return per-node or per-edge arrays belong on the pipeline's thread.
class AtomSolution final : public Solution {
 public:
  AtomSolution(std::shared_ptr<const Structure> structure, Case which, const ElectrodeSettings& electrodes,
               const Monitor& monitor);

  const Structure& structure() const { return *structure_; }
  const Connectivity& connectivity() const { return connectivity_; }
  bool resolvesCurrents() const override { return measures_.imbalance <= 1e-4 * measures_.current; }

  /// `componentCount(field)` values per node; NaN where there is none, as in a row that could not be computed.
  std::vector<double> read(Field field) const;
  /// For each of the structure's edges; NaN where the edge is cut or not connected.
  std::vector<double> edgeCurrents() const;
  /// Only where the row says whether it is connected.
  template <class Op>
  typename Op::Result run(const Op& operation) const {
    return problem_->run(operation);
  }

  std::vector<double> values(const FieldInfo& field, const Progress& progress) const override;
  void readInto(Field field, const PlaceResult& place) const override;
  std::shared_ptr<const FieldSnapshot> snapshot(Field field) const override;
  Table profile() const override;
  Table paths(std::size_t count) const override;
  std::string methods(const Settings& settings, const Row& complete) const override;

 private:
  void addJunctionShare(const std::stop_token& stop);

  std::shared_ptr<const Structure> structure_;
  std::unique_ptr<Problem> problem_;
  Connectivity connectivity_;
};

}  // namespace meander
