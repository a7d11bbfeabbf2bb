#include "gpu/tev/translation.hpp"

#include <bitset>
#include <optional>
#include <utility>

#include "gpu/tev/constants.hpp"
#include "gx/tev_usage.hpp"

namespace vaquita::core {
namespace {

/// Red, green, blue and alpha.
using Color = std::array<Value, 4>;
constexpr u32 alpha_component = 3;

// The first values are the entries of TevConstants.
constexpr Value constant(u32 index) { return static_cast<Value>(1 + index); }
constexpr Value eighths(u32 count) { return constant(TevConstants::first_fraction + 8 - count); }
constexpr Value one = eighths(8);
constexpr Value zero = eighths(0);
constexpr Value first_computed = constant(TevConstants::count);

/// One component of what a konst selector names.
Value konst(Konst selector, u32 component) {
  const auto code = static_cast<u32>(selector);
  if (selector <= Konst::eighth) return eighths(8 - code);
  // From here on the low two bits choose among K0 to K3.
  const u32 first = TevConstants::first_konst + 4 * (code % 4);
  if (selector >= Konst::k0_r) return constant(first + (code - static_cast<u32>(Konst::k0_r)) / 4);
  // The selectors of a whole RGB give the alpha combiner zero, as the unassigned ones do.
  return selector >= Konst::k0 && component != alpha_component ? constant(first + component) : zero;
}

/// A look-up's result, before any swap.
struct Texel {
  std::optional<std::pair<u8, u8>> source;  ///< Its map and coordinate, if it can be used again.
  Color values{};
};

class Translator {
 public:
  Translator(const Registers& registers, Fidelity fidelity)
      : registers_(registers), fidelity_(fidelity), coord_count_(generated_coords(registers)) {
    for (u32 index = 0; index < 16; ++index)
      tev_registers_[index / 4][index % 4] = constant(TevConstants::first_register + index);
    // What a console reads before any look-up is unknown. With no coordinates at all it is black.
    texel_.fill(coord_count_ == 0 ? zero : one);
    out_.missing_texel = coord_count_ == 0 ? 0 : ~0U;
  }

  Translation run() && {
    const auto mode = registers_.get<bp::GenMode>();
    if (coord_count_ > 0)
      out_.indirect_stage_count = std::min(mode.indirect_stages, max_indirect_stages);
    for (u32 stage = 0; stage < out_.indirect_stage_count; ++stage)
      out_.indirect_lookups[stage] = indirect_lookup(stage);

    out_.instructions.reserve(16 * (mode.last_stage + 1));
    // The last stage's result goes to the pixel, whichever register it is written to.
    // NOLINTNEXTLINE(bugprone-too-small-loop-variable): the field has four bits.
    for (u8 stage = 0; stage <= mode.last_stage; ++stage) out_.result = add_stage(stage);
    for (Value& value : out_.result) value = as_byte(value);
    for (const Value value : out_.result) load_if_constant(value);
    return std::move(out_);
  }

 private:
  // Emitting instructions.

  /// Each stage loads the constants that it reads afresh. Holding them all from one stage to the
  /// next could use up the temporaries.
  void load_if_constant(Value value) {
    if (value == no_value || value >= first_computed || loaded_[value]) return;
    loaded_[value] = true;
    out_.instructions.push_back({.operation = TevOperation::constant,
                                 .argument = static_cast<u8>(value - constant(0)),
                                 .out = {value}});
  }

  Value compute(TevOperation operation, Color in, Arithmetic arithmetic = {}) {
    // A stage that works on greys does the same to red, green and blue.
    for (const ValueInstruction& earlier : std::span(out_.instructions).subspan(stage_start_)) {
      if (earlier.operation == operation && earlier.in == in && earlier.arithmetic == arithmetic)
        return earlier.out[0];
    }
    for (const Value value : in) load_if_constant(value);
    out_.instructions.push_back({operation, 0, arithmetic, in, {next_value_}});
    is_byte_[next_value_] = operation != TevOperation::combine || arithmetic.clamp;
    return next_value_++;
  }

  /// Emits an instruction that brings in a whole colour from outside the TEV.
  Color fetch(TevOperation operation, u32 argument) {
    Color color{};
    for (Value& value : color) {
      value = next_value_++;
      is_byte_[value] = true;
    }
    out_.instructions.push_back(
        {.operation = operation, .argument = static_cast<u8>(argument), .out = color});
    return color;
  }

  void trace(u32 number, const Color& color) {
    for (const Value value : color) load_if_constant(value);
    out_.instructions.push_back(
        {.operation = TevOperation::trace, .argument = static_cast<u8>(number), .in = color});
  }

  /// A TEV register has 11 bits, of which the inputs a, b and c and the pixel take the low 8.
  bool is_byte(Value value) const { return is_byte_[value] || (value >= one && value <= zero); }
  Value as_byte(Value value) {
    return is_byte(value) ? value : compute(TevOperation::low_byte, {value});
  }

