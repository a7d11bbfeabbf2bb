// The part of the Bridge that works out which host memory a command reads.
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
      if (maps[map]) mirror_texture(map);
    }
  } else if (const auto* load = command.as<command::LoadIndexed>()) {
    mirror_array(load->array, 4 * load->words, 4, {&load->index, 1});
  } else if (const auto* bp_load = command.as<command::LoadBp>()) {
    if (bp_load->address == bp::PaletteLoad::slot.base) {
      mirror_tmem_source<bp::PaletteSource>(registers.get<bp::PaletteLoad>().lines, "a palette");
    } else {
      const auto preload = registers.get<bp::Preload>();
      const u32 lines_per_tile = preload.kind == PreloadKind::bits32 ? 2 : 1;
      mirror_tmem_source<bp::PreloadSource>(preload.tiles * lines_per_tile, "a texture");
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
    mirror_array(number, layout.data_size, word_of(static_cast<Attribute>(number), layout),
                 indices_);
  }
}

void Bridge::mirror_array(u32 number, u32 size, u32 word, std::span<const u32> indices) {
  const Registers& registers = program_.registers();
  u8* data = host_.pointer(registers.get<cp::ArrayBase>(number).address);
  if (!data) {
    log().report_call(site_, hazards::rules::null_address,
                      "an index points into an array that was never set");
    return;
  }
  const bool vertices = number < attribute_count;
  Mirrors::Placement placement = mirrors_.read(
      {{data, size, registers.get<cp::ArrayStride>(number).bytes, host_.word_size(data, word)},
       indices,
       vertices ? UpdateKind::vertex_array : UpdateKind::xf_data,
       vertices ? "a vertex array" : "an array of matrices or lights",
       site_});
  update(std::move(placement.updates));
  // The vertex cache may hold the new elements' neighbours, and with them what was there before.
  if (placement.extended) out_.invalidate_vertex_cache();
  send_address(cp::ArrayBase{placement.address}, number);
}

void Bridge::mirror_texture(u32 map) {
  const Registers& registers = program_.registers();
  const HostArray texture = block(registers.get<bp::TextureAddress>(map).line * line_size,
                                  TextureShape::of_map(registers, map).size());
  if (!texture.data || registers.get<bp::TextureEvenRegion>(map).preloaded) return;
  Mirrors::Placement placement =
      mirrors_.read({texture, only_element, UpdateKind::texture, "a texture", site_});
  if (!in_cache_.insert(placement.address).second && placement.changed) {
    log().report_call(site_, hazards::rules::stale_texture,
                      "the texture has changed since it was last sampled, and a console may still "
                      "have the old texels");
  }
  // The invalidation also keeps the update from the draws before it: see MemoryUpdate.
  if (!placement.updates.empty()) invalidate_textures();
  update(std::move(placement.updates));
  send_address(bp::TextureAddress{placement.address / line_size}, map);
}

template <Register SourceAddress>
void Bridge::mirror_tmem_source(u32 lines, std::string_view what) {
  const HostArray source =
      block(program_.registers().get<SourceAddress>().line * line_size, lines * line_size);
  if (!source.data || lines == 0) return;
  Mirrors::Placement placement =
      mirrors_.read({source, only_element, UpdateKind::tmem_source, what, site_});
  update(std::move(placement.updates));
  send_address(SourceAddress{placement.address / line_size});
}

HostArray Bridge::block(u32 handle, u32 size) const {
  u8* data = host_.pointer(handle);
  return {.data = data, .size = size, .word = host_.word_size(data, 1)};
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
