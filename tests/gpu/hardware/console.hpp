// These tests are our own equivalents of those that the hwtests project
// (github.com/dolphin-emu/hwtests) runs on real consoles. Their expected values are a console's.
//
// Exhaustive sweeps run as seeded samples. For the whole of them: hardware_tests "[full]"
#pragma once

#include "support/gpu_test.hpp"

namespace vaquita::test {

inline float from_bits(u32 bits) { return std::bit_cast<float>(bits); }

/// It fills the viewport, and lies exactly on the near plane.
struct UnitQuad {
  Vertex top_left{-1, 1, 1};
  Vertex top_right{1, 1, 1};
  Vertex bottom_right{1, -1, 1};
  Vertex bottom_left{-1, -1, 1};

  UnitQuad& left(float x) {
    top_left.x = bottom_left.x = x;
    return *this;
  }
  UnitQuad& right(float x) {
    top_right.x = bottom_right.x = x;
    return *this;
  }
  UnitQuad& depth(float z) {
    top_left.z = top_right.z = bottom_right.z = bottom_left.z = z;
    return *this;
  }
};

/// The set-up that the console's tests share: clip = (x, y, -z, 1), dither on, no depth test.
class ConsoleRig : public Rig {
 public:
  explicit ConsoleRig(PixelFormat format = PixelFormat::rgb8_z24) {
    projection(ProjectionKind::orthographic, {1, 0, 1, 0, -1, 0});
    set(bp::PixelControl{.format = format});
    set(bp::ZMode{.test = true, .func = Compare::always, .write = true});
    change(&bp::BlendMode::dither, true);
  }

  void draw_quad(const UnitQuad& quad = {}) {
    draw(Primitive::quads, {quad.top_left, quad.top_right, quad.bottom_right, quad.bottom_left});
  }

  /// Draws a texture one texel to a pixel at the EFB's origin, with coordinates from 0 to 1.
  void draw_texture(u32 width, u32 height) {
    viewport(0, 0, static_cast<float>(width), static_cast<float>(height));
    show_texture();
    set(bp::CoordScaleS{.size_minus_1 = width - 1});
    set(bp::CoordScaleT{.size_minus_1 = height - 1});
    UnitQuad quad;
    quad.top_right.s = quad.bottom_right.s = quad.bottom_right.t = quad.bottom_left.t = 1;
    draw_quad(quad);
  }

  /// Reads a pixel through an RGBA8 copy.
  Rgba8 probe(int x, int y) {
    const Point tile{x / 4 * 4, y / 4 * 4};
    return copy_rgba8({tile.x, tile.y, tile.x + 4, tile.y + 4}).at(x % 4, y % 4);
  }

  /// Whether the quad, drawn in white on black, covers this pixel.
  bool covers(const UnitQuad& quad, int x, int y) {
    gpu().poke_color({x, y}, black);
    draw_quad(quad);
    return probe(x, y).r == 255;
  }
};

}  // namespace vaquita::test
