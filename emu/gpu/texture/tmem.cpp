#include "gpu/texture/tmem.hpp"

#include "gx/tmem_layout.hpp"

namespace vaquita::core {

Tmem::Tmem(ByteSpan image) : bytes_(std::make_shared<std::vector<u8>>(tmem_size)) {
  std::copy_n(image.begin(), std::min<std::size_t>(image.size(), tmem_size), bytes_->begin());
}

std::span<u8> Tmem::edit_line(u32 line) {
  if (bytes_.use_count() > 1) bytes_ = std::make_shared<std::vector<u8>>(*bytes_);
  return std::span(*bytes_).subspan(offset_of(line), line_size);
}

MemoryRange Tmem::load_palette(const Registers& registers, const Memory& memory) {
  const auto load = registers.get<bp::PaletteLoad>();
  u32 address = registers.get<bp::PaletteSource>().line * line_size;
  // GameCube games set higher bits, and rely on their being ignored.
  if (memory.console() == Console::gamecube) address &= low_bits(25);
  for (u32 line = 0; line < load.lines; ++line) {
    memory.read(address + line * line_size,
                edit_line(palette_start(load.position) / line_size + line));
  }
  return {address, load.lines * line_size};
}

MemoryRange Tmem::preload(const Registers& registers, const Memory& memory) {
  const auto load = registers.get<bp::Preload>();
  const u32 address = registers.get<bp::PreloadSource>().line * line_size;
  const u32 halves = load.kind == PreloadKind::bits32 ? 2 : 1;
  for (u32 line = 0; line < load.tiles * halves; ++line) {
    memory.read(
        address + line * line_size,
        edit_line(registers.get<bp::PreloadDestination>(line % halves).line + line / halves));
  }
  return {address, load.tiles * halves * line_size};
}

PaletteView Tmem::palette(const Registers& registers, u32 map) const {
  const auto palette = registers.get<bp::TexturePalette>(map);
  const ByteSpan rest = bytes().subspan(palette_start(palette.position));
  const u32 size =
      palette_entry_size * palette_entries(registers.get<bp::TextureImage>(map).format);
  return {palette.format, rest.first(std::min<std::size_t>(size, rest.size()))};
}

void Tmem::gather(const Registers& registers, u32 map, std::vector<u8>& chain) const {
  const TextureShape shape = TextureShape::of_map(registers, map);
  const u32 halves = shape.format == TextureFormat::rgba8 ? 2 : 1;
  // Levels alternate between the two regions. So do the two halves of an RGBA8 tile.
  std::array<u32, 2> next_line{registers.get<bp::TextureEvenRegion>(map).line,
                               registers.get<bp::TextureOddRegion>(map).line};
  chain.clear();
  for (u32 level = 0; level < shape.levels; ++level) {
    for (u32 line = 0; line < shape.tiles_across(level) * shape.tiles_down(level) * halves;
         ++line) {
      const ByteSpan source =
          bytes().subspan(offset_of(next_line[(level + line % halves) % 2]++), line_size);
      chain.insert(chain.end(), source.begin(), source.end());
    }
  }
}

}  // namespace vaquita::core
