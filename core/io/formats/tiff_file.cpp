#include "core/io/formats/tiff_file.hpp"

#include <fmt/format.h>

#include <array>
#include <cstdio>
#include <utility>

#include "core/io/limits.hpp"

namespace meander::io {

TiffFile::TiffFile(const Cursor& cursor, std::string_view bytes) : cursor_(cursor), bytes_(bytes) {
  const std::unique_ptr<TIFFOpenOptions, void (*)(TIFFOpenOptions*)> options(TIFFOpenOptionsAlloc(),
                                                                             TIFFOpenOptionsFree);
  TIFFOpenOptionsSetErrorHandlerExtR(options.get(), keepComplaint, &error_);
  TIFFOpenOptionsSetWarningHandlerExtR(options.get(), keepComplaint, &warning_);
  TIFFOpenOptionsSetMaxSingleMemAlloc(options.get(), static_cast<tmsize_t>(maxImageBytes(bytes.size())));
  const auto write = [](thandle_t, void*, tmsize_t) -> tmsize_t { return -1; };
  const auto close = [](thandle_t) { return 0; };
  const auto size = [](thandle_t self) -> toff_t { return static_cast<TiffFile*>(self)->bytes_.size(); };
  // "c": strips stay as the file has them.
  handle_.reset(TIFFClientOpenExt("TIFF", "rc", this, read, write, seek, close, size, nullptr, nullptr, options.get()));
  if (!handle_) failOnDamage();
}

bool TiffFile::nextPage() {
  cursor_.progress().throwIfStopped();
  if (TIFFLastDirectory(handle()) != 0) return false;
  ++page_;
  takeComplaint();
  if (TIFFReadDirectory(handle()) == 0) failOnDamage();
  return true;
}

void TiffFile::rewind() {
  page_ = 0;
  takeComplaint();
  if (TIFFSetDirectory(handle(), 0) == 0) failOnDamage();
}

std::string TiffFile::takeComplaint() {
  std::string warning = std::exchange(warning_, {});
  return error_.empty() ? std::move(warning) : std::exchange(error_, {});
}

void TiffFile::fail(std::string_view cause) const {
  throw InputError(fmt::format("{}, page {}: {}", cursor_.path(), page_ + 1, cause));
}

void TiffFile::failOnDamage() {
  const std::string reason = takeComplaint();
  fail(fmt::format("the file is damaged or cut off{}", reason.empty() ? "" : fmt::format(" (libtiff: {:?})", reason)));
}

tmsize_t TiffFile::read(thandle_t self, void* buffer, tmsize_t size) {
  auto& file = *static_cast<TiffFile*>(self);
  if (file.offset_ >= file.bytes_.size() || size <= 0) return 0;
  const std::size_t count = file.bytes_.copy(static_cast<char*>(buffer), size, file.offset_);
  file.offset_ += count;
  return static_cast<tmsize_t>(count);
}

toff_t TiffFile::seek(thandle_t self, toff_t offset, int whence) {
  auto& file = *static_cast<TiffFile*>(self);
  return file.offset_ = offset + (whence == SEEK_CUR ? file.offset_ : whence == SEEK_END ? file.bytes_.size() : 0);
}

int TiffFile::keepComplaint(TIFF*, void* kept, const char*, const char* format, va_list arguments) {
  std::array<char, 200> text{};
  std::vsnprintf(text.data(), text.size(), format, arguments);
  if (auto& first = *static_cast<std::string*>(kept); first.empty()) first = text.data();
  return 1;
}

}  // namespace meander::io
