#include "ui/render/gl/gl_array.hpp"

#include <fmt/format.h>

#include <array>

#include "core/model/errors.hpp"

namespace meander::render {

GlArray::GlArray(GLenum format) : format_(format) {
  glGenBuffers(1, &buffer_);
  glGenTextures(1, &texture_);
  allocate(0, 0, nullptr);
}

GlArray::~GlArray() {
  glDeleteTextures(1, &texture_);
  glDeleteBuffers(1, &buffer_);
}

void GlArray::allocate(std::size_t count, std::size_t elementBytes, const void* data) {
  size_ = 0;
  GLint most = 0;
  glGetIntegerv(GL_MAX_TEXTURE_BUFFER_SIZE, &most);
  if (count > static_cast<std::size_t>(most)) {
    throw DeviceError(
        fmt::format("The graphics driver can draw {} atoms, bonds or voxels at most, not {}.", most, count));
  }
  // An empty array gets one element, so that a shader always has something to read.
  constexpr std::array<float, 4> kNothing{};
  const std::size_t bytes = count == 0 ? sizeof(kNothing) : count * elementBytes;
  glBindBuffer(GL_TEXTURE_BUFFER, buffer_);
  glBufferData(GL_TEXTURE_BUFFER, static_cast<GLsizeiptr>(bytes), count == 0 ? kNothing.data() : data,
               data != nullptr ? GL_STATIC_DRAW : GL_DYNAMIC_DRAW);
  glBindBuffer(GL_TEXTURE_BUFFER, 0);
  if (glGetError() == GL_OUT_OF_MEMORY) {
    throw DeviceError(fmt::format("The graphics card has no room for another {} MiB.", (bytes >> 20) + 1));
  }
  glBindTexture(GL_TEXTURE_BUFFER, texture_);
  glTexBuffer(GL_TEXTURE_BUFFER, format_, buffer_);
  glBindTexture(GL_TEXTURE_BUFFER, 0);
  size_ = count;
}

void GlArray::overwrite(std::span<const std::byte> bytes) {
  glBindBuffer(GL_TEXTURE_BUFFER, buffer_);
  glBufferSubData(GL_TEXTURE_BUFFER, 0, std::ssize(bytes), bytes.data());
  glBindBuffer(GL_TEXTURE_BUFFER, 0);
}

}  // namespace meander::render
