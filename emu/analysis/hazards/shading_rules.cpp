#include <utility>

#include "analysis/hazards/draw_rules.hpp"
#include "base/names.hpp"

namespace vaquita::hazards {
namespace {

/// A set of TEV values, with one bit for each ColorInput: RGB and alpha apart.
using Values = u32;

constexpr Values value_of(ColorInput input) { return 1U << static_cast<u32>(input); }
constexpr Values value_of(AlphaInput input) { return 2U << 2 * static_cast<u32>(input); }
constexpr Values rgb_of(TevRegister which) { return 1U << 2 * static_cast<u32>(which); }
constexpr Values alpha_of(TevRegister which) { return 2 * rgb_of(which); }

/// The inputs that can change a combiner's result.
template <class Combiner>
Values inputs_of(const Combiner& combiner) {
  const auto [a, b, c, d] = std::array{value_of(combiner.a), value_of(combiner.b),
                                       value_of(combiner.c), value_of(combiner.d)};
  const bool compares = combiner.bias == TevBias::compare;
  if (c == value_of(ColorInput::zero)) return d | (compares ? 0 : a);
  if (compares) return a | b | c | d;
  return a == b || c == value_of(ColorInput::one) ? b | d : a | b | c | d;
}

bool passes(bp::AlphaTest test, int alpha) {
  const auto holds = [alpha](Compare func, int reference) {
    const Compare outcome = alpha < reference    ? Compare::less
                            : alpha == reference ? Compare::equal
                                                 : Compare::greater;
    return (static_cast<u32>(func) & static_cast<u32>(outcome)) != 0;
  };
  const bool first = holds(test.func0, test.ref0);
  const bool second = holds(test.func1, test.ref1);
  return std::array{first && second, first || second, first != second,
                    first == second}[static_cast<u32>(test.logic)];
}

/// Whether any alpha from `least` up fails. The outcome changes only at the references, so the
/// values round them speak for all.
bool can_discard(bp::AlphaTest test, int least = 0) {
  for (const int reference : {test.ref0, test.ref1}) {
    for (int alpha = std::max(reference - 1, least); alpha <= std::min(reference + 1, 255);
         ++alpha) {
      if (!passes(test, alpha)) return true;
    }
  }
  return false;
}

bool output_alpha_matters(const Registers& registers) {
  const auto blend = registers.get<bp::BlendMode>();
  const auto reads_alpha = [](BlendFactor factor) {
    return factor == BlendFactor::src_alpha || factor == BlendFactor::inverse_src_alpha;
  };
  const bool blends =
      blend.blend && !blend.subtract && (reads_alpha(blend.src) || reads_alpha(blend.dst));
  const bool stores = registers.get<bp::PixelControl>().format == PixelFormat::rgba6_z24 &&
                      blend.alpha_write && !registers.get<bp::ConstantAlpha>().enable;
  return blends || stores || can_discard(registers.get<bp::AlphaTest>());
}

/// Works back from the last stage, so that only what reaches the picture is judged.
class StageChecker {
 public:
  StageChecker(const Registers& registers, const VertexLayout& layout, Log& log)
      : registers_(registers), layout_(layout), log_(log), mode_(registers.get<bp::GenMode>()) {}

  MapSet check() {
    const TevStageSetup last = registers_.tev_stage(mode_.last_stage);
    needed_ = rgb_of(last.color.dest);
    if (output_alpha_matters(registers_)) needed_ |= alpha_of(last.alpha.dest);
    needs_texel_ = registers_.get<bp::DepthTexture>().op != DepthTextureOp::off;
    for (u32 stage = mode_.last_stage + 1; stage-- > 0;) check_stage(stage);
    check_prev(rgb_of(TevRegister::prev), "prev.rgb", prev_readers_[0]);
    check_prev(alpha_of(TevRegister::prev), "prev.a", prev_readers_[1]);
    return maps_;
  }

 private:
  struct Reader {
    u32 stage = 0;
    RegisterAddress combiner;
  };

