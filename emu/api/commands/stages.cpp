#include "api/commands/stages.hpp"

#include "api/commands/lighting.hpp"
#include "api/commands/shadow.hpp"
#include "api/commands/transform.hpp"
#include "base/require.hpp"

namespace vaquita::api {
namespace {

constexpr u32 max_stages = 16;
constexpr u32 max_coords = 8;

/// Gives each distinct value the next of a few numbers, so that stages which need the same texture,
/// say, share one map. It throws Error when the numbers run out.
template <class Value, u32 Capacity>
class Numbering {
 public:
  explicit Numbering(const char* what) : what_(what) {}

  u32 number_of(const Value& value) {
    for (u32 number = 0; number < size_; ++number) {
      if (values_[number] == value) return number;
    }
    require(size_ < Capacity, "a material can use at most {} {}", Capacity, what_);
    values_[size_] = value;
    return size_++;
  }
  u32 size() const { return size_; }
  const Value& operator[](u32 number) const { return values_[number]; }

 private:
  const char* what_;
  std::array<Value, Capacity> values_{};
  u32 size_ = 0;
};

/// Compares textures by value without copying them.
struct TextureKey {
  const Texture* texture = nullptr;
  bool clamped = false;

  TextureKey() = default;
  TextureKey(const Texture& from, const TexGen& coords)
      : texture(&from), clamped(coords.input == TexGen::Input::lit_color) {}
  bool operator==(const TextureKey& other) const {
    return *texture == *other.texture && clamped == other.clamped;
  }
};

Texture with_edges_clamped(const Texture& texture) {
  Sampling sampling = texture.sampling();
  sampling.wrap = sampling.wrap_t = Wrap::clamp;
  return texture.sampled(sampling);
}

/// The GPU scales a coordinate to texels before it samples, so textures of two sizes need two.
struct Coordinate {
  TexGen texgen;
  u32 width = 0;
  u32 height = 0;

  Coordinate() = default;
  Coordinate(const TexGen& from, const Texture& texture)
      : texgen(from), width(texture.shape().width), height(texture.shape().height) {}
  Coordinate unembossed() const {
    Coordinate plain = *this;
    plain.texgen.emboss.reset();
    return plain;
  }
  bool operator==(const Coordinate&) const = default;
};

bool reads(const bp::TevColor& combiner, ColorInput input) {
  return combiner.a == input || combiner.b == input || combiner.c == input || combiner.d == input;
}

/// The same input's alpha. A colour input's code is even, and its alpha's is the next.
ColorInput alpha_of(ColorInput input) {
  return input < ColorInput::one ? static_cast<ColorInput>(static_cast<u32>(input) | 1) : input;
}

/// The input that reads a register's colour.
ColorInput input_of(TevRegister which) {
  return static_cast<ColorInput>(2 * static_cast<u32>(which));
}

u32 bit_of(ColorInput input) { return 1U << static_cast<u32>(input); }

bp::TevColor replace_inputs(bp::TevColor combiner, auto&& replace) {
  for (ColorInput* input : {&combiner.a, &combiner.b, &combiner.c, &combiner.d})
    *input = replace(*input);
  return combiner;
}

/// The alpha combiner has no `one` or `half` input, so it reads those as its constant.
bp::TevAlpha to_alpha_combiner(const bp::TevColor& formula) {
  const auto convert = [](ColorInput input) {
    if (input < ColorInput::one) return static_cast<AlphaInput>(static_cast<u32>(input) / 2);
    return input == ColorInput::zero ? AlphaInput::zero : AlphaInput::konst;
  };
  return {convert(formula.a), convert(formula.b), convert(formula.c),
          convert(formula.d), formula.bias,       formula.subtract,
          formula.clamp,      formula.scale,      formula.dest};
}

Konst offset_konst(Konst first, u32 number) {
  return static_cast<Konst>(static_cast<u32>(first) + number);
}

/// A stage's index in Material::stages. Those that the API adds have none.
using StageNumber = std::optional<std::size_t>;

/// Makes the errors of `work` say which of the caller's stages it was for.
void for_stage(StageNumber number, auto&& work) {
  try {
    work();
  } catch (const Error& error) {
    if (!number) throw;
    throw Error(fmt::format("stage {}: {}", *number, error.what()));
  }
}

void check_stage(const Stage& stage, std::size_t number) {
  const bp::TevColor& color = stage.color.combiner;
  const bp::TevColor alpha = replace_inputs(stage.alpha.combiner, alpha_of);
  require(stage.texture || !(stage.warp || reads(color, ColorInput::tex) ||
                             reads(color, ColorInput::tex_a) || reads(alpha, ColorInput::tex_a)),
          "stage {} reads a texture, but has none", number);
  const int constants = reads(alpha, ColorInput::konst) + reads(alpha, ColorInput::half) +
                        reads(alpha, ColorInput::one);
  require(constants <= 1, "the alpha of stage {} can read only one of konst, one and half", number);
}

/// The GPU wants coordinates in this order.
constexpr std::array texgen_order{TexGenType::matrix, TexGenType::emboss, TexGenType::color0};

TexGenType type_of(const TexGen& texgen) {
  if (texgen.input != TexGen::Input::lit_color)
    return texgen.emboss ? TexGenType::emboss : TexGenType::matrix;
  require(texgen == TexGen::lit_color(),
          "coordinates from the lit colour cannot be transformed or embossed");
  return TexGenType::color0;
}

class StageCompiler {
 public:
  StageCompiler(CommandWriter& out, const DrawCall& call) : out_(out), call_(call) {
    swizzles_.number_of(unswizzled);
  }

