#pragma once

#include "core/analysis/pipeline.hpp"

namespace meander {

/// Cuts a sample into boxes that can be analysed like the whole.
class SubSamples {
 public:
  struct Part {
    std::shared_ptr<const Frame> frame;
    Settings settings;
    double volume = 0;  ///< Within any mask.
  };

  /// `whole` are the sample's rows between electrodes, which `pipeline` has solved with these settings.
  SubSamples(Pipeline& pipeline, std::shared_ptr<const Frame> frame, Settings settings, std::span<const Row> whole);

  /// The boxes along each axis: that many, or fewer where they would be too thin to solve.
  Triple<int> divisionsFor(int wanted) const;
  /// Empty for a box that lies largely outside the mask.
  std::optional<Part> part(const Triple<int>& divisions, const Triple<int>& place) const;
  double wholeVolume() const;
  /// The edge of a cube of that volume or, in a 2D sample, of a square.
  double sizeOf(double volume) const;

 private:
  void holdAtomChoices(Pipeline& pipeline, std::span<const Row> whole);
  void holdPoreChoices(Pipeline& pipeline, std::span<const Row> whole);

  std::shared_ptr<const Frame> frame_;
  Settings settings_;
  std::shared_ptr<const Volume> volume_;
  Cell cell_;
  std::optional<int> flatAxis_;
  Vec3 mostDivisions_{};
};

}  // namespace meander
