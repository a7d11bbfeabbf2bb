// The constants of the timing model. See docs/timing.md.
#pragma once

#include <vaquita/gpu/timing_options.hpp>
