#include "ogc/gx/arguments.hpp"

#include <fmt/format.h>

#include "ogc/gx/context.hpp"

namespace vaquita::ogc {

void report_argument(std::string message) {
  gx().log().report_call(gx().site, hazards::rules::argument_out_of_range, std::move(message));
}

void check_range(s64 value, s64 lowest, s64 highest, std::string_view what) {
  if (value >= lowest && value <= highest) return;
  report_argument(
      fmt::format("{} is {}, which is not from {} to {}", what, value, lowest, highest));
}

bool is_on(u32 value) {
  const bool on = value % 2 != 0;
  if (!on && value != 0)
    report_argument(fmt::format("a switch is {}, which counts as GX_FALSE, being even", value));
  return on;
}

u32 to_word(float value) {
  constexpr float two_to_the_31 = 0x1p31F;
  if (value >= 2 * two_to_the_31) return 0xFFFF'FFFF;
  // The processor gives this for NaN too.
  if (!(value > -two_to_the_31)) return 0x8000'0000;
  return static_cast<u32>(static_cast<s64>(value));
}

}  // namespace vaquita::ogc
