#include "core/io/parsing/binary.hpp"

#include "core/io/limits.hpp"

namespace meander::io {

bool skipToSignature(Cursor& cursor, std::string_view signature) {
  cursor.bytes(1, "a frame");
  while (true) {
    const std::string_view window = cursor.peek(kMebibyte + signature.size());
    if (const std::size_t found = window.find(signature); found != std::string_view::npos) {
      cursor.bytes(found, "a frame");
      return true;
    }
    if (window.size() <= kMebibyte) return false;
    cursor.bytes(kMebibyte, "a frame");
  }
}

}  // namespace meander::io