  /// Numbers those of a stage's coordinates that are of one type.
  void reserve_coordinates(const Stage& stage, StageNumber number, TexGenType type) {
    const auto reserve = [&](const TexGen& texgen, const Texture& texture) {
      const u32 next = coords_.size();
      if (type_of(texgen) == type) {
        coords_.number_of({texgen, texture});
      } else if (texgen.emboss && type == TexGenType::matrix) {
        coords_.number_of(Coordinate(texgen, texture).unembossed());
      }
      if (coords_.size() > next) first_users_[next] = number;
    };
    if (!stage.texture) return;
    reserve(stage.coords, *stage.texture);
    if (stage.warp) reserve(stage.warp->coords, stage.warp->offsets);
  }

  void add(const Stage& stage, RasterSource raster = RasterSource::color0) {
    require(stage_count_ < max_stages,
            "a material can use at most {} stages, of which a texture and highlights take one "
            "each, and a shadow three or four",
            max_stages);
    const bp::TevColor color = with_starting_values(stage.color.combiner);
    const bp::TevColor alpha = with_starting_values(replace_inputs(stage.alpha.combiner, alpha_of));
    written_inputs_ |= bit_of(input_of(color.dest)) | bit_of(alpha_of(input_of(alpha.dest)));
    ends_in_prev_ = color.dest == TevRegister::prev && alpha.dest == TevRegister::prev;

    bp::TevAlpha alpha_combiner = to_alpha_combiner(alpha);
    alpha_combiner.raster_swap = swizzles_.number_of(stage.ras_swizzle);
    alpha_combiner.texture_swap = swizzles_.number_of(stage.tex_swizzle);
    out_.set(color, stage_count_);
    out_.set(alpha_combiner, stage_count_);
    out_.set(stage.texture && stage.warp ? indirect_command(*stage.warp, *stage.texture)
                                         : bp::IndirectCommand{},
             stage_count_);
    select_inputs(stage, raster);
    select_constants(stage.konst.to_rgba8(), color, alpha);
    ++stage_count_;
  }

  /// The API promises that the pixel is `prev`, but the GPU takes whatever the last stage computes.
  /// If that went to another register, one more stage is needed to pass `prev` on.
  void end_in_prev() {
    if (!ends_in_prev_) add({});
  }

  StageSummary finish(TextureUnits& units) {
    for (u32 map = 0; map < maps_.size(); ++map) {
      const auto& [texture, clamped] = maps_[map];
      if (clamped) {
        units.bind(map, with_edges_clamped(*texture));
      } else {
        units.bind(map, *texture);
      }
    }
    set_shared_registers();
    set_indirect_stages();
    StageSummary summary{{.tex_coords = coords_.size(),
                          .last_stage = stage_count_ - 1,
                          .indirect_stages = indirect_stages_.size()}};
    set_coordinates(summary);
    return summary;
  }

 private:
  /// Gives the variables that no stage has written yet their starting values.
  bp::TevColor with_starting_values(const bp::TevColor& combiner) {
    return replace_inputs(combiner, [this](ColorInput input) {
      if (input >= ColorInput::tex || (written_inputs_ & bit_of(input)) != 0) return input;
      if (input == ColorInput::prev) return ColorInput::ras;
      if (input == ColorInput::prev_a) return ColorInput::ras_a;
      const u32 tev_register = static_cast<u32>(input) / 2;  // C0 is register 1, after PREV.
      load_color(tev_register, call_.material.variables[tev_register - 1].to_rgba8(), false);
      return input;
    });
  }

