// The compiler. A forward pass gives every value a plane of its own, so that passing a value on or
// swapping its channels costs nothing. A backward pass drops what is never read, and reuses planes.
#include "gpu/tev/program.hpp"

#include <bitset>
#include <utility>

namespace vaquita::core {
namespace {

using Color = std::array<Plane, 4>;

/// A stage makes fewer than 60 values.
constexpr u32 max_values = 1024;

class Compiler {
 public:
  Compiler(const Registers& registers, Fidelity fidelity)
      : state_(registers),
        fidelity_(fidelity),
        mode_(registers.get<bp::GenMode>()),
        coord_count_(std::min(registers.get<xf::TexGenCount>().count, 8U)) {
    for (u8 value = 0; value < 16; ++value)
      registers_[value / 4][value % 4] = constant(TevConstants::registers + value);
    // With no look-up the console's texel is unknown. With no coordinates at all it is black.
    texel_.fill(coord_count_ == 0 ? zero() : one());
    program_.missing_texel = coord_count_ == 0 ? 0 : ~0U;
    program_.stage_count = mode_.last_stage + 1;
    steps_.reserve(16 * program_.stage_count);
  }

  const Program* compile(Arena& arena) {
    Color result{};
    for (u32 stage = 0; stage < program_.stage_count; ++stage)
      result = add_stage(static_cast<u8>(stage));
    for (Plane& plane : result) plane = as_byte(plane);
    keep_what_is_read(result);
    program_.steps = arena.copy<Step>(steps_);
    program_.stages = arena.copy<StageLookup>(std::span(lookups_).first(program_.stage_count));
    return arena.make<Program>(program_);
  }

 private:
  // Values 1 to 41 are the constants, which each stage fills in as it reads them. Holding
  // them all from one stage to the next could use up the planes.
  static constexpr Plane constant(u32 number) { return static_cast<Plane>(1 + number); }
  static constexpr Plane eighths(u32 count) { return constant(TevConstants::eighths + 8 - count); }
  static constexpr Plane one() { return eighths(8); }
  static constexpr Plane zero() { return eighths(0); }

  Plane read(Plane value) {
    if (value != 0 && value <= zero() && !filled_[value]) {
      filled_[value] = true;
      steps_.push_back(
          {.kind = StepKind::constant, .argument = static_cast<u8>(value - 1), .out = {value}});
    }
    return value;
  }

  Plane add_step(StepKind kind, Color in, Arithmetic arithmetic = {}, u8 argument = 0) {
    for (const Plane value : in) read(value);
    steps_.push_back({kind, argument, arithmetic, in, {next_value_}});
    is_byte_[next_value_] = kind != StepKind::combine || arithmetic.clamp;
    return next_value_++;
  }

  Color add_source(StepKind kind, u32 argument) {
    Color out{};
    for (Plane& value : out) is_byte_[value = next_value_++] = true;
    steps_.push_back({.kind = kind, .argument = static_cast<u8>(argument), .out = out});
    return out;
  }

  bool is_byte(Plane value) const { return is_byte_[value] || (value >= one() && value <= zero()); }
  Plane as_byte(Plane value) {
    return is_byte(value) ? value : add_step(StepKind::low_byte, {value});
  }

  Color swapped(const Color& color, u32 table) const {
    const auto sources = state_.swap_table(table);
    Color result{};
    for (u32 i = 0; i < 4; ++i) result[i] = color[static_cast<u32>(sources[i])];
    return result;
  }

  /// A stage that names a coordinate beyond the count gets coordinate 0 (console report).
  u8 generated(u32 coord) const { return static_cast<u8>(coord < coord_count_ ? coord : 0); }
  bool indirect_enabled(u32 stage) const {
    return stage < mode_.indirect_stages && coord_count_ > 0;
  }

