// The part of the Bridge that works out which host memory a command reads.
#include <fmt/format.h>

#include <vaquita/gx/texture_layout.hpp>

#include "gx/sampled_maps.hpp"
#include "gx/tmem_layout.hpp"
#include "ogc/bridge/bridge.hpp"

namespace vaquita::ogc {
namespace {

/// Colours of three and four bytes are arrays of bytes, as GXColor is.
u32 word_of(Attribute attribute, const AttributeLayout& layout) {
  if (is_color(attribute)) return layout.data_size == 2 ? 2 : 1;
  return size_of(layout.type);
}

}  // namespace

void Bridge::mirror_inputs(const Command& command) {
  const Registers& registers = program_.registers();
  if (const auto* draw = command.as<command::Draw>(); draw && draw->count > 0) {
    mirror_vertices(*draw);
    // Programs free textures that are still loaded, so the other maps must not be touched.
    const MapSet maps = sampled_maps(registers);
    for (u32 map = 0; map < map_count; ++map) {
      if (maps[map]) mirror_texture(map, !hazards::covers_nothing(*draw));
    }
  } else if (const auto* load = command.as<command::LoadIndexed>()) {
    indices_ = {load->index};
    mirror_array(load->array, 4 * load->words, 4);
  } else if (const auto* bp_load = command.as<command::LoadBp>()) {
    if (bp_load->address == bp::PaletteLoad::slot.base) {
      mirror_palette();
    } else {
      mirror_preload();
    }
  }
}

/// Mirrors all that a command reads. If the console's memory fills up on the way, it is emptied and
/// the inputs that were placed first are lost, so it starts again.
void Bridge::prepare(const Command& command) {
  for (int attempt = 0; attempt < 3; ++attempt) {
    if (std::exchange(generation_, mirrors_.generation()) != mirrors_.generation()) {
      out_.invalidate_vertex_cache();
      invalidate_textures();
    }
    mirror_inputs(command);
    if (generation_ == mirrors_.generation()) return;
  }
  throw Error("one draw reads more textures and arrays than a console's memory holds");
}

void Bridge::mirror_vertices(const command::Draw& draw) {
  for (u32 number = 0; number < attribute_count; ++number) {
    const AttributeLayout& layout = draw.layout->attributes[number];
    if (!layout.indexed()) continue;
    indices_.clear();
    for (u32 vertex = 0; vertex < draw.count; ++vertex) {
      if (draw.layout->skips(draw.vertex(vertex))) continue;
      for (u32 which = 0; which < layout.indices; ++which)
        indices_.push_back(layout.index(draw.vertex(vertex), which));
    }
    if (indices_.empty()) return;
    const auto attribute = static_cast<Attribute>(number);
    mirror_array(number, layout.data_size, word_of(attribute, layout),
                 is_color(attribute) ? &layout : nullptr);
  }
}

/// Mirrors the elements that `indices_` name. `word` is the size of the numbers in their format.
void Bridge::mirror_array(u32 number, u32 size, u32 word, const AttributeLayout* color) {
  const Registers& registers = program_.registers();
  const bool vertices = number < attribute_count;
  const BufferUse use = vertices ? BufferUse::vertex_array : BufferUse::xf_array;
  const u32 stride = registers.get<cp::ArrayStride>(number).bytes;
  const HostArray reached = block(use, registers.get<cp::ArrayBase>(number).address,
                                  *std::ranges::max_element(indices_) * stride + size);
  if (reached.padding > 0)
    std::erase_if(indices_, [&](u32 index) { return index * stride + size > reached.size; });
  if (indices_.empty()) return;

  HostArray array{reached.data, size, stride};
  const std::optional<u32> declared = host_.declared_word(array.data);
  const bool is_known = declared || is_in_console_order(array);
  array.word = is_known ? declared.value_or(1) : word;
  Mirrors::Placement placement = mirrors_.read(
      {array, indices_, vertices ? UpdateKind::vertex_array : UpdateKind::xf_data, use, site_});
  if (color != nullptr && size == sizeof(Rgba8) && !is_known && !placement.updates.empty())
    byte_order_.note_colors(array.data, stride, indices_, color->color_type, registers, site_);
  update(std::move(placement.updates));
  // The vertex cache may hold the new elements' neighbours, and with them what was there before.
  if (placement.extended) out_.invalidate_vertex_cache();
  send_address(cp::ArrayBase{placement.address}, number);
}

/// Whether the elements that `indices_` name are known to be, as those from a file are.
bool Bridge::is_in_console_order(const HostArray& array) const {
  return std::ranges::all_of(indices_, [&](u32 index) {
    return host_.is_in_console_order({array.data + std::size_t{index} * array.stride, array.size});
  });
}

void Bridge::mirror_texture(u32 map, bool fetched) {
  const Registers& registers = program_.registers();
  byte_order_.check_loads_for(map, registers);
  const u32 address = registers.get<bp::TextureAddress>(map).line * line_size;
  if (address == 0 || registers.get<bp::TextureEvenRegion>(map).preloaded) return;
  const TextureShape shape = TextureShape::of_map(registers, map);
  if (!fetched) {
    // The GPU only needs an address at which the texture fits.
    const u32 anywhere = mirrors_.place_for_writing({.padding = shape.size()}, false);
    return send_address(bp::TextureAddress{anywhere / line_size}, map);
  }

  HostArray texture = block(BufferUse::texture, address, hazards::stored_levels(shape).size());
  if (texture.data == nullptr) return;
  // The levels past 1x1 repeat that one.
  if (texture.padding == 0 && texture.size < shape.size())
    texture.repeated = tile_shape(shape.format).bytes;
  texture.padding = shape.size() - texture.size;
  Mirrors::Placement placement =
      mirrors_.read({texture, only_element, UpdateKind::texture, BufferUse::texture, site_});
  const std::optional<u32> earlier = placement.earlier_address;
  const bool takes_cached_place = earlier && in_cache_.contains(*earlier) &&
                                  !placement.updates.empty() &&
                                  !std::ranges::equal(placement.updates[0].data.span(),
                                                      memory_.from(*earlier).first(shape.size()));
  if ((!in_cache_.insert(placement.address).second && placement.changed) || takes_cached_place) {
    log().report_call(site_, hazards::rules::stale_texture,
                      "the texture has changed since it was last sampled, and a console may still "
                      "have the old texels");
  }
  if (!placement.updates.empty()) {
    if (is_of_unknown_order(texture))
      byte_order_.check_texture(texture.data, shape, placement.updates[0].data, registers, site_);
    // The invalidation also keeps the update from the draws before it: see MemoryUpdate.
    invalidate_textures();
  }
  update(std::move(placement.updates));
  send_address(bp::TextureAddress{placement.address / line_size}, map);
}

void Bridge::mirror_palette() {
  const auto load = program_.registers().get<bp::PaletteLoad>();
  mirror_tmem_source<bp::PaletteSource>(
      load.lines, BufferUse::palette,
      tmem_palettes + load.position * bp::PaletteLoad::position_step);
}

void Bridge::mirror_preload() {
  const Registers& registers = program_.registers();
  const auto preload = registers.get<bp::Preload>();
  const u32 lines_per_tile = preload.kind == PreloadKind::bits32 ? 2 : 1;
  mirror_tmem_source<bp::PreloadSource>(preload.tiles * lines_per_tile, BufferUse::texture,
                                        registers.get<bp::PreloadDestination>(0).line * line_size);
}

template <Register SourceAddress>
void Bridge::mirror_tmem_source(u32 lines, BufferUse use, u32 tmem_address) {
  if (lines == 0) return;
  const u32 address = program_.registers().get<SourceAddress>().line * line_size;
  const HostArray source = block(use, address, lines * line_size);
  if (source.data == nullptr) return;
  HostArray meant = source;
  meant.size =
      static_cast<u32>(checks_.rules.meant_size(access_of(use, {source.data, source.size}, site_)));
  Mirrors::Placement placement =
      mirrors_.read({source, only_element, UpdateKind::tmem_source, use, site_, meant.size});
  const bool is_new = !placement.updates.empty();
  update(std::move(placement.updates));
  if (is_new) {
    const u32 unknown = is_of_unknown_order(meant) ? meant.size : 0;
    byte_order_.note_load(tmem_address, memory_.from(placement.address).first(unknown), site_);
  }
  send_address(SourceAddress{placement.address / line_size});
}

/// The bytes at an address, as far as the program has them. The rest are the padding.
HostArray Bridge::block(BufferUse use, u32 address, u32 size) {
  const u8* start = host_.pointer(address);
  if (start == nullptr) {
    log().report_call(site_, hazards::rules::null_address,
                      fmt::format("the address of {} is {}", hazards::describe(use),
                                  address == 0 ? "null, or was never set" : "not a physical one"));
  }
  const std::span<u8> bytes = checks_.reach(use, host_bytes(start, size), site_);
  const auto length = static_cast<u32>(bytes.size());
  return {.data = bytes.data(),
          .size = length,
          .word = host_.declared_word(start).value_or(1),
          .padding = size - length};
}

bool Bridge::is_of_unknown_order(const HostArray& array) {
  return !host_.declared_word(array.data) && !host_.is_in_console_order({array.data, array.size});
}

void Bridge::update(std::vector<MemoryUpdate> updates) {
  for (MemoryUpdate& next : updates) {
    feed_gpu();
    memory_.write(next.address, next.data);
    next.position = static_cast<u32>(out_.size());
    updates_.push_back(std::move(next));
  }
}

void Bridge::invalidate_textures() {
  for (const bp::TextureInvalidate bank : invalidate_both_banks) out_.set(bank);
}

}  // namespace vaquita::ogc