  void load_color(u32 number, Rgba8 color, bool konst) {
    out_.set(bp::TevRedAlpha{color.r, color.a, konst}, number);
    out_.set(bp::TevBlueGreen{color.b, color.g, konst}, number);
  }

  void select_inputs(const Stage& stage, RasterSource raster) {
    bp::TevOrder& order = orders_[stage_count_ / 2];
    order.raster[stage_count_ % 2] = raster;
    if (!stage.texture) return;
    order.textured[stage_count_ % 2] = true;
    order.map[stage_count_ % 2] = maps_.number_of({*stage.texture, stage.coords});
    order.coord[stage_count_ % 2] = coords_.number_of({stage.coords, *stage.texture});
  }

  void select_constants(Rgba8 konst, const bp::TevColor& color, const bp::TevColor& alpha) {
    const bool alpha_konst = reads(alpha, ColorInput::konst);
    bp::TevKonstSelect& select = selects_[stage_count_ / 2];
    if (reads(alpha, ColorInput::half)) select.alpha[stage_count_ % 2] = Konst::half;
    if (!alpha_konst && !reads(color, ColorInput::konst)) return;
    const u32 number = konsts_.number_of(konst);
    load_color(number, konst, true);
    select.color[stage_count_ % 2] = offset_konst(Konst::k0, number);
    if (alpha_konst) select.alpha[stage_count_ % 2] = offset_konst(Konst::k0_a, number);
  }

  bp::IndirectCommand indirect_command(const Warp& warp, const Texture& texture) {
    const u32 map = maps_.number_of({warp.offsets, warp.coords});
    const u32 coord = coords_.number_of({warp.coords, warp.offsets});
    const Vec2 texels{warp.strength.x * static_cast<float>(texture.shape().width),
                      warp.strength.y * static_cast<float>(texture.shape().height)};
    require(std::abs(warp.strength.x) <= 64 && std::abs(warp.strength.y) <= 64,
            "a warp's strength is from -64 to 64");
    return {.stage = indirect_stages_.number_of({map, coord}),
            .bias_s = true,
            .bias_t = true,
            .bias_u = true,
            .matrix = static_cast<IndirectMatrixSlot>(1 + warp_strengths_.number_of(texels)),
            .unmodified_lod = true};
  }

  /// The matrix multiplies (alpha, blue, green), each from -128 to 127, to give texels.
  void set_indirect_matrix(u32 slot, Vec2 strength) {
    constexpr int exponent_bias = bp::IndirectMatrixColumn::exponent_bias;
    const Vec2 step = strength * (1.0F / 128);
    int exponent = 0;
    std::frexp(std::max(std::abs(step.x), std::abs(step.y)), &exponent);
    exponent = std::max(exponent, -exponent_bias);
    const auto entry = [&](float value) {
      return static_cast<s32>(
          std::ldexp(value, bp::IndirectMatrixColumn::fraction_bits - exponent));
    };
    const auto bits = static_cast<u32>(exponent + exponent_bias);
    out_.set(bp::IndirectMatrixColumn{0, 0, bits}, 3 * slot);
    out_.set(bp::IndirectMatrixColumn{0, entry(step.y), bits >> 2}, 3 * slot + 1);
    out_.set(bp::IndirectMatrixColumn{entry(step.x), 0, bits >> 4}, 3 * slot + 2);
  }

  void set_indirect_stages() {
    bp::IndirectSources sources;
    bp::IndirectMaps used;
    for (u32 stage = 0; stage < indirect_stages_.size(); ++stage) {
      std::tie(sources.map[stage], sources.coord[stage]) = indirect_stages_[stage];
      used.mask |= 1U << sources.map[stage];
      out_.set(bp::IndirectScale{}, stage / 2);
    }
    out_.set(used);
    if (indirect_stages_.size() > 0) out_.set(sources);
    for (u32 slot = 0; slot < warp_strengths_.size(); ++slot)
      set_indirect_matrix(slot, warp_strengths_[slot]);
  }