  IndirectStep indirect_step(bp::IndirectCommand command, u32 stage) const {
    command.add_previous &= stage > 0;
    IndirectStep step{command, command.matrix != IndirectMatrixSlot::off &&
                                   command.kind <= IndirectMatrixKind::dynamic_t &&
                                   indirect_enabled(command.stage)};
    if (!step.offsets) return step;
    u32 exponent = 0;
    for (u32 column = 0; column < 3; ++column) {
      const auto entries =
          state_.get<bp::IndirectMatrixColumn>(3 * (static_cast<u32>(command.matrix) - 1) + column);
      step.matrix[0][column] = static_cast<s16>(entries.top);
      step.matrix[1][column] = static_cast<s16>(entries.bottom);
      exponent |= entries.exponent_bits << 2 * column;
    }
    // The sixth bit is ignored (console report: dolphin-emu/dolphin pull 9863).
    step.exponent = static_cast<int>(exponent % 32) - 17;
    return step;
  }

  void add_lookup(u8 stage, const TevStageSetup& setup) {
    StageLookup& lookup = lookups_[stage];
    lookup = {.map = static_cast<u8>(setup.map),
              .coord = generated(setup.coord),
              .samples = setup.textured,
              .normalized_bump = setup.raster == RasterSource::bump_normalized,
              .indirect = indirect_step(setup.indirect, stage)};
    if (coord_count_ == 0) return;
    const Color texel = add_source(StepKind::texture, stage);
    if (setup.textured) texel_ = swapped(texel, setup.alpha.texture_swap);
  }

  Color raster_color(u8 stage, const TevStageSetup& setup) {
    if (setup.raster <= RasterSource::color1) {
      Color& channel = channels_[static_cast<u32>(setup.raster)];
      if (channel[0] == 0) channel = add_source(StepKind::color, static_cast<u32>(setup.raster));
      return channel;
    }
    const bool bump =
        setup.raster == RasterSource::bump || setup.raster == RasterSource::bump_normalized;
    if (bump && setup.indirect.bump_alpha != BumpAlpha::off &&
        indirect_enabled(setup.indirect.stage))
      return add_source(StepKind::bump, stage);
    return {zero(), zero(), zero(), zero()};
  }

  static Plane konst(Konst selector, u32 component) {
    const auto code = static_cast<u32>(selector);
    if (selector <= Konst::eighth) return eighths(8 - code);
    if (selector >= Konst::k0_r)
      return constant(TevConstants::konsts + code % 4 * 4 + (code / 4 - 4));
    return selector >= Konst::k0 && component < 3
               ? constant(TevConstants::konsts + code % 4 * 4 + component)
               : zero();
  }

  /// An operand's four components: three by the colour combiner's selector, one by the alpha's.
  Color operand(ColorInput color, AlphaInput alpha, const TevStageSetup& setup,
                const Color& raster) const {
    const auto source = [&](u32 number) -> const Color& {
      return number < 4 ? registers_[number] : number == 4 ? texel_ : raster;
    };
    const auto code = static_cast<u32>(color);
    Color result{};
    for (u32 i = 0; i < 3; ++i) {
      result[i] = color < ColorInput::one      ? source(code / 2)[code % 2 == 0 ? i : 3]
                  : color == ColorInput::konst ? konst(setup.konst_color, i)
                  : color == ColorInput::one   ? one()
                  : color == ColorInput::half  ? eighths(4)
                                               : zero();
    }
    result[3] = alpha == AlphaInput::zero    ? zero()
                : alpha == AlphaInput::konst ? konst(setup.konst_alpha, 3)
                                             : source(static_cast<u32>(alpha))[3];
    return result;
  }

