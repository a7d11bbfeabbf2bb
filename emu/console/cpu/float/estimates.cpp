#include "console/cpu/float/estimates.hpp"

#include <array>

namespace vaquita::console::gekko {
namespace {

struct Segment {
  u16 base;
  u16 slope;
};

constexpr std::array<Segment, 32> reciprocal_segments{{
    {0x3FFC, 0x3E1}, {0x3C1C, 0x3A7}, {0x3875, 0x371}, {0x3504, 0x340}, {0x31C4, 0x313},
    {0x2EB1, 0x2EA}, {0x2BC8, 0x2C4}, {0x2904, 0x2A0}, {0x2664, 0x27F}, {0x23E5, 0x261},
    {0x2184, 0x245}, {0x1F40, 0x22A}, {0x1D16, 0x212}, {0x1B04, 0x1FB}, {0x190A, 0x1E5},
    {0x1725, 0x1D1}, {0x1554, 0x1BE}, {0x1396, 0x1AC}, {0x11EB, 0x19B}, {0x104F, 0x18B},
    {0x0EC4, 0x17C}, {0x0D48, 0x16E}, {0x0BD7, 0x15B}, {0x0A7C, 0x15B}, {0x0922, 0x143},
    {0x07DF, 0x143}, {0x069C, 0x12D}, {0x056F, 0x12D}, {0x0442, 0x11A}, {0x0328, 0x11A},
    {0x020E, 0x108}, {0x0106, 0x106},
}};

/// The first half serves even exponents, and the second odd ones.
constexpr std::array<Segment, 32> root_segments{{
    {0x7FF4, 0x7A4}, {0x7852, 0x700}, {0x7154, 0x670}, {0x6AE4, 0x5F2}, {0x64F2, 0x584},
    {0x5F6E, 0x524}, {0x5A4C, 0x4CC}, {0x5580, 0x47E}, {0x5102, 0x43A}, {0x4CCA, 0x3FA},
    {0x48D0, 0x3C2}, {0x450E, 0x38E}, {0x4182, 0x35E}, {0x3E24, 0x332}, {0x3AF2, 0x30A},
    {0x37E8, 0x2E6}, {0x34FD, 0x568}, {0x2F97, 0x4F3}, {0x2AA5, 0x48D}, {0x2618, 0x435},
    {0x21E4, 0x3E7}, {0x1DFE, 0x3A2}, {0x1A5C, 0x365}, {0x16F8, 0x32E}, {0x13CA, 0x2FC},
    {0x10CE, 0x2D0}, {0x0DFE, 0x2A8}, {0x0B57, 0x283}, {0x08D4, 0x261}, {0x0673, 0x243},
    {0x0431, 0x226}, {0x020B, 0x20B},
}};

/// The top 15 bits of the fraction pick a segment, and with their last `step_width` bits a place
/// along it.
u32 interpolate(const Segment* segments, int step_width, const Normalized& operand) {
  constexpr int key_width = 15;
  const auto key =
      static_cast<u32>((operand.significand & fraction_mask) >> (fraction_width - key_width));
  const Segment segment = segments[key >> step_width];
  return (u32{segment.base} << step_width) - segment.slope * (key & ((1U << step_width) - 1));
}

}  // namespace

Outcome estimate_reciprocal(double operand, FloatMode mode) {
  const bool negative = is_negative(operand);
  if (is_zero(operand)) return {with_sign(negative, infinity_bits), fpscr::zx};
  if (is_infinite(operand)) return {with_sign(negative, 0)};

  const Normalized normal(operand);
  const int exponent = -1 - normal.exponent;
  if (exponent > single_max_exponent)
    return {with_sign(negative, bits_of(0x1.FFFFFEp127)), fpscr::ox | fpscr::fi};

  // The table gives one bit more than a single holds. What does not fit is cut off, which sets FI
  // but never XX.
  constexpr int table_width = 24;
  const u32 digits = 1U << table_width | interpolate(reciprocal_segments.data(), 10, normal);
  const int denormal_shift = std::clamp(single_min_exponent - exponent, 0, table_width);
  const bool tiny = denormal_shift > 0;
  const u32 kept = tiny && mode.flushes_denormals ? 0 : digits >> (1 + denormal_shift);
  const u32 flags = kept << (1 + denormal_shift) == digits ? 0 : fpscr::fi | (tiny ? fpscr::ux : 0);
  const double unit = power_of_two(std::max(exponent, single_min_exponent) - (table_width - 1));
  return {with_sign(negative, bits_of(kept * unit)), flags};
}

Outcome estimate_reciprocal_root(double operand, Precision precision) {
  if (is_zero(operand)) return {with_sign(is_negative(operand), infinity_bits), fpscr::zx};
  if (is_negative(operand)) return {from_bits(default_nan_bits), fpscr::vxsqrt};
  if (is_infinite(operand)) return {0};

  constexpr int table_width = 26;
  const Normalized normal(operand);
  const Segment* half = &root_segments[normal.exponent % 2 == 0 ? 0 : root_segments.size() / 2];
  const u64 fraction = u64{interpolate(half, 11, normal)} << (fraction_width - table_width);
  const u64 bits = bits_of(power_of_two((-1 - normal.exponent) >> 1)) | fraction;
  return {from_bits(precision == Precision::binary32 ? bits & ~extra_mask : bits)};
}

}  // namespace vaquita::console::gekko
