// From a shaded colour to the stored word: blend or logic op, constant alpha, dither, write mask.
#pragma once

#include "gpu/pixel/color_formats.hpp"

HWY_BEFORE_NAMESPACE();
namespace vaquita::core::HWY_NAMESPACE {

HWY_INLINE Words blend_factor(BlendFactor factor, Words source, Words destination, Words other) {
  static constexpr auto alpha_everywhere = byte_table([](u32 byte) { return byte | 3; });
  // The codes come in pairs: zero, the other colour, source alpha and destination alpha, each
  // followed by its complement.
  const auto code = static_cast<u32>(factor);
  const Words plain = code < 2   ? Zero(words)
                      : code < 4 ? other
                                 : shuffle_bytes(code < 6 ? source : destination, alpha_everywhere);
  return plain ^ splat(0U - (code & 1));
}

HWY_INLINE Words blend(Words source, Words destination, Words source_factor,
                       Words destination_factor) {
  const auto sum = [](Halves s, Halves d, Halves s_factor, Halves d_factor) VAQUITA_INLINE {
    return ShiftRight<8>(SaturatedAdd(s * stretch(s_factor), d * stretch(d_factor)));
  };
  return per_channel(sum, source, destination, source_factor, destination_factor);
}

/// The commonest blend. The two stretched factors add up to 256, so it is a plain mix.
HWY_INLINE Words blend_by_alpha(Words source, Words destination) {
  static constexpr auto alpha_in_halves =
      byte_table([](u32 byte) { return byte % 2 == 0 ? byte | 3 : zero_byte; });
  return mix_pixels(destination, source,
                    stretch(BitCast(halves, shuffle_bytes(source, alpha_in_halves))));
}

HWY_INLINE Words combine_colors(const PixelEngine& engine, Words source, Words destination) {
  switch (engine.operation) {
    case ColorOperation::blend_by_alpha:
      return blend_by_alpha(source, destination);
    case ColorOperation::blend:
      return blend(source, destination,
                   blend_factor(engine.mode.src, source, destination, destination),
                   blend_factor(engine.mode.dst, source, destination, source));
    case ColorOperation::subtract:
      return BitCast(words, SaturatedSub(BitCast(octets, destination), BitCast(octets, source)));
    case ColorOperation::logic: {
      // The four bits of the op's number are its truth table.
      const auto truth = [&](u32 bit) VAQUITA_INLINE {
        return splat(0U - (static_cast<u32>(engine.mode.logic_op) >> bit & 1));
      };
      const auto select = [](Words bits, Words set, Words clear)
                              VAQUITA_INLINE { return (bits & set) | AndNot(bits, clear); };
      return select(source, select(destination, truth(0), truth(1)),
                    select(destination, truth(2), truth(3)));
    }
    default:
      return source;
  }
}

/// Writes the lanes of a block that have a bit in `covered`.
HWY_INLINE void write_colors(const PixelEngine& engine, u32 covered, const Block<Words>& colors,
                             u32* stored) {
  const auto new_words = [&](u32 lane) VAQUITA_INLINE {
    const Words before = load(stored + lane);
    Words color = colors[lane / lanes];
    // The other formats lack only their alpha, and only a blend factor reads that.
    const bool needs_decoding =
        engine.format == PixelFormat::rgba6_z24 || engine.operation == ColorOperation::blend;
    color = combine_colors(engine, color,
                           needs_decoding ? decode_color(engine.format, before) : before);
    if (engine.format != PixelFormat::rgb8_z24) {
      if (engine.constant_alpha.enable)
        color = with_alpha_of(splat(u32{engine.constant_alpha.alpha} << 24), color);
      color = encode_color(engine.format,
                           engine.mode.dither ? dither(engine.format, color, lane) : color);
    }
    return choose(lanes_of(covered, lane), before ^ ((before ^ color) & splat(engine.written_bits)),
                  before);
  };
  store_block(per_part(new_words), stored);
}

}  // namespace vaquita::core::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
