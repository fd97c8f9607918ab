#pragma once

#include "core/analysis/pores/pore_choices.hpp"
#include "core/compute/pore_backend.hpp"

/// Methods that take a stop token or return an array compute or fetch on the back end, so they belong on the pipeline's
/// thread; the others are safe on any.
namespace meander {

/// `choosePores` within the back end's memory. Throws DeviceMemoryError where another back end may have room.
PoreChoices choosePoresOn(Backend& backend, const Sample& sample, const PoreSettings& settings,
                          const std::function<std::optional<double>()>& neighbourDistance);

/// A sample's solid on a grid: all that does not depend on the probe.
class PoreGeometry {
 public:
  PoreGeometry(Backend& backend, std::shared_ptr<const Sample> sample, PoreChoices choices,
               const std::stop_token& stop = {});

  /// The same solid with other choices of grid, which shares the diameters.
  PoreGeometry(Backend& backend, const PoreGeometry& original, PoreChoices choices, const std::stop_token& stop = {});

  const Sample& sample() const { return *sample_; }
  const std::shared_ptr<const Sample>& sharedSample() const { return sample_; }
  const PoreChoices& choices() const { return choices_; }
  const Grid& grid() const { return choices_.grid; }
  const std::string& backendName() const { return backendName_; }
  /// Null unless the voxels conduct as a run's density does. They then have no walls, and no shape to measure.
  const Density* density() const { return choices_.volume ? choices_.volume->density.get() : nullptr; }

  /// See op::Clearances. The surface that a probe's centre touches is the level set at its radius.
  std::vector<float> clearances(const std::stop_token& stop = {}) const;
  /// Empty where there is no solid, and for an image with a skewed cell. Each is computed once; among spheres, on a
  /// grid that depends on the spheres alone.
  std::optional<double> largestCavityDiameter(const std::stop_token& stop = {}) const;
  std::optional<double> poreLimitingDiameter(Case which, const std::stop_token& stop = {}) const;

  std::vector<float> poreSizes(double probe, int samples, const std::stop_token& stop = {}) const {
    return solid_->run(op::PoreSizes{probe, samples}, stop);
  }

  std::unique_ptr<PoreNetwork> open(double probe, const std::stop_token& stop) const;

 private:
  struct Diameters {
    std::shared_ptr<PoreGrid> solid;
    std::optional<double> cavity;
    std::array<std::array<std::optional<double>, 2>, 3> limiting;
  };

  std::shared_ptr<PoreGrid> voxelise(Backend& backend, const std::stop_token& stop) const;

  std::shared_ptr<const Sample> sample_;
  PoreChoices choices_;
  std::string backendName_;
  std::shared_ptr<PoreGrid> solid_;
  std::shared_ptr<Diameters> diameters_;
};

/// The voxels that are open to one probe: to pores what a Structure is to atoms.
class PoreSpace {
 public:
  /// Without a probe, takes the geometry's default and says so.
  PoreSpace(std::shared_ptr<const PoreGeometry> geometry, std::optional<double> probe,
            const std::stop_token& stop = {});

  const PoreGeometry& geometry() const { return *geometry_; }
  const std::shared_ptr<const PoreGeometry>& sharedGeometry() const { return geometry_; }
  const Grid& grid() const { return geometry_->grid(); }
  double probe() const { return probe_; }
  const PoreSummary& summary() const { return summary_; }
  const VolumePhases& phases() const { return geometry_->choices().phases; }
  /// Those inside the mask.
  double sampleVoxels() const { return std::round(static_cast<double>(grid().voxelCount()) * phases().insideShare); }
  double porosity() const { return summary_.openVolume / sampleVoxels(); }
  /// The sample's and the geometry's too.
  const std::vector<Notice>& notices() const { return notices_; }

  /// See op::OpenCentres and op::OpenVolumes.
  std::vector<std::uint8_t> open() const { return network_->run(op::OpenCentres{}); }
  std::vector<float> openVolumes() const { return network_->run(op::OpenVolumes{}); }
  std::unique_ptr<PoreProblem> pose(Case which) const { return network_->pose(which); }

 private:
  std::shared_ptr<const PoreGeometry> geometry_;
  double probe_;
  std::vector<Notice> notices_;
  std::unique_ptr<PoreNetwork> network_;
  PoreSummary summary_;
};

}  // namespace meander
