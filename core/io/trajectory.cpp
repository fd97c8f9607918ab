#include "core/io/trajectory.hpp"

#include <fmt/format.h>

#include "core/model/plural.hpp"

namespace meander {

void Trajectory::failForMissingFrame(std::size_t index, const Progress& progress) {
  throw InputError(fmt::format("{}: there is no frame {}; the file has {}, counted from 0", path(), index,
                               counted(static_cast<std::int64_t>(frameCount(progress)), "frame")));
}

}  // namespace meander
