// How to make textures out of pictures, and devkitPro's scripts (.scf), which say so in tags:
//
//   <filepath="crate.bmp" id="crate" colfmt=4 mipmap=yes maxlod=3 />
#pragma once

#include <filesystem>

#include "stream/files/tpl.hpp"

namespace vaquita::cli {

struct TextureRecipe {
  std::filesystem::path picture;
  std::string id;  ///< The macro that stands for the texture's number.
  TextureFormat format = TextureFormat::rgba8;
  std::optional<PaletteFormat> palette_format;
  bool mipmaps = false;
  u8 min_lod = 0;
  u8 max_lod = 10;
  std::optional<u32> minify;  ///< As libogc numbers filters.
  std::optional<u32> magnify;
  std::optional<Wrap> wrap_s;
  std::optional<Wrap> wrap_t;
  int width = 0;  ///< 0 keeps the picture's.
  int height = 0;
};

/// Pictures are found from the script's folder. Throws Error, with the line, for a bad script.
std::vector<TextureRecipe> read_texture_script(const std::filesystem::path& path);

/// Unless told, a texture repeats if its size allows that, and clamps otherwise.
TplTexture make_texture(const TextureRecipe& recipe, const Image& picture);

}  // namespace vaquita::cli
