#include "tests/fuzz/read_all.hpp"

#include <algorithm>
#include <cstdio>
#include <cstdlib>

#include "core/io/bytes/decoder.hpp"
#include "core/io/indexed_trajectory.hpp"
#include "tests/unit/io/frame_rules.hpp"

namespace meander::test {
namespace {

/// Each view is a fresh allocation of its exact size, so the sanitizer sees any read past it or after its time.
class CopyingSource final : public io::ByteSource {
 public:
  CopyingSource(std::string_view bytes, bool copies) : bytes_(bytes), copies_(copies) {}

  std::string_view view(std::uint64_t offset, std::size_t length, const Progress&) override {
    const std::string_view part = bytes_.substr(std::min<std::size_t>(offset, bytes_.size()), length);
    if (!copies_) return part;
    copy_ = std::vector<char>(part.begin(), part.end());
    return {copy_.data(), copy_.size()};
  }
  double shareBefore(std::uint64_t) const override { return 0; }

 private:
  std::string_view bytes_;
  bool copies_;
  std::vector<char> copy_;
};

void requireRules(const Frame& frame) {
  const std::string broken = brokenRule(frame);
  if (broken.empty()) return;
  std::fprintf(stderr, "frame %zu: %s\n", frame.index, broken.c_str());
  std::abort();
}

void readFrames(Trajectory& trajectory, ReadSettings& settings) {
  for (std::size_t index = 0; index < 100 && trajectory.hasFrame(index); ++index) {
    try {
      requireRules(*trajectory.read(index));
    } catch (const ColumnNamesNeeded& request) {
      settings.columns = {"id", "type", "x", "y", "z", "radius"};
      settings.columns.resize(request.outline().columnCount, "other");
    } catch (const Error&) {
      continue;
    }
  }
}

}  // namespace

void readAll(const char* data, std::size_t size, const char* format) {
  const std::string_view bytes(data, size);
  ReadSettings settings{.format = format, .topology = std::string(kNoTopology)};
  if (settings.format == "any") settings.format.clear();
  if (settings.format == "raw") {
    settings.shape = {static_cast<std::int64_t>(size / 4), 2};
    settings.dtype = ">f2";
  }
  // A decoder keeps its view of the packed bytes.
  const bool copies = !io::isCompressed(bytes);
  try {
    if (settings.format == "psf" || settings.format == "prmtop") {
      requireRules(*io::readAtomList(std::make_unique<CopyingSource>(bytes, copies), "input", {}));
      return;
    }
    readFrames(*io::openSource(std::make_unique<CopyingSource>(bytes, copies), "input", settings), settings);
    if (settings.columns.empty()) return;
    readFrames(*io::openSource(std::make_unique<CopyingSource>(bytes, copies), "input", settings), settings);
  } catch (const Error&) {
    return;
  }
}

}  // namespace meander::test
