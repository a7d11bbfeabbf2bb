// From a function that draws to frames, or straight to pixels.
#pragma once

#include <vaquita/api/canvas.hpp>
#include <vaquita/gpu/gpu.hpp>
#include <vaquita/stream/source.hpp>

namespace vaquita {

using Animation = std::function<void(Canvas&, int frame)>;

/// A stream without end, to play, to render, or to `collect` and save. It draws each frame when
/// asked for it, counting from 0.
std::unique_ptr<Source> animate(Animation animation, const Target& target = {},
                                std::string name = "animation");

struct Rendering {
  Image picture;     ///< What the television shows, after the round trip through YUV.
  Image color;       ///< The framebuffer, just before it was copied out.
  DepthImage depth;  ///< Likewise.
};

/// Draws one frame on a Gpu of its own.
Rendering render(const Drawing& drawing, const Target& target = {}, const GpuOptions& options = {});

}  // namespace vaquita
