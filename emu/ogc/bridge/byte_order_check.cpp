#include "ogc/bridge/byte_order_check.hpp"

#include <fmt/format.h>

#include <utility>
#include <vaquita/base/error.hpp>

#include "gx/tev_usage.hpp"

namespace vaquita::ogc {
namespace {

constexpr std::size_t most_colors_of_array = 64;
constexpr std::size_t most_sound_textures = 1 << 16;

/// Whether the alpha of texels, or that of vertices, can reach the picture.
bool uses_alpha_of(ColorInput alpha, const Registers& registers) {
  const TevUsage usage = find_tev_usage(registers, output_alpha(registers));
  const auto mode = registers.get<bp::GenMode>();
  if (mode.indirect_stages > 0 || registers.get<bp::DepthTexture>().op != DepthTextureOp::off)
    return true;
  for (u32 stage = 0; stage <= mode.last_stage; ++stage) {
    const StageUsage& use = usage.stages[stage];
    if (((use.color_reads | use.alpha_reads) & input_bit(alpha)) != 0) return true;
    // A swap table may make a colour of the alpha.
    const TevStageSetup setup = registers.tev_stage(stage);
    const std::array<Component, 4> swap = registers.swap_table(
        alpha == ColorInput::tex_a ? setup.alpha.texture_swap : setup.alpha.raster_swap);
    if (std::ranges::find(swap, Component::a) < swap.end() - 1) return true;
  }
  return false;
}

}  // namespace

void ByteOrderCheck::act_on(ByteOrderVerdict verdict, std::string_view what, SourceLine site) {
  if (verdict.order == ByteOrder::host) {
    const std::string cure =
        verdict.word != 0
            ? fmt::format("declare the buffer with vaquita_declare_words(data, size, {})",
                          verdict.word)
            : "write its numbers with htobe16 and htobe32 (its words differ in size, so "
              "vaquita_declare_words cannot exchange them)";
    throw Error(fmt::format(
        "{}: {} is in this computer's byte order, and not the console's, so it would be drawn with "
        "its bytes exchanged. Either {}, or run the program's .dol or .elf with `vaquita run`. If "
        "the "
        "bytes are right as they are, declare the buffer with a word size of 1",
        site.describe(), what, cure));
  }
  if (verdict.order != ByteOrder::unknown || std::exchange(has_doubted_, true) || !on_doubt) return;
  on_doubt(
      fmt::format("{}: the byte order of {} cannot be told, so it and any others like it are taken "
                  "as bytes. If "
                  "the program writes them as u16 or u32, they are drawn wrong: declare them with "
                  "vaquita_declare_words, or run the program's .dol or .elf",
                  site.describe(), what));
}

void ByteOrderCheck::check_texture(const u8* source, TextureShape shape, ByteSpan bytes,
                                   const Registers& registers, SourceLine site) {
  const auto sound = sound_textures_.find(source);
  if (sound != sound_textures_.end() && sound->second == shape) return;
  const ByteOrderVerdict verdict =
      judge_texels(shape, bytes, uses_alpha_of(ColorInput::tex_a, registers));
  act_on(verdict, fmt::format("the {}x{} texture that is drawn here", shape.width, shape.height),
         site);
  // A buffer that is still blank says nothing of what the program will put in it.
  const bool is_blank = std::ranges::adjacent_find(bytes, std::not_equal_to{}) == bytes.end();
  if (verdict.order != ByteOrder::console || is_blank) return;
  if (sound_textures_.size() == most_sound_textures) sound_textures_.clear();
  sound_textures_[source] = shape;
}

void ByteOrderCheck::note_colors(const u8* array, u32 stride, std::span<const u32> indices,
                                 ColorType type, const Registers& registers, SourceLine site) {
  Colors& colors = colors_[array];
  if (colors.different.empty()) colors.site = site;
  for (const u32 index : indices) {
    if (colors.different.size() == most_colors_of_array) break;
    const u8* bytes = array + std::size_t{index} * stride;
    const Rgba8 color{bytes[0], bytes[1], bytes[2], bytes[3]};
    if (std::ranges::find(colors.different, color) == colors.different.end())
      colors.different.push_back(color);
  }
  colors.alpha_is_used |= type == ColorType::rgba8 && uses_alpha_of(ColorInput::ras_a, registers);
}

void ByteOrderCheck::end_pass() {
  for (const auto& [array, colors] : std::exchange(colors_, {})) {
    act_on(judge_colors(colors.different, colors.alpha_is_used),
           "the array of colours that is drawn here", colors.site);
  }
}

void ByteOrderCheck::check_list(ByteSpan list, const Registers& registers, SourceLine site) {
  act_on(judge_list(list, registers), "the display list that is called here", site);
}

void ByteOrderCheck::note_load(u32 tmem_address, ByteSpan bytes, SourceLine site) {
  loads_.erase(tmem_address);
  if (!bytes.empty()) loads_[tmem_address] = {{bytes.begin(), bytes.end()}, site};
}

void ByteOrderCheck::check_loads_for(u32 map, const Registers& registers) {
  if (loads_.empty()) return;
  TextureShape shape = TextureShape::of_map(registers, map);
  shape.levels = 1;
  if (palette_entries(shape.format) > 0) {
    const auto palette = registers.get<bp::TexturePalette>(map);
    if (const auto load =
            loads_.extract(tmem_palettes + palette.position * bp::PaletteLoad::position_step)) {
      act_on(judge_palette(palette.format, load.mapped().bytes), "the palette that is loaded here",
             load.mapped().site);
    }
  }
  const auto region = registers.get<bp::TextureEvenRegion>(map);
  if (!region.preloaded) return;
  const auto load = loads_.extract(region.line * line_size);
  if (!load || load.mapped().bytes.size() < shape.size()) return;
  act_on(judge_texels(shape, load.mapped().bytes, uses_alpha_of(ColorInput::tex_a, registers)),
         "the texture that is preloaded here", load.mapped().site);
}

}  // namespace vaquita::ogc
