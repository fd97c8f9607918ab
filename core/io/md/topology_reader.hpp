#pragma once

#include "core/io/formats/format.hpp"

namespace meander::io {

/// For a file that lists atoms and bonds, but no positions.
class TopologyReader : public FrameReader {
 public:
  using FrameReader::FrameReader;

  void skim(Cursor& cursor, std::size_t) final { cursor.skipToEnd(); }

  Frame parse(Cursor& cursor, std::size_t) final {
    throw InputError(
        cursor.located(0, "this topology has no positions; open its trajectory, and name it as --topology"));
  }

  /// All positions are 0.
  Frame parseAtomList(Cursor& cursor) override = 0;
};

}  // namespace meander::io
