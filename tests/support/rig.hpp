// A Gpu on a bench: write commands to the Rig as to an Encoder, then look at what they drew.
//
//   Rig rig;
//   rig.set(bp::BlendMode{...});
//   rig.fill({0, 0, 8, 8}, red);
//   CHECK(rig.pixel(4, 4) == red);
//
// Link the suite with vaquita_rig.
#pragma once

#include <functional>
#include <vaquita/gpu.hpp>
#include <vaquita/gx/encoder.hpp>
#include <vaquita/gx/texture_layout.hpp>

namespace vaquita::test {

inline constexpr Rgba8 black{0, 0, 0};
inline constexpr Rgba8 white{255, 255, 255};
inline constexpr Rgba8 red{255, 0, 0};
inline constexpr Rgba8 green{0, 255, 0};
inline constexpr Rgba8 blue{0, 0, 255};
inline constexpr Rect whole_efb{0, 0, efb_width, efb_height};

struct Vertex {
  float x = 0;
  float y = 0;
  float z = 0.5F;
  Rgba8 color = white;
  float s = 0;
  float t = 0;
};

/// Texture coordinates at the edges of a rectangle.
struct Window {
  float left = 0;
  float top = 0;
  float right = 0;
  float bottom = 0;
};

/// Commands for common set-ups. They assume nothing but the start-up state.
class Script : public Encoder {
 public:
  static constexpr u32 texture_address(u32 map) { return 0x10'0000 + map * 0x20'0000; }
  static constexpr u32 copy_address = 0x0120'0000;

  /// Positions become EFB pixels, with z from 0 (near) to 1 (far), and the scissor the whole EFB.
  void use_pixel_space();
  /// As a library sets it, with depths from 0 to 1.
  void viewport(float left, float top, float width, float height);
  void projection(ProjectionKind kind, const std::array<float, 6>& terms);
  void scissor(Rect area);
  /// Gives everything that is drawn from now on exactly this depth.
  void flat_depth(u32 depth);
  void load_floats(u32 xf_address, std::initializer_list<float> values);

  void tev_color(TevRegister which, TevValue value);
  void tev_konst(u32 index, Rgba8 color);
  void copy_filter(const std::array<u32, 7>& weights);
  void invalidate_textures();
  /// Points a map at a texture in memory, with all its levels in reach.
  void bind_texture(u32 map, TextureShape shape, u32 address);

  /// Sends a position, a colour and one texture coordinate, whatever the descriptor was.
  void draw(Primitive primitive, const std::vector<Vertex>& vertices);
  void fill(Rect area, Rgba8 color = white, Window window = {});
  /// Sets up a copy into tightly packed rows, all but the write that starts it.
  void aim_copy(Rect source, bp::Copy control, u32 address = copy_address);
  void start_copy(Rect source, bp::Copy control, u32 address = copy_address);
};

/// Starts from Registers::startup(), in pixel space.
class Rig : public Script {
 public:
  explicit Rig(const GpuOptions& options = {.threads = 1}, Console console = Console::gamecube);

  // Both first run the commands written so far.
  Gpu& gpu();
  Memory& memory();

  /// Rewrites one field: `rig.change(&bp::GenMode::cull, Cull::back)`.
  template <Register R, class Field>
  void change(Field R::*field, std::type_identity_t<Field> value, u32 index = 0) {
    R now = gpu().registers().get<R>(index);
    now.*field = value;
    set(now, index);
  }
  void stage_count(u32 stages) { change(&bp::GenMode::last_stage, stages - 1); }
  void texgen_count(u32 texgens);
  void channel_count(u32 channels);
  /// Switches to RGB565_Z16 with three samples a pixel, in the standard pattern.
  void antialias();

  void load_texture(u32 map, TextureShape shape, ByteSpan bytes);
  /// As RGBA8, with one image for each mip level.
  void load_texture(u32 map, const std::vector<Image>& levels);
  /// Makes the first stage output this map's texel. Coordinates are in texels.
  void show_texture(u32 map = 0);

  /// Draws an image at the EFB's origin, through map 0. Call it before setting up the TEV.
  void paint(const Image& image);
  void clear_efb(Rgba8 color = black, u32 depth = 0xFF'FFFF);

  Rgba8 pixel(int x, int y) { return gpu().peek_color({x, y}); }
  u32 depth(int x, int y) { return gpu().peek_depth({x, y}); }
  /// What a draw shades, with all eight bits of alpha. It draws a second time, with one more stage
  /// that turns alpha into a grey.
  Image shade(Rect area, const std::function<void()>& draw_it);
  /// The smallest rectangle round the pixels that are not black.
  Rect drawn_area();
  /// Runs a copy, and returns the bytes that it wrote.
  std::vector<u8> copy(Rect source, bp::Copy control);
  /// Reads the EFB as the console's tests do, by an RGBA8 copy.
  Image copy_rgba8(Rect source, bp::Copy control = {.clamp_top = true, .clamp_bottom = true});
  /// Decodes what the latest copy wrote, which must be RGBA8.
  Image copied_rgba8();
  /// Makes a display copy that clears, and returns the picture.
  const Image& display(Rect source = {0, 0, 640, 480});

 private:
  Memory memory_;
  Gpu gpu_;
};

/// An image whose pixels are `color(x, y)`.
Image make_image(int width, int height, auto&& color) {
  Image image(width, height);
  for (int y = 0; y < height; ++y)
    for (int x = 0; x < width; ++x) image.at(x, y) = color(x, y);
  return image;
}

/// A texture that tells where it was sampled: red is the column and green the row.
Image ramp_image(int width, int height);

/// Empty if no channel differs by more than the tolerance; otherwise it says where the first does.
std::string difference(const Image& actual, const Image& expected, int tolerance = 0);

}  // namespace vaquita::test
