#include "ui/render/gl/sample_buffers.hpp"

namespace meander::render {
namespace {

using Texel = std::array<float, 4>;

Texel texelOf(const QColor& colour, double fourth = 1) {
  return {colour.redF(), colour.greenF(), colour.blueF(), static_cast<float>(fourth)};
}

std::vector<Texel> rampTexels(const Colouring& colouring) {
  std::vector<Texel> texels(256);
  for (int index = 0; index < 256; ++index) {
    texels[colouring.reversed ? 255 - index : index] = texelOf(colourAt(colouring.map, index / 255.0));
  }
  return texels;
}

std::vector<Texel> paletteTexels(const Colouring& colouring) {
  if (colouring.kind != Colouring::Kind::Categorical) return rampTexels(colouring);
  std::vector<Texel> texels(colouring.categories.size());
  std::ranges::transform(colouring.categories, texels.begin(), [](const Category& one) { return texelOf(one.colour); });
  return texels;
}

std::vector<Texel> typeTexels(const Scene& scene) {
  const Sizes sizes(scene);
  std::vector<Texel> texels(sizes.byType.size());
  for (std::size_t type = 0; type < texels.size(); ++type) {
    const TypeStyle style = typeStyle(scene.style, type);
    texels[type] = texelOf(style.colour, style.visible ? sizes.byType[type] : -1);
  }
  return texels;
}

}  // namespace

SampleBuffers::SampleBuffers() { glGenTextures(1, &occlusion); }

SampleBuffers::~SampleBuffers() { glDeleteTextures(1, &occlusion); }

void SampleBuffers::update(const Drawing& drawing) {
  const Scene& scene = drawing.scene;
  const bool newGeometry = scene.geometry != geometry_;
  if (newGeometry) {
    geometry_ = nullptr;
    atoms.assign(scene.geometry->atoms);
    tags.assign(scene.geometry->tags);
    bonds.allocate(0, 0, nullptr);
  }
  updateStates(scene, newGeometry);
  geometry_ = scene.geometry;
  if (scene.style.showBonds && bonds.size() != geometry_->bonds.size()) bonds.assign(geometry_->bonds);

  if (scene.pores != pores_) {
    pores_ = nullptr;
    levels.assign(scene.pores ? scene.pores->levels : std::span<const std::uint8_t>());
    pores_ = scene.pores;
  }
  types.assign(typeTexels(scene));
  updateOcclusion(drawing.occlusion);
  if (showsField(scene)) {
    palette.assign(paletteTexels(scene.colouring));
    field.update(scene.field, drawing.fieldSource);
  }
  if (showsCurrents(scene)) {
    currentPalette.assign(rampTexels(scene.overlays.currentColouring));
    if (scene.overlays.bondCurrents != currents_) currents.assign(*scene.overlays.bondCurrents);
    currents_ = scene.overlays.bondCurrents;
  }
}

void SampleBuffers::updateStates(const Scene& scene, bool newGeometry) {
  const SharedArray<std::uint8_t> visible = selectionOf(scene).visible;
  const SharedArray<std::int32_t>& highlighted = scene.overlays.highlighted;
  const SharedArray<std::int32_t> tinted =
      !scene.pores && highlighted && highlighted->size() > kMostRings ? highlighted : nullptr;
  if (!newGeometry && visible == visible_ && tinted == tinted_) return;

  std::vector<std::uint8_t> values(visible || tinted ? scene.geometry->atoms.size() : 0, 1);
  if (visible) std::ranges::transform(*visible, values.begin(), [](std::uint8_t shown) { return shown != 0; });
  if (tinted) {
    for (const std::int32_t atom : *tinted) {
      if (atom >= 0 && atom < std::ssize(values) && values[atom] != 0) values[atom] = 2;
    }
  }
  states.assign(values);
  visible_ = visible;
  tinted_ = tinted;
}

void SampleBuffers::updateOcclusion(const std::shared_ptr<const Occlusion>& grid) {
  if (grid == grid_) return;
  glBindTexture(GL_TEXTURE_3D, occlusion);
  glTexImage3D(GL_TEXTURE_3D, 0, GL_RGBA8, grid->size.x, grid->size.y, grid->size.z, 0, GL_RGBA, GL_UNSIGNED_BYTE,
               grid->light.data());
  for (const GLenum filter : {GL_TEXTURE_MIN_FILTER, GL_TEXTURE_MAG_FILTER}) {
    glTexParameteri(GL_TEXTURE_3D, filter, GL_LINEAR);
  }
  for (const GLenum wrap : {GL_TEXTURE_WRAP_S, GL_TEXTURE_WRAP_T, GL_TEXTURE_WRAP_R}) {
    glTexParameteri(GL_TEXTURE_3D, wrap, GL_CLAMP_TO_EDGE);
  }
  glBindTexture(GL_TEXTURE_3D, 0);
  grid_ = grid;
}

}  // namespace meander::render
