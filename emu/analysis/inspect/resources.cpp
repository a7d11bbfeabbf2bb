#include <vaquita/analysis/inspect/resources.hpp>

#include "analysis/inspect/overlays.hpp"
#include "gx/sampled_maps.hpp"
#include "gx/tmem_layout.hpp"

namespace vaquita::inspect {
namespace {

u32 palette_of_map(const Registers& registers, u32 map) {
  return palette_start(registers.get<bp::TexturePalette>(map).position);
}

/// Palette entries are coded like texels, and a texture one tile wide holds its texels in order.
Image decode_palette(const Gpu& gpu, u32 map, u32 entries) {
  constexpr std::array formats{TextureFormat::ia8, TextureFormat::rgb565, TextureFormat::rgb5a3};
  const auto format = static_cast<u32>(gpu.registers().get<bp::TexturePalette>(map).format);
  if (entries == 0 || format >= formats.size()) return {};
  const u32 width = tile_shape(formats[format]).width;
  Image palette = decode_texture({formats[format], width, entries / width}, 0,
                                 gpu.tmem().subspan(palette_of_map(gpu.registers(), map)));
  palette.width = entries > 256 ? 128 : 16;
  palette.height = static_cast<int>(entries) / palette.width;
  return palette;
}

/// The bytes of a preloaded chain in its even and odd regions. RGBA8 puts half a tile in each.
std::array<u32, 2> preloaded_sizes(TextureShape shape) {
  if (shape.format == TextureFormat::rgba8) return {shape.size() / 2, shape.size() / 2};
  std::array<u32, 2> sizes{};
  for (u32 level = 0; level < shape.levels; ++level)
    sizes[level % 2] += shape.offset_of(level + 1) - shape.offset_of(level);
  return sizes;
}

}  // namespace

std::vector<BoundTexture> bound_textures(Gpu& gpu) {
  const Registers& registers = gpu.registers();
  std::vector<BoundTexture> textures;
  const MapSet maps = looked_up_maps(registers);
  for (u32 map = 0; map < map_count; ++map) {
    if (!maps[map]) continue;
    const TextureShape shape = TextureShape::of_map(registers, map);
    std::optional<u32> address;
    if (!registers.get<bp::TextureEvenRegion>(map).preloaded)
      address = texture_address(registers, map);
    textures.push_back({map, shape, address, gpu.texture(map),
                        decode_palette(gpu, map, palette_entries(shape.format))});
  }
  return textures;
}

Image show_channels(Image image, TextureChannels channels) {
  if (channels == TextureChannels::rgba) return image;
  for (Rgba8& texel : image.pixels) {
    const u8 level = channels == TextureChannels::red     ? texel.r
                     : channels == TextureChannels::green ? texel.g
                     : channels == TextureChannels::blue  ? texel.b
                                                          : texel.a;
    texel = channels == TextureChannels::rgb ? Rgba8{texel.r, texel.g, texel.b} : grey(level);
  }
  return image;
}

std::vector<TmemRegion> tmem_regions(const Registers& registers) {
  using Use = TmemRegion::Use;
  std::vector<TmemRegion> regions;
  const MapSet maps = looked_up_maps(registers);
  for (u32 map = 0; map < map_count; ++map) {
    if (!maps[map]) continue;
    const auto add = [&](Use use, u32 start, u32 size) {
      if (size != 0) regions.push_back({map, use, start, std::min(size, tmem_size - start)});
    };
    const TextureShape shape = TextureShape::of_map(registers, map);
    const auto even = registers.get<bp::TextureEvenRegion>(map);
    const auto odd = registers.get<bp::TextureOddRegion>(map);
    std::array<u32, 2> sizes = preloaded_sizes(shape);
    if (!even.preloaded)
      sizes = {cache_region(even).size, sizes[1] == 0 ? 0 : cache_region(odd).size};
    const Use use = even.preloaded ? Use::preloaded : Use::cache;
    add(use, even.line * line_size, sizes[0]);
    add(use, odd.line * line_size, sizes[1]);
    add(Use::palette, palette_of_map(registers, map),
        palette_entries(shape.format) * palette_entry_size);
  }
  return regions;
}

Image copy_result(Inspector& inspector, const CopyRecord& copy) {
  const Gpu& gpu = inspector.run(copy.command + 1);
  const CopyPlan& plan = copy.plan;
  if (plan.control.to_xfb) return *gpu.display_lines();
  std::vector<u8> tiles(std::size_t{plan.rows} * plan.row_bytes);
  for (u32 row = 0; row < plan.rows; ++row) {
    gpu.memory().read(plan.address + row * plan.stride,
                      std::span(tiles).subspan(row * plan.row_bytes, plan.row_bytes));
  }
  return decode_texture({texture_format_of(plan.control.format()), static_cast<u32>(plan.width),
                         static_cast<u32>(plan.height)},
                        0, tiles);
}

}  // namespace vaquita::inspect
