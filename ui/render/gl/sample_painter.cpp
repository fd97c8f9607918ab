#include "ui/render/gl/sample_painter.hpp"

#include <vtkOpenGLRenderWindow.h>
#include <vtkOpenGLState.h>

namespace meander::render {
namespace {

/// Below this many pixels of squares, drawing everything is quicker than waiting to learn what is hidden.
constexpr double kPixelsWorthCulling = 6e7;
/// The same for a card that draws the moving sample in full and in time.
constexpr double kPixelsWorthCullingOnQuickCard = 1.5e8;
/// What a square costs besides its pixels, in pixels.
constexpr double kPixelsPerSprite = 60;
/// Each round waits for the card once. More rounds find more of the hidden bricks.
constexpr std::size_t kCullingRounds = 24;
constexpr double kHostOpacity = 0.14;
/// How much more a ghost stands out from the background than it veils the sample.
constexpr double kBackdropPerVeil = 2.8;

}  // namespace

SamplePainter::SamplePainter(vtkOpenGLRenderWindow& window)
    : window_(window), shaders_(window), pores_(window, shaders_) {
  glGenVertexArrays(1, &vertexArray_);
  glGenQueries(static_cast<GLsizei>(queries_.size()), queries_.data());
  std::array<float, 2> pointSizes{};
  glGetFloatv(GL_POINT_SIZE_RANGE, pointSizes.data());
  // Perspective widens a square towards the picture's edge.
  largestPoint_ = std::min(pointSizes[1], 255.0F) / 2;
}

SamplePainter::~SamplePainter() {
  glDeleteQueries(static_cast<GLsizei>(queries_.size()), queries_.data());
  glDeleteVertexArrays(1, &vertexArray_);
}

std::int64_t SamplePainter::paint(const Drawing& drawing) {
  vtkOpenGLState* state = window_.GetState();
  std::array<GLint, 4> area{};
  glGetIntegerv(GL_VIEWPORT, area.data());
  const QSize viewport(area[2], area[3]);
  buffers_.update(drawing);
  shaders_.prepare(drawing, buffers_, viewport);

  const vtkOpenGLState::ScopedglEnableDisable blending(state, GL_BLEND);
  state->vtkglDisable(GL_BLEND);
  state->vtkglDisable(GL_CULL_FACE);
  state->vtkglEnable(GL_DEPTH_TEST);
  state->vtkglDepthMask(GL_TRUE);
  pores_.paint(drawing);

  std::int64_t atomsDrawn = 0;
  glEnable(GL_PROGRAM_POINT_SIZE);
  glBindVertexArray(vertexArray_);
  if (!drawing.scene.pores) {
    const std::vector<PlacedBrick> placed = placeBricks(drawing, viewport);
    atomsDrawn = paintAtoms(drawing, placed);
    if (fadesNoData(drawing.scene)) paintGhost(drawing, placed, kHostOpacity);
  } else if (showsAtoms(drawing.scene)) {
    atomsDrawn = paintGhost(drawing, placeBricks(drawing, viewport), drawing.scene.style.solidOpacity);
  }
  paintHost(drawing, viewport);
  glBindVertexArray(0);
  glDisable(GL_PROGRAM_POINT_SIZE);
  return atomsDrawn;
}

void SamplePainter::paintHost(const Drawing& drawing, const QSize& viewport) {
  if (!drawing.scene.host) return hostBuffers_.reset();
  if (!hostBuffers_) hostBuffers_.emplace();
  Drawing host = drawing;
  host.scene = hostScene(drawing.scene);
  hostBuffers_->update(host);
  shaders_.prepare(host, *hostBuffers_, viewport);
  paintGhost(host, placeBricks(host, viewport), kHostOpacity);
}

std::int64_t SamplePainter::paintGhost(const Drawing& drawing, const std::vector<PlacedBrick>& placed, double opacity) {
  if (opacity <= 0) return 0;
  shaders_.setGhost(drawing, std::min(kBackdropPerVeil * opacity, 1.0), true);
  paintAtoms(drawing, placed);
  shaders_.setGhost(drawing, 1, false);
  vtkOpenGLState* state = window_.GetState();
  {
    const vtkOpenGLState::ScopedglColorMask colourMask(state);
    state->vtkglColorMask(GL_FALSE, GL_FALSE, GL_FALSE, GL_FALSE);
    paintAtoms(drawing, placed);
  }
  const vtkOpenGLState::ScopedglBlendFuncSeparate blend(state);
  const vtkOpenGLState::ScopedglDepthFunc depthTest(state);
  const vtkOpenGLState::ScopedglEnableDisable blending(state, GL_BLEND);
  blendGhost(*state, opacity);
  state->vtkglDepthFunc(GL_LEQUAL);
  return paintAtoms(drawing, placed);
}

std::int64_t SamplePainter::paintAtoms(const Drawing& drawing, const std::vector<PlacedBrick>& placed) {
  double pixels = 0;
  for (const PlacedBrick& one : placed) {
    pixels += one.atomCount * (one.atomPixels * one.atomPixels + kPixelsPerSprite);
    pixels += static_cast<double>(one.bondCount) * (one.bondPixels * one.bondPixels / 4 + kPixelsPerSprite);
  }
  const bool culls = pixels > (drawing.moving && !drawing.draft ? kPixelsWorthCullingOnQuickCard : kPixelsWorthCulling);
  const std::size_t perRound = culls ? std::min(placed.size() / kCullingRounds + 1, queries_.size()) : placed.size();

  std::int64_t atomsDrawn = 0;
  for (std::size_t first = 0; first < placed.size(); first += perRound) {
    const auto round = std::span(placed).subspan(first, std::min(perRound, placed.size() - first));
    const std::vector<PlacedBrick> shown = culls ? unhidden(drawing, round) : placed;
    if (showsAtoms(drawing.scene)) {
      drawSprites(SampleShaders::Program::Atom, drawing, shown);
      for (const PlacedBrick& one : shown) atomsDrawn += one.atomCount;
    }
    drawSprites(SampleShaders::Program::Bond, drawing, shown);
  }
  return atomsDrawn;
}

std::vector<PlacedBrick> SamplePainter::unhidden(const Drawing& drawing, std::span<const PlacedBrick> bricks) {
  // The near plane would clip such a box's front faces.
  const auto isTooNear = [&](const PlacedBrick& one) { return one.nearestDepth <= drawing.view.nearDepth; };
  {
    vtkOpenGLState* state = window_.GetState();
    const vtkOpenGLState::ScopedglColorMask colourMask(state);
    const vtkOpenGLState::ScopedglDepthMask depthMask(state);
    state->vtkglColorMask(GL_FALSE, GL_FALSE, GL_FALSE, GL_FALSE);
    state->vtkglDepthMask(GL_FALSE);
    shaders_.use(SampleShaders::Program::Probe, drawing, {});
    for (std::size_t index = 0; index < bricks.size(); ++index) {
      if (isTooNear(bricks[index])) continue;
      shaders_.setProbeBox(bricks[index].bounds);
      glBeginQuery(GL_SAMPLES_PASSED, queries_[index]);
      glDrawArrays(GL_TRIANGLE_STRIP, 0, 14);
      glEndQuery(GL_SAMPLES_PASSED);
    }
  }
  std::vector<PlacedBrick> shown;
  for (std::size_t index = 0; index < bricks.size(); ++index) {
    GLuint pixelsSeen = 1;
    if (!isTooNear(bricks[index])) glGetQueryObjectuiv(queries_[index], GL_QUERY_RESULT, &pixelsSeen);
    if (pixelsSeen > 0) shown.push_back(bricks[index]);
  }
  return shown;
}

void SamplePainter::drawSprites(SampleShaders::Program program, const Drawing& drawing,
                                std::span<const PlacedBrick> bricks) {
  const bool atoms = program == SampleShaders::Program::Atom;
  std::optional<Vec3> offset;
  int verticesEach = 0;
  for (const PlacedBrick& one : bricks) {
    const std::int64_t first = atoms ? one.brick->firstAtom : one.brick->firstBond;
    const std::int64_t count = atoms ? one.atomCount : one.bondCount;
    if (count == 0) continue;
    if (offset != one.offset) shaders_.use(program, drawing, offset.emplace(one.offset));
    const int wanted = (atoms ? one.atomPixels : one.bondPixels) <= largestPoint_ ? 1 : 6;
    if (verticesEach != wanted) shaders_.setVerticesEach(wanted);
    verticesEach = wanted;
    glDrawArrays(wanted == 1 ? GL_POINTS : GL_TRIANGLES, static_cast<GLint>(first * wanted),
                 static_cast<GLsizei>(count * wanted));
  }
}

}  // namespace meander::render
