#include "api/commands/pixels.hpp"

#include "base/names.hpp"
#include "base/require.hpp"
#include "gx/depth.hpp"
#include "gx/fog_terms.hpp"
#include "gx/lines.hpp"

namespace vaquita::api {
namespace {

bp::PixelControl pixel_control(const Target& target, bool early_z) {
  const bool compressed = target.format == PixelFormat::rgb565_z16;
  return {target.format, compressed ? target.depth_encoding : DepthEncoding::linear, early_z};
}

/// `out` is a CommandWriter or a Registers.
void set_clear_values(auto& out, Color color) {
  const Rgba8 bytes = color.to_rgba8();
  out.set(bp::ClearRedAlpha{bytes.r, bytes.a});
  out.set(bp::ClearBlueGreen{bytes.b, bytes.g});
  out.set(bp::ClearDepth{max_depth});
}

void set_fog(CommandWriter& out, const Fog& fog, const Camera& camera, Color color) {
  const FogTerms terms = fog_terms(camera.projection, fog.start, fog.end, camera.near, camera.far);
  if (camera.projection == ProjectionKind::perspective) {
    // The registers hold B as a mantissa of 23 bits and a shift, by which A is scaled down too.
    int exponent = 0;
    const float mantissa = std::frexp(terms.b, &exponent);
    const int shift = exponent + 1;
    out.set(bp::FogA{std::ldexp(terms.a, -shift)});
    out.set(bp::FogBMagnitude{static_cast<u32>(std::ldexp(mantissa, 23))});
    out.set(bp::FogBShift{static_cast<u32>(shift)});
  } else {
    out.set(bp::FogA{terms.a});
  }
  out.set(bp::FogMode{terms.c, camera.projection, fog.curve});
  const Rgba8 bytes = color.to_rgba8();
  out.set(bp::FogColor{bytes.r, bytes.g, bytes.b});
}

/// What lies behind a blended draw has been fogged already. So a draw that adds, subtracts or
/// multiplies fades towards the colour that has no effect, and not towards the colour of the fog.
Color fog_color(const Fog& fog, Blend mode) {
  if (mode.subtract || mode.dst == BlendFactor::one) return black;
  return mode == blend::multiply ? white : fog.color;
}

void require_even(Rect area) {
  require((area.left | area.top | area.right | area.bottom) % 2 == 0,
          "the GPU copies and clears only areas with even edges, not ({}, {}) to ({}, {})",
          area.left, area.top, area.right, area.bottom);
}

}  // namespace

void check_target(const Target& target) {
  const int most_lines = target.antialias ? 2 * (antialiased_lines - pass_overlap) : efb_height;
  require(target.width > 0 && target.width <= efb_width && target.height > 0 &&
              target.height <= most_lines && (target.width | target.height) % 2 == 0,
          "a target's sides are even, and at most {}x{}, not {}x{}", efb_width, most_lines,
          target.width, target.height);
  require(target.format <= PixelFormat::rgb565_z16, "a target cannot have the format {}",
          name_of(target.format));
  require(!target.antialias || target.format == PixelFormat::rgb565_z16,
          "antialiasing needs the format rgb565_z16, not {}", name_of(target.format));
}

void check_fog(const Fog& fog) {
  require(std::isnormal(fog.end - fog.start), "fog cannot run from {} to {}", fog.start, fog.end);
}

void check_depth_copy(const Target& target, const CopyOptions& options) {
  const TextureFormat format = options.format;
  const bool one_byte = format == TextureFormat::i4 || format == TextureFormat::i8;
  require(one_byte || format == TextureFormat::ia8 || format == TextureFormat::rgba8,
          "depth is copied to i4, i8, ia8 or rgba8, not {}", name_of(format));
  // The GPU would average each byte of the depth on its own.
  require(one_byte || !(options.halve || target.antialias),
          "depth that is halved or antialiased is copied to i4 or i8, not {}", name_of(format));
}

void set_band(CommandWriter& out, const Band& band) {
  const bool antialias = band.target.antialias;
  out.set(pixel_control(band.target, false));
  out.set(bp::ScissorOffset{screen_origin / 2, static_cast<u32>(screen_origin + band.top) / 2});
  // Antialiasing puts the three samples of a pixel in a zigzag, in twelfths of a pixel, and mirrors
  // it in every other pair of pixels. The copy filter then blends seven samples of three rows.
  for (u32 pixel = 0; pixel < 4; ++pixel) {
    const u32 side = pixel < 2 ? 3 : 9;
    out.set(antialias ? bp::SamplePositions{{side, 12 - side, side}, {2, 6, 10}}
                      : Registers::startup().get<bp::SamplePositions>(),
            pixel);
  }
  if (antialias) {
    out.set(bp::CopyFilterA{4, 8, 12, 16});
    out.set(bp::CopyFilterB{12, 8, 4});
  } else {
    out.set_defaults<bp::CopyFilterA, bp::CopyFilterB>();
  }
}

void set_scissor(CommandWriter& out, Rect area) {
  if (area.empty()) area = {};
  const auto on_screen = [](int pixel) { return static_cast<u32>(screen_origin + pixel); };
  out.set(bp::ScissorTopLeft{on_screen(area.left), on_screen(area.top)});
  out.set(bp::ScissorBottomRight{on_screen(area.right - 1), on_screen(area.bottom - 1)});
}

void set_pixel_state(CommandWriter& out, const Target& target, const DrawCall& call) {
  const Material& material = call.material;
  if (const std::optional<Fog>& fog = call.scene.fog; fog && material.fogged) {
    set_fog(out, *fog, call.scene.camera, fog_color(*fog, material.blend));
  } else {
    out.set(bp::FogMode{});
  }
  bp::AlphaTest test{.func0 = material.alpha_test.func};
  if (test.func0 != Compare::always) test.ref0 = grey(material.alpha_test.reference).to_rgba8().r;
  // The GPU makes two comparisons. The second discards what a shadow's stages have set to 0.
  if (call.shadow_side != ShadowSide::both) test.func1 = Compare::greater;
  out.set(test);
  const bool discards = test.func0 != Compare::always || test.func1 != Compare::always;
  // An early depth test would write depth for the pixels that the alpha test then discards.
  out.set(pixel_control(target, !discards));
  out.set(bp::ZMode{material.depth_write || material.depth_test != Compare::always,
                    material.depth_test, material.depth_write});
  out.set(bp::BlendMode{.blend = material.blend != blend::opaque,
                        .dither = target.dither,
                        .color_write = true,
                        .alpha_write = true,
                        .src = material.blend.src,
                        .dst = material.blend.dst,
                        .subtract = material.blend.subtract});
}

Registers starting_registers(const Target& target) {
  Registers registers = Registers::startup();
  registers.set(pixel_control(target, false));
  registers.set(bp::GenMode{.channels = 1, .multisample = target.antialias});
  set_clear_values(registers, target.background);
  return registers;
}

void copy_efb(CommandWriter& out, const Target& target, const EfbCopy& copy) {
  const Rect area = copy.area;
  require_even(area);
  if (copy.clear) {
    // A clear obeys the write masks, and perhaps the tests too.
    set_clear_values(out, *copy.clear);
    out.set_despite_pin(bp::ZMode{true, Compare::always, true});
    out.set_despite_pin(bp::BlendMode{.color_write = true, .alpha_write = true});
    out.set(pixel_control(target, false));
  }
  out.set(bp::CopySource{static_cast<u32>(area.left), static_cast<u32>(area.top)});
  out.set(bp::CopySize{static_cast<u32>(area.width() - 1), static_cast<u32>(area.height() - 1)});
  out.set(bp::CopyDestination{copy.address / line_size});
  out.set(bp::CopyStride{round_up_to_lines(copy.stride) / line_size});
  bp::Copy control = copy.control;
  control.clear = copy.clear.has_value();
  // A copy reads depth while the pixel format is Z24.
  if (copy.depth) out.set(bp::PixelControl{PixelFormat::z24});
  out.trigger(control);
  if (copy.depth) out.set(pixel_control(target, false));
}

void clear_efb(CommandWriter& out, const Target& target, Rect area, Color color) {
  if (area.empty()) return;
  const CopyOptions smallest{.format = TextureFormat::i4, .halve = true};
  EfbCopy copy = texture_copy(area, shape_of_copy(area, smallest), smallest);
  copy.address = discard_address;
  copy.clear = color;
  copy_efb(out, target, copy);
}

TextureShape shape_of_copy(Rect area, const CopyOptions& options) {
  require(options.format <= TextureFormat::rgba8, "the GPU cannot copy to a texture of format {}",
          name_of(options.format));
  require(!area.empty(), "there is nothing inside the scissor to copy");
  const int divisor = options.halve ? 2 : 1;
  return {options.format, static_cast<u32>(area.width() / divisor),
          static_cast<u32>(area.height() / divisor)};
}

EfbCopy texture_copy(Rect area, const TextureShape& shape, const CopyOptions& options) {
  bp::Copy control{.clamp_top = true,
                   .clamp_bottom = true,
                   .halve = options.halve,
                   .intensity = !options.depth && shape.format <= TextureFormat::ia8,
                   .convert = true};
  const bool two_depth_bytes = options.depth && shape.format == TextureFormat::ia8;
  control.set_format(two_depth_bytes ? CopyFormat::rg8 : static_cast<CopyFormat>(shape.format));
  return {.area = area,
          .stride = shape.tiles_across(0) * tile_shape(shape.format).bytes,
          .control = control,
          .depth = options.depth};
}

}  // namespace vaquita::api
