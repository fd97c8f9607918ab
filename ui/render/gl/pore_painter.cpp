#include "ui/render/gl/pore_painter.hpp"

#include <vtkOpenGLRenderWindow.h>
#include <vtkOpenGLState.h>

namespace meander::render {
namespace {

/// A parallelogram in scene units.
struct CutFace {
  Vec3 corner;
  Vec3 first;
  Vec3 second;
  Vec3 outward;
  bool ofSlice = false;
};

/// The faces of the cell with its copies, and the slice's planes, which reach well beyond it.
std::vector<CutFace> cutFaces(const Scene& scene) {
  const Cell whole = wholeCell(scene);
  std::vector<CutFace> faces;
  for (int axis = 0; axis < 3; ++axis) {
    const Vec3 first = whole.vectors[(axis + 1) % 3];
    const Vec3 second = whole.vectors[(axis + 2) % 3];
    faces.push_back({whole.origin, first, second, -whole.normal(axis)});
    faces.push_back({whole.origin + whole.vectors[axis], first, second, whole.normal(axis)});
  }
  const Selection slice = selectionOf(scene);
  const double side = norm(whole.vectors.x) + norm(whole.vectors.y) + norm(whole.vectors.z);
  for (const auto& [height, sign] : {std::pair(slice.low, -1.0), std::pair(slice.high, 1.0)}) {
    if (!std::isfinite(height)) continue;
    const Vec3 aside = std::abs(slice.normal.z) < 0.9 ? Vec3{0, 0, 1} : Vec3{1, 0, 0};
    const Vec3 first = normalised(cross(slice.normal, aside)) * side;
    const Vec3 second = cross(slice.normal, first);
    const Vec3 middle = whole.centre() + slice.normal * (height - dot(whole.centre(), slice.normal));
    faces.push_back({middle - (first + second) * 0.5, first, second, slice.normal * sign, true});
  }
  return faces;
}

const void* byteOffset(std::size_t bytes) {
  return reinterpret_cast<const void*>(bytes);  // NOLINT(performance-no-int-to-ptr): as OpenGL asks.
}

}  // namespace

PorePainter::PorePainter(vtkOpenGLRenderWindow& window, SampleShaders& shaders) : window_(window), shaders_(shaders) {
  glGenVertexArrays(1, &vertexArray_);
}

PorePainter::~PorePainter() { glDeleteVertexArrays(1, &vertexArray_); }

void PorePainter::paint(const Drawing& drawing) {
  const Scene& scene = drawing.scene;
  if (scene.pores != shape_) {
    shape_ = nullptr;
    exact_.vertices.assign(scene.pores ? scene.pores->surface.vertices : std::span<const SurfaceVertex>());
    exact_.corners.assign(scene.pores ? scene.pores->surface.corners : std::span<const std::uint32_t>());
    draft_.vertices.assign(scene.pores ? scene.pores->draftSurface.vertices : std::span<const SurfaceVertex>());
    draft_.corners.assign(scene.pores ? scene.pores->draftSurface.corners : std::span<const std::uint32_t>());
    shape_ = scene.pores;
  }
  if (!shape_) return;
  glBindVertexArray(vertexArray_);
  drawCuts(drawing, false);
  drawSurface(drawing);
  if (scene.style.walls) return drawCuts(drawing, true);
  if (scene.style.solid != Style::Solid::Block) return;

  vtkOpenGLState* state = window_.GetState();
  const vtkOpenGLState::ScopedglEnableDisable blending(state, GL_BLEND);
  const vtkOpenGLState::ScopedglBlendFuncSeparate blend(state);
  const vtkOpenGLState::ScopedglDepthMask depthMask(state);
  blendGhost(*state, scene.style.solidOpacity);
  state->vtkglDepthMask(GL_FALSE);
  drawCuts(drawing, true);
}

void PorePainter::drawSurface(const Drawing& drawing) {
  const SurfaceBuffers& buffers = drawing.draft && draft_.corners.size() > 0 ? draft_ : exact_;
  if (buffers.corners.size() == 0) return;
  shaders_.use(SampleShaders::Program::Surface, drawing, {});
  const std::array attributes{shaders_.attribute("position"), shaders_.attribute("normal"),
                              shaders_.attribute("voxel")};
  constexpr GLsizei kStride = sizeof(SurfaceVertex);
  glBindBuffer(GL_ARRAY_BUFFER, buffers.vertices.buffer());
  glVertexAttribPointer(attributes[0], 3, GL_FLOAT, GL_FALSE, kStride, byteOffset(offsetof(SurfaceVertex, position)));
  glVertexAttribPointer(attributes[1], 4, GL_BYTE, GL_TRUE, kStride, byteOffset(offsetof(SurfaceVertex, normal)));
  glVertexAttribIPointer(attributes[2], 1, GL_INT, kStride, byteOffset(offsetof(SurfaceVertex, voxel)));
  glBindBuffer(GL_ARRAY_BUFFER, 0);
  glBindBuffer(GL_ELEMENT_ARRAY_BUFFER, buffers.corners.buffer());
  for (const unsigned attribute : attributes) glEnableVertexAttribArray(attribute);
  for (const Vec3& offset : selectionOf(drawing.scene).copyOffsets(drawing.scene.geometry->cell)) {
    shaders_.use(SampleShaders::Program::Surface, drawing, offset);
    glDrawElements(GL_TRIANGLES, static_cast<GLsizei>(buffers.corners.size()), GL_UNSIGNED_INT, nullptr);
  }
  for (const unsigned attribute : attributes) glDisableVertexAttribArray(attribute);
}

void PorePainter::drawCuts(const Drawing& drawing, bool solid) {
  const Projection& view = drawing.view;
  shaders_.use(SampleShaders::Program::Cut, drawing, {});
  for (const CutFace& face : cutFaces(drawing.scene)) {
    if (dot(view.parallel ? view.forward : face.corner - view.eye(), face.outward) >= 0) continue;
    if (drawing.scene.style.walls && !solid && !face.ofSlice) continue;
    shaders_.setCut({face.corner, face.first, face.second}, face.outward, solid);
    glDrawArrays(GL_TRIANGLE_STRIP, 0, 4);
  }
}

void blendGhost(vtkOpenGLState& state, double opacity) {
  state.vtkglEnable(GL_BLEND);
  state.vtkglBlendFunc(GL_CONSTANT_ALPHA, GL_ONE_MINUS_CONSTANT_ALPHA);
  glBlendColor(0, 0, 0, static_cast<float>(opacity));
}

}  // namespace meander::render
