#include "gx/tev_usage.hpp"

#include <utility>

#include "gx/alpha_test.hpp"

namespace vaquita {
namespace {

using vaquita::input_bit;

/// Alpha selector n names the alpha of the source whose RGB is colour selector 2n. The two numbers
/// for zero meet in the same way.
constexpr TevInputs input_bit(AlphaInput input) { return 2U << 2 * static_cast<u32>(input); }

constexpr TevInputs zero_input = input_bit(ColorInput::zero);
constexpr TevInputs texel_inputs = input_bit(ColorInput::tex) | input_bit(ColorInput::tex_a);
constexpr TevInputs raster_inputs = input_bit(ColorInput::ras) | input_bit(ColorInput::ras_a);

/// The inputs that can change a combiner's result. `compared` is what it compares in compare mode.
template <class Combiner>
TevInputs inputs_of(const Combiner& combiner, TevInputs compared) {
  const auto [a, b, c, d] = std::array{input_bit(combiner.a), input_bit(combiner.b),
                                       input_bit(combiner.c), input_bit(combiner.d)};
  if (combiner.bias == TevBias::compare) return c == zero_input ? d : compared | c | d;
  if (c == zero_input) return a | d;
  return a == b || c == input_bit(ColorInput::one) ? b | d : a | b | c | d;
}

TevInputs color_inputs(const TevStageSetup& stage) {
  return inputs_of(stage.color, input_bit(stage.color.a) | input_bit(stage.color.b));
}

/// The alpha combiner's comparisons of 8, 16 and 24 bits are of the colour combiner's a and b.
/// Evidence: a console test (hwtests, tev.cpp).
TevInputs alpha_inputs(const TevStageSetup& stage) {
  const bool own = static_cast<TevComparison>(stage.alpha.scale) == TevComparison::each;
  return inputs_of(stage.alpha, own ? input_bit(stage.alpha.a) | input_bit(stage.alpha.b)
                                    : input_bit(stage.color.a) | input_bit(stage.color.b));
}

}  // namespace

OutputAlpha output_alpha(const Registers& registers) {
  const auto blend = registers.get<bp::BlendMode>();
  const auto reads_alpha = [](BlendFactor factor) {
    return factor == BlendFactor::src_alpha || factor == BlendFactor::inverse_src_alpha;
  };
  const bool blends =
      blend.blend && !blend.subtract && (reads_alpha(blend.src) || reads_alpha(blend.dst));
  const bool stores = registers.get<bp::PixelControl>().format == PixelFormat::rgba6_z24 &&
                      blend.alpha_write && !registers.get<bp::ConstantAlpha>().enable;
  const bool tests = can_discard(registers.get<bp::AlphaTest>());
  return blends || stores || tests ? OutputAlpha::used : OutputAlpha::ignored;
}

TevUsage find_tev_usage(const Registers& registers, OutputAlpha last_alpha) {
  const u32 last_stage = registers.get<bp::GenMode>().last_stage;
  const TevStageSetup last = registers.tev_stage(last_stage);

  // The walk goes backwards. These three say what the stages after the current one want from it.
  TevInputs wanted = rgb_bit(last.color.dest);
  if (last_alpha == OutputAlpha::used) wanted |= alpha_bit(last.alpha.dest);
  bool texel_wanted = registers.get<bp::DepthTexture>().op != DepthTextureOp::off;
  bool coordinate_wanted = false;

  TevUsage usage;
  for (u32 number = last_stage + 1; number-- > 0;) {
    const TevStageSetup stage = registers.tev_stage(number);
    StageUsage& use = usage.stages[number];
    if ((wanted & rgb_bit(stage.color.dest)) != 0) use.color_reads = color_inputs(stage);
    if ((wanted & alpha_bit(stage.alpha.dest)) != 0) use.alpha_reads = alpha_inputs(stage);
    const TevInputs reads = use.color_reads | use.alpha_reads;
    wanted = (wanted & ~rgb_bit(stage.color.dest) & ~alpha_bit(stage.alpha.dest)) | reads;

    // A stage with no look-up of its own sees the texel of the last stage that had one.
    texel_wanted |= (reads & texel_inputs) != 0;
    use.texel_used = stage.textured && std::exchange(texel_wanted, false);

    const bool coordinate_used = use.texel_used || coordinate_wanted;
    coordinate_wanted = coordinate_used && stage.indirect.add_previous;
    use.indirect_texel_used = (coordinate_used && applies_matrix(stage.indirect)) ||
                              ((reads & raster_inputs) != 0 && rasterizes_bump_alpha(stage));
  }
  usage.read_at_start = wanted;
  return usage;
}

}  // namespace vaquita
