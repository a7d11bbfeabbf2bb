#include "support/rig.hpp"

#include <fmt/format.h>

#include "gx/depth.hpp"

namespace vaquita::test {
namespace {

/// Where an RGBA8 texel's alpha and red lie. Green and blue are a line further on.
std::size_t rgba8_offset(int width, int x, int y) {
  return 64 * (y / 4 * ((width + 3) / 4) + x / 4) + 2 * (y % 4 * 4 + x % 4);
}

}  // namespace

void Script::use_pixel_space() {
  // A power of two keeps the projection exact.
  viewport(0, 0, 1024, 1024);
  projection(ProjectionKind::orthographic, {1.0F / 512, -1, -1.0F / 512, 1, 1, -1});
  scissor(whole_efb);
}

void Script::viewport(float left, float top, float width, float height) {
  load_floats(xf::ViewportScale::slot.base,
              {width / 2, -height / 2, max_depth, screen_origin + left + width / 2,
               screen_origin + top + height / 2, max_depth});
}

void Script::projection(ProjectionKind kind, const std::array<float, 6>& terms) {
  load_xf(xf::Projection::slot.base, terms);
  set(xf::ProjectionMode{kind});
}

void Script::scissor(Rect area) {
  const auto screen = [](int efb) { return static_cast<u32>(efb + screen_origin); };
  set(bp::ScissorTopLeft{screen(area.left), screen(area.top)});
  set(bp::ScissorBottomRight{screen(area.right - 1), screen(area.bottom - 1)});
}

void Script::flat_depth(u32 depth) {
  set(xf::ViewportScale{0}, 2);
  set(xf::ViewportOffset{static_cast<float>(depth)}, 2);
}

void Script::load_floats(u32 xf_address, std::initializer_list<float> values) {
  load_xf(xf_address, std::span(values.begin(), values.size()));
}

void Script::tev_color(TevRegister which, TevValue value) {
  set(bp::TevRedAlpha{value[0], value[3]}, static_cast<u32>(which));
  set(bp::TevBlueGreen{value[2], value[1]}, static_cast<u32>(which));
}

void Script::tev_konst(u32 index, Rgba8 color) {
  set(bp::TevRedAlpha{color.r, color.a, true}, index);
  set(bp::TevBlueGreen{color.b, color.g, true}, index);
}

void Script::copy_filter(const std::array<u32, 7>& weights) {
  set(bp::CopyFilterA{weights[0], weights[1], weights[2], weights[3]});
  set(bp::CopyFilterB{weights[4], weights[5], weights[6]});
}

void Script::invalidate_textures() {
  for (const u32 start : {0U, 256U}) set(bp::TextureInvalidate{.start = start, .log2_size = 8});
}

void Script::bind_texture(u32 map, TextureShape shape, u32 address) {
  set(bp::TextureImage{shape.width - 1, shape.height - 1, shape.format}, map);
  set(bp::TextureLod{.max = 16 * (shape.levels - 1)}, map);
  set(bp::TextureAddress{address / line_size}, map);
}

void Script::draw(Primitive primitive, const std::vector<Vertex>& vertices) {
  set(cp::VcdLow{.position = AttributeMode::direct, .color0 = AttributeMode::direct});
  set(cp::VcdHigh{{AttributeMode::direct}});
  set(xf::InputCounts{.colors = 1, .tex_coords = 1});
  begin_draw(primitive, 0, static_cast<u16>(vertices.size()));
  for (const Vertex& v : vertices)
    put(v.x, v.y, v.z, v.color.r, v.color.g, v.color.b, v.color.a, v.s, v.t);
}

void Script::fill(Rect area, Rgba8 color, Window window) {
  const auto corner = [&](int x, int y, float s, float t) {
    return Vertex{static_cast<float>(x), static_cast<float>(y), 0.5F, color, s, t};
  };
  draw(Primitive::quads, {corner(area.left, area.top, window.left, window.top),
                          corner(area.right, area.top, window.right, window.top),
                          corner(area.right, area.bottom, window.right, window.bottom),
                          corner(area.left, area.bottom, window.left, window.bottom)});
}

void Script::aim_copy(Rect source, bp::Copy control, u32 address) {
  const auto width = static_cast<u32>(source.width());
  const TextureShape row{texture_format_of(control.format()),
                         control.halve ? (width + 1) / 2 : width};
  set(bp::CopySource{static_cast<u32>(source.left), static_cast<u32>(source.top)});
  set(bp::CopySize{width - 1, static_cast<u32>(source.height() - 1)});
  set(bp::CopyDestination{address / line_size});
  set(bp::CopyStride{control.to_xfb ? (width + 15) / 16 : row.size() / line_size});
}

void Script::start_copy(Rect source, bp::Copy control, u32 address) {
  aim_copy(source, control, address);
  set(control);
}

Rig::Rig(const GpuOptions& options, Console console) : memory_(console), gpu_(memory_, options) {
  use_pixel_space();
}

Gpu& Rig::gpu() {
  if (size() != 0) gpu_.write(take());
  return gpu_;
}

Memory& Rig::memory() {
  gpu();
  return memory_;
}

void Rig::texgen_count(u32 texgens) {
  set(xf::TexGenCount{texgens});
  change(&bp::GenMode::tex_coords, texgens);
}

void Rig::channel_count(u32 channels) {
  set(xf::ChannelCount{channels});
  change(&bp::GenMode::channels, channels);
}

void Rig::antialias() {
  change(&bp::PixelControl::format, PixelFormat::rgb565_z16);
  change(&bp::GenMode::multisample, true);
  for (u32 pixel = 0; pixel < 4; ++pixel) {
    const u32 outer = pixel < 2 ? 3 : 9;
    set(bp::SamplePositions{{outer, 12 - outer, outer}, {2, 6, 10}}, pixel);
  }
}

void Rig::load_texture(u32 map, TextureShape shape, ByteSpan bytes) {
  memory().write(texture_address(map), bytes);
  invalidate_textures();
  bind_texture(map, shape, texture_address(map));
}

void Rig::load_texture(u32 map, const std::vector<Image>& levels) {
  const TextureShape shape{TextureFormat::rgba8, static_cast<u32>(levels[0].width),
                           static_cast<u32>(levels[0].height), static_cast<u32>(levels.size())};
  std::vector<u8> bytes(shape.size());
  for (u32 level = 0; level < shape.levels; ++level) {
    const Image& image = levels[level];
    for (int y = 0; y < image.height; ++y) {
      for (int x = 0; x < image.width; ++x) {
        u8* texel = &bytes[shape.offset_of(level) + rgba8_offset(image.width, x, y)];
        texel[0] = image.at(x, y).a;
        texel[1] = image.at(x, y).r;
        texel[line_size] = image.at(x, y).g;
        texel[line_size + 1] = image.at(x, y).b;
      }
    }
  }
  load_texture(map, shape, bytes);
}

void Rig::show_texture(u32 map) {
  texgen_count(1);
  set(bp::TevOrder{.map = {map}, .textured = {true}});
  set(bp::TevColor{.d = ColorInput::tex});
  set(bp::TevAlpha{.d = AlphaInput::tex});
}

void Rig::paint(const Image& image) {
  load_texture(0, {image});
  show_texture();
  fill(image.bounds(), white,
       {0, 0, static_cast<float>(image.width), static_cast<float>(image.height)});
  texgen_count(0);
  set(bp::TevOrder{});
  set(Registers::startup().get<bp::TevColor>());
  set(Registers::startup().get<bp::TevAlpha>());
}

void Rig::clear_efb(Rgba8 color, u32 depth) {
  set(bp::ClearRedAlpha{color.r, color.a});
  set(bp::ClearBlueGreen{color.b, color.g});
  set(bp::ClearDepth{depth});
  start_copy(whole_efb, {.clear = true});
}

Image Rig::shade(Rect area, const std::function<void()>& draw_it) {
  draw_it();
  Image shaded = gpu().color_buffer(area);

  const u32 stages = gpu_.registers().get<bp::GenMode>().last_stage + 1;
  stage_count(stages + 1);
  set(bp::TevColor{.d = ColorInput::prev_a}, stages);
  draw_it();
  stage_count(stages);
  const Image alpha = gpu().color_buffer(area);
  for (std::size_t index = 0; index < alpha.pixels.size(); ++index)
    shaded.pixels[index].a = alpha.pixels[index].r;
  return shaded;
}

Rect Rig::drawn_area() {
  const Image efb = gpu().color_buffer();
  Rect area{efb_width, efb_height, 0, 0};
  for (int y = 0; y < efb.height; ++y) {
    for (int x = 0; x < efb.width; ++x) {
      if (efb.at(x, y) == black) continue;
      area = {std::min(area.left, x), std::min(area.top, y), std::max(area.right, x + 1), y + 1};
    }
  }
  return area.empty() ? Rect{} : area;
}

std::vector<u8> Rig::copy(Rect source, bp::Copy control) {
  start_copy(source, control);
  std::vector<u8> bytes(CopyPlan(gpu().registers()).extent());
  memory_.read(copy_address, bytes);
  return bytes;
}

Image Rig::copy_rgba8(Rect source, bp::Copy control) {
  control.set_format(CopyFormat::rgba8);
  start_copy(source, control);
  return copied_rgba8();
}

Image Rig::copied_rgba8() {
  const CopyPlan plan(gpu().registers());
  const ByteSpan bytes = memory_.from(plan.address);
  return make_image(plan.width, plan.height, [&](int x, int y) {
    const u8* texel = &bytes[rgba8_offset(plan.width, x, y)];
    return Rgba8{texel[1], texel[line_size], texel[line_size + 1], texel[0]};
  });
}

const Image& Rig::display(Rect source) {
  start_copy(source, {.clamp_top = true, .clamp_bottom = true, .clear = true, .to_xfb = true});
  return *gpu().display_lines();
}

Image ramp_image(int width, int height) {
  return make_image(width, height, [](int x, int y) {
    return Rgba8{static_cast<u8>(x), static_cast<u8>(y)};
  });
}

std::string difference(const Image& actual, const Image& expected, int tolerance) {
  if (actual.bounds() != expected.bounds()) {
    return fmt::format("{}x{} pixels, not {}x{}", actual.width, actual.height, expected.width,
                       expected.height);
  }
  const auto [got, wanted] =
      std::ranges::mismatch(actual.pixels, expected.pixels, [&](Rgba8 a, Rgba8 b) {
        return std::max({std::abs(a.r - b.r), std::abs(a.g - b.g), std::abs(a.b - b.b),
                         std::abs(a.a - b.a)}) <= tolerance;
      });
  if (got == actual.pixels.end()) return {};
  const auto index = got - actual.pixels.begin();
  return fmt::format("pixel ({}, {}) is ({}, {}, {}, {}), not ({}, {}, {}, {})",
                     index % actual.width, index / actual.width, got->r, got->g, got->b, got->a,
                     wanted->r, wanted->g, wanted->b, wanted->a);
}

}  // namespace vaquita::test
