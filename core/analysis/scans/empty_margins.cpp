#include "core/analysis/scans/empty_margins.hpp"

#include <algorithm>
#include <numbers>
#include <numeric>

#include "core/analysis/common/wording.hpp"
#include "core/model/plural.hpp"
#include "core/model/scan_values.hpp"

namespace meander {
namespace {

/// A byte for each voxel that tells the labels apart. Within a slice across `axis`, u and v are the two other axes.
class Slices {
 public:
  Slices(const Volume& volume, int axis)
      : u(axis == 0 ? 1 : 0),
        v(axis == 2 ? 1 : 2),
        depth(volume.counts[axis]),
        width(volume.counts[u]),
        height(volume.counts[v]),
        bytes_(volume.labelOf.empty() ? volume.open.data() : volume.labelOf.data()) {
    const auto [nx, ny, nz] = tripleCast<std::size_t>(volume.counts);
    const Triple<std::size_t> strides{1, nx, nx * ny};
    strides_ = {strides[axis], strides[u], strides[v]};
  }

  std::uint8_t at(int slice, int i, int j) const {
    return bytes_[slice * strides_.x + i * strides_.y + j * strides_.z];
  }

  /// Noise leaves single voxels. Structure has a like neighbour along both u and v, where the slice has room for one.
  bool isSpeck(int slice, int i, int j) const {
    const auto isLike = [&, own = at(slice, i, j)](int a, int b) {
      return a >= 0 && a < width && b >= 0 && b < height && at(slice, a, b) == own;
    };
    return (width > 1 && !isLike(i - 1, j) && !isLike(i + 1, j)) ||
           (height > 1 && !isLike(i, j - 1) && !isLike(i, j + 1));
  }

  /// The commonest label in a slice, and the share that all others have. Specks and what is masked do not count.
  std::pair<std::uint8_t, double> commonest(int slice) const {
    const auto counts = tally(slice);
    const auto label = static_cast<std::uint8_t>(std::ranges::max_element(counts) - counts.begin());
    return {label, shareOfOthers(counts, label)};
  }
  double shareOfOthers(int slice, std::uint8_t label) const { return shareOfOthers(tally(slice), label); }

  /// The most changes of label along one line of a slice.
  int mostChanges(int slice) const {
    std::vector<int> alongColumns(width);
    int most = 0;
    for (int j = 0; j < height; ++j) {
      int alongRow = 0;
      for (int i = 0; i < width; ++i) {
        alongRow += i > 0 && at(slice, i, j) != at(slice, i - 1, j) ? 1 : 0;
        alongColumns[i] += j > 0 && at(slice, i, j) != at(slice, i, j - 1) ? 1 : 0;
      }
      most = std::max(most, alongRow);
    }
    return std::max(most, std::ranges::max(alongColumns));
  }

  int u, v;
  int depth, width, height;

 private:
  using Counts = std::array<double, Volume::kOutside + 1>;

  /// Of a large slice, only some lines.
  Counts tally(int slice) const {
    constexpr int kMostLines = 128;
    Counts counts{};
    for (int j = 0; j < height; j += 1 + height / kMostLines) {
      for (int i = 0; i < width; i += 1 + width / kMostLines) counts[at(slice, i, j)] += isSpeck(slice, i, j) ? 0 : 1;
    }
    counts[Volume::kOutside] = 0;
    return counts;
  }

  static double shareOfOthers(const Counts& counts, std::uint8_t label) {
    const double voxels = std::reduce(counts.begin(), counts.end());
    return voxels > 0 ? 1 - counts[label] / voxels : 0;
  }

