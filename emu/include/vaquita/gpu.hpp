// The GPU on its own, with its observers and its timing model. See docs/api.md.
#pragma once

#include <vaquita/gpu/gpu.hpp>
#include <vaquita/gpu/timing.hpp>
