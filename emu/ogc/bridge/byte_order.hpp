// Judges from the look of some data whether it is in the console's byte order.
//
// A program that fills a buffer byte by byte gets the same bytes on a desktop as on a console. One
// that fills it with 16-bit or 32-bit words gets each word's bytes exchanged, and nothing but the
// data shows which it did. To stop a right program is the worse error, so data is taken to be in
// the host's order only if it makes no sense as it is and good sense exchanged.
#pragma once

#include <vaquita/gx/texture_layout.hpp>

namespace vaquita::ogc {

enum class ByteOrder : u8 {
  console,  ///< Or else the order makes no difference, or the format is one of single bytes.
  unknown,
  host,
};

struct ByteOrderVerdict {
  ByteOrder order = ByteOrder::unknown;
  /// For the host's order, the size of the words to exchange. 0 if the sizes are mixed.
  u32 word = 0;
};

/// It looks at a sample of the first level. `alpha_is_used` is whether a draw heeds texels' alpha.
ByteOrderVerdict judge_texels(TextureShape shape, ByteSpan bytes, bool alpha_is_used);
ByteOrderVerdict judge_palette(PaletteFormat format, ByteSpan entries);
/// For the different colours of an array.
ByteOrderVerdict judge_colors(std::span<const Rgba8> colors, bool alpha_is_used);
/// `registers` are those with which the list is called.
ByteOrderVerdict judge_list(ByteSpan list, const Registers& registers);

}  // namespace vaquita::ogc
