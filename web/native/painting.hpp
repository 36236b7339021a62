#pragma once

#include "jobs.hpp"

namespace bluebench::web {

/// A 16-bit PNG of a class's density: a painting of src/scatter/painting.ts, over its base. Away
/// from the strokes it has exactly the base's levels, so that no instance changes there.
std::string painted_png(const Json& painting);

} // namespace bluebench::web
