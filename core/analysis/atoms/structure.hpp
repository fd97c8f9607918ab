#pragma once

#include <memory>
#include <optional>
#include <vector>

#include "core/analysis/bonds/bond_choice.hpp"
#include "core/compute/backend.hpp"

namespace meander {

/// A sample joined into a network. Methods that return arrays fetch them from the back end on each call, so they belong
/// on the pipeline's thread; the others are safe on any.
class Structure {
 public:
  Structure(Backend& backend, std::shared_ptr<const Sample> sample, BondChoice bonds, std::vector<Notice> notices,
            const std::stop_token& stop = {});

  const Sample& sample() const { return *sample_; }
  const std::shared_ptr<const Sample>& sharedSample() const { return sample_; }
  /// The sample's cell; for a 2D system, not periodic along z.
  const Cell& cell() const { return cell_; }
  const BondChoice& bonds() const { return bonds_; }
  /// The largest cutoff that applies to a pair of the nodes, under the cutoff rule.
  std::optional<double> cutoff() const { return cutoff_; }
  /// The cutoff, or under other rules the longest edge.
  double defaultSlab() const;
  const NetworkSummary& summary() const { return summary_; }
  std::int64_t junctionCount() const { return junctionCount_; }
  const std::vector<Notice>& notices() const { return notices_; }
  const std::string& backendName() const { return backendName_; }

  /// Per node, wrapped into the cell with its origin kept.
  std::vector<Vec3> positions() const;
  std::vector<std::int32_t> coordination() const;
  std::vector<Edge> edges() const;
  /// For each of those, 1 if it is a junction.
  std::vector<std::uint8_t> junctionFlags() const;

  struct Clusters {
    std::vector<std::int32_t> labels;  ///< Per node, from 1: by falling size, then by lowest atom id.
    std::vector<ClusterInfo> info;     ///< Label 1 first.
  };
  Clusters clusters() const;

  /// Null for a sample without nodes.
  std::unique_ptr<Problem> pose(const ProblemInput& input) const;

 private:
  std::shared_ptr<const Sample> sample_;
  BondChoice bonds_;
  std::vector<Notice> notices_;
  std::string backendName_;
  Cell cell_;
  std::optional<double> cutoff_;
  NetworkSummary summary_;
  std::int64_t junctionCount_ = 0;
  std::unique_ptr<Network> network_;
};

}  // namespace meander