  void check_stage(u32 number) {
    const TevStageSetup stage = registers_.tev_stage(number);
    const Values color_reads =
        (needed_ & rgb_of(stage.color.dest)) != 0 ? inputs_of(stage.color) : 0;
    const Values alpha_reads =
        (needed_ & alpha_of(stage.alpha.dest)) != 0 ? inputs_of(stage.alpha) : 0;
    const Values reads = color_reads | alpha_reads;
    needed_ = (needed_ & ~rgb_of(stage.color.dest) & ~alpha_of(stage.alpha.dest)) | reads;
    note_prev_readers(alpha_reads, {number, at<bp::TevAlpha>(number)});
    note_prev_readers(color_reads, {number, at<bp::TevColor>(number)});

    // A stage with no look-up of its own sees the texel of the last stage that had one.
    needs_texel_ |= (reads & (value_of(ColorInput::tex) | value_of(ColorInput::tex_a))) != 0;
    if (stage.textured && std::exchange(needs_texel_, false))
      check_lookup("stage", number, stage.map, stage.coord, at<bp::TevOrder>(number / 2));
    check_indirect(number, stage.indirect);
    check_raster(number, stage, reads);
  }

  void note_prev_readers(Values reads, Reader reader) {
    if ((reads & rgb_of(TevRegister::prev)) != 0) prev_readers_[0] = reader;
    if ((reads & alpha_of(TevRegister::prev)) != 0) prev_readers_[1] = reader;
  }

  void check_prev(Values part, std::string_view name, Reader reader) {
    if ((needed_ & part) == 0) return;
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
    if (command.matrix == IndirectMatrixSlot::off && command.bump_alpha == BumpAlpha::off) return;
    if (command.stage < mode_.indirect_stages) {
      const auto sources = registers_.get<bp::IndirectSources>();
      return check_lookup("indirect stage", command.stage, sources.map[command.stage],
                          sources.coord[command.stage], at<bp::IndirectSources>());
    }
    log_.report(rules::disabled_indirect, {at<bp::IndirectCommand>(number)},
                fmt::format("stage {} uses indirect stage {}, but the count of those is {}", number,
                            command.stage, mode_.indirect_stages));
  }

  void check_raster(u32 number, const TevStageSetup& stage, Values reads) {
    if (stage.raster > RasterSource::color1) return;
    const std::array<Component, 4> swap = registers_.swap_table(stage.alpha.raster_swap);
    std::array<bool, 2> used{};  // The channel's RGB, and its alpha.
    for (u32 component = 0; component < swap.size(); ++component) {
      if ((reads & value_of(component < 3 ? ColorInput::ras : ColorInput::ras_a)) != 0)
        used[swap[component] == Component::a ? 1 : 0] = true;
    }
    const auto channel = static_cast<u32>(stage.raster);
    if ((used[0] || used[1]) && channel >= mode_.channels) {
      return log_.report(
          rules::disabled_channel, {at<bp::TevOrder>(number / 2)},
          fmt::format("stage {} reads colour channel {}, but the channel count is {}", number,
                      channel, mode_.channels));
    }
    if (has_vertex_color(channel)) return;
    for (u32 part = 0; part < used.size(); ++part) {
      const u32 control = channel + 2 * part;
      if (!used[part] || !takes_vertex_color(registers_.get<xf::ChannelControl>(control))) continue;
      return log_.report(rules::absent_color, {at<xf::ChannelControl>(control), at<cp::VcdLow>()},
                         fmt::format("stage {} reads channel {}, which takes a colour from "
                                     "vertices that have none",
                                     number, channel));
    }
  }

  /// A lone colour feeds channel 0, whichever it is.
  bool has_vertex_color(u32 channel) const {
    const bool first = layout_[Attribute::color0].present();
    const bool second = layout_[Attribute::color1].present();
    return channel == 0 ? first || second : first && second;
  }

  static bool takes_vertex_color(const xf::ChannelControl& control) {
    return control.material == ColorSource::vertex ||
           (control.lighting && control.ambient == ColorSource::vertex);
  }

  const Registers& registers_;
  const VertexLayout& layout_;
  Log& log_;
  bp::GenMode mode_;
  Values needed_ = 0;  ///< By the stages checked so far.
  bool needs_texel_ = false;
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
