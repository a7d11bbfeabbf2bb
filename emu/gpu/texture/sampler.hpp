// A texture map's part of a PixelState.
#pragma once

#include "base/recent.hpp"
#include "gpu/texture/decoded_texture.hpp"

namespace vaquita::core {

/// A level of detail (LOD) counts sixteenths of a mip level.
inline constexpr int lod_fraction_bits = 4;
inline constexpr s32 lod_unit = 1 << lod_fraction_bits;

struct Sampler {
  const DecodedTexture* texture;
  TextureShape shape;
  bp::TextureMode mode;  ///< With a wrap mode that the texture has built in turned to repeat.
  bp::TextureLod lod_range;
  bool half_height;  ///< A field's rows are two lines of the picture apart.

  Sampler(const DecodedTexture& decoded, const Registers& registers, u32 map)
      : texture(&decoded),
        shape(decoded.shape()),
        mode(registers.get<bp::TextureMode>(map)),
        lod_range(registers.get<bp::TextureLod>(map)),
        half_height(registers.get<bp::FieldMode>().half_height_lod) {
    if (decoded.wraps()[0] != Wrap::clamp) mode.wrap_s = Wrap::repeat;
    if (decoded.wraps()[1] != Wrap::clamp) mode.wrap_t = Wrap::repeat;
    // A stand-in for the map's texture may have fewer levels than the registers name.
    const u32 highest_lod = (shape.levels - 1) << lod_fraction_bits;
    if (mode.mip != MipFilter::none)
      lod_range = {std::min(lod_range.min, highest_lod), std::min(lod_range.max, highest_lod)};
  }

  /// All that the constructor reads.
  using Key = std::array<u64, 2>;
  static Key key_of(const DecodedTexture& decoded, const Registers& registers, u32 map) {
    return {key_word(&decoded), u64{registers.bp[bp::TextureMode::slot.address(map)]} << 32 |
                                    registers.bp[bp::TextureLod::slot.address(map)] << 1 |
                                    (registers.get<bp::FieldMode>().half_height_lod ? 1 : 0)};
  }

  bool blends_levels() const { return mode.mip == MipFilter::linear && shape.levels > 1; }
  /// Without mipmaps or anisotropy, the LOD only chooses between the two filters.
  bool needs_lod() const {
    return shape.levels > 1 || mode.minify != mode.magnify || mode.anisotropy != Anisotropy::x1;
  }
};

}  // namespace vaquita::core
