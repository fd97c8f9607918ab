#include "core/analysis/atoms/structure.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <numeric>

#include "core/analysis/atoms/diagnostics.hpp"
#include "core/analysis/bonds/bond_input.hpp"
#include "core/analysis/common/frame_errors.hpp"

namespace meander {

Structure::Structure(Backend& backend, std::shared_ptr<const Sample> sample, BondChoice bonds,
                     std::vector<Notice> notices, const std::stop_token& stop)
    : sample_(std::move(sample)),
      bonds_(std::move(bonds)),
      notices_(sample_->notices()),
      backendName_(backend.name()),
      cell_(sample_->cell()),
      cutoff_(bonds_.cutoff) {
  const Frame& frame = sample_->frame();
  std::ranges::move(notices, std::back_inserter(notices_));
  if (sample_->nodeCount() == 0) {
    notices_.push_back(frame.atomCount() == 0 ? Notice::warning(Notice::Topic::File, "The frame has no atoms.")
                                              : Notice::warning(Notice::Topic::Selection, "No atom is selected."));
    return;
  }
  const BondInput bondInput(backend, *sample_, bonds_, notices_, stop);
  cell_ = bondInput.input().cell;
  if (bonds_.rule == BondRule::Cutoff && bondInput.reach() > 0) cutoff_ = bondInput.reach();
  network_ = namingFrame(frame, [&] { return backend.connect(bondInput.input(), stop); });
  summary_ = network_->summary();
  if (bonds_.hasJunctions()) junctionCount_ = network_->run(op::JunctionCount{}, stop);
  if (summary_.coincidentEdges > 0 && bonds_.weight == Weight::InverseLength) {
    const std::vector<Edge> all = edges();
    const Edge& shortest = *std::ranges::max_element(all, {}, &Edge::conductance);
    throw InputError(fmt::format("{}, frame {}: atoms {} and {} coincide, so the weight 'inverse-length' is infinite",
                                 frame.file, frame.index, frame.ids[sample_->atomOf(shortest.from)],
                                 frame.ids[sample_->atomOf(shortest.to)]));
  }
  diagnoseNetwork(*this, notices_);
}

double Structure::defaultSlab() const { return cutoff().value_or(summary_.longestEdge); }

std::vector<Vec3> Structure::positions() const {
  if (!network_) return {};
  const std::vector<double> values = network_->run(op::ReadNetworkField{NetworkField::Position});
  std::vector<Vec3> wrapped(values.size() / 3);
  for (std::size_t node = 0; node < wrapped.size(); ++node) {
    wrapped[node] = {values[3 * node], values[3 * node + 1], values[3 * node + 2]};
  }
  return wrapped;
}

std::vector<std::int32_t> Structure::coordination() const {
  if (!network_) return {};
  const std::vector<double> values = network_->run(op::ReadNetworkField{NetworkField::Coordination});
  return {values.begin(), values.end()};
}

std::vector<Edge> Structure::edges() const { return network_ ? network_->run(op::Edges{}) : std::vector<Edge>(); }

std::vector<std::uint8_t> Structure::junctionFlags() const {
  return network_ ? network_->run(op::JunctionFlags{}) : std::vector<std::uint8_t>();
}

Structure::Clusters Structure::clusters() const {
  if (!network_) return {};
  const std::vector<ClusterInfo> unordered = network_->run(op::Clusters{});
  const std::vector<double> clusterOf = network_->run(op::ReadNetworkField{NetworkField::Cluster});
  std::vector<std::int64_t> lowestId(unordered.size(), std::numeric_limits<std::int64_t>::max());
  for (std::size_t node = 0; node < clusterOf.size(); ++node) {
    std::int64_t& lowest = lowestId[static_cast<std::size_t>(clusterOf[node])];
    lowest = std::min(lowest, sample_->frame().ids[sample_->atomOf(node)]);
  }
  std::vector<std::int32_t> order(unordered.size());
  std::iota(order.begin(), order.end(), 0);
  std::ranges::sort(order, {}, [&](std::int32_t k) { return std::pair(-unordered[k].atoms, lowestId[k]); });

  Clusters result;
  std::vector<std::int32_t> labelOf(order.size());
  for (const std::int32_t cluster : order) {
    result.info.push_back(unordered[cluster]);
    labelOf[cluster] = static_cast<std::int32_t>(result.info.size());
  }
  result.labels.reserve(clusterOf.size());
  for (const double cluster : clusterOf) result.labels.push_back(labelOf[static_cast<std::size_t>(cluster)]);
  return result;
}

std::unique_ptr<Problem> Structure::pose(const ProblemInput& input) const {
  return network_ ? network_->pose(input) : nullptr;
}

}  // namespace meander
