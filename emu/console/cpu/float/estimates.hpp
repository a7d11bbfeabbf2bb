// fres and frsqrte, which read their answers off tables of 32 straight lines.
#pragma once

#include "console/cpu/float/arithmetic.hpp"

namespace vaquita::console::gekko {

// The operand must not be a NaN.
Outcome estimate_reciprocal(double operand, FloatMode mode);
Outcome estimate_reciprocal_root(double operand, Precision precision);

}  // namespace vaquita::console::gekko
