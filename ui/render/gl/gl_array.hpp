#pragma once

#include <vtk_glad.h>

#include <span>

namespace meander::render {

/// A buffer of our own that shaders read as a texture. Make, use and destroy it with its GL context current.
class GlArray {
 public:
  /// `format` is that of one element, such as GL_R32F.
  explicit GlArray(GLenum format);
  GlArray(const GlArray&) = delete;
  GlArray& operator=(const GlArray&) = delete;
  ~GlArray();

  /// Replaces the storage; `data` may be null. Throws DeviceError if the card cannot hold it.
  void allocate(std::size_t count, std::size_t elementBytes, const void* data);
  template <class Range>
  void assign(const Range& values) {
    allocate(std::size(values), sizeof(*std::data(values)), std::data(values));
  }
  /// Keeps the storage.
  void overwrite(std::span<const std::byte> bytes);

  std::size_t size() const { return size_; }
  GLuint buffer() const { return buffer_; }
  GLuint texture() const { return texture_; }

 private:
  GLenum format_;
  GLuint buffer_ = 0;
  GLuint texture_ = 0;
  std::size_t size_ = 0;
};

}  // namespace meander::render
