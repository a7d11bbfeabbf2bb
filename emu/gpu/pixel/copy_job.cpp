#include "gpu/pixel/copy_job.hpp"

#include <cmath>

namespace vaquita::core {
namespace {

/// No entry lies within 0.001 of a rounding boundary, so every C library's pow gives the same
/// table.
std::array<u8, 256> gamma_table(double gamma) {
  std::array<u8, 256> table{};
  for (u32 level = 0; level < 256; ++level)
    table[level] = static_cast<u8>(std::lround(255 * std::pow(level / 255.0, 1 / gamma)));
  return table;
}

constexpr u32 top_bits(u8 channel, int bits, int shift) {
  return u32{channel} >> (8 - bits) << shift;
}

constexpr u32 to_rgb5a3(Rgba8 c) {
  // An alpha whose top three bits are all set gives the opaque form.
  if (c.a >= 0xE0) return 0x8000 | top_bits(c.r, 5, 10) | top_bits(c.g, 5, 5) | top_bits(c.b, 5, 0);
  return top_bits(c.a, 3, 12) | top_bits(c.r, 4, 8) | top_bits(c.g, 4, 4) | top_bits(c.b, 4, 0);
}

/// Writes `Bits` bits of `texel(pixel)` for each pixel of each tile. Tiles start `stride` apart.
template <u32 Bits>
void pack_tiles(const Argb* pixels, u32 tiles, u8* bytes, auto texel, u32 stride = line_size) {
  constexpr u32 width = Bits == 16 ? 4 : 8;
  constexpr u32 height = Bits == 4 ? 8 : 4;
  for (u32 tile = 0; tile < tiles; ++tile) {
    u8* out = bytes + tile * stride;
    for (u32 y = 0; y < height; ++y) {
      const Argb* row = pixels + y * copy_row_capacity + tile * width;
      const auto at = [&](u32 x) -> u32 { return texel(to_rgba(row[x])); };
      for (u32 x = 0; x < width; x += Bits == 4 ? 2 : 1) {
        if constexpr (Bits == 16) *out++ = static_cast<u8>(at(x) >> 8);
        *out++ = static_cast<u8>(Bits == 4 ? at(x) << 4 | at(x + 1) : at(x));
      }
    }
  }
}

}  // namespace

CopyJob::CopyJob(const Efb& source, const Registers& registers)
    : efb(source), plan(registers), engine(registers) {
  static const std::array<std::array<u8, 256>, 2> gamma_tables{gamma_table(1.7), gamma_table(2.2)};
  const auto first = registers.get<bp::CopyFilterA>();
  const auto second = registers.get<bp::CopyFilterB>();
  weights = {first.w0, first.w1, first.w2, first.w3, second.w4, second.w5, second.w6};
  if (plan.control.y_scale) y_step = registers.get<bp::CopyYScale>().step;
  if (plan.control.gamma != Gamma::g1_0)
    gamma = &gamma_tables[plan.control.gamma == Gamma::g1_7 ? 0 : 1];
}

void CopyJob::write_row(u32 row, const u8* bytes) const {
  const std::span<u8> rest =
      destination.subspan(std::min<std::size_t>(row * plan.stride, destination.size()));
  std::copy_n(bytes, std::min<std::size_t>(plan.row_bytes, rest.size()), rest.begin());
}

void encode_tiles(CopyFormat format, const Argb* pixels, u32 tiles, u8* bytes) {
  const auto pair = [](u8 high, u8 low) { return u32{high} << 8 | low; };
  switch (format) {
    case CopyFormat::r4:
      return pack_tiles<4>(pixels, tiles, bytes, [](Rgba8 c) { return c.r >> 4; });
    case CopyFormat::i8:
    case CopyFormat::r8:
      return pack_tiles<8>(pixels, tiles, bytes, [](Rgba8 c) { return c.r; });
    case CopyFormat::g8:
      return pack_tiles<8>(pixels, tiles, bytes, [](Rgba8 c) { return c.g; });
    case CopyFormat::b8:
      return pack_tiles<8>(pixels, tiles, bytes, [](Rgba8 c) { return c.b; });
    case CopyFormat::a8:
      return pack_tiles<8>(pixels, tiles, bytes, [](Rgba8 c) { return c.a; });
    case CopyFormat::ra4:
      return pack_tiles<8>(pixels, tiles, bytes,
                           [](Rgba8 c) { return top_bits(c.a, 4, 4) | top_bits(c.r, 4, 0); });
    case CopyFormat::ra8:
      return pack_tiles<16>(pixels, tiles, bytes, [=](Rgba8 c) { return pair(c.a, c.r); });
    case CopyFormat::rg8:
      return pack_tiles<16>(pixels, tiles, bytes, [=](Rgba8 c) { return pair(c.g, c.r); });
    case CopyFormat::rgb565:
      return pack_tiles<16>(pixels, tiles, bytes, [](Rgba8 c) {
        return top_bits(c.r, 5, 11) | top_bits(c.g, 6, 5) | top_bits(c.b, 5, 0);
      });
    case CopyFormat::rgb5a3:
      return pack_tiles<16>(pixels, tiles, bytes, [](Rgba8 c) { return to_rgb5a3(c); });
    case CopyFormat::rgba8:
      pack_tiles<16>(
          pixels, tiles, bytes, [=](Rgba8 c) { return pair(c.a, c.r); }, 2 * line_size);
      return pack_tiles<16>(
          pixels, tiles, bytes + line_size, [=](Rgba8 c) { return pair(c.g, c.b); }, 2 * line_size);
    default:  // GB8, and the three numbers after it, whose effect is unknown.
      return pack_tiles<16>(pixels, tiles, bytes, [=](Rgba8 c) { return pair(c.b, c.g); });
  }
}

}  // namespace vaquita::core
