// The events that the GPU's performance counters count. See docs/timing.md.
#pragma once

#include <vaquita/gpu/counters.hpp>
