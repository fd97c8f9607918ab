#include <fmt/format.h>

#include "core/io/formats/format.hpp"
#include "core/io/formats/tiff_description.hpp"
#include "core/io/formats/tiff_page.hpp"
#include "core/io/limits.hpp"

namespace meander::io {
namespace {

/// From the current page on.
std::int64_t countPagesLike(TiffFile& file, const PixelLayout& first) {
  std::int64_t count = 1;
  for (; file.nextPage() && findFullPage(file); ++count) {
    if (const PixelLayout page = tiffPageOf(file); page != first)
      file.fail(fmt::format("expected {} like the first page's, found {}", first.words(), page.words()));
  }
  return count;
}

/// ImageJ lists only the first page of a large stack, and lets the raw pixels of the others follow it. Empty unless the
/// file is long enough for that.
std::string_view unlistedPages(const TiffFile& file, const PixelLayout& page, std::size_t pages) {
  TIFF* tiff = file.handle();
  if (TIFFIsTiled(tiff) != 0 || file.tag<std::uint16_t>(TIFFTAG_COMPRESSION) != COMPRESSION_NONE) return {};
  if (page.channels > 1 && file.tag<std::uint16_t>(TIFFTAG_PLANARCONFIG) == PLANARCONFIG_SEPARATE) return {};
  const std::uint64_t begin = TIFFGetStrileOffset(tiff, 0);
  const std::uint64_t stripBytes = TIFFStripSize64(tiff);
  for (std::uint32_t strip = 1; strip < TIFFNumberOfStrips(tiff); ++strip) {
    if (TIFFGetStrileOffset(tiff, strip) != begin + strip * stripBytes) return {};
  }
  const std::size_t size = page.rowBytes() * page.height * pages;
  if (begin > file.bytes().size() || size > file.bytes().size() - begin) return {};
  return file.bytes().substr(begin, size);
}

std::vector<Notice> tiffNotices(const TiffFile& file, const TiffDescription& description) {
  constexpr auto kTopic = Notice::Topic::File;
  std::vector<Notice> notices;
  if (const auto notice = paletteNotice(file)) notices.push_back(*notice);
  if (!description.pageAxis.empty() && description.pageAxis != "slices") {
    notices.push_back(Notice::warning(
        kTopic, fmt::format("The file calls its pages {}; they are taken as slices along z.", description.pageAxis)));
  }
  return notices;
}

class TiffReader final : public FrameReader {
 public:
  using FrameReader::FrameReader;

  void skim(Cursor& cursor, std::size_t) override { cursor.skipToEnd(); }

  Frame parse(Cursor& cursor, std::size_t) override {
    TiffFile file(cursor, cursor.peek(Cursor::kUnbounded));
    if (!findFullPage(file)) file.fail("the file holds only thumbnails or masks");
    const PixelLayout page = tiffPageOf(file);
    const TiffDescription description = describeTiff(file);
    const std::int64_t listed = countPagesLike(file, page);
    const std::int64_t pages = listed == 1 ? std::max<std::int64_t>(1, description.pages.value_or(1)) : listed;
    const std::size_t voxels = checkedVoxelCount(cursor, {page.width, page.height, pages});
    file.rewind();
    findFullPage(file);

    const std::string_view unlisted =
        pages > listed && description.mayOmitPages ? unlistedPages(file, page, pages) : std::string_view();
    if (unlisted.empty() && description.pages.value_or(listed) != listed) {
      throw InputError(cursor.located(
          0, fmt::format("its description declares {}, but it holds {}", counted(*description.pages, "page"), listed)));
    }
    if (std::max(voxels, page.type.bytesOf(voxels * page.channels)) > maxImageBytes(file.bytes().size())) {
      throw LimitError(cursor.located(
          0, fmt::format("{} of {} would expand more than {}-fold, like a decompression bomb, or pass half of this "
                         "machine's memory; if the file is sound, save it with 8 bits and without compression",
                         counted(pages, "page"), page.words(), kFileExpansion.ratio)));
    }
    const VoxelSpacing spacing = spacingOf(description.edges, pages);
    std::vector<Notice> notices = tiffNotices(file, description);
    if (spacing.notice) notices.push_back(*spacing.notice);

    PixelLayout layout = page;
    if (!unlisted.empty()) layout.type.swapped = TIFFIsByteSwapped(file.handle()) != 0;
    ImageStacker stacker(cursor, {&layout, 1}, pages);
    do {
      file.rewind();
      findFullPage(file);
      for (std::size_t z = 0; z < static_cast<std::size_t>(pages); ++z) {
        cursor.progress().report("Reading", static_cast<double>(z) / static_cast<double>(pages));
        const PixelSink sink = stacker.sinkFor(z, layout);
        if (unlisted.empty()) {
          decodeTiffPage(file, page, sink);
          if (file.nextPage()) findFullPage(file);
          continue;
        }
        for (std::size_t y = 0; y < page.height; ++y)
          sink(&unlisted[(z * page.height + y) * page.rowBytes()], page.width, y * page.width);
      }
    } while (stacker.startSecondPass());
    Frame frame = stacker.finish(spacing.lengths);
    noteAxes(frame, "Columns are x, rows y and pages z");
    frame.lengthUnit = spacing.unit;
    frame.notices.insert(frame.notices.end(), notices.begin(), notices.end());
    return frame;
  }
};

/// Classic or BigTIFF, in either byte order.
bool looksLikeTiff(std::string_view head) {
  using namespace std::string_view_literals;
  return std::ranges::any_of(std::array{"II*\0"sv, "MM\0*"sv, "II+\0"sv, "MM\0+"sv},
                             [&](std::string_view magic) { return head.starts_with(magic); });
}

}  // namespace

const Format kTiff{"tiff", "TIFF image or stack", "*.tif *.tiff", looksLikeTiff, makeReader<TiffReader>, true, true};

}  // namespace meander::io
