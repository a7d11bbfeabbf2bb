// How a television turns the Y, U and V of an XFB into red, green and blue. These are the weights
// of BT.601 to three decimals, as in Dolphin's frame dumps, so that the two can be compared.
#pragma once

namespace vaquita::xfb_color {

inline constexpr int black_luma = 16;
inline constexpr int grey_chroma = 128;

inline constexpr float luma_gain = 1.164F;
inline constexpr float red_per_v = 1.596F;
inline constexpr float green_per_u = 0.392F;  // Both of green's are subtracted.
inline constexpr float green_per_v = 0.813F;
inline constexpr float blue_per_u = 2.017F;

}  // namespace vaquita::xfb_color