  Plane arithmetic(Arithmetic how, Plane a, Plane b, Plane c, Plane d) {
    if (c == zero()) b = a;
    if (c == one()) a = b;
    if (how.bias == TevBias::zero && how.scale == TevScale::x1) {
      if (a == zero() && b == zero() && (is_byte(d) || !how.clamp)) return d;
      if (d == zero() && !how.subtract) {
        if (a == b) return as_byte(a);
        if (a == zero()) return add_step(StepKind::multiply, {0, as_byte(b), as_byte(c)});
        return add_step(StepKind::mix, {as_byte(a), as_byte(b), as_byte(c)});
      }
    }
    return add_step(StepKind::combine, {as_byte(a), as_byte(b), as_byte(c), d}, how);
  }

  /// Even the alpha combiner's wide comparisons are of the colour combiner's a and b (hwtests,
  /// tev.cpp).
  Plane comparison(Arithmetic how, const Color& a, const Color& b, Plane c, Plane d,
                   u32 component) {
    const auto operands = static_cast<TevComparison>(how.scale);
    const u32 first = operands == TevComparison::each ? component : 0;
    const u32 last = operands == TevComparison::each ? component : static_cast<u32>(operands);
    Plane holds = how.subtract ? one() : zero();
    for (u32 i = first; i <= last; ++i) {
      holds = add_step(how.subtract ? StepKind::equal : StepKind::greater,
                       {as_byte(a[i]), as_byte(b[i]), holds});
    }
    return arithmetic({.clamp = how.clamp}, zero(), c, holds, d);
  }

  Color add_stage(u8 stage) {
    const TevStageSetup setup = state_.tev_stage(stage);
    filled_.reset();
    add_lookup(stage, setup);
    const Color raster = swapped(raster_color(stage, setup), setup.alpha.raster_swap);
    const Color a = operand(setup.color.a, setup.alpha.a, setup, raster);
    const Color b = operand(setup.color.b, setup.alpha.b, setup, raster);
    const Color c = operand(setup.color.c, setup.alpha.c, setup, raster);
    const Color d = operand(setup.color.d, setup.alpha.d, setup, raster);
    const auto how_of = [](const auto& combiner) {
      return Arithmetic{combiner.bias, combiner.subtract, combiner.clamp, combiner.scale};
    };
    Color result{};
    for (u32 i = 0; i < 4; ++i) {
      const Arithmetic how = i < 3 ? how_of(setup.color) : how_of(setup.alpha);
      result[i] = how.bias == TevBias::compare ? comparison(how, a, b, c[i], d[i], i)
                                               : arithmetic(how, a[i], b[i], c[i], d[i]);
      registers_[static_cast<u32>(i < 3 ? setup.color.dest : setup.alpha.dest)][i] = result[i];
    }
    if (fidelity_ == Fidelity::trace) {
      u8 tap = static_cast<u8>(5 * stage);
      for (const Color& value : {a, b, c, d, result}) add_step(StepKind::tap, value, {}, tap++);
    }
    return result;
  }

  /// Decides whether a texture step stays. The steps after it have been decided.
  bool keep_lookup(u8 stage, bool is_read, bool& feeds_next) {
    StageLookup& lookup = lookups_[stage];
    const bool gives_depth =
        !program_.has_texel && state_.get<bp::DepthTexture>().op != DepthTextureOp::off;
    lookup.samples &= is_read || gives_depth || fidelity_ != Fidelity::picture;
    if (!lookup.samples && !feeds_next) return false;
    const bp::IndirectCommand& command = lookup.indirect.command;
    const bool moves = lookup.indirect.offsets || command.add_previous ||
                       command.wrap_s != IndirectWrap::off || command.wrap_t != IndirectWrap::off;
    lookup.direct = !moves && !feeds_next;
    feeds_next = command.add_previous;
    lookup.lod_follows_offset = moves && !command.unmodified_lod;
    program_.needs_whole_quads |= lookup.lod_follows_offset;
    program_.varyings.coords |= static_cast<u8>(1U << lookup.coord);
    program_.has_texel |= lookup.samples;
    if (lookup.samples) program_.maps |= static_cast<u8>(1U << lookup.map);
    if (lookup.indirect.offsets) keep_indirect_lookup(command.stage);
    return true;
  }

