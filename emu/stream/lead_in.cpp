#include "stream/lead_in.hpp"

#include <vaquita/gx/texture_encoder.hpp>

#include "gpu/command/chip_state.hpp"
#include "stream/register_writes.hpp"

namespace vaquita {
namespace {

/// Copies and textures go here. An executable has its code in this place, which no command reads.
constexpr u32 scratch_address = 0x4000;
constexpr std::size_t most_clears = 8;

/// One sample of every pixel's colour or depth, as the EFB stores it.
Grid<u32> layer_of(const core::Efb& efb, bool is_depth, u32 sample) {
  Grid<u32> words(efb_width, efb_height);
  for (int y = 0; y < efb_height; ++y) {
    for (int x = 0; x < efb_width; ++x) {
      const core::TileSamples& tile = efb.at(core::screen_tile_at({x, y}), sample);
      const u32 word = (is_depth ? tile.depth : tile.color)[core::index_in_tile({x, y})];
      words.at(x, y) = word & low_bits(24);
    }
  }
  return words;
}

bool has_same_samples(const core::Efb& efb) {
  for (u32 sample = 1; sample < efb.samples(); ++sample) {
    for (const bool is_depth : {false, true}) {
      if (layer_of(efb, is_depth, sample) != layer_of(efb, is_depth, 0)) return false;
    }
  }
  return true;
}

/// Cuts the EFB into rectangles of one colour and depth each. It gives up, and returns none, if
/// that takes too many or if one has an odd edge, which a copy cannot have.
std::vector<Rect> plain_rectangles(const Grid<u32>& color, const Grid<u32>& depth) {
  const auto same = [&](Point a, Point b) {
    return color.at(a.x, a.y) == color.at(b.x, b.y) && depth.at(a.x, a.y) == depth.at(b.x, b.y);
  };
  const auto same_rows = [&](int a, int b) {
    int x = 0;
    while (x < efb_width && same({x, a}, {x, b})) ++x;
    return x == efb_width;
  };
  std::vector<Rect> rectangles;
  for (int top = 0, bottom = 0; top < efb_height; top = bottom) {
    while (bottom < efb_height && same_rows(top, bottom)) ++bottom;
    for (int left = 0, right = 0; left < efb_width; left = right) {
      while (right < efb_width && same({left, top}, {right, top})) ++right;
      if (rectangles.size() == most_clears || right % 2 != 0 || bottom % 2 != 0) return {};
      rectangles.push_back({left, top, right, bottom});
    }
  }
  return rectangles;
}

/// The colour that is stored as this word. As a depth texture, it gives this depth in RGB8_Z24.
Rgba8 color_stored_as(u32 word, PixelFormat format) {
  if (format != PixelFormat::rgba6_z24) {
    return {static_cast<u8>(word >> 16), static_cast<u8>(word >> 8), static_cast<u8>(word), 255};
  }
  const auto channel = [word](int shift) { return static_cast<u8>((word >> shift) << 2); };
  return {channel(18), channel(12), channel(6), channel(0)};
}

}  // namespace

LeadIn::LeadIn(const core::ChipState& chip) : chip_(chip), decoder_(chip.registers()) {}

/// The state for writing exact values anywhere in the EFB, with vertices that are only positions.
Registers LeadIn::plain_state() const {
  const Registers& own = chip_.registers();
  Registers state = Registers::startup();
  // A TEV colour that has never been written could not be made so again.
  state.tev_banks = own.tev_banks;
  std::copy_n(&own.bp[bp::TevRedAlpha::slot.base], own.tev_banks[0].size(),
              &state.bp[bp::TevRedAlpha::slot.base]);

  // RGB565_Z16 is stored widened to RGB8_Z24, which can write it without rounding.
  const bool has_alpha = own.get<bp::PixelControl>().format == PixelFormat::rgba6_z24;
  state.set(bp::PixelControl{.format = has_alpha ? PixelFormat::rgba6_z24 : PixelFormat::rgb8_z24});
  state.set(bp::ZMode{.test = true, .func = Compare::always, .write = true});

  constexpr float half_height = efb_height / 2.0F;
  state.set(xf::ViewportScale{-half_height}, 1);
  state.set(xf::ViewportOffset{screen_origin + half_height}, 1);
  state.set(bp::ScissorBottomRight{screen_origin + efb_width - 1, screen_origin + efb_height - 1});
  return state;
}

/// The same for quads that show one texture map.
Registers LeadIn::textured_state(u32 map) const {
  Registers state = plain_state();
  state.set(cp::VcdLow{.position = AttributeMode::direct});
  state.set(cp::VcdHigh{{AttributeMode::direct}});
  state.set(xf::InputCounts{.tex_coords = 1});
  state.set(xf::ChannelCount{0});
  state.set(xf::TexGenCount{1});
  state.set(bp::GenMode{.tex_coords = 1});
  state.set(bp::CoordScaleS{efb_width - 1});
  state.set(bp::CoordScaleT{efb_height - 1});
  state.set(bp::TevOrder{.map = {map}, .textured = {true}, .raster = {RasterSource::zero}});
  state.set(bp::TevColor{.d = ColorInput::tex, .clamp = true});
  state.set(bp::TevAlpha{.d = AlphaInput::tex, .clamp = true});
  return state;
}

void LeadIn::become(const Registers& wanted) {
  const std::vector<u8> writes = writes_between(decoder_.registers(), wanted);
  decoder_.scan(writes, [](const Command&, std::size_t, bool) {});
  out_.append(writes);
}

void LeadIn::restore_efb(const core::ChipState& fresh) {
  const core::Efb& efb = chip_.efb;
  const Grid<u32> color = layer_of(efb, false, 0);
  const Grid<u32> depth = layer_of(efb, true, 0);
  const std::vector<Rect> rectangles = plain_rectangles(color, depth);
  if (!rectangles.empty() && has_same_samples(efb)) {
    const core::TileSamples& blank = fresh.efb.at(0, 0);
    for (const Rect area : rectangles) {
      const u32 own_color = color.at(area.left, area.top);
      const u32 own_depth = depth.at(area.left, area.top);
      if (own_color != (blank.color[0] & low_bits(24)) ||
          own_depth != (blank.depth[0] & low_bits(24)))
        clear(area, own_color, own_depth);
    }
    return;
  }

  for (const bool is_depth : {false, true}) {
    const Grid<u32>& first = is_depth ? depth : color;
    if (first != layer_of(fresh.efb, is_depth, 0)) draw_layer(first, is_depth, 0);
  }
  // The further samples start as copies of the first, when antialiasing is first switched on.
  for (u32 sample = 1; sample < efb.samples(); ++sample) {
    for (const bool is_depth : {false, true}) {
      const Grid<u32> further = layer_of(efb, is_depth, sample);
      if (further != (is_depth ? depth : color)) draw_layer(further, is_depth, sample);
    }
  }
}

void LeadIn::clear(Rect area, u32 color, u32 depth) {
  Registers state = plain_state();
  const Rgba8 rgba = color_stored_as(color, state.get<bp::PixelControl>().format);
  state.set(bp::ClearRedAlpha{rgba.r, rgba.a});
  state.set(bp::ClearBlueGreen{rgba.b, rgba.g});
  state.set(bp::ClearDepth{depth});

  // Only a copy can clear. This one is in the format that writes least.
  const auto width = static_cast<u32>(area.width());
  const auto height = static_cast<u32>(area.height());
  state.set(bp::CopySource{static_cast<u32>(area.left), static_cast<u32>(area.top)});
  state.set(bp::CopySize{width - 1, height - 1});
  state.set(bp::CopyDestination{scratch_address / line_size});
  state.set(bp::CopyStride{TextureShape{TextureFormat::i4, width}.size() / line_size});
  become(state);
  bp::Copy copy{.clamp_top = true, .clamp_bottom = true, .clear = true};
  copy.set_format(CopyFormat::r4);
  out_.set(copy);
  // Writing this register waits for the copy.
  out_.set(state.get<bp::PixelControl>());
  use_memory(scratch_address, TextureShape{TextureFormat::i4, width, height}.size());
}

void LeadIn::draw_layer(const Grid<u32>& words, bool is_depth, u32 sample) {
  Registers state = textured_state(0);
  const PixelFormat format = is_depth ? PixelFormat::z24 : state.get<bp::PixelControl>().format;
  Image image(efb_width, efb_height);
  std::ranges::transform(words.pixels, image.pixels.begin(),
                         [format](u32 word) { return color_stored_as(word, format); });

  state.set(bp::TextureImage{efb_width - 1, efb_height - 1, TextureFormat::rgba8});
  state.set(bp::TextureAddress{scratch_address / line_size});
  state.set(bp::BlendMode{.color_write = !is_depth, .alpha_write = !is_depth});
  state.set(bp::ZMode{.test = true, .func = Compare::always, .write = is_depth});
  if (is_depth) state.set(bp::DepthTexture{DepthTextureFormat::z24, DepthTextureOp::replace});
  state.set(bp::GenMode{.tex_coords = 1, .multisample = sample > 0});
  if (sample > 0) {
    // This sample alone is put in the left half of its pixel, and only those halves are drawn.
    bp::SamplePositions positions{{9, 9, 9}, {6, 6, 6}};
    positions.x[sample] = 3;
    for (u32 pixel = 0; pixel < bp::SamplePositions::slot.count; ++pixel)
      state.set(positions, pixel);
  }
  become(state);
  invalidate_textures();
  upload(scratch_address, encode_texture(image, TextureFormat::rgba8).texels);

  constexpr u32 corners = 4;
  const u32 quads = sample == 0 ? 1 : efb_width;
  out_.begin_draw(Primitive::quads, 0, static_cast<u16>(corners * quads));
  for (u32 quad = 0; quad < quads; ++quad) {
    const auto left = static_cast<float>(quad);
    put_quad(left, sample == 0 ? efb_width : left + 0.5F);
  }
  invalidate_textures();
}

/// It reaches from the top of the EFB to the bottom, between two columns.
void LeadIn::put_quad(float left, float right) {
  const std::array<std::array<float, 2>, 4> corners{{{left, 0}, {right, 0}, {right, 1}, {left, 1}}};
  for (const auto [column, t] : corners) {
    const float s = column / efb_width;
    out_.put(2 * s - 1, 1 - 2 * t, 0.5F, s, t);
  }
}

void LeadIn::restore_texture_cache() {
  const Registers& own = chip_.registers();
  for (u32 map = 0; map < map_count; ++map) {
    const core::Binding& binding = chip_.bindings[map];
    if (!binding.texture || !binding.resident || binding.source.preloaded ||
        binding.source != core::TextureSource::of_map(own, map))
      continue;
    Registers state = textured_state(map);
    constexpr u32 first = bp::TextureMode::slot.base;
    std::copy(&own.bp[first], &own.bp[bp::TevColor::slot.base], &state.bp[first]);
    become(state);
    upload(binding.source.address, binding.texture->encoded());
    // A quad with no area draws nothing, but still has the map sampled.
    out_.begin_draw(Primitive::quads, 0, 4);
    put_quad(0, 0);
  }
}

void LeadIn::restore_vertex_history() {
  constexpr AttributeMode direct = AttributeMode::direct;
  Registers state = plain_state();
  state.set(cp::VcdLow{.position = direct, .normal = direct, .color0 = direct, .color1 = direct});
  auto format = state.get<cp::VatA>();
  format.three_normals = true;
  state.set(format);
  state.set(xf::InputCounts{.colors = 2, .normals = 2});
  become(state);

  // The vertices all lie in one place, so nothing is drawn.
  core::VertexHistory history = chip_.history;
  out_.begin_draw(Primitive::quads, 0, core::VertexHistory::color_depth);
  for (u32 vertex = 0; vertex < core::VertexHistory::color_depth; ++vertex) {
    const core::VertexInputs inputs = history.remembered();
    out_.put(0.0F, 0.0F, 0.5F);
    for (const auto& [x, y, z] : inputs.normals) out_.put(x, y, z);
    for (u32 input = 0; input < inputs.colors.size(); ++input) {
      const Rgba8 color = core::to_rgba(inputs.colors[input]);
      out_.put(color.r, color.g, color.b, color.a);
      history.remember_color(input, inputs.colors[input]);
    }
  }
}

void LeadIn::invalidate_textures() {
  for (const bp::TextureInvalidate bank : invalidate_both_banks) out_.set(bank);
}

void LeadIn::upload(u32 address, std::vector<u8> bytes) {
  use_memory(address, bytes.size());
  updates_.push_back({.position = static_cast<u32>(out_.size()),
                      .address = address,
                      .data = SharedBytes(std::move(bytes))});
}

void LeadIn::use_memory(u32 address, std::size_t size) {
  used_memory_[address] = std::max(used_memory_[address], size);
}

Frame LeadIn::finish() && {
  become(chip_.registers());
  for (const auto& [address, size] : std::exchange(used_memory_, {}))
    upload(address, std::vector<u8>(size));
  return {SharedBytes(out_.take()), std::move(updates_)};
}

}  // namespace vaquita
