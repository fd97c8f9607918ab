#include "core/analysis/pores/pore_summary.hpp"

#include "core/analysis/checks/grid_check.hpp"
#include "core/analysis/common/wording.hpp"
#include "core/analysis/pores/pore_radii.hpp"
#include "core/analysis/scans/scan_summary.hpp"
#include "core/model/version.hpp"

namespace meander {
namespace {

std::string describeGrid(const Grid& grid, std::string_view unit) {
  return fmt::format("{} × {} × {} voxels with edges of {:.4g} × {:.4g} × {:.4g}{}", grid.counts.x, grid.counts.y,
                     grid.counts.z, norm(grid.step(0)), norm(grid.step(1)), norm(grid.step(2)), unit);
}

std::string describeRadii(const PoreChoices& choices, RadiusTable table, std::string_view unit) {
  const std::array<std::string, 4> sources{"", " (the mean of the file's radii)",
                                           fmt::format(" (van der Waals radii, {})", sourceOfRadii(table)),
                                           " (half the distance between neighbours)"};
  std::vector<std::string> groups;
  for (std::size_t source = 0; source < sources.size(); ++source) {
    std::vector<std::string> radii;
    for (const auto& entry : choices.typeRadii) {
      if (static_cast<std::size_t>(entry.source) == source)
        radii.push_back(fmt::format("{:.4g}{} for {}", entry.radius, unit, entry.type));
    }
    if (!radii.empty()) groups.push_back(listInWords(radii, "and") + sources[source]);
  }
  return groups.empty() ? "" : fmt::format(" The radii were {}.", fmt::join(groups, "; "));
}

std::string describeSpheres(const PoreSpace& space, const Settings& settings, std::string_view unit) {
  return fmt::format(
      "The cell was divided into {}, and each face between them conducted by the share of it where a probe of radius "
      "{:.4g}{} overlapped none of the {} atoms{}.{}{}",
      describeGrid(space.grid(), unit), space.probe(), unit, space.geometry().sample().nodeCount(),
      describeSelection(settings.sample), describeRadii(space.geometry().choices(), settings.pores.radiusTable, unit),
      describePreparation(space.geometry().sample().frame(), settings));
}

bool hasConductivities(const VolumePhases& phases) {
  return phases.conductivity != 1 || !phases.conductivities.empty();
}

std::string describeImage(const PoreSpace& space, const Settings& settings, std::string_view unit) {
  std::string text = fmt::format("The image had {}.{}", describeGrid(space.grid(), unit),
                                 describePreparation(space.geometry().sample().frame(), settings));
  if (space.probe() > 0)
    text += fmt::format(" A voxel stayed open only if a probe of radius {:.4g}{} fitted there.", space.probe(), unit);
  if (!space.phases().conductivities.empty())
    text += " A face between two voxels took the harmonic mean of their conductivities.";
  if (space.phases().hasMask()) {
    text += fmt::format(" The porosity and the cross-section refer to the {:.4g}% of the image inside the mask.",
                        100 * space.phases().insideShare);
  }
  return text;
}

std::string describePoreOutcome(const Row& row, bool isExtrapolated, bool isWeighted, std::string_view unit) {
  if (!row.connected) return "No result could be computed with these settings.";
  std::string text = fmt::format("The porosity is {:.4g}", *row.porosity);
  if (!*row.connected) return text + ", and no pore connected the sample in this direction.";
  if (!row.tauFactor) return text + ", and the pores connected the sample, but too narrowly for the grid to resolve.";
  text += fmt::format(
      ". Steady diffusion was solved by finite volumes and multigrid-preconditioned conjugate gradients{}. The "
      "effective {} is {:.4g}, and the tortuosity factor, defined as {}, is {:.4g}",
      row.converged == true ? " to a relative residual of 10⁻⁶" : ", which did not converge",
      isWeighted ? "conductivity" : "over the free diffusivity", *row.conductivity,
      isWeighted ? "the mean conductivity by volume divided by the effective one"
                 : "the porosity divided by that ratio",
      *row.tauFactor);
  if (row.tauFactorExtrapolated) {
    text += fmt::format("; extrapolated from several grids to a voxel size of 0 it is {}",
                        withError({*row.tauFactorExtrapolated, *row.tauFactorError}));
  } else if (row.tauFactorError) {
    text += fmt::format(" ± {:.2g}. Two coarser grids gave that error{}", *row.tauFactorError,
                        isExtrapolated ? " and, by Richardson's rule, the step to a voxel size of 0" : "");
  }
  if (row.tauGeodesic)
    text += fmt::format(". The mean shortest open path is {:.4g} times the sample's length", *row.tauGeodesic);
  if (row.poreLimitingDiameter && row.largestCavityDiameter) {
    text += fmt::format(". The pore-limiting diameter is {:.4g}{} and the largest cavity diameter {:.4g}{}",
                        *row.poreLimitingDiameter, unit, *row.largestCavityDiameter, unit);
  }
  return text + ".";
}

/// Each sentence comes with its leading space.
std::string describeFurtherChoices(const Row& row, std::string_view unit) {
  std::string text;
  if (const auto tau = row.measure("tau_electrode")) {
    text += fmt::format(
        " The electrode tortuosity factor (Nguyen et al. 2020), in the limit of low frequency, with the lower face "
        "along {} as the separator and the same capacitance on all walls, is {:.4g}.",
        axisName(row.which.axis), *tau);
  }
  if (const auto density = row.measure("tpb_density")) {
    text += fmt::format(
        " The length of triple-phase boundary per volume is {:.4g}{}{}, with each voxel edge at which three values "
        "meet projected on the smoothed line.",
        *density, unit, unit.empty() ? "" : "⁻²");
  }
  return text;
}

}  // namespace

std::string methodsParagraph(const PoreSpace& space, const Settings& settings, const Row& row) {
  const Frame& frame = space.geometry().sample().frame();
  const std::string unit = frame.lengthUnit.empty() ? "" : " " + frame.lengthUnit;
  const char axis = axisName(row.which.axis);
  return fmt::format("The tortuosity of the pore space was computed with Meander {}, in a cell {}. {} {} {}{}",
                     version(), describePeriodicity(space.grid().cell),
                     (frame.volume ? describeImage : describeSpheres)(space, settings, unit),
                     row.which.boundary == Boundary::Periodic
                         ? fmt::format("A uniform mean concentration gradient was applied along {}.", axis)
                         : fmt::format("The cell's two faces across {} were held at concentrations 0 and 1.", axis),
                     describePoreOutcome(row, !settings.pores.voxel, hasConductivities(space.phases()), unit),
                     describeFurtherChoices(row, unit));
}

}  // namespace meander
