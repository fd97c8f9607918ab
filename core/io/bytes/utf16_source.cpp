#include <fmt/format.h>
#include <iconv.h>

#include <algorithm>

#include "core/io/bytes/byte_source.hpp"
#include "core/io/limits.hpp"
#include "core/model/errors.hpp"

namespace meander::io {
namespace {

class ConvertedText final : public ByteSource {
 public:
  ConvertedText(ByteSource& source, const std::string& path, const Progress& progress) {
    const std::size_t most = maxFrameBytes() / 2;
    const std::string_view wide = source.view(0, most, progress);
    if (wide.size() == most) throw LimitError(path + ": the text is too long to convert from UTF-16; save it as UTF-8");
    text_.resize(wide.size() / 2 * 3);
    char* from = const_cast<char*>(wide.data());  // iconv does not write to it.
    char* to = text_.data();
    std::size_t unread = wide.size();
    std::size_t room = text_.size();
    iconv_t converter = iconv_open("UTF-8", "UTF-16");
    if (reinterpret_cast<std::intptr_t>(converter) == -1)
      throw InputError(path + ": this system cannot convert UTF-16; save the text as UTF-8");
    iconv(converter, &from, &unread, &to, &room);
    iconv_close(converter);
    text_.resize(text_.size() - room);
    source.verify();
    if (unread > 0 || source.endsEarly()) {
      throw InputError(
          fmt::format("{}, line {}: the UTF-16 text is damaged or cut off", path, std::ranges::count(text_, '\n') + 1));
    }
  }

  std::string_view view(std::uint64_t offset, std::size_t length, const Progress&) override {
    return std::string_view(text_).substr(std::min<std::uint64_t>(offset, text_.size()), length);
  }
  double shareBefore(std::uint64_t offset) const override {
    return static_cast<double>(offset) / static_cast<double>(text_.size() + 1);
  }

 private:
  std::string text_;
};

}  // namespace

std::unique_ptr<ByteSource> asUtf8(std::unique_ptr<ByteSource> source, const std::string& path,
                                   const Progress& progress) {
  const std::string_view mark = source->view(0, 2, progress);
  if (mark != "\xff\xfe" && mark != "\xfe\xff") return source;
  return std::make_unique<ConvertedText>(*source, path, progress);
}

}  // namespace meander::io
