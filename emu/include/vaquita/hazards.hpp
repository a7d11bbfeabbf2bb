// Finding what would go wrong on a console. See docs/hazards.md.
#pragma once

#include <vaquita/analysis/hazards.hpp>
#include <vaquita/gpu.hpp>
