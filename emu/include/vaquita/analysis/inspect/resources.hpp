// The textures, palettes, TMEM regions and copies that a frame works with.
#pragma once

#include <vaquita/analysis/inspect/inspector.hpp>
#include <vaquita/gx/texture_layout.hpp>

namespace vaquita::inspect {

struct BoundTexture {
  u32 map = 0;
  TextureShape shape;
  std::optional<u32> address;  ///< Nothing if it was preloaded into TMEM.
  std::vector<Image> levels;
  Image palette;  ///< In rows of 16 entries or, for 14-bit indices, 128. Empty if it has none.
};

/// The texture maps that the TEV and indirect stages look up, under the Gpu's registers.
std::vector<BoundTexture> bound_textures(Gpu& gpu);

enum class TextureChannels : u8 { rgba, rgb, red, green, blue, alpha };

/// All but `rgba` give an opaque image, in which a single channel is grey.
Image show_channels(Image image, TextureChannels channels);

struct TmemRegion {
  enum class Use : u8 { cache, preloaded, palette };

  u32 map = 0;
  Use use{};
  u32 start = 0;
  u32 size = 0;
};

/// The parts of TMEM that those maps occupy.
std::vector<TmemRegion> tmem_regions(const Registers& registers);

/// What a copy wrote, read back as a texture or as the television's picture.
Image copy_result(Inspector& inspector, const CopyRecord& copy);

}  // namespace vaquita::inspect
