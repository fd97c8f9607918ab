#include "core/model/version.hpp"

namespace meander {

std::string_view version() { return MEANDER_VERSION; }

}  // namespace meander
