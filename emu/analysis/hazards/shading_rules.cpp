// The rules about the TEV, the texture maps that it samples, and the pixel engine.

#include "analysis/hazards/draw_rules.hpp"
#include "base/names.hpp"
#include "gx/alpha_test.hpp"
#include "gx/tev_usage.hpp"
#include "gx/vertex_inputs.hpp"

namespace vaquita::hazards {

namespace {

/// Judges the inputs of the TEV stages, but only those that can reach the picture.
class StageChecker {
 public:
  StageChecker(const Registers& registers, const VertexLayout& layout, Log& log)
      : registers_(registers),
        layout_(layout),
        log_(log),
        mode_(registers.get<bp::GenMode>()),
        usage_(find_tev_usage(registers, output_alpha(registers))) {}

  MapSet check() {
    for (u32 stage = mode_.last_stage + 1; stage-- > 0;) check_stage(stage);
    check_prev(rgb_bit(TevRegister::prev), "prev.rgb", prev_readers_[0]);
    check_prev(alpha_bit(TevRegister::prev), "prev.a", prev_readers_[1]);
    return maps_;
  }

 private:
  struct Reader {
    u32 stage = 0;
    RegisterAddress combiner;
  };

  void check_stage(u32 number) {
    const TevStageSetup stage = registers_.tev_stage(number);
    const StageUsage& use = usage_.stages[number];
    note_prev_readers(use.alpha_reads, {number, at<bp::TevAlpha>(number)});
    note_prev_readers(use.color_reads, {number, at<bp::TevColor>(number)});
    if (use.texel_used)
      check_lookup("stage", number, stage.map, stage.coord, at<bp::TevOrder>(number / 2));
    if (use.indirect_texel_used) check_indirect(number, stage.indirect);
    check_raster(number, stage, use.color_reads | use.alpha_reads);
  }

  void note_prev_readers(TevInputs reads, Reader reader) {
    if ((reads & rgb_bit(TevRegister::prev)) != 0) prev_readers_[0] = reader;
    if ((reads & alpha_bit(TevRegister::prev)) != 0) prev_readers_[1] = reader;
  }

  void check_prev(TevInputs part, std::string_view name, Reader reader) {
    if ((usage_.read_at_start & part) == 0) return;
    log_.report(
        rules::unwritten_prev, {reader.combiner},
        fmt::format("stage {} reads {} before any stage has written it", reader.stage, name));
  }

  void check_lookup(std::string_view kind, u32 number, u32 map, u32 coord, RegisterAddress order) {
    if (coord < mode_.tex_coords) {
      maps_.set(map);
      return;
    }
    log_.report(rules::ungenerated_coordinate, {order},
                fmt::format("{} {} samples at coordinate {}, but the texgen count is {}", kind,
                            number, coord, mode_.tex_coords));
  }

  void check_indirect(u32 number, const bp::IndirectCommand& command) {
    if (command.stage < mode_.indirect_stages) {
      const auto sources = registers_.get<bp::IndirectSources>();
      return check_lookup("indirect stage", command.stage, sources.map[command.stage],
                          sources.coord[command.stage], at<bp::IndirectSources>());
    }
    log_.report(rules::disabled_indirect, {at<bp::IndirectCommand>(number)},
                fmt::format("stage {} uses indirect stage {}, but the count of those is {}", number,
                            command.stage, mode_.indirect_stages));
  }