  void keep_indirect_lookup(u32 stage) {
    const auto sources = state_.get<bp::IndirectSources>();
    const auto scale = state_.get<bp::IndirectScale>(stage / 2);
    const IndirectLookup lookup{
        static_cast<u8>(sources.map[stage]),
        generated(sources.coord[stage]),
        {static_cast<u8>(scale.s[stage % 2]), static_cast<u8>(scale.t[stage % 2])}};
    program_.indirect_lookups[stage] = lookup;
    program_.indirect_stages |= static_cast<u8>(1U << stage);
    program_.maps |= static_cast<u8>(1U << lookup.map);
    program_.varyings.coords |= static_cast<u8>(1U << lookup.coord);
  }

  void keep_what_is_read(const Color& result) {
    std::array<u8, max_values> plane_of;
    std::fill_n(plane_of.begin(), next_value_, 0);
    u64 taken = 1;
    const auto place = [&](Plane& value) {
      if (value != 0 && plane_of[value] == 0) {
        plane_of[value] = static_cast<u8>(std::countr_one(taken));
        taken |= u64{1} << plane_of[value];
      }
      value = plane_of[value];
    };
    program_.result = result;
    for (Plane& value : program_.result) {
      read(value);
      place(value);
    }

    bool feeds_next = false;
    auto kept = steps_.end();
    for (auto step = steps_.end(); step-- != steps_.begin();) {
      bool stays = step->kind == StepKind::tap;
      for (Plane& value : step->out) {
        value = std::exchange(plane_of[value], 0);
        stays |= value != 0;
      }
      if (step->kind == StepKind::texture) stays = keep_lookup(step->argument, stays, feeds_next);
      if (!stays) continue;
      if (step->kind == StepKind::color)
        program_.varyings.colors |= static_cast<u8>(1U << step->argument);
      if (step->kind == StepKind::bump)
        keep_indirect_lookup(lookups_[step->argument].indirect.command.stage);
      // Steps work lane by lane, so one may write the plane that it reads.
      for (const Plane plane : step->out) taken &= ~(u64{1} << plane) | 1;
      for (Plane& value : step->in) place(value);
      *--kept = *step;
    }
    steps_.erase(steps_.begin(), kept);

    for (u32 stage = 0; stage < 4 && fidelity_ != Fidelity::picture; ++stage) {
      if (indirect_enabled(stage)) keep_indirect_lookup(stage);
    }
    if (fidelity_ == Fidelity::trace)
      program_.varyings = {3, static_cast<u8>(low_bits(static_cast<int>(coord_count_)))};
    program_.passes_through = steps_.back().out == program_.result;
    if (program_.passes_through) steps_.back().out = {};
  }

  const Registers& state_;
  Fidelity fidelity_;
  bp::GenMode mode_;
  u32 coord_count_;

  Program program_;
  std::vector<Step> steps_;
  std::array<StageLookup, 16> lookups_;
  Plane next_value_ = zero() + 1;
  std::bitset<max_values> is_byte_;
  std::bitset<64> filled_;
  std::array<Color, 4> registers_{};
  std::array<Color, 2> channels_{};
  Color texel_{};
};

}  // namespace

TevConstants::TevConstants(const Registers& state) {
  for (u32 index = 0; index < 4; ++index) {
    std::ranges::copy(state.tev_color(static_cast<TevRegister>(index)),
                      &values[registers + 4 * index]);
    std::ranges::copy(state.tev_konst(index), &values[konsts + 4 * index]);
  }
  // As a console gives them (hwtests, tev.cpp).
  std::ranges::copy(std::array<s16, 9>{255, 223, 191, 159, 128, 96, 64, 32, 0}, &values[eighths]);
}

const Program* compile_program(const Registers& registers, Fidelity fidelity, Arena& arena) {
  return Compiler(registers, fidelity).compile(arena);
}

}  // namespace vaquita::core
