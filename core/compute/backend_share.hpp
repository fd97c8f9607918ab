#pragma once

#include "core/compute/pore_backend.hpp"

namespace meander {

/// A back end that admits to only a part of its memory. Its reserve is the whole, so a grid that needs more is refused
/// with DeviceMemoryError, and never made coarser than it would otherwise be.
class BackendShare : public Backend {
 public:
  BackendShare(std::shared_ptr<Backend> whole, std::size_t bytes) : whole_(std::move(whole)), bytes_(bytes) {}

  std::size_t freeBytes() const override { return bytes_; }
  std::shared_ptr<Backend> reserve() const override { return whole_; }

  std::string name() const override { return whole_->name(); }
  std::string device() const override { return whole_->device(); }
  PairCounts countPairs(const Cell& cell, std::span<const Vec3> positions, double limit, int centres) override {
    return whole_->countPairs(cell, positions, limit, centres);
  }
  std::unique_ptr<Network> connect(const NetworkInput& input, const std::stop_token& stop) override {
    return whole_->connect(input, stop);
  }
  std::unique_ptr<PoreGrid> voxelise(const SolidInput& input, const std::stop_token& stop) override {
    return whole_->voxelise(input, stop);
  }
  std::unique_ptr<SharedGlBuffer> shareGlBuffer(unsigned glName) override { return whole_->shareGlBuffer(glName); }

 private:
  std::shared_ptr<Backend> whole_;
  std::size_t bytes_;
};

}  // namespace meander
