// Texture palette libraries (.tpl), in which GameCube and Wii programs keep their textures.
#pragma once

#include <string>
#include <vaquita/gx/texture_encoder.hpp>

namespace vaquita {

/// The side of the smallest CMPR level that gxtexconv, devkitPro's converter, can write.
inline constexpr int cmpr_block_size = 4;

/// A texture, and how it asks to be sampled.
struct TplTexture : EncodedTexture {
  Wrap wrap_s{};
  Wrap wrap_t{};
  Filter magnify = Filter::linear;
  Filter minify = Filter::linear;
  MipFilter mip{};
  bool edge_lod = false;
  u8 min_lod = 0;  ///< The maximum is not stored here, as it is `shape.levels` - 1.
  float lod_bias = 0;

  /// It repeats if its size allows that, and blends between its levels if its format does.
  static TplTexture with_usual_sampling(EncodedTexture encoded);

  /// `minify` and `mip` as one number, from GX_NEAR (0) to GX_LIN_MIP_LIN (5).
  u8 minify_code() const {
    return static_cast<u8>(2 * static_cast<u8>(mip) + static_cast<u8>(minify));
  }
  void set_minify(u32 code) {
    minify = static_cast<Filter>(code % 2);
    mip = static_cast<MipFilter>(std::min(code / 2, 2U));
  }
};

bool is_tpl(ByteSpan bytes);
/// Throws Error, which opens with `name`, if the file is corrupt.
std::vector<TplTexture> decode_tpl(ByteSpan bytes, const std::string& name);
std::vector<u8> encode_tpl(std::span<const TplTexture> textures);

}  // namespace vaquita
