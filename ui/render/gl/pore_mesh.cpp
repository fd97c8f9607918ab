#include <tbb/parallel_for.h>
#include <vtkCellArray.h>
#include <vtkFlyingEdges3D.h>
#include <vtkImageData.h>
#include <vtkPointData.h>
#include <vtkPolyData.h>

#include "ui/render/scene/box.hpp"
#include "ui/render/scene/pore_shape.hpp"

namespace meander::render {
namespace {

/// The voxels along one axis that make up a sample of the meshed grid, each with its weight.
using Taps = std::vector<std::pair<int, float>>;

/// A tent as wide as a sample or a voxel, whichever is wider. The first and the last sample lie beyond the faces, and
/// repeat their neighbours.
std::vector<Taps> tapsAlong(int voxels, int samples) {
  const double step = static_cast<double>(voxels) / samples;
  const double reach = std::max(1.0, 0.75 * step);
  std::vector<Taps> all(samples + 2);
  for (int sample = -1; sample <= samples; ++sample) {
    const double centre = (std::clamp(sample, 0, samples - 1) + 0.5) * step - 0.5;
    Taps& taps = all[sample + 1];
    float sum = 0;
    for (auto voxel = static_cast<int>(std::floor(centre - reach)) + 1; voxel < centre + reach; ++voxel) {
      sum += taps.emplace_back(std::clamp(voxel, 0, voxels - 1), 1 - std::abs(voxel - centre) / reach).second;
    }
    for (auto& tap : taps) tap.second /= sum;
  }
  return all;
}

void resampleLevels(const PoreShape& shape, const Triple<int>& samples, vtkImageData& image, const Progress& progress) {
  const std::array taps{tapsAlong(shape.size.x, samples.x), tapsAlong(shape.size.y, samples.y),
                        tapsAlong(shape.size.z, samples.z)};
  image.SetDimensions(samples.x + 2, samples.y + 2, samples.z + 2);
  image.AllocateScalars(VTK_FLOAT, 1);
  auto* const values = static_cast<float*>(image.GetScalarPointer());
  tbb::parallel_for(std::size_t{0}, taps[1].size() * taps[2].size(), [&](std::size_t row) {
    progress.throwIfStopped();
    std::vector<float> blended(shape.size.x);
    for (const auto& [z, weightZ] : taps[2][row / taps[1].size()]) {
      for (const auto& [y, weightY] : taps[1][row % taps[1].size()]) {
        const std::uint8_t* levels = &shape.levels[shape.indexOf({0, y, z})];
        for (int x = 0; x < shape.size.x; ++x) blended[x] += weightZ * weightY * static_cast<float>(levels[x]);
      }
    }
    float* value = values + row * taps[0].size();
    for (const Taps& along : taps[0]) {
      *value = 0;
      for (const auto& [x, weight] : along) *value += weight * blended[x];
      ++value;
    }
  });
}

/// Looks among the eight voxels around the place, then further out up to `reach`.
std::size_t nearestOpenVoxel(const PoreShape& shape, const Vec3& fractions, int reach) {
  const Vec3 at{fractions.x * shape.size.x - 0.5, fractions.y * shape.size.y - 0.5, fractions.z * shape.size.z - 0.5};
  std::size_t nearest = shape.indexOf(shape.voxelAt(fractions));
  double least = shape.isOpen(nearest) ? 0 : kInfinity;
  for (int ring = 0; ring <= reach && least == kInfinity; ++ring) {
    Triple<int> low{};
    Triple<int> high{};
    for (int k = 0; k < 3; ++k) {
      low[k] = std::max(static_cast<int>(std::floor(at[k])) - ring, 0);
      high[k] = std::min(static_cast<int>(std::floor(at[k])) + 1 + ring, shape.size[k] - 1);
    }
    for (int z = low.z; z <= high.z; ++z) {
      for (int y = low.y; y <= high.y; ++y) {
        for (int x = low.x; x <= high.x; ++x) {
          const std::size_t voxel = shape.indexOf({x, y, z});
          if (!shape.isOpen(voxel)) continue;
          const Vec3 apart = tripleCast<double>(Triple<int>{x, y, z}) - at;
          if (dot(apart, apart) < least) least = dot(apart, apart), nearest = voxel;
        }
      }
    }
  }
  return nearest;
}

}  // namespace

PoreSurface meshPores(const PoreShape& shape, const Cell& cell, double step, const Progress& progress) {
  Triple<int> samples{};
  for (int k = 0; k < 3; ++k) {
    samples[k] = shape.size[k] == 1 ? 1 : std::max(1, static_cast<int>(std::round(shape.size[k] / step)));
  }
  const vtkNew<vtkImageData> image;
  resampleLevels(shape, samples, *image, progress);
  const vtkNew<vtkFlyingEdges3D> filter;
  filter->SetInputData(image);
  filter->SetValue(0, PoreShape::kSurfaceLevel);
  filter->ComputeScalarsOff();
  filter->ComputeNormalsOn();
  filter->Update();
  progress.throwIfStopped();

  vtkPolyData* mesh = filter->GetOutput();
  PoreSurface surface;
  if (mesh->GetNumberOfPolys() == 0) return surface;
  vtkDataArray* corners = mesh->GetPolys()->GetConnectivityArray();
  surface.corners.resize(corners->GetNumberOfValues());
  tbb::parallel_for(std::size_t{0}, surface.corners.size(), [&](std::size_t corner) {
    surface.corners[corner] = static_cast<std::uint32_t>(corners->GetComponent(static_cast<vtkIdType>(corner), 0));
  });

  vtkPoints* points = mesh->GetPoints();
  vtkDataArray* normals = mesh->GetPointData()->GetNormals();
  const Triple<Vec3> reciprocals = cell.reciprocals();
  surface.vertices.resize(points->GetNumberOfPoints());
  tbb::parallel_for(vtkIdType{0}, points->GetNumberOfPoints(), [&](vtkIdType index) {
    std::array<double, 3> point{};
    std::array<double, 3> slope{};
    points->GetPoint(index, point.data());
    normals->GetTuple(index, slope.data());
    Vec3 fractions{};
    Vec3 normal{};
    for (int k = 0; k < 3; ++k) {
      // Towards a face the surface runs straight, so what lies beyond it can be drawn back onto it.
      fractions[k] = std::clamp((point[k] - 0.5) / samples[k], 0.0, 1.0);
      normal += reciprocals[k] * (slope[k] * samples[k]);
    }
    const auto [x, y, z] = tripleCast<std::int8_t>(norm(normal) > 0 ? normalised(normal) * 127 : Vec3{0, 0, 127});
    surface.vertices[index] = {
        tripleCast<float>(cell.origin + cell.toCartesian(fractions)),
        {x, y, z, 0},
        static_cast<std::int32_t>(nearestOpenVoxel(shape, fractions, static_cast<int>(std::ceil(2 * step))))};
  });
  return surface;
}

}  // namespace meander::render