  const std::uint8_t* bytes_;
  Triple<std::size_t> strides_{};
};

/// A tube, a slit or one sphere lies in blank surroundings on purpose. No line crosses those more than twice.
bool hasMicrostructure(const Volume& volume) {
  for (int axis = 2; axis >= 0; --axis) {
    const Slices slices(volume, axis);
    if (slices.mostChanges(slices.depth / 2) >= 4) return true;
  }
  return false;
}

/// How many slices at the lower or upper end hold one label, but for noise, before the sample sets in.
int blankSlicesAtEnd(const Slices& slices, bool isUpper) {
  constexpr double kMostNoise = 0.005;
  const auto inward = [&](int steps) { return isUpper ? slices.depth - 1 - steps : steps; };
  const auto [blank, others] = slices.commonest(inward(0));
  if (others > kMostNoise) return 0;
  std::vector<double> filled(slices.depth);
  for (int step = 0; step < slices.depth; ++step) filled[step] = slices.shareOfOthers(inward(step), blank);
  const double tolerance = std::min(kMostNoise, std::ranges::max(filled) / 40);
  const auto isFilled = [&](double share) { return share > tolerance; };
  const auto first = std::ranges::find_if(filled, isFilled);
  if (first == filled.begin() || first == filled.end()) return 0;
  const std::span sample(first, std::find_if(filled.rbegin(), filled.rend(), isFilled).base());
  // Blank slices further in make them part of the structure, as in a lattice; so does a full layer of another label.
  if (!std::ranges::all_of(sample, isFilled)) return 0;
  const int count = static_cast<int>(first - filled.begin());
  if (slices.commonest(inward(count)).second == 0) return 0;
  const double mean = std::reduce(sample.begin(), sample.end()) / static_cast<double>(sample.size());
  // A few scattered pores or grains leave slices blank by chance, and then leave others nearly so.
  const std::size_t edge = sample.size() / 8;
  const double emptiest = std::ranges::min(sample.subspan(edge, sample.size() - 2 * edge));
  if (mean < 4 * kMostNoise || emptiest < mean / 3 || 5 * std::ssize(sample) < slices.depth) return 0;
  // A cut is at once as full as the rest, and a rough face soon is. The side of a round thing is not.
  const bool isCut = sample.front() >= 0.5 * mean;
  const bool isRough = count > 2 && std::ranges::max(sample.first(1 + edge)) >= 0.9 * mean;
  return isCut || isRough ? count : 0;
}

/// What is not the corners' label, summed over some of the slices. Empty unless the four corners are all alike.
std::vector<double> shadowOf(const Slices& slices) {
  const int tried = std::min(slices.depth, 32);
  const auto sliceAt = [&](int k) {
    return static_cast<int>((2 * k + 1) * std::int64_t{slices.depth} / (std::int64_t{2} * tried));
  };
  std::array<int, Volume::kOutside + 1> inCorners{};
  for (int k = 0; k < tried; ++k) {
    for (const int i : {0, slices.width - 1}) {
      for (const int j : {0, slices.height - 1}) ++inCorners[slices.at(sliceAt(k), i, j)];
    }
  }
  const auto commonest = std::ranges::max_element(inCorners);
  if (*commonest < 0.9 * 4 * tried) return {};
  std::vector<double> shadow(static_cast<std::size_t>(slices.width) * slices.height);
  for (int k = 0; k < tried; ++k) {
    auto pixel = shadow.begin();
    for (int j = 0; j < slices.height; ++j) {
      for (int i = 0; i < slices.width; ++i)
        *pixel++ +=
            slices.at(sliceAt(k), i, j) != commonest - inCorners.begin() && !slices.isSpeck(sliceAt(k), i, j) ? 1 : 0;
    }
  }
  return shadow;
}

/// From the first to past the last entry that is more than noise. A circle that touches the ends has so little in its
/// outermost line that one of the two may be empty by chance.
std::pair<int, int> extentOf(const std::vector<double>& sums) {
  const auto isFilled = [least = 0.04 * std::ranges::max(sums)](double sum) { return sum > least; };
  const auto size = static_cast<int>(sums.size());
  const auto low = static_cast<int>(std::ranges::find_if(sums, isFilled) - sums.begin());
  const auto high = static_cast<int>(sums.rend() - std::find_if(sums.rbegin(), sums.rend(), isFilled));
  return high - low >= size - 1 ? std::pair(0, size) : std::pair(low, high);
}

/// The box around a round core along `axis`: its shadow reaches a circle all the way round, and nothing lies beyond.
std::optional<VoxelBox> findRoundCore(const Volume& volume, const Cell& cell, int axis) {
  constexpr int kLeastDiameter = 12;
  constexpr int kSectors = 8;
  const Slices slices(volume, axis);
  const int u = slices.u;
  const int v = slices.v;
  if (std::min(slices.width, slices.height) < kLeastDiameter || cell.periodic[u] || cell.periodic[v]) return {};
  const std::vector<double> shadow = shadowOf(slices);
  if (shadow.empty()) return {};
  const auto shadowAt = [&](int i, int j) { return shadow[static_cast<std::size_t>(j) * slices.width + i]; };
  std::vector<double> ofColumn(slices.width);
  std::vector<double> ofRow(slices.height);
  for (int j = 0; j < slices.height; ++j) {
    for (int i = 0; i < slices.width; ++i) {
      ofColumn[i] += shadowAt(i, j);
      ofRow[j] += shadowAt(i, j);
    }
  }
  VoxelBox box{{}, volume.counts};
  std::tie(box.low[u], box.high[u]) = extentOf(ofColumn);
  std::tie(box.low[v], box.high[v]) = extentOf(ofRow);
  const Triple<int> size = box.counts();
  const auto diameter = [&](int k) { return size[k] * norm(cell.vectors[k]) / volume.counts[k]; };
  if (std::min(size[u], size[v]) < kLeastDiameter || std::abs(diameter(u) / diameter(v) - 1) > 0.1) return {};

  struct Mean {
    double sum = 0;
    double pixels = 0;

    void add(double value) {
      sum += value;
      ++pixels;
    }
    double value() const { return pixels > 0 ? sum / pixels : 0; }
  };
  Mean inside;
  Mean corners;
  std::array<Mean, kSectors> rim;
  const double beyond = 1.02 + 2.0 / std::min(size[u], size[v]);
  for (int j = box.low[v]; j < box.high[v]; ++j) {
    for (int i = box.low[u]; i < box.high[u]; ++i) {
      const double a = (2.0 * (i - box.low[u]) + 1) / size[u] - 1;
      const double b = (2.0 * (j - box.low[v]) + 1) / size[v] - 1;
      const double radius = std::hypot(a, b);
      const int sector = static_cast<int>((std::atan2(b, a) / std::numbers::pi + 1) * kSectors / 2) % kSectors;
      if (radius > beyond) corners.add(shadowAt(i, j));
      if (radius <= 1) inside.add(shadowAt(i, j));
      if (radius <= 1 && radius > 0.8) rim[sector].add(shadowAt(i, j));
    }
  }
  const bool fillsRim =
      std::ranges::all_of(rim, [&](const Mean& part) { return part.value() > 0.25 * inside.value(); });
  return fillsRim && corners.value() < 0.03 * inside.value() ? std::optional(box) : std::nullopt;
}

}  // namespace

std::vector<Notice> noticeEmptyMargins(const Scan& scan, const Volume& volume) {
  if (!hasMicrostructure(volume)) return {};
  VoxelBox kept{{}, volume.counts};
  std::optional<int> coreAxis;
  for (int axis = 2; axis >= 0 && !coreAxis && scan.region().inside.empty(); --axis) {
    const std::optional<VoxelBox> core = findRoundCore(volume, scan.cell(), axis);
    if (!core) continue;
    kept = *core;
    coreAxis = axis;
  }
  const bool coreNeedsCrop = kept.counts() != volume.counts;
  std::vector<std::string> blanks;
  for (int axis = 0; axis < 3; ++axis) {
    if (scan.cell().periodic[axis] || volume.counts[axis] < 4 || coreAxis.value_or(axis) != axis) continue;
    const Slices slices(volume, axis);
    const int lower = blankSlicesAtEnd(slices, false);
    const int upper = blankSlicesAtEnd(slices, true);
    if (lower + upper == 0 || lower + upper >= volume.counts[axis]) continue;
    kept.low[axis] += lower;
    kept.high[axis] -= upper;
    blanks.push_back(fmt::format("{} along {}", counted(lower + upper, "blank slice"), axisName(axis)));
  }

  const Remedy::Change crop{
      "crop", cropText(cropOf(scan.frame().image->counts, {volume.first + kept.low, volume.first + kept.high}))};
  std::vector<Notice> notices;
  if (!blanks.empty()) {
    const Remedy remedy{"Crop the blank slices", {crop}};
    notices.push_back(Notice::warning(
        Notice::Topic::Cell,
        fmt::format("The image ends in {}, counted as part of the sample. If they are padding, give {}.",
                    listInWords(blanks, "and"), remedy.flags()),
        {remedy}));
  }
  if (coreAxis) {
    Remedy remedy{"Mask the round core", {{"mask", std::string(kCylinderMasks[*coreAxis])}}};
    if (coreNeedsCrop) remedy.changes.push_back(crop);
    notices.push_back(Notice::warning(Notice::Topic::Cell,
                                      fmt::format("The sample looks like a round core along {}, and what surrounds it "
                                                  "is counted as part of it. To leave that out, give {}.",
                                                  axisName(*coreAxis), remedy.flags()),
                                      {remedy}));
  }
  return notices;
}

}  // namespace meander
