// What the CPU can see and set in the pixel engine, outside the command stream.
#pragma once

#include <vaquita/registers/bp_pixel.hpp>

namespace vaquita {

/// Inclusive, and always whole 2x2 quads once something has been drawn.
struct BoundingBox {
  u16 left = 1023;
  u16 right = 0;
  u16 top = 1023;
  u16 bottom = 0;

  friend constexpr bool operator==(BoundingBox, BoundingBox) = default;
};

/// The CPU's own set of pixel-engine registers, which its writes into the EFB obey.
struct PokeMode {
  bp::ZMode depth{.test = true, .func = Compare::always, .write = true};
  bp::BlendMode blend{.color_write = true, .alpha_write = true};
  bp::ConstantAlpha constant_alpha{};
};

}  // namespace vaquita
