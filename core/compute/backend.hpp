#pragma once

#include <algorithm>
#include <memory>
#include <span>
#include <stop_token>
#include <string>
#include <vector>

#include "core/compute/operand.hpp"

/// What the analysis needs of a processor. A network and its problems serve one thread at a time; different networks
/// may serve different threads. Every object keeps alive what it was made from.
namespace meander {

class PoreGrid;
struct SolidInput;

/// One float per atom or voxel, frozen where the back end keeps it. Safe on any thread.
class FieldSnapshot {
 public:
  virtual ~FieldSnapshot() = default;
  virtual std::size_t size() const = 0;
  virtual void copyTo(std::span<float> host) const = 0;
};

/// An OpenGL buffer that the GPU back end can write. Make, use and destroy it with that GL context current, and destroy
/// it before the buffer is resized or deleted.
class SharedGlBuffer {
 public:
  virtual ~SharedGlBuffer() = default;
  /// Copies a snapshot of the same back end to the buffer's start, on the device. Throws DeviceError.
  virtual void fill(const FieldSnapshot& snapshot) = 0;
};

/// A solve that can be stepped and watched, of atoms or of pores.
class LiveSolve {
 public:
  virtual ~LiveSolve() = default;
  /// Runs op::Advance.
  virtual SolverState advance(int iterations, const std::stop_token& stop = {}) = 0;
  /// The field as it is now; of a vector, its magnitude.
  virtual std::shared_ptr<const FieldSnapshot> snapshot(Field field) = 0;
};

/// A network with its boundary condition.
class Problem : public LiveSolve, public Operand<op::OnProblem> {
 public:
  virtual const Connectivity& connectivity() const = 0;
  SolverState advance(int iterations, const std::stop_token& stop = {}) final {
    return run(op::Advance{iterations}, stop);
  }

  /// op::Aggregates of each level that has rows, the finest first.
  std::vector<std::vector<std::int32_t>> coarseLevels() {
    std::vector<std::vector<std::int32_t>> levels;
    for (int level = 0;; ++level) {
      std::vector<std::int32_t> rows = run(op::Aggregates{level});
      if (std::ranges::max(rows) < 0) return levels;
      levels.push_back(std::move(rows));
    }
  }
};

class Network : public Operand<op::OnNetwork> {
 public:
  virtual const NetworkSummary& summary() const = 0;
  virtual std::unique_ptr<Problem> pose(const ProblemInput& input) = 0;
};

/// Safe on any thread.
class Backend {
 public:
  virtual ~Backend() = default;
  /// "cpu" or "cuda".
  virtual std::string name() const = 0;
  /// The card's name, or the number of threads.
  virtual std::string device() const = 0;
  /// The bins reach to where an atom has about 80 neighbours. A `limit` above 0 leaves those beyond it unfinished.
  /// With `centres` above 0 they reach to the limit instead, around at most that many atoms.
  virtual PairCounts countPairs(const Cell& cell, std::span<const Vec3> positions, double limit, int centres) = 0;
  /// Throws LimitError, before taking the memory, if the edges would not fit. May throw Cancelled on `stop`.
  virtual std::unique_ptr<Network> connect(const NetworkInput& input, const std::stop_token& stop) = 0;
  /// The memory that it could take now.
  virtual std::size_t freeBytes() const = 0;
  /// See pore_backend.hpp. May throw Cancelled on `stop`.
  virtual std::unique_ptr<PoreGrid> voxelise(const SolidInput& input, const std::stop_token& stop) = 0;
  /// Throws DeviceError, with the reason, where this back end cannot write the current GL context's buffers.
  virtual std::unique_ptr<SharedGlBuffer> shareGlBuffer(unsigned glName) = 0;
  /// The back end on which to start the work again after this one has thrown DeviceError; null if there is none.
  virtual std::shared_ptr<Backend> reserve() const { return nullptr; }
};

}  // namespace meander
