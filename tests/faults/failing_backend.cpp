#include "tests/faults/failing_backend.hpp"

#include "core/compute/cpu_backend.hpp"
#include "core/compute/pore_backend.hpp"
#include "core/model/errors.hpp"

namespace meander::test {
namespace {

/// A pointer that can be followed only while the card works.
template <class T>
struct OnCard {
  std::shared_ptr<T> value;
  std::shared_ptr<CardHealth> health;

  T* operator->() const {
    if (health->iterationsLeft == 0) throw DeviceError("CUDA failed: unspecified launch failure");
    return value.get();
  }
};

struct FailingSnapshot final : FieldSnapshot {
  explicit FailingSnapshot(OnCard<const FieldSnapshot> real) : inner(std::move(real)) {}
  std::size_t size() const override { return inner.value->size(); }
  void copyTo(std::span<float> host) const override { inner->copyTo(host); }

  OnCard<const FieldSnapshot> inner;
};

struct FailingProblem final : Problem {
  explicit FailingProblem(OnCard<Problem> real) : inner(std::move(real)) {}
  void dispatch(const Call& call, const std::stop_token& stop) override {
    if (std::string_view(call.name) == op::Advance::kName && inner.health->iterationsLeft > 0)
      --inner.health->iterationsLeft;
    inner->dispatch(call, stop);
  }
  std::shared_ptr<const FieldSnapshot> snapshot(Field field) override {
    return std::make_shared<FailingSnapshot>(OnCard<const FieldSnapshot>{inner->snapshot(field), inner.health});
  }
  const Connectivity& connectivity() const override { return inner.value->connectivity(); }

  OnCard<Problem> inner;
};

struct FailingNetwork final : Network {
  explicit FailingNetwork(OnCard<Network> real) : inner(std::move(real)) {}
  const NetworkSummary& summary() const override { return inner.value->summary(); }
  void dispatch(const Call& call, const std::stop_token& stop) override { inner->dispatch(call, stop); }
  std::unique_ptr<Problem> pose(const ProblemInput& input) override {
    return std::make_unique<FailingProblem>(OnCard<Problem>{inner->pose(input), inner.health});
  }

  OnCard<Network> inner;
};

struct FailingBackend final : Backend {
  FailingBackend(OnCard<Backend> real, std::shared_ptr<Backend> other)
      : inner(std::move(real)), next(std::move(other)) {}
  std::string name() const override { return "cuda"; }
  std::string device() const override { return "a pretended card"; }
  std::shared_ptr<Backend> reserve() const override { return next; }
  std::size_t freeBytes() const override { return inner->freeBytes(); }
  std::unique_ptr<SharedGlBuffer> shareGlBuffer(unsigned glName) override { return inner->shareGlBuffer(glName); }
  PairCounts countPairs(const Cell& cell, std::span<const Vec3> positions, double limit, int centres) override {
    return inner->countPairs(cell, positions, limit, centres);
  }
  std::unique_ptr<Network> connect(const NetworkInput& input, const std::stop_token& stop) override {
    requireRoom();
    return std::make_unique<FailingNetwork>(OnCard<Network>{inner->connect(input, stop), inner.health});
  }
  std::unique_ptr<PoreGrid> voxelise(const SolidInput& input, const std::stop_token& stop) override {
    requireRoom();
    return inner->voxelise(input, stop);
  }

  void requireRoom() const {
    if (inner.health->full) throw DeviceMemoryError("the GPU's memory has run out");
  }

  OnCard<Backend> inner;
  std::shared_ptr<Backend> next;
};

}  // namespace

std::shared_ptr<Backend> makeFailingBackend(std::shared_ptr<CardHealth> health, std::shared_ptr<Backend> reserve) {
  return std::make_shared<FailingBackend>(OnCard<Backend>{makeCpuBackend(), std::move(health)}, std::move(reserve));
}

}  // namespace meander::test