  // Look-ups.

  /// A stage that names a coordinate beyond the count gets coordinate 0.
  /// Evidence: a console report.
  /// Test: "A stage that names a coordinate that is not generated".
  u8 generated(u32 coord) const { return static_cast<u8>(coord < coord_count_ ? coord : 0); }
  bool indirect_enabled(u32 stage) const { return stage < out_.indirect_stage_count; }

  IndirectLookup indirect_lookup(u32 stage) const {
    const auto sources = registers_.get<bp::IndirectSources>();
    const auto scale = registers_.get<bp::IndirectScale>(stage / 2);
    return {static_cast<u8>(sources.map[stage]),
            generated(sources.coord[stage]),
            {static_cast<u8>(scale.s[stage % 2]), static_cast<u8>(scale.t[stage % 2])}};
  }

  IndirectOffset indirect_offset(bp::IndirectCommand command, u32 stage) const {
    command.add_previous &= stage > 0;
    IndirectOffset offset{command, applies_matrix(command) && indirect_enabled(command.stage)};
    if (!offset.has_matrix) return offset;
    const u32 first_column = 3 * (static_cast<u32>(command.matrix) - 1);
    u32 exponent = 0;
    for (u32 column = 0; column < 3; ++column) {
      const auto entries = registers_.get<bp::IndirectMatrixColumn>(first_column + column);
      offset.matrix[0][column] = static_cast<s16>(entries.top);
      offset.matrix[1][column] = static_cast<s16>(entries.bottom);
      exponent |= entries.exponent_bits << 2 * column;
    }
    // The registers hold six bits of exponent, and the chip ignores the sixth.
    // Evidence: a console report (dolphin-emu/dolphin pull 9863).
    // Test: "Random chains of indirect commands".
    constexpr int exponent_bias = 17;
    offset.exponent = static_cast<int>(exponent & low_bits(5)) - exponent_bias;
    return offset;
  }

  /// A stage that is not textured gets an instruction too, since the next stage may add its
  /// coordinate to its own.
  void add_lookup(u8 stage, const TevStageSetup& setup) {
    out_.lookups[stage] = {.map = static_cast<u8>(setup.map),
                           .coord = generated(setup.coord),
                           .samples = setup.textured,
                           .normalized_bump = setup.raster == RasterSource::bump_normalized,
                           .indirect = indirect_offset(setup.indirect, stage)};
    if (coord_count_ == 0) return;
    const Color texel = fetch(TevOperation::texture, stage);
    if (!setup.textured) return;
    texel_ = swapped(first_result_of(out_.lookups[stage], texel), setup.alpha.texture_swap);
  }

  /// Stages that take a texel apart look it up again and again, often by turns with another. If one
  /// of the last two look-ups was the same, its result serves, and the new one is dropped as
  /// unread. Remembering more could use up the temporaries.
  Color first_result_of(const StageLookup& lookup, const Color& result) {
    const bool can_be_dropped = fidelity_ == Fidelity::picture &&
                                !lookup.indirect.moves_coordinate() &&
                                registers_.get<bp::DepthTexture>().op == DepthTextureOp::off;
    const Texel texel{
        can_be_dropped ? std::optional(std::pair(lookup.map, lookup.coord)) : std::nullopt, result};
    const auto is_same = [&](const Texel& earlier) {
      return texel.source && earlier.source == texel.source;
    };
    if (!is_same(latest_texels_[0])) {
      if (!is_same(latest_texels_[1])) latest_texels_[1] = texel;
      std::swap(latest_texels_[0], latest_texels_[1]);
    }
    return latest_texels_[0].values;
  }

  // Operands.

  Color swapped(const Color& color, u32 table) const {
    const auto sources = registers_.swap_table(table);
    Color result{};
    for (u32 i = 0; i < 4; ++i) result[i] = color[static_cast<u32>(sources[i])];
    return result;
  }

  Color raster_color(u8 stage, const TevStageSetup& setup) {
    if (setup.raster <= RasterSource::color1) {
      const auto number = static_cast<u32>(setup.raster);
      if (channels_[number][0] == no_value) channels_[number] = fetch(TevOperation::color, number);
      return channels_[number];
    }
    if (rasterizes_bump_alpha(setup) && indirect_enabled(setup.indirect.stage))
      return fetch(TevOperation::bump, stage);
    return {zero, zero, zero, zero};
  }

