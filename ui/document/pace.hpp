#pragma once

namespace meander {

/// While `Dragging`, the work under way may show its result before the newest value replaces it.
enum class Pace { Final, Dragging };

}  // namespace meander
