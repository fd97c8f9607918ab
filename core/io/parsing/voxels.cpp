#include "core/io/parsing/voxels.hpp"

#include <fmt/ranges.h>

#include <cfloat>
#include <utility>

#include "core/io/limits.hpp"
#include "core/model/pore_values.hpp"

namespace meander::io {
namespace {

constexpr std::size_t kMostCountedLabels = 256;
/// An image with more values than this is unlikely to be a map of phases.
constexpr std::size_t kMostPhases = 16;

std::string labelList(const Volume& volume, bool conducts) {
  std::vector<std::string> values;
  for (const Volume::Label& label : volume.labels) {
    if (label.conducts == conducts) values.push_back(fmt::format("{:.10g}", label.value));
  }
  return fmt::to_string(fmt::join(values, ", "));
}

Notice labelNotice(const Volume& volume, double highest, bool chosen) {
  constexpr auto kTopic = Notice::Topic::File;
  if (volume.labels.size() > kMostPhases) {
    const std::string values =
        fmt::format("The image has {}{} values from {:.7g} to {:.7g}", volume.hasMoreLabels ? "over " : "",
                    volume.labels.size(), volume.labels.front().value, highest);
    if (chosen) return Notice::info(kTopic, values + "; those among the chosen labels conduct.");
    return Notice::warning(kTopic, values +
                                       ", like a greyscale image that was never segmented, and all but 0 conduct. "
                                       "Segment it, or give the range of labels that conduct (--labels LOW:HIGH).");
  }
  const std::string open = labelList(volume, true);
  const std::string closed = labelList(volume, false);
  if (open.empty()) return Notice::warning(kTopic, fmt::format("No voxel conducts: the image holds only {}.", closed));
  const std::string text = closed.empty()
                               ? fmt::format("Every voxel conducts: the image holds only {}.", open)
                               : fmt::format("Voxels of value {} conduct, and those of value {} do not.", open, closed);
  if (chosen || std::ranges::count(volume.labels, true, &Volume::Label::conducts) == 1)
    return Notice::info(kTopic, text);
  return Notice::warning(kTopic, text + " If these are different phases, choose among the labels (--labels).");
}

}  // namespace

std::size_t checkedVoxelCount(const Cursor& cursor, const VoxelCounts& counts) {
  const std::string size = fmt::format("the volume has {} voxels", fmt::join(counts, " × "));
  if (std::ranges::min(counts) < 1) throw InputError(cursor.located(0, size + ", and so is empty"));
  double voxels = 1;
  for (const std::int64_t count : counts) voxels *= static_cast<double>(count);
  if (voxels > kMaxVoxels)
    throw LimitError(cursor.located(0, fmt::format("{}, but the limit is {}", size, kMaxVoxels)));
  if (voxels > static_cast<double>(maxFrameBytes()))
    throw LimitError(cursor.located(0, size + ", which would take more than half of this machine's memory"));
  return static_cast<std::size_t>(voxels);
}

void checkUnpackedSize(const Cursor& cursor, std::uint64_t bytes, std::uint64_t fileBytes) {
  if (bytes <= maxImageBytes(fileBytes)) return;
  throw LimitError(cursor.located(
      0, fmt::format("{} bytes would expand to {}, which is more than {}-fold, like a decompression bomb, or more than "
                     "half of this machine's memory; if the file is sound, save it with 8 bits and without compression",
                     fileBytes, bytes, kFileExpansion.ratio)));
}

void checkDeflatedSize(const Cursor& cursor, std::uint64_t bytes, std::uint64_t packedBytes) {
  constexpr std::uint64_t kBestDeflateRatio = 1032;
  if (bytes / kBestDeflateRatio <= packedBytes) return;
  throw InputError(cursor.located(
      0, fmt::format("cut off or damaged: {} bytes of voxels are declared, which {} compressed bytes cannot hold",
                     bytes, packedBytes)));
}

Segmenter::Segmenter(const SampleType& type, std::vector<LabelRange> labels) : type_(type), labels_(std::move(labels)) {
  if (type.kind == SampleType::Kind::Real && type.bits == 32) {
    // So that the label 0.1 finds the 0.1 of single precision.
    const auto rounded = [](double value) { return std::abs(value) <= FLT_MAX ? static_cast<float>(value) : value; };
    for (LabelRange& range : labels_) range = {rounded(range.low), rounded(range.high)};
  }
  for (int byte = 0; byte < 256 && type.bits == 8; ++byte) {
    const auto sample = static_cast<char>(byte);
    byteIsOpen_[byte] = conducts(type.valueAt(&sample, 0)) ? 1 : 0;
  }
}

bool Segmenter::conducts(double value) const {
  if (labels_.empty()) return value != 0 && !std::isnan(value);
  return std::ranges::any_of(labels_,
                             [&](const LabelRange& range) { return range.low <= value && value <= range.high; });
}

void Segmenter::tally(double value, std::int64_t voxels) {
  if (std::isnan(value)) {
    notNumbers_ += voxels;
    return;
  }
  highest_ = std::max(highest_, value);
  if (hasMore_ && lowest_.size() == kMostCountedLabels && value > lowest_.rbegin()->first) return;
  lowest_[value + 0.0] += voxels;
  if (lowest_.size() <= kMostCountedLabels) return;
  lowest_.erase(std::prev(lowest_.end()));
  hasMore_ = true;
}

void Segmenter::classify(const char* samples, std::size_t count, std::uint8_t* open) {
  if (type_.bits == 8) {
    for (std::size_t k = 0; k < count; ++k) {
      const auto byte = static_cast<unsigned char>(samples[k]);
      ++byteCounts_[byte];
      open[k] = byteIsOpen_[byte];
    }
    return;
  }
  for (std::size_t k = 0; k < count;) {
    const double value = type_.valueAt(samples, k);
    const std::size_t run = type_.runLength(samples, k, count);
    std::fill_n(open + k, run, conducts(value) ? 1 : 0);
    tally(value, static_cast<std::int64_t>(run));
    k += run;
  }
}

void Segmenter::merge(const Segmenter& other) {
  for (std::size_t byte = 0; byte < byteCounts_.size(); ++byte) byteCounts_[byte] += other.byteCounts_[byte];
  for (const auto& [value, voxels] : other.lowest_) tally(value, voxels);
  hasMore_ = hasMore_ || other.hasMore_;
  highest_ = std::max(highest_, other.highest_);
  notNumbers_ += other.notNumbers_;
}

std::vector<Notice> Segmenter::finish(Volume& volume) {
  for (std::size_t byte = 0; byte < byteCounts_.size(); ++byte) {
    const auto sample = static_cast<char>(byte);
    if (byteCounts_[byte] > 0) tally(type_.valueAt(&sample, 0), std::exchange(byteCounts_[byte], 0));
  }
  for (const auto& [value, voxels] : lowest_) volume.labels.push_back({value, voxels, conducts(value)});
  volume.hasMoreLabels = hasMore_;

  std::vector<Notice> notices;
  const auto warn = [&](std::string text) { notices.push_back(Notice::warning(Notice::Topic::File, std::move(text))); };
  if (!lowest_.empty()) notices.push_back(labelNotice(volume, highest_, !labels_.empty()));
  if (notNumbers_ > 0) warn(fmt::format("NaN, the value of {}, does not conduct.", counted(notNumbers_, "voxel")));
  for (const auto& [low, high] : labels_) {
    const auto first = lowest_.lower_bound(low);
    if (first != lowest_.end() ? first->first <= high : low <= highest_) continue;
    warn(low == high ? fmt::format("No voxel has the label {:.7g}.", low)
                     : fmt::format("No voxel has a label from {:.7g} to {:.7g}.", low, high));
  }
  return notices;
}

Frame volumeFrame(Volume volume, Segmenter& segmenter, const Vec3& spacing) {
  Frame frame;
  frame.cell.emplace();
  for (int axis = 0; axis < 3; ++axis) frame.cell->vectors[axis][axis] = spacing[axis] * volume.counts[axis];
  frame.notices = segmenter.finish(volume);
  frame.volume = std::make_shared<const Volume>(std::move(volume));
  return frame;
}

void noteAxes(Frame& frame, std::string_view axes) {
  const auto [x, y, z] = frame.volume->counts;
  frame.notices.push_back(Notice::info(Notice::Topic::File, fmt::format("{}: {} × {} × {} voxels.", axes, x, y, z)));
}

}  // namespace meander::io