  /// An operand's four components: three by the colour combiner's selector, one by the alpha's.
  Color operand(ColorInput color, AlphaInput alpha, const TevStageSetup& setup,
                const Color& raster) const {
    // Both kinds of selector begin with the four registers, the texel and the rasterised colour.
    // The colour combiner has two codes for each: its RGB, and its alpha three times over.
    const auto source = [&](u32 number) -> const Color& {
      return number < 4 ? tev_registers_[number] : number == 4 ? texel_ : raster;
    };
    const auto code = static_cast<u32>(color);
    Color result{};
    for (u32 i = 0; i < 3; ++i) {
      result[i] = color < ColorInput::one ? source(code / 2)[code % 2 == 0 ? i : alpha_component]
                  : color == ColorInput::konst ? konst(setup.konst_color, i)
                  : color == ColorInput::one   ? one
                  : color == ColorInput::half  ? eighths(4)
                                               : zero;
    }
    result[alpha_component] = alpha == AlphaInput::zero ? zero
                              : alpha == AlphaInput::konst
                                  ? konst(setup.konst_alpha, alpha_component)
                                  : source(static_cast<u32>(alpha))[alpha_component];
    return result;
  }

  // Combiners.

  /// (d + bias +- mix(a, b, c)) * scale, by the cheapest instruction that gives the same result.
  Value arithmetic(Arithmetic how, Value a, Value b, Value c, Value d) {
    if (c == zero) b = a;
    if (c == one) a = b;
    if (how.bias == TevBias::zero && how.scale == TevScale::x1) {
      if (a == zero && b == zero && (is_byte(d) || !how.clamp)) return d;
      if (d == zero && !how.subtract) {
        if (a == b) return as_byte(a);
        if (a == zero) return compute(TevOperation::multiply, {no_value, as_byte(b), as_byte(c)});
        return compute(TevOperation::mix, {as_byte(a), as_byte(b), as_byte(c)});
      }
    }
    return compute(TevOperation::combine, {as_byte(a), as_byte(b), as_byte(c), d}, how);
  }

  /// d + (a > b ? c : 0), or the same with a = b. A comparison of 16 or 24 bits is a chain from
  /// red, the least significant byte, upwards.
  ///
  /// The alpha combiner's comparisons of 8, 16 and 24 bits are of the colour combiner's a and b.
  /// Evidence: a console test (hwtests, tev.cpp).
  /// Test: "The alpha combiner compares the colour combiner's reds".
  Value comparison(Arithmetic how, const Color& a, const Color& b, Value c, Value d,
                   u32 component) {
    const auto width = static_cast<TevComparison>(how.scale);
    const bool tests_equality = how.subtract;
    const u32 first = width == TevComparison::each ? component : 0;
    const u32 last = width == TevComparison::each ? component : static_cast<u32>(width);
    Value holds = tests_equality ? one : zero;
    for (u32 i = first; i <= last; ++i) {
      holds = compute(tests_equality ? TevOperation::equal : TevOperation::greater,
                      {as_byte(a[i]), as_byte(b[i]), holds});
    }
    return arithmetic({.clamp = how.clamp}, zero, c, holds, d);
  }

  Color add_stage(u8 stage) {
    const TevStageSetup setup = registers_.tev_stage(stage);
    loaded_.reset();
    stage_start_ = out_.instructions.size();
    add_lookup(stage, setup);
    const Color raster = swapped(raster_color(stage, setup), setup.alpha.raster_swap);
    const Color a = operand(setup.color.a, setup.alpha.a, setup, raster);
    const Color b = operand(setup.color.b, setup.alpha.b, setup, raster);
    const Color c = operand(setup.color.c, setup.alpha.c, setup, raster);
    const Color d = operand(setup.color.d, setup.alpha.d, setup, raster);
    Color result{};
    const auto combine = [&](const auto& combiner, u32 i) {
      const Arithmetic how{combiner.bias, combiner.subtract, combiner.clamp, combiner.scale};
      result[i] = how.bias == TevBias::compare ? comparison(how, a, b, c[i], d[i], i)
                                               : arithmetic(how, a[i], b[i], c[i], d[i]);
      tev_registers_[static_cast<u32>(combiner.dest)][i] = result[i];
    };
    for (u32 i = 0; i < 3; ++i) combine(setup.color, i);
    combine(setup.alpha, alpha_component);
    if (fidelity_ == Fidelity::trace) {
      u32 number = traced_colors_per_stage * stage;
      for (const Color& color : {a, b, c, d, result}) trace(number++, color);
    }
    return result;
  }

  const Registers& registers_;
  Fidelity fidelity_;
  u32 coord_count_;

  Translation out_;
  Value next_value_ = first_computed;
  std::bitset<max_values> is_byte_;
  std::bitset<first_computed> loaded_;  ///< The constants that the current stage has loaded.
  std::size_t stage_start_ = 0;         ///< The current stage's first instruction.
  std::array<Texel, 2> latest_texels_;  ///< The very latest comes first.
  // What the next stage would read.
  std::array<Color, 4> tev_registers_{};
  std::array<Color, 2> channels_{};  ///< Each is fetched when a stage first names it.
  Color texel_{};
};

}  // namespace

Translation translate_stages(const Registers& registers, Fidelity fidelity) {
  return Translator(registers, fidelity).run();
}

}  // namespace vaquita::core
