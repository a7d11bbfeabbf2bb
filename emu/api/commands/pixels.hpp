// What happens to a pixel after the TEV, and how the framebuffer is copied out and cleared.
#pragma once

#include <vaquita/api/canvas.hpp>

#include "api/commands/scene.hpp"

namespace vaquita::api {

/// The lines of a target that the framebuffer holds now. That is all of them, unless the target is
/// antialiased and so tall that it takes two passes.
struct Band {
  Target target;
  int top = 0;
  int bottom = target.height;

  Rect area() const { return {0, top, target.width, bottom}; }
  bool whole() const { return bottom - top == target.height; }
  /// Where a part of the target lies in the framebuffer.
  Rect in_efb(Rect part) const {
    return {part.left, part.top - top, part.right, part.bottom - top};
  }
};

/// How many lines of antialiased pixels fit in the framebuffer.
inline constexpr int antialiased_lines = efb_height / 2;
/// The filter reads past the lines that it copies, so two passes overlap by this many each way.
inline constexpr int pass_overlap = 2;

void check_target(const Target& target);
void check_fog(const Fog& fog);
void check_depth_copy(const Target& target, const CopyOptions& options);

/// Sets the pixel format, the samples and the filter that merges them.
void set_band(CommandWriter& out, const Band& band);
void set_scissor(CommandWriter& out, Rect area);
/// Sets fog, the alpha test, the depth test and blending.
void set_pixel_state(CommandWriter& out, const Target& target, const DrawCall& call);
/// The start-up registers, changed so that a Gpu clears the framebuffer as the target wants it.
Registers starting_registers(const Target& target);

struct EfbCopy {
  Rect area;  ///< In the framebuffer.
  u32 address = 0;
  u32 stride = 0;
  bp::Copy control;
  std::optional<Color> clear{};
  bool depth = false;  ///< Such a copy cannot clear: it would write colour in the wrong format.
};

void copy_efb(CommandWriter& out, const Target& target, const EfbCopy& copy);
/// GX clears only while it copies, so this makes the smallest copy that it can, and discards it.
void clear_efb(CommandWriter& out, const Target& target, Rect area, Color color);
/// A copy of `area` into the top level of a texture, whose address is yet to be filled in.
EfbCopy texture_copy(Rect area, const TextureShape& shape, const CopyOptions& options);
TextureShape shape_of_copy(Rect area, const CopyOptions& options);

}  // namespace vaquita::api
