#pragma once

#include "ui/render/gl/field_buffer.hpp"

namespace meander::render {

/// What the shaders of atoms, bonds and pores read, named as there. Make, use and destroy it with its GL context
/// current.
class SampleBuffers {
 public:
  SampleBuffers();
  SampleBuffers(const SampleBuffers&) = delete;
  SampleBuffers& operator=(const SampleBuffers&) = delete;
  ~SampleBuffers();

  /// Sends what has changed since the last call. Throws DeviceError.
  void update(const Drawing& drawing);

  GlArray atoms{GL_RGBA32F};
  GlArray tags{GL_RG32I};
  GlArray bonds{GL_RGBA32I};
  GlArray types{GL_RGBA32F};
  GlArray states{GL_R8UI};  ///< Empty if every atom is shown plainly.
  GlArray currents{GL_R32F};
  GlArray palette{GL_RGBA32F};
  GlArray currentPalette{GL_RGBA32F};
  GlArray levels{GL_R8};
  FieldBuffer field;
  GLuint occlusion = 0;

 private:
  void updateStates(const Scene& scene, bool newGeometry);
  void updateOcclusion(const std::shared_ptr<const Occlusion>& grid);

  // What the buffers hold.
  std::shared_ptr<const Geometry> geometry_;
  std::shared_ptr<const PoreShape> pores_;
  std::shared_ptr<const Occlusion> grid_;
  SharedArray<std::uint8_t> visible_;
  SharedArray<std::int32_t> tinted_;
  SharedArray<float> currents_;
};

}  // namespace meander::render
