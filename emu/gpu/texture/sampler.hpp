// A texture map's part of a DrawState.
#pragma once

#include "gpu/texture/decoded_texture.hpp"

namespace vaquita::core {

struct Sampler {
  const DecodedTexture* texture = nullptr;
  TextureShape shape;
  bp::TextureMode mode;  ///< With a wrap mode that the texture has built in turned to repeat.
  bp::TextureLod lod_range;
  bool half_height = false;  ///< A field's rows are two lines of the picture apart.

  bool blends_levels() const { return mode.mip == MipFilter::linear && shape.levels > 1; }
  /// Without mipmaps or anisotropy, the LOD only chooses between the two filters.
  bool needs_lod() const {
    return shape.levels > 1 || mode.minify != mode.magnify || mode.anisotropy != Anisotropy::x1;
  }
};

}  // namespace vaquita::core
