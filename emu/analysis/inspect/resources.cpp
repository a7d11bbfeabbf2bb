#include <vaquita/analysis/inspect/resources.hpp>

#include <set>

namespace vaquita::inspect {
namespace {

constexpr u32 palette_entry_size = 2;

std::set<u32> maps_in_use(const Registers& registers) {
  const auto mode = registers.get<bp::GenMode>();
  const auto indirect = registers.get<bp::IndirectSources>();
  std::set<u32> maps(indirect.map.begin(),
                     indirect.map.begin() + std::min<std::size_t>(mode.indirect_stages, 4));
  for (u32 stage = 0; stage <= mode.last_stage; ++stage) {
    if (const TevStageSetup setup = registers.tev_stage(stage); setup.textured)
      maps.insert(setup.map);
  }
  return maps;
}

u32 palette_start(const Registers& registers, u32 map) {
  constexpr u32 position_size = 512;
  return tmem_palettes + registers.get<bp::TexturePalette>(map).position * position_size;
}

/// Palette entries are coded like texels, and a texture one tile wide holds its texels in order.
Image decode_palette(const Gpu& gpu, u32 map, u32 entries) {
  constexpr std::array formats{TextureFormat::ia8, TextureFormat::rgb565, TextureFormat::rgb5a3};
  const auto format = static_cast<u32>(gpu.registers().get<bp::TexturePalette>(map).format);
  if (entries == 0 || format >= formats.size()) return {};
  const u32 width = tile_shape(formats[format]).width;
  Image palette = decode_texture({formats[format], width, entries / width}, 0,
                                 gpu.tmem().subspan(palette_start(gpu.registers(), map)));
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
  for (const u32 map : maps_in_use(registers)) {
    const TextureShape shape = TextureShape::of_map(registers, map);
    std::optional<u32> address;
    if (!registers.get<bp::TextureEvenRegion>(map).preloaded)
      address = registers.get<bp::TextureAddress>(map).line * line_size;
    textures.push_back({map, shape, address, gpu.texture(map),
                        decode_palette(gpu, map, palette_entries(shape.format))});
  }
  return textures;
}

std::vector<TmemRegion> tmem_regions(const Registers& registers) {
  using Use = TmemRegion::Use;
  std::vector<TmemRegion> regions;
  for (const u32 map : maps_in_use(registers)) {
    const auto add = [&](Use use, u32 start, u32 size) {
      if (size != 0) regions.push_back({map, use, start, std::min(size, tmem_size - start)});
    };
    const auto cache_size = [](auto region) {
      return 512U << (region.width_code + region.height_code);
    };
    const TextureShape shape = TextureShape::of_map(registers, map);
    const auto even = registers.get<bp::TextureEvenRegion>(map);
    const auto odd = registers.get<bp::TextureOddRegion>(map);
    std::array<u32, 2> sizes = preloaded_sizes(shape);
    if (!even.preloaded) sizes = {cache_size(even), sizes[1] == 0 ? 0 : cache_size(odd)};
    const Use use = even.preloaded ? Use::preloaded : Use::cache;
    add(use, even.line * line_size, sizes[0]);
    add(use, odd.line * line_size, sizes[1]);
    add(Use::palette, palette_start(registers, map),
        palette_entries(shape.format) * palette_entry_size);
  }
  return regions;
}

Image copy_result(Inspector& inspector, const CopyRecord& copy) {
  const Gpu& gpu = inspector.run(copy.command + 1);
  const CopyPlan& plan = copy.plan;
  if (plan.control.to_xfb) return gpu.picture();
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