  void check_raster(u32 number, const TevStageSetup& stage, TevInputs reads) {
    if (stage.raster > RasterSource::color1) return;
    const std::array<Component, 4> swap = registers_.swap_table(stage.alpha.raster_swap);
    std::array<bool, 2> used{};  // The channel's RGB, and its alpha.
    for (u32 component = 0; component < swap.size(); ++component) {
      if ((reads & input_bit(component < 3 ? ColorInput::ras : ColorInput::ras_a)) != 0)
        used[swap[component] == Component::a ? 1 : 0] = true;
    }
    const auto channel = static_cast<u32>(stage.raster);
    if ((used[0] || used[1]) && channel >= mode_.channels) {
      return log_.report(
          rules::disabled_channel, {at<bp::TevOrder>(number / 2)},
          fmt::format("stage {} reads colour channel {}, but the channel count is {}", number,
                      channel, mode_.channels));
    }
    if (color_attribute(layout_, channel)) return;
    for (u32 part = 0; part < used.size(); ++part) {
      const u32 control = channel + 2 * part;
      if (!used[part] || !reads_vertex_color(registers_.get<xf::ChannelControl>(control))) continue;
      return log_.report(rules::absent_color, {at<xf::ChannelControl>(control), at<cp::VcdLow>()},
                         fmt::format("stage {} reads channel {}, which takes a colour from "
                                     "vertices that have none",
                                     number, channel));
    }
  }

  const Registers& registers_;
  const VertexLayout& layout_;
  Log& log_;
  bp::GenMode mode_;
  TevUsage usage_;
  std::array<Reader, 2> prev_readers_{};  ///< The earliest of its RGB, and of its alpha.
  MapSet maps_;
};

void check_size(const Registers& registers, u32 map, Log& log) {
  const auto image = registers.get<bp::TextureImage>(map);
  const auto mode = registers.get<bp::TextureMode>(map);
  const u32 width = image.width_minus_1 + 1;
  const u32 height = image.height_minus_1 + 1;
  const auto report = [&](const Rule& rule, std::string_view use) {
    log.report(rule, {at<bp::TextureMode>(map)},
               fmt::format("map {} uses {} on a {}x{} texture", map, use, width, height));
  };
  const auto wraps_badly = [](Wrap wrap, u32 size) {
    return (wrap == Wrap::repeat || wrap == Wrap::mirror) && !std::has_single_bit(size);
  };
  if (wraps_badly(mode.wrap_s, width)) {
    report(rules::odd_size_wrap, name_of(mode.wrap_s));
  } else if (wraps_badly(mode.wrap_t, height)) {
    report(rules::odd_size_wrap, name_of(mode.wrap_t));
  }
  const bool has_mipmaps =
      mode.mip != MipFilter::none && registers.get<bp::TextureLod>(map).max > 0;
  if (has_mipmaps && !std::has_single_bit(width * height))
    report(rules::odd_size_mipmaps, "mipmaps");
}

/// GRRLIB, for one, always blends and discards alpha 0. That hides nothing that blending alone
/// would not, and matters only to sprites with holes in them.
void check_early_z(const Registers& registers, MapSet maps, Log& log) {
  const auto depth = registers.get<bp::ZMode>();
  const auto test = registers.get<bp::AlphaTest>();
  if (!registers.get<bp::PixelControl>().early_z || !depth.test || !depth.write ||
      !can_discard(test))
    return;
  const auto blend = registers.get<bp::BlendMode>();
  if (can_discard(test, 1) || !blend.blend || blend.src != BlendFactor::src_alpha) {
    log.report(rules::early_z, {at<bp::AlphaTest>(), at<bp::PixelControl>()},
               "with early z, pixels that the alpha test discards still write their depth");
  } else if (maps.any()) {
    log.report(rules::early_z_blended, {at<bp::AlphaTest>(), at<bp::PixelControl>()},
               "with early z, any transparent texels hide what is later drawn behind them");
  }
}

void check_format(const Registers& registers, Log& log) {
  if (registers.get<bp::PixelControl>().format == PixelFormat::rgb565_z16 &&
      !registers.get<bp::GenMode>().multisample) {
    log.report(
        rules::single_sample_z16, {at<bp::PixelControl>()},
        "libogc never uses RGB565_Z16 without multisampling, so what a console does is unknown");
  }
}

}  // namespace

MapSet check_shading(const Registers& registers, const VertexLayout& layout, Log& log) {
  check_format(registers, log);
  const MapSet maps = StageChecker(registers, layout, log).check();
  for (u32 map = 0; map < maps.size(); ++map) {
    if (maps[map]) check_size(registers, map, log);
  }
  check_early_z(registers, maps, log);
  return maps;
}

}  // namespace vaquita::hazards
