// vaquita tex: pictures to and from TPL files.
#include <fmt/format.h>

#include <vaquita/base/files.hpp>

#include "cli/arguments/input.hpp"
#include "cli/textures/pictures.hpp"
#include "cli/textures/texture_script.hpp"

namespace vaquita::cli {
namespace {

/// As make and Ninja read a file's name.
std::string escaped_for_make(const std::filesystem::path& path) {
  std::string result;
  for (const char letter : std::filesystem::absolute(path).string()) {
    if (letter == ' ' || letter == '#') result += '\\';
    result.append(letter == '$' ? 2 : 1, letter);
  }
  return result;
}

class Tex final : public Subcommand {
  void declare(CLI::App& app) override {
    add_value(app, "INPUT", inputs_, "PNG or BMP files, a texture script (.scf), or a TPL file")
        ->required();
    add_value(app, "-o,--output", output_,
              "A .tpl, .png or .bmp file; without it, list the textures")
        ->type_name("FILE");
    add_value(app, "--format", format_, "Of the textures made from pictures (default: rgba8)");
    add_value(app, "--palette-format", defaults_.palette_format,
              "(default: the one that loses least)");
    app.add_flag("--mipmaps", defaults_.mipmaps, "Add every smaller level");
    add_value(app, "--wrap", defaults_.wrap_s, "(default: repeat if the size allows it)");
    add_value(app, "--index", index_, "The texture to write as a picture (default: 0)");
    add_value(app, "--level", level_, "Its mip level (default: 0)");
    add_value(app, "--header", header_, "Write a script's ids as C macros")->type_name("FILE");
    add_value(app, "--depfile", depfile_, "Write the pictures used, as a rule for make")
        ->type_name("FILE");
  }

  ExitCode run() override {
    defaults_.format = format_.value_or(defaults_.format);
    defaults_.wrap_t = defaults_.wrap_s;
    for (const std::string& input : inputs_) add(input);
    if (output_.empty()) {
      list();
    } else if (extension_of(output_) == ".tpl") {
      write_file(output_, encode_tpl(textures_));
    } else {
      save_picture(chosen_level(), output_);
    }
    if (!header_.empty()) write_file(header_, "#pragma once\n\n" + macros_);
    if (!depfile_.empty()) write_file(depfile_, escaped_for_make(output_) + ":" + pictures_ + "\n");
    return ExitCode::success;
  }

  void add(const std::string& input) {
    if (extension_of(input) == ".scf") {
      refuse_format(input);
      for (const TextureRecipe& recipe : read_texture_script(input)) {
        const SharedBytes picture = read_file(recipe.picture);
        add(recipe, picture);
      }
      return;
    }
    const SharedBytes bytes = read_argument(input);
    TextureRecipe recipe = defaults_;
    recipe.picture = describe_argument(input);
    if (!is_tpl(bytes) && extension_of(input) != ".tpl") return add(recipe, bytes);
    refuse_format(input);
    for (TplTexture& texture : decode_tpl(bytes, recipe.picture.string()))
      textures_.push_back(std::move(texture));
  }

  void add(const TextureRecipe& recipe, ByteSpan picture) {
    if (!recipe.id.empty()) macros_ += fmt::format("#define {} {}\n", recipe.id, textures_.size());
    pictures_ += " " + escaped_for_make(recipe.picture);
    textures_.push_back(make_texture(recipe, decode_picture(picture, recipe.picture.string())));
  }

  void refuse_format(const std::string& input) const {
    if (format_ || defaults_.palette_format || defaults_.mipmaps || defaults_.wrap_s) {
      throw Error(input + " has its own formats; --format and its like are for PNG and BMP files");
    }
  }

  void list() const {
    for (std::size_t index = 0; index < textures_.size(); ++index) {
      const TplTexture& texture = textures_[index];
      const TextureShape shape = texture.shape;
      fmt::print("{}: {}x{} {}, {} level{}", index, shape.width, shape.height,
                 name_of(shape.format), shape.levels, shape.levels == 1 ? "" : "s");
      if (!texture.palette.empty())
        fmt::print(", {} {} colours", texture.palette.size() / 2, name_of(texture.palette_format));
      fmt::print("\n");
    }
  }

  Image chosen_level() const {
    if (index_ >= textures_.size())
      throw Error(fmt::format("--index: there are {} textures, counted from 0", textures_.size()));
    const TplTexture& texture = textures_[index_];
    if (level_ >= texture.shape.levels)
      throw Error(
          fmt::format("--level: there are {} levels, counted from 0", texture.shape.levels));
    return decode_texture(texture.shape, level_, texture.texels, texture.palette_view());
  }

  std::vector<std::string> inputs_;
  std::filesystem::path output_;
  std::filesystem::path header_;
  std::filesystem::path depfile_;
  std::optional<TextureFormat> format_;
  TextureRecipe defaults_;
  u32 index_ = 0;
  u32 level_ = 0;

  std::vector<TplTexture> textures_;
  std::string macros_;
  std::string pictures_;
};

const Registration<Tex> tex_command("tex", "Convert PNG and BMP pictures to and from TPL textures");

}  // namespace
}  // namespace vaquita::cli
