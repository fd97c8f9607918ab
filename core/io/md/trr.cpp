#include "core/io/formats/format.hpp"
#include "core/io/md/chemfiles.hpp"
#include "core/io/parsing/binary.hpp"

namespace meander::io {
namespace {

using namespace std::string_view_literals;

/// The number 1993, and a string with its two lengths.
constexpr std::string_view kTrrSignature = "\0\0\x07\xc9\0\0\0\x0d\0\0\0\x0cGMX_trn_file"sv;

struct TrrFrame {
  std::int32_t step = 0;
  double time = 0;  ///< In ps.
  bool hasPositions = false;
};

TrrFrame scanTrrFrame(Cursor& cursor) {
  const BinaryFields fields{cursor, std::endian::big};
  const std::uint64_t begin = cursor.place().offset;
  if (cursor.bytes(kTrrSignature.size(), "a frame's header") != kTrrSignature)
    throw InputError(cursor.located(0, fmt::format("expected the header of a TRR frame at byte {}", begin)));
  std::array<std::size_t, 11> counts{};
  for (std::size_t& count : counts) count = fields.within(0, std::numeric_limits<std::int32_t>::max(), "a size");
  // All in bytes, but for the last.
  const auto [inputs, energies, box, virial, pressure, topology, symbols, positions, velocities, forces, atoms] =
      counts;
  const std::size_t longest = std::max({positions, velocities, forces});
  const std::size_t real = box > 0 ? box / 9 : longest / std::max<std::size_t>(3 * atoms, 1);
  const auto fits = [&](std::size_t bytes, std::size_t numbers) { return bytes == 0 || bytes == numbers * real; };
  if ((real != sizeof(float) && real != sizeof(double)) || inputs + energies + topology + symbols > 0 ||
      !fits(box, 9) || !fits(positions, 3 * atoms) || !fits(velocities, 3 * atoms) || !fits(forces, 3 * atoms)) {
    throw InputError(cursor.located(0, fmt::format("the sizes in the header at byte {} do not fit together", begin)));
  }
  TrrFrame frame{.step = fields.next<std::int32_t>("the step"), .hasPositions = positions > 0};
  cursor.step = frame.step;
  fields.next<std::int32_t>("the number of energies");
  frame.time = real == sizeof(float) ? fields.next<float>("the time") : fields.next<double>("the time");
  cursor.bytes(real + box + virial + pressure + positions + velocities + forces, "the frame's arrays");
  return frame;
}

/// GROMACS may save velocities or forces more often than positions. Only frames with positions count.
class TrrReader final : public FrameReader {
 public:
  using FrameReader::FrameReader;

  void skim(Cursor& cursor, std::size_t) override {
    while (!scanTrrFrame(cursor).hasPositions) {
      if (cursor.atEnd()) throw InputError(cursor.located(0, "the file holds velocities or forces, but no positions"));
    }
  }

  Frame parse(Cursor& cursor, std::size_t) override {
    while (true) {
      const std::string_view bytes = cursor.peek(Cursor::kUnbounded);
      const TrrFrame scanned = scanTrrFrame(cursor);
      if (!scanned.hasPositions) continue;
      Frame frame = decodeWithChemfiles(cursor, {"TRR", "nm"}, {bytes});
      frame.timestep = scanned.step;
      if (std::isfinite(scanned.time)) frame.time = scanned.time;
      return frame;
    }
  }

  bool resynchronise(Cursor& cursor) override { return skipToSignature(cursor, kTrrSignature); }

  bool hasMore(Cursor& cursor) override {
    const Place start = cursor.place();
    bool more = false;
    while (!more && !cursor.atEnd()) more = scanTrrFrame(cursor).hasPositions;
    cursor.moveTo(start);
    return more;
  }
};

bool looksLikeTrr(std::string_view head) { return head.starts_with(kTrrSignature); }

}  // namespace

const Format kTrr{"trr", "GROMACS TRR", "*.trr", looksLikeTrr, makeReader<TrrReader>, true};

}  // namespace meander::io
