// devkitPro's texture scripts (.scf), which have a tag for each texture:
//
//   <filepath="crate.bmp" id="crate" colfmt=4 mipmap=yes maxlod=3 />
#pragma once

#include <filesystem>
#include <optional>
#include <vaquita/gx/texture_layout.hpp>

namespace vaquita::cli {

/// The defaults are those of gxtexconv, devkitPro's converter.
struct ScriptTag {
  std::string place;  ///< "FILE:LINE", for messages.
  std::filesystem::path picture;
  std::string id;  ///< The macro that stands for the texture's number.
  TextureFormat format = TextureFormat::rgba8;
  PaletteFormat palette_format = PaletteFormat::rgb565;
  bool mipmaps = false;
  u8 min_lod = 0;    ///< How often the picture is halved to give the first level.
  u8 max_lod = 0;    ///< How often it is halved to give the last.
  u8 remap_lod = 0;  ///< The lowest LOD that the texture asks to be sampled at.
  std::optional<int> width;
  std::optional<int> height;
};

/// Pictures are found from the script's folder. It warns of whatever gxtexconv would ignore, and
/// throws Error, with the line, for a bad script.
std::vector<ScriptTag> read_texture_script(const std::filesystem::path& path);

}  // namespace vaquita::cli
