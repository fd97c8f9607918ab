#include "core/io/slice_stack.hpp"

#include <fmt/format.h>

#include <filesystem>

#include "core/io/bytes/whole_file.hpp"
#include "core/io/formats/format.hpp"
#include "core/io/formats/tiff_description.hpp"
#include "core/io/formats/tiff_page.hpp"
#include "core/io/overrides.hpp"
#include "core/io/volumes/png_file.hpp"

namespace meander::io {
namespace {

/// An open PNG file, or TIFF file of one page.
class SliceFile {
 public:
  SliceFile(const std::string& path, const Progress& progress) : file_(path, progress) {
    if (kPng.recognises(file_.bytes())) {
      layout_ = png_.emplace(file_.cursor(), file_.bytes()).layout();
      return;
    }
    if (!kTiff.recognises(file_.bytes())) throw InputError(path + ": a slice must be a PNG or TIFF image");
    TiffFile& tiff = tiff_.emplace(file_.cursor(), file_.bytes());
    if (!hasOnePage(tiff)) throw InputError(path + ": a slice must have one page, and this file has several");
    layout_ = tiffPageOf(tiff);
    checkUnpackedSize(file_.cursor(), std::max(layout_.pixels(), layout_.rowBytes() * layout_.height), size());
  }

  const WholeFile& file() const { return file_; }
  std::size_t size() const { return file_.bytes().size(); }
  const PixelLayout& layout() const { return layout_; }
  Palette palette() const { return tiff_ ? paletteOf(*tiff_, layout_) : Palette(); }
  VoxelEdges edges() const { return tiff_ ? describeTiff(*tiff_).edges : VoxelEdges(); }
  std::optional<Notice> storedValuesNotice() const { return tiff_ ? paletteNotice(*tiff_) : std::nullopt; }

  void decode(const PixelSink& sink) {
    if (png_) png_->decode(sink);
    if (tiff_) decodeTiffPage(*tiff_, layout_, sink);
    file_.verify();
  }

 private:
  WholeFile file_;
  std::optional<PngFile> png_;
  std::optional<TiffFile> tiff_;
  PixelLayout layout_;
};

class SliceStack final : public Trajectory {
 public:
  SliceStack(std::string name, std::vector<std::string> files, ReadSettings settings, const Progress& progress)
      : name_(std::move(name)), files_(std::move(files)), settings_(std::move(settings)) {
    validateOverrides(settings_);
    if (files_.empty()) throw InputError(name_ + ": there are no slices");
    survey(progress);
  }

  const std::string& path() const override { return name_; }
  std::string format() const override { return "slices"; }
  bool hasFrame(std::size_t index, const Progress&) override { return index == 0; }
  std::size_t frameCount(const Progress&) override { return 1; }
  std::vector<Notice> notices() const override { return {}; }

  std::shared_ptr<Frame> read(std::size_t index, const Progress& progress) override {
    if (index > 0) failForMissingFrame(index, progress);
    try {
      auto frame = std::make_shared<Frame>(stack(progress));
      frame->file = name_;
      applyOverrides(*frame, settings_);
      return frame;
    } catch (const std::bad_alloc&) {
      throw LimitError(name_ + ": there is not enough memory for the volume");
    }
  }

 private:
  void survey(const Progress& progress) {
    Palette firstPalette;
    for (const std::string& path : files_) {
      progress.report("Indexing", static_cast<double>(layouts_.size()) / static_cast<double>(files_.size()));
      const SliceFile slice(path, progress);
      if (layouts_.empty()) firstPalette = slice.palette();
      layouts_.push_back(slice.layout());
      checkLikeFirst(path, slice.layout());
      palettesDiffer_ = palettesDiffer_ || slice.palette() != firstPalette;
      fileBytes_ += slice.size();
    }
    // Only colours have a palette to disagree on.
    palettesDiffer_ = palettesDiffer_ && canHoldColour(layouts_[0].type);
  }

  void checkLikeFirst(const std::string& path, const PixelLayout& layout) const {
    const PixelLayout& first = layouts_[0];
    if (layout.width != first.width || layout.height != first.height) {
      throw InputError(fmt::format("{}: the slice has {} × {} pixels, but {} has {} × {}", path, layout.width,
                                   layout.height, files_[0], first.width, first.height));
    }
    if (layout.type != first.type && !(canHoldColour(layout.type) && canHoldColour(first.type))) {
      throw InputError(
          fmt::format("{}: the slice has {}, but {} has {}", path, layout.words(), files_[0], first.words()));
    }
  }

  Frame stack(const Progress& progress) const {
    const SliceFile first(files_[0], progress);
    const Cursor cursor(first.file().cursor().source(), name_, {}, progress);
    const std::int64_t depth = std::ssize(files_);
    checkUnpackedSize(cursor, checkedVoxelCount(cursor, {layouts_[0].width, layouts_[0].height, depth}), fileBytes_);
    ImageStacker stacker(cursor, layouts_, depth, palettesDiffer_);
    do {
      for (std::size_t z = 0; z < files_.size(); ++z) {
        progress.report("Reading", static_cast<double>(z) / static_cast<double>(depth));
        SliceFile slice(files_[z], progress);
        if (slice.layout() != layouts_[z])
          throw InputError(files_[z] + ": the file has been rewritten since it was opened; open it again");
        slice.decode(stacker.sinkFor(z, slice.layout(), slice.palette()));
      }
    } while (stacker.startSecondPass());

    const VoxelSpacing spacing = spacingOf(first.edges(), depth);
    Frame frame = stacker.finish(spacing.lengths);
    frame.lengthUnit = spacing.unit;
    const auto nameOf = [](const std::string& path) { return std::filesystem::path(path).filename().string(); };
    noteAxes(frame, fmt::format("Columns are x, rows y, and the files from {} to {} z", nameOf(files_.front()),
                                nameOf(files_.back())));
    if (const auto notice = first.storedValuesNotice(); notice && stacker.usesStoredValues())
      frame.notices.push_back(*notice);
    if (spacing.notice) frame.notices.push_back(*spacing.notice);
    return frame;
  }

  std::string name_;
  std::vector<std::string> files_;
  ReadSettings settings_;
  std::vector<PixelLayout> layouts_;
  bool palettesDiffer_ = false;
  std::uint64_t fileBytes_ = 0;
};

}  // namespace

bool isSliceImage(const std::string& path) {
  try {
    const WholeFile file(path, {});
    if (kPng.recognises(file.bytes())) return true;
    if (!kTiff.recognises(file.bytes())) return false;
    TiffFile tiff(file.cursor(), file.bytes());
    return hasOnePage(tiff);
  } catch (const std::exception&) {
    return false;
  }
}

std::shared_ptr<Trajectory> openSliceStack(const std::string& name, const std::vector<std::string>& files,
                                           const ReadSettings& settings, const Progress& progress) {
  return std::make_shared<SliceStack>(name, files, settings, progress);
}

}  // namespace meander::io
