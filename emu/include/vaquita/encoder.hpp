// Writing single commands as bytes. See docs/api.md.
#pragma once

#include <vaquita/gx/encoder.hpp>
