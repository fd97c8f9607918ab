#pragma once

#include <cstddef>
#include <cstdint>
#include <limits>

/// What the readers refuse. docs/formats.md states the same values.
namespace meander::io {

inline constexpr std::size_t kMebibyte = std::size_t{1} << 20;

inline constexpr std::size_t kMaxLineBytes = kMebibyte;
inline constexpr std::int64_t kMaxAtomsInFile = std::numeric_limits<std::int32_t>::max();
inline constexpr std::size_t kMaxColumns = 10'000;
inline constexpr std::size_t kMaxTypes = 100'000;
inline constexpr std::size_t kMaxFrames = 10'000'000;
/// Each keeps its message, and a file with more is no trajectory.
inline constexpr std::size_t kMaxDamagedFrames = 10'000;
/// On average, where a file lists the bonds of a molecule once for all its copies.
inline constexpr std::size_t kMaxCopiedBondsPerAtom = 100;
/// Listed sites times symmetry operations.
inline constexpr std::size_t kMaxSymmetryImages = 20'000'000;

/// A size beyond which compressed data may not expand by more than `ratio`.
struct ExpansionLimit {
  std::uint64_t bytes;
  std::uint64_t ratio;
};
inline constexpr ExpansionLimit kFrameExpansion{256 * kMebibyte, 250};
/// Wider than for one frame, since frames that hardly differ compress very well.
inline constexpr ExpansionLimit kFileExpansion{512 * kMebibyte, 2000};

/// The most that one frame's text, or its arrays, may take: half of the machine's memory, or of the job's.
std::uint64_t maxFrameBytes();

/// The most that an image file of that size may unpack to.
std::uint64_t maxImageBytes(std::uint64_t fileBytes);

}  // namespace meander::io
