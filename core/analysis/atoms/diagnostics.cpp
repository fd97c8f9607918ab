#include "core/analysis/atoms/diagnostics.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "core/analysis/common/wording.hpp"
#include "core/model/plural.hpp"
#include "core/model/scan_values.hpp"

namespace meander {
namespace {

/// Steeper than in a gas, or steep enough to matter and on a flank of g(r). A liquid's first minimum is neither.
bool cutoffIsInPeak(const NetworkSummary& summary) {
  return summary.cutoffSensitivity > 3.5 || (summary.cutoffSensitivity > 1 && summary.densityBesideCutoff < 0.7);
}

/// A flat sample that is not flat along z, or not exactly, escapes the test for 2D systems.
void diagnoseThinCell(const Structure& structure, std::vector<Notice>& notices) {
  const Cell& cell = structure.cell();
  const auto isThin = [&](int axis) { return cell.thickness(axis) <= structure.summary().longestEdge * (1 + 1e-9); };
  for (int axis = 0; axis < 3 && structure.summary().atoms >= 10; ++axis) {
    if (!cell.periodic[axis] || !isThin(axis) || isThin((axis + 1) % 3) || isThin((axis + 2) % 3)) continue;
    warn(notices, Notice::Topic::Cell,
         "Along {} the cell is no thicker than a bond, so atoms can join their own images. If the sample is 2D, make "
         "that axis not periodic.",
         axisName(axis));
    std::string others;
    for (int other = 0; other < 3; ++other) {
      if (other != axis && cell.periodic[other]) others += axisName(other);
    }
    notices.back().remedies = {
        {fmt::format("Make {} not periodic", axisName(axis)), {{"periodic", others.empty() ? "none" : others}}}};
  }
}

/// The crop that leaves out the vacuum beside the current. None where the atoms lie on both sides of it, since a crop
/// cannot reach across the cell's face, or where the cell is not the file's.
std::vector<Remedy> cropToAtoms(const Structure& structure, int currentAxis) {
  const Sample& sample = structure.sample();
  const Cell& cell = structure.cell();
  if (sample.frame().cell != sample.cell()) return {};
  const double margin = sample.radii().empty() ? structure.summary().longestEdge / 2 : std::ranges::max(sample.radii());
  Crop crop{};
  for (int axis = 0; axis < 3; ++axis) {
    const double vacuum = structure.summary().vacuum[axis];
    if (axis == currentAxis || vacuum <= 2 * margin) continue;
    const Vec3 gradient = cell.reciprocal(axis);
    double low = kInfinity;
    double high = -kInfinity;
    for (const Vec3& position : sample.positions()) {
      double fraction = dot(position - cell.origin, gradient);
      if (cell.periodic[axis]) fraction -= std::floor(fraction);
      low = std::min(low, fraction);
      high = std::max(high, fraction);
    }
    const double thickness = cell.thickness(axis);
    if ((1 - (high - low)) * thickness < 0.9 * vacuum) continue;
    const auto height = [&](double fraction, double beyond) {
      const double scale = std::pow(10, 1 - std::floor(std::log10(margin)));
      return std::round((dot(cell.origin, cell.normal(axis)) + fraction * thickness + beyond) * scale) / scale;
    };
    crop[axis] = {height(low, -margin), height(high, margin)};
  }
  if (crop == Crop{}) return {};
  return {{"Crop the cell to the atoms", {{"crop", cropText(crop)}}}};
}

void diagnoseVacuum(const Structure& structure, Row& row) {
  const NetworkSummary& summary = structure.summary();
  for (int axis = 0; axis < 3; ++axis) {
    if (axis == row.which.axis) continue;
    const double vacuum = summary.vacuum[axis];
    const double share = vacuum / structure.cell().thickness(axis);
    // Atoms keep up to a bond's length from each wall.
    const bool matters =
        structure.cell().periodic[axis] ? vacuum > 0 : vacuum > 2 * summary.longestEdge && share > 0.02;
    if (matters) {
      warn(row.notices, Notice::Topic::Cell,
           "There is a vacuum gap {:.4g} wide along {}; it dilutes the conductivity and counts as porosity.", vacuum,
           axisName(axis));
      row.notices.back().remedies = cropToAtoms(structure, row.which.axis);
    } else if (share < -0.02) {
      warn(row.notices, Notice::Topic::Cell,
           "The atoms stick out of the cell along {} by {:.0f}%, so the conductivity refers to too small an area.",
           axisName(axis), -100 * share);
    }
  }
}

}  // namespace

void diagnoseNetwork(const Structure& structure, std::vector<Notice>& notices) {
  const NetworkSummary& summary = structure.summary();
  diagnoseThinCell(structure, notices);
  if (summary.coincidentEdges > 0) {
    warn(notices, Notice::Topic::Bonds, "Atoms coincide, and are joined, in {}.",
         counted(summary.coincidentEdges, "pair"));
  }
  if (summary.edges == 0 && summary.atoms > 1) {
    warn(notices, Notice::Topic::Bonds, "No two atoms are joined; check the bond rule against the file's length unit.");
  }
  if (structure.bonds().hasJunctions() && structure.junctionCount() == 0) {
    const std::optional<double> cutoff = structure.bonds().junctionCutoff;
    warn(notices, Notice::Topic::Bonds, "There is no junction{}.",
         cutoff ? fmt::format(": no two molecules lie within {} of each other", *cutoff) : "; give a junction cutoff");
  }
  if (structure.bonds().rule == BondRule::Contacts && structure.bonds().weight != Weight::Contact &&
      summary.nearMisses > 0.02) {
    warn(notices, Notice::Topic::Bonds,
         "{:.0f}% of the contacts are missed by no more than rounding. Give a small gap.", 100 * summary.nearMisses);
    const std::string gap =
        fmt::format("{:.1g}", 1e-4 * std::ranges::max(structure.bonds().sphereRadii(structure.sample())));
    notices.back().remedies = {{"Allow a gap of " + gap, {{"gap", gap}}}};
  }
  if (structure.cutoff() && cutoffIsInPeak(summary)) {
    warn(notices, Notice::Topic::Bonds,
         "The cutoff lies inside a peak of g(r): changing it by 1% changes the number of bonds by {:.0f}%.",
         summary.cutoffSensitivity);
  }
}

void diagnoseElectrodes(const Structure& structure, const Connectivity& connectivity, Row& row) {
  constexpr auto kTopic = Notice::Topic::Electrodes;
  const int axis = row.which.axis;
  if (structure.cell().periodic[axis] && structure.summary().vacuum[axis] > 0) {
    row.notices.push_back(Notice::info(
        kTopic, fmt::format("The cell is opened at height {:.6g}, in the middle of a vacuum gap {:.4g} wide along {}.",
                            connectivity.cutHeight, structure.summary().vacuum[axis], axisName(axis))));
  }
  const NetworkSummary& summary = structure.summary();
  if (connectivity.posed(Boundary::Electrodes)) {
    const bool hasSurface = !structure.cell().periodic[axis] || summary.vacuum[axis] > 0;
    if (!hasSurface || !row.slab) return;
    if (summary.strayAtoms > 0) {
      row.notices.push_back(
          Notice::info(kTopic, fmt::format("Stray atoms ({}) do not place the electrodes.", summary.strayAtoms)));
    }
    const double share = static_cast<double>(summary.largestCluster) / static_cast<double>(summary.atoms);
    if (connectivity.connectedAtoms == 0 && share > 0.75) {
      warn(row.notices, kTopic,
           "One cluster holds {:.0f}% of the atoms but misses an electrode. If vapour or a loose grain has placed that "
           "electrode, give the electrodes' heights.",
           100 * share);
    }
    return;
  }
  if (connectivity.bottomAtoms == 0 || connectivity.topAtoms == 0) {
    warn(row.notices, kTopic, "The {} electrode holds no atom: along {} the heights run from {:.6g} to {:.6g}.",
         connectivity.bottomAtoms == 0 ? "bottom" : "top", axisName(axis), connectivity.lowestHeight,
         connectivity.highestHeight);
  } else if (structure.sample().mayBeFlat() && axis == 2) {
    row.notices.push_back(Notice::info(kTopic, "The electrodes meet along z, where the sample is flat."));
  } else {
    warn(row.notices, kTopic, "The electrodes meet: along {} the sample is {:.4g} thick, and each slab {:.4g}.",
         axisName(axis), connectivity.highestHeight - connectivity.lowestHeight, row.slab.value_or(0));
  }
}

void diagnoseNamedElectrodes(const Connectivity& connectivity, Row& row) {
  if (connectivity.hasRamp()) return;
  const std::string overlap =
      fmt::format("Along {} the top atoms do not all lie above the bottom atoms", axisName(row.which.axis));
  row.notices.push_back(
      connectivity.givenLength > 0
          ? Notice::info(Notice::Topic::Electrodes, overlap + ", so tau_factor and tau_connected are left out.")
          : Notice::warning(Notice::Topic::Electrodes, overlap + ", so the length between them must be given."));
}

void diagnoseRoughness(const Connectivity& connectivity, Row& row) {
  const double atomsPerHeight = connectivity.atomsWithinLength / connectivity.length();
  const auto diagnose = [&](std::string_view side, std::int64_t atoms, double thickness) {
    if (atoms >= 10 && static_cast<double>(atoms) >= 0.25 * atomsPerHeight * row.slab.value_or(thickness)) return;
    warn(row.notices, Notice::Topic::Electrodes,
         "The {} electrode has only {}; on a rough surface that constricts the current. Try a thicker slab.", side,
         counted(atoms, "atom"));
    // In a short sample, thicker slabs would leave too little between them.
    if (!row.slab || connectivity.length() < 8 * *row.slab) return;
    row.notices.back().remedies = {{"Double the slab", {{"slab", fmt::format("{:.3g}", 2 * *row.slab)}}}};
  };
  diagnose("bottom", connectivity.bottomAtoms, connectivity.bottomHeight - connectivity.lowestHeight);
  diagnose("top", connectivity.topAtoms, connectivity.highestHeight - connectivity.topHeight);
}

void diagnoseResult(const Structure& structure, const Connectivity& connectivity, Row& row) {
  const bool periodic = row.which.boundary == Boundary::Periodic;
  if (!row.converged.has_value()) return;
  diagnoseVacuum(structure, row);
  // A periodic cell in which the field is uniform is a perfect crystal, and exact at any size.
  const double cutoffs = connectivity.length() / structure.defaultSlab();
  if (cutoffs < 6 && !(periodic && *row.tauFactor < 1 + 1e-6)) {
    warn(row.notices, periodic ? Notice::Topic::Boundary : Notice::Topic::Electrodes,
         "The sample is only {:.1f} {} long along {}, so its size may bias the result.", cutoffs,
         structure.cutoff() ? "cutoffs" : "bonds", axisName(row.which.axis));
  }
}

bool admitsCase(const Cell& cell, Row& row) {
  if (row.which.boundary == Boundary::Electrodes || cell.periodic[row.which.axis]) return true;
  warn(row.notices, Notice::Topic::Boundary, "The cell is not periodic along {}.", axisName(row.which.axis));
  return false;
}

void addSolverState(const SolverState& last, Row& row) {
  row.converged = last.converged;
  row.iterations = last.iterations;
  row.residual = last.residual;
  if (last.converged) return;
  warn(row.notices, Notice::Topic::Solver,
       "The solve did not converge in {} iterations (residual {:.1e}); do not use these numbers.", last.iterations,
       last.residual);
}

void diagnoseBoundaries(std::span<Row> rows) {
  for (Row& electrodes : rows) {
    const auto periodic = std::ranges::find(rows, Case{electrodes.which.axis, Boundary::Periodic}, &Row::which);
    if (electrodes.which.boundary != Boundary::Electrodes || periodic == rows.end()) continue;
    if (!electrodes.connected || !periodic->connected) continue;
    const char axis = axisName(electrodes.which.axis);
    std::vector<Notice> found;
    if (*electrodes.connected != *periodic->connected) {
      warn(found, Notice::Topic::Boundary, "Along {} a cluster {}.", axis,
           *electrodes.connected
               ? "spans the electrodes, but none wraps around the periodic cell"
               : "wraps around the periodic cell, but none spans the electrodes once the cell is cut");
    } else if (electrodes.tauFactor && electrodes.converged == true && periodic->converged == true) {
      const auto [low, high] = std::minmax(*electrodes.tauFactor, *periodic->tauFactor);
      if (high > 1.1 * low) {
        warn(found, Notice::Topic::Boundary,
             "Along {} the two boundary conditions disagree by {:.0f}% in tau_factor; the cell may be too small for "
             "this structure.",
             axis, 100 * (high / low - 1));
      }
    }
    for (Row* row : {&electrodes, &*periodic}) std::ranges::copy(found, std::back_inserter(row->notices));
  }
}

}  // namespace meander