  /// Writes the registers that each hold the settings of two stages. The swap tables are spread
  /// over the same registers as the choices of constant, half a table in each.
  void set_shared_registers() {
    const u32 pairs = (stage_count_ + 1) / 2;
    for (u32 pair = 0; pair < pairs; ++pair) out_.set(orders_[pair], pair);
    for (u32 half = 0; half < std::max(pairs, 2 * swizzles_.size()); ++half) {
      const Swizzle& table = swizzles_[half / 2];
      selects_[half].swap = {table[half % 2 * 2], table[half % 2 * 2 + 1]};
      out_.set(selects_[half], half);
    }
  }

  void set_coordinates(StageSummary& summary) {
    bool by_joint = false;
    for (u32 number = 0; number < coords_.size(); ++number)
      by_joint = by_joint || follows_joints(call_, coords_[number].texgen);
    TexGenWriter texgens(out_, call_, by_joint);
    std::optional<float> depth;
    out_.set(xf::TexGenCount{coords_.size()});
    for (u32 number = 0; number < coords_.size(); ++number) {
      const Coordinate& coord = coords_[number];
      out_.set(bp::CoordScaleS{coord.width - 1}, number);
      out_.set(bp::CoordScaleT{coord.height - 1}, number);
      for_stage(first_users_[number], [&] {
        if (const std::optional<TexGen::Emboss>& emboss = coord.texgen.emboss) {
          require(emboss->depth > 0 && emboss->depth == depth.value_or(emboss->depth),
                  "all of a material's embossing must have one depth, above 0");
          depth = emboss->depth;
          texgens.set_emboss(number, coords_.number_of(coord.unembossed()), emboss->light);
        } else {
          texgens.set(number, coord.texgen);
        }
      });
    }
    summary.emboss_depth = depth.value_or(1);
    summary.joint_coords = texgens.joint_coords();
  }

  CommandWriter& out_;
  const DrawCall& call_;
  u32 stage_count_ = 0;
  u32 written_inputs_ = 0;  ///< A bit for each ColorInput that a stage has stored.
  bool ends_in_prev_ = false;
  std::array<bp::TevOrder, max_stages / 2> orders_{};
  std::array<bp::TevKonstSelect, max_stages / 2> selects_{};
  Numbering<TextureKey, TextureUnits::map_count> maps_{"textures"};
  Numbering<Coordinate, max_coords> coords_{"texture coordinates"};
  std::array<StageNumber, max_coords> first_users_{};  ///< Of each coordinate.
  Numbering<Rgba8, 4> konsts_{"constants"};
  Numbering<Swizzle, 4> swizzles_{"swizzles, of which `unswizzled` is one"};
  Numbering<std::pair<u32, u32>, 4> indirect_stages_{"warps"};  ///< Each a map and a coordinate.
  Numbering<Vec2, 3> warp_strengths_{"strengths of warp"};
};

}  // namespace

StageSummary set_stages(CommandWriter& out, TextureUnits& units, const DrawCall& call) {
  using namespace tev;
  const Material& material = call.material;
  // A ramp stands for the lit colour that looks it up, so it is not multiplied by that as well.
  const bool ramp = material.coords.input == TexGen::Input::lit_color;
  const Stage textured{.texture = material.texture,
                       .coords = material.coords,
                       .color = ramp ? Formula{tex} : tex * ras,
                       .alpha = tex * ras};
  const bool highlights = has_highlights(call);

  StageCompiler compiler(out, call);
  const std::vector<Stage> shadow = shadow_stages(call);
  const auto for_each_stage = [&](auto&& work) {
    if (material.texture) work(textured, StageNumber{});
    for (std::size_t number = 0; number < material.stages.size(); ++number)
      for_stage(number, [&] { work(material.stages[number], number); });
  };
  for (std::size_t number = 0; number < material.stages.size(); ++number)
    check_stage(material.stages[number], number);
  for (const TexGenType type : texgen_order) {
    for_each_stage([&](const Stage& stage, StageNumber number) {
      compiler.reserve_coordinates(stage, number, type);
    });
    for (const Stage& stage : shadow) compiler.reserve_coordinates(stage, {}, type);
  }
  for_each_stage([&](const Stage& stage, StageNumber) { compiler.add(stage); });
  compiler.end_in_prev();
  if (highlights) compiler.add({.color = prev + ras}, RasterSource::color1);
  for (const Stage& stage : shadow) compiler.add(stage);
  StageSummary summary = compiler.finish(units);
  summary.gen_mode.channels = highlights ? 2 : 1;
  return summary;
}

}  // namespace vaquita::api
