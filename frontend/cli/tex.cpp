// vaquita tex: pictures to and from TPL files.
#include <fmt/format.h>

#include <vaquita/base/files.hpp>

#include "base/file_system.hpp"
#include "cli/arguments/input.hpp"
#include "cli/arguments/outputs.hpp"
#include "cli/textures/pictures.hpp"
#include "cli/textures/script_converter.hpp"

namespace vaquita::cli {
namespace {

/// As make and Ninja read a file's name.
std::string escaped_for_make(const std::filesystem::path& path) {
  std::string result;
  for (const char letter : portable_path(absolute_path(path)).string()) {
    if (letter == ' ' || letter == '#') result += '\\';
    result.append(letter == '$' ? 2 : 1, letter);
  }
  return result;
}

class Tex final : public Subcommand {
  void declare(CLI::App& app) override {
    add_value(app, "INPUT", inputs_, "Pictures, a texture script (.scf), or a TPL file")
        ->required();
    add_output(app, "-o,--output", output_, Output::texture,
               "A .tpl, .png or .bmp file; without it, list the textures");
    add_value(app, "--format", format_, "Of the textures made from pictures (default: rgba8)");
    add_value(app, "--palette-format", palette_format_, "(default: the one that loses least)");
    app.add_flag("--mipmaps", mipmaps_, "Add every smaller level");
    add_value(app, "--wrap", wrap_, "(default: repeat if the size allows it)");
    add_value(app, "--index", index_, "The texture to write as a picture (default: 0)");
    add_value(app, "--level", level_, "Its mip level (default: 0)");
    add_output(app, "--header", header_, Output::header, "Write a script's ids as C macros");
    add_output(app, "--depfile", depfile_, Output::depfile,
               "Write the pictures used, as a rule for make");
  }

  ExitCode run() override {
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
    if (extension_of(input) == ".scf") return add_script(input);
    const SharedBytes bytes = read_argument(input);
    const std::string name = describe_argument(input);
    if (!is_tpl(bytes) && extension_of(input) != ".tpl")
      return add_picture(decode_picture(bytes, name), name);
    refuse_format(input);
    for (TplTexture& texture : decode_tpl(bytes, name)) textures_.push_back(std::move(texture));
  }

  void add_script(const std::string& script) {
    refuse_format(script);
    ScriptConverter converter;
    for (const ScriptTag& tag : read_texture_script(script)) {
      if (!tag.id.empty()) macros_ += fmt::format("#define {} {}\n", tag.id, textures_.size());
      pictures_ += " " + escaped_for_make(tag.picture);
      textures_.push_back(converter.convert(tag));
    }
  }

  void add_picture(const Image& picture, const std::string& name) try {
    pictures_ += " " + escaped_for_make(name);
    const u32 levels = mipmaps_ ? full_mip_levels(picture.width, picture.height) : 1;
    TplTexture& texture = textures_.emplace_back(TplTexture::with_usual_sampling(encode_texture(
        mip_chain(picture, levels), format_.value_or(TextureFormat::rgba8), palette_format_)));
    if (wrap_) texture.wrap_s = texture.wrap_t = *wrap_;
  } catch (const Error& error) {
    throw Error(name + ": " + error.what());
  }

  void refuse_format(const std::string& input) const {
    if (format_ || palette_format_ || mipmaps_ || wrap_)
      throw Error(input + " has its own formats; --format and its like are for pictures");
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
  std::optional<PaletteFormat> palette_format_;
  bool mipmaps_ = false;
  std::optional<Wrap> wrap_;
  u32 index_ = 0;
  u32 level_ = 0;

  std::vector<TplTexture> textures_;
  std::string macros_;
  std::string pictures_;
};

const Registration<Tex> tex_command("tex", "Convert pictures to and from TPL textures");

}  // namespace
}  // namespace vaquita::cli
