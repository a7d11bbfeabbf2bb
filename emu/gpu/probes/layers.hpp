// Which draws still show in a pixel. A blended draw hides none of those before it, so the last
// writer alone cannot tell.
#pragma once

#include <vaquita/gpu/traces.hpp>

#include "gpu/pixel/pixel_engine.hpp"

namespace vaquita::core {

/// At which of a fragment's alphas a blend hides the stored colour, and at which it keeps it.
class AlphaRoles {
 public:
  explicit AlphaRoles(const PixelEngine& engine) {
    using enum BlendFactor;
    const BlendFactor src = engine.mode.src;
    const BlendFactor dst = engine.mode.dst;
    const bool by_factors = engine.operation == ColorOperation::blend ||
                            engine.operation == ColorOperation::blend_by_alpha;
    const bool src_reads_stored = src == other_color || src == inverse_other_color;
    always_replaces_ = engine.operation == ColorOperation::replace ||
                       (by_factors && !src_reads_stored && dst == zero);
    full_alpha_replaces_ = by_factors && !src_reads_stored && dst == inverse_src_alpha;
    no_alpha_keeps_ = by_factors && src == src_alpha && (dst == one || dst == inverse_src_alpha);
  }

  bool replaces(u8 alpha) const {
    return always_replaces_ || (full_alpha_replaces_ && alpha == 255);
  }
  bool is_transparent(u8 alpha) const { return no_alpha_keeps_ && alpha == 0; }

 private:
  bool always_replaces_;
  bool full_alpha_replaces_;
  bool no_alpha_keeps_;
};

/// Puts a draw on top of the others, unless it is there already. False if there is no room.
inline bool add_layer(PixelLayers& layers, u32 writer) {
  for (u32& layer : layers) {
    if (layer == 0) layer = writer;
    if (layer == writer) return true;
  }
  return false;
}

}  // namespace vaquita::core
