#pragma once

#include "ui/render/gl/sample_buffers.hpp"

class vtkOpenGLRenderWindow;
class vtkShaderProgram;

namespace meander::render {

/// The programs of resources/shaders, which the window's cache owns, and their uniforms.
class SampleShaders {
 public:
  enum class Program { Atom, Bond, Probe, Surface, Cut };

  explicit SampleShaders(vtkOpenGLRenderWindow& window);
  SampleShaders(const SampleShaders&) = delete;
  SampleShaders& operator=(const SampleShaders&) = delete;
  ~SampleShaders();

  /// Binds the buffers and sets all that holds for a whole render. Throws DeviceError if the driver cannot compile the
  /// programs.
  void prepare(const Drawing& drawing, const SampleBuffers& buffers, const QSize& viewport);
  /// Makes a program current, for the copy of the cell at `offset`.
  void use(Program program, const Drawing& drawing, const Vec3& offset);

  /// Until the next `prepare`, atoms are a ghost in muted colours, which stand out from the background by `strength`,
  /// from 0 to 1. As a `backdrop` they lie behind all else.
  void setGhost(const Drawing& drawing, double strength, bool backdrop);

  /// These set the current program.
  void setVerticesEach(int count);
  void setProbeBox(const Box& box);
  /// `face` holds a parallelogram's corner and its two sides.
  void setCut(const Triple<Vec3>& face, const Vec3& outward, bool solid);
  unsigned attribute(const char* name);

 private:
  void bindTextures(const SampleBuffers& buffers);
  void setView(const Drawing& drawing, const QSize& viewport);
  void setAtoms(const Drawing& drawing, const SampleBuffers& buffers);
  void setLight(const Drawing& drawing, double strength);
  void setPores(const Drawing& drawing);
  void setColours(const Scene& scene, bool byField);
  void setBonds(const Scene& scene);

  int location(const char* name);
  void set(const char* name, int value);
  void set(const char* name, double value);
  void set(const char* name, double first, double second);
  void set(const char* name, const Vec3& value);
  void set(const char* name, const Vec3& value, double fourth);
  void set(const char* name, const Triple<Vec3>& vectors, bool asRows);

  vtkOpenGLRenderWindow& window_;
  std::array<std::array<vtkShaderProgram*, 5>, 2> programs_{};  ///< Exact, then draft; compiled on first use.
  vtkShaderProgram* current_ = nullptr;
  std::vector<int> textureUnits_;
};

}  // namespace meander::render
