#pragma once

#include <vaquita/api/texture.hpp>

#include "api/commands/heap.hpp"

namespace vaquita::api {

struct Texels {
  TextureShape shape;
  std::shared_ptr<Block> image;
  std::shared_ptr<Block> palette{};  ///< If the format has one.
  PaletteFormat palette_format{};
};

/// The eight texture maps. Each has a cache region and a palette slot of its own in TMEM.
class TextureUnits {
 public:
  static constexpr u32 map_count = 8;

  TextureUnits(CommandWriter& out, Heap& heap) : out_(out), heap_(heap) {}

  void bind(u32 map, const Texture& texture);

 private:
  void load_palette(u32 map, const Texels& texels);

  CommandWriter& out_;
  Heap& heap_;
  std::array<std::shared_ptr<const Block>, map_count> loaded_palettes_;
};

}  // namespace vaquita::api
