#include "cli/textures/texture_script.hpp"

#include <fmt/format.h>

#include <iomanip>
#include <sstream>
#include <vaquita/base/files.hpp>

#include "base/parse.hpp"
#include "cli/textures/pictures.hpp"

namespace vaquita::cli {
namespace {

/// Scripts spell the keys so.
enum class ScriptKey : u8 {
  filepath,
  id,
  colfmt,
  palfmt,
  mipmap,
  minlod,
  maxlod,
  minfilt,
  magfilt,
  wraps,
  wrapt,
  width,
  height
};
enum class ScriptAnswer : u8 { no, yes };

template <class Enum>
Enum parse_code(const std::string& text) {
  const auto value = static_cast<Enum>(parse_natural(text, 0, 15));
  if (name_of(value).empty()) throw Error("there is no number " + text);
  return value;
}

void set_attribute(TextureRecipe& recipe, ScriptKey key, std::string value) {
  const auto number = [&](u64 highest) {
    return static_cast<u16>(parse_natural(value, 0, highest));
  };
  switch (key) {
    case ScriptKey::filepath:
      std::ranges::replace(value, '\\', '/');
      return parse_value(value, recipe.picture);
    case ScriptKey::id:
      recipe.id = value;
      return;
    case ScriptKey::colfmt:
      recipe.format = parse_code<TextureFormat>(value);
      return;
    case ScriptKey::palfmt:
      recipe.palette_format = parse_code<PaletteFormat>(value);
      return;
    case ScriptKey::mipmap:
      recipe.mipmaps =
          parse_choice(value, names_of<ScriptAnswer>()) == static_cast<u8>(ScriptAnswer::yes);
      return;
    case ScriptKey::minlod:
    case ScriptKey::maxlod:
      (key == ScriptKey::minlod ? recipe.min_lod : recipe.max_lod) = static_cast<u8>(number(10));
      return;
    case ScriptKey::minfilt:
    case ScriptKey::magfilt:
      (key == ScriptKey::minfilt ? recipe.minify : recipe.magnify) = number(5);
      return;
    case ScriptKey::wraps:
    case ScriptKey::wrapt:
      (key == ScriptKey::wraps ? recipe.wrap_s : recipe.wrap_t) = parse_code<Wrap>(value);
      return;
    case ScriptKey::width:
    case ScriptKey::height:
      (key == ScriptKey::width ? recipe.width : recipe.height) = number(max_texture_size);
      return;
  }
}

/// Takes what stands between "<" and "/>".
TextureRecipe parse_tag(std::string_view attributes) {
  TextureRecipe recipe;
  std::istringstream in{std::string(attributes)};
  std::string key;
  while (std::getline(in >> std::ws, key, '=')) {
    key.erase(key.find_last_not_of(" \t\r\n") + 1);
    std::string value;
    try {
      if (!(in >> std::quoted(value, '"', '\0'))) throw Error("expected = and a value");
      set_attribute(recipe, static_cast<ScriptKey>(parse_choice(key, names_of<ScriptKey>())),
                    value);
    } catch (const Error& error) {
      throw Error(key + ": " + error.what());
    }
  }
  if (recipe.picture.empty()) throw Error("the tag has no filepath");
  return recipe;
}

}  // namespace

std::vector<TextureRecipe> read_texture_script(const std::filesystem::path& path) {
  const SharedBytes bytes = read_file(path);
  const std::string_view text = as_text(bytes);
  std::vector<TextureRecipe> recipes;
  for (std::size_t start = text.find('<'), end = 0; start != text.npos;
       start = text.find('<', end)) {
    const bool comment = text.substr(start).starts_with("<!--");
    end = text.find(comment ? "-->" : ">", start);
    try {
      if (end == text.npos) throw Error("the tag is never closed");
      if (comment) continue;
      recipes.push_back(
          parse_tag(text.substr(start + 1, end - start - (text[end - 1] == '/' ? 2 : 1))));
      recipes.back().picture = path.parent_path() / recipes.back().picture;
    } catch (const Error& error) {
      throw Error(fmt::format("{}:{}: {}", path.string(),
                              1 + std::ranges::count(text.substr(0, start), '\n'), error.what()));
    }
  }
  if (recipes.empty()) throw Error(path.string() + ": the script names no picture");
  return recipes;
}

TplTexture make_texture(const TextureRecipe& recipe, const Image& picture) {
  const Image base = resized(picture, recipe.width > 0 ? recipe.width : picture.width,
                             recipe.height > 0 ? recipe.height : picture.height);
  TplTexture texture;
  try {
    texture = {encode_texture(mip_chain(base, recipe.mipmaps ? recipe.max_lod + 1 : 1),
                              recipe.format, recipe.palette_format)};
  } catch (const Error& error) {
    throw Error(recipe.picture.string() + ": " + error.what());
  }
  const TextureShape shape = texture.shape;
  const Wrap usual = std::has_single_bit(shape.width) && std::has_single_bit(shape.height)
                         ? Wrap::repeat
                         : Wrap::clamp;
  texture.wrap_s = recipe.wrap_s.value_or(usual);
  texture.wrap_t = recipe.wrap_t.value_or(usual);
  texture.min_lod = recipe.min_lod;
  // Indexed textures cannot blend between levels.
  if (shape.levels > 1)
    texture.mip = texture.palette.empty() ? MipFilter::linear : MipFilter::nearest;
  if (recipe.minify) texture.set_minify(*recipe.minify);
  if (recipe.magnify) texture.magnify = static_cast<Filter>(*recipe.magnify % 2);
  return texture;
}

}  // namespace vaquita::cli
