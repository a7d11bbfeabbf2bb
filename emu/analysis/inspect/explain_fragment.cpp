#include <fmt/format.h>

#include <vaquita/analysis/inspect/explain.hpp>

#include "analysis/inspect/funnel_words.hpp"
#include "base/names.hpp"
#include "gx/depth.hpp"
#include "stream/text/describe.hpp"

namespace vaquita::inspect {
namespace {

std::string alpha_condition_of(const FragmentTrace& fragment, const Registers& registers) {
  return alpha_condition(std::to_string(fragment.combined.a), registers);
}

std::string depth_condition_of(const FragmentTrace& fragment, const Registers& registers) {
  return depth_condition(describe_depth(fragment.depth, registers),
                         describe_depth(fragment.depth_before, registers), registers);
}

std::string describe_lookup(const LookupTrace& lookup) {
  return fmt::format("map {} at ({:.2f}, {:.2f}), LOD {:g}\ntexel {}", lookup.map, lookup.u / 128.0,
                     lookup.v / 128.0, lookup.lod / 16.0, describe(lookup.texel));
}

/// "(255,128,0)", or one number for a grey.
std::string spell_rgb(const TevValue& value) {
  if (value[0] == value[1] && value[1] == value[2]) return std::to_string(value[0]);
  return fmt::format("({},{},{})", value[0], value[1], value[2]);
}

std::string spell_rgb(Rgba8 color) { return spell_rgb(TevValue{color.r, color.g, color.b}); }

std::string spell_alpha(const TevValue& value) { return std::to_string(value[3]); }

/// The inputs a, b and c take only the low 8 of a register's 11 bits.
TevValue low_bytes(TevValue value) {
  for (s16& component : value) component = static_cast<u8>(component);
  return value;
}

Explanation explain_stage(u32 number, const StageTrace& stage, const TevStageSetup& setup) {
  using Speller = std::string (*)(const TevValue&);
  const auto lines = [&](auto combiner, Speller spell) {
    // These comparisons read the colour combiner's inputs, even in the alpha combiner.
    const bool compares_rgb = combiner.bias == TevBias::compare &&
                              static_cast<TevComparison>(combiner.scale) != TevComparison::each;
    const Speller spell_compared = compares_rgb ? Speller{spell_rgb} : spell;
    const std::string sum = with_numbers(
        combiner, {spell_compared(low_bytes(stage.a)), spell_compared(low_bytes(stage.b)),
                   spell(low_bytes(stage.c)), spell(stage.d)});
    const std::string result = spell(stage.result);
    return fmt::format("{}\n  = {}{}", equation(combiner), sum,
                       sum == result ? "" : "\n  = " + result);
  };
  return {fmt::format("stage {}", number),
          lines(setup.color, spell_rgb) + "\n" + lines(setup.alpha, spell_alpha),
          clamped(stage.result)};
}

void explain_shading(std::vector<Explanation>& steps, const FragmentTrace& fragment,
                     const Registers& registers) {
  const u32 channels = std::min(registers.get<bp::GenMode>().channels, 2U);
  for (u32 channel = 0; channel < channels; ++channel) {
    const Rgba8 color = fragment.colors[channel];
    steps.push_back({fmt::format("colour {}", channel), describe(color), color});
  }
  for (u32 coord = 0; const auto& [u, v] : fragment.tex_coords) {
    steps.push_back(
        {fmt::format("coord {}", coord++), fmt::format("({:.2f}, {:.2f}) texels", u, v)});
  }
  for (u32 stage = 0; const LookupTrace& lookup : fragment.indirect_lookups)
    steps.push_back({fmt::format("indirect {}", stage++), describe_lookup(lookup), lookup.texel});
  for (u32 number = 0; number < fragment.stages.size(); ++number) {
    const StageTrace& stage = fragment.stages[number];
    if (stage.lookup)
      steps.push_back({"texture", describe_lookup(*stage.lookup), stage.lookup->texel});
    steps.push_back(explain_stage(number, stage, registers.tev_stage(number)));
  }
}

Explanation explain_fog(const FragmentTrace& fragment, const Registers& registers) {
  const FogCurve curve = registers.get<bp::FogMode>().curve;
  if (curve == FogCurve::off) return {"fog", "off"};
  const auto color = registers.get<bp::FogColor>();
  return {"fog",
          fmt::format("mix(colour, fog colour, {} fog)\n  = mix({}, {}, {}/256)\ngives {}",
                      name_of(curve), spell_rgb(fragment.combined),
                      spell_rgb(Rgba8{color.r, color.g, color.b}), fragment.fog,
                      describe(fragment.fogged)),
          fragment.fogged};
}

Explanation explain_depth(const FragmentTrace& fragment, const Registers& registers) {
  const auto mode = registers.get<bp::ZMode>();
  if (!mode.test) return {"depth", describe_depth(fragment.depth, registers) + ", not tested"};
  const bool failed =
      fragment.fate == FragmentFate::failed_early_z || fragment.fate == FragmentFate::failed_late_z;
  std::string text =
      (failed ? "fails: needs " : "passes: ") + depth_condition_of(fragment, registers);
  if (!failed)
    text +=
        mode.write ? "\nstores " + describe_depth(fragment.depth_after, registers) : "\nnot stored";
  return {registers.get<bp::PixelControl>().early_z ? "early z" : "late z", text, {}, failed};
}

/// `other` is the colour that the factor does not multiply.
std::string spell_factor(BlendFactor factor, const FragmentTrace& fragment, Rgba8 other) {
  // The codes come in pairs, the second of which is the complement of the first.
  const auto code = static_cast<u32>(factor);
  if (factor <= BlendFactor::one) return std::to_string(code);
  const auto grey = [](u8 level) { return Rgba8{level, level, level}; };
  const Rgba8 plain = factor >= BlendFactor::dst_alpha   ? grey(fragment.color_before.a)
                      : factor >= BlendFactor::src_alpha ? grey(fragment.fogged.a)
                                                         : other;
  const auto level = [&](u8 part) { return static_cast<u8>(code % 2 == 0 ? part : 255 - part); };
  return spell_rgb(Rgba8{level(plain.r), level(plain.g), level(plain.b)}) + "/255";
}

Explanation explain_blend(const FragmentTrace& fragment, const Registers& registers) {
  const auto mode = registers.get<bp::BlendMode>();
  const std::string src = spell_rgb(fragment.fogged);
  const std::string dst = spell_rgb(fragment.color_before);
  std::string rule = "src";
  std::string numbers = "  = " + src;
  if (mode.blend && mode.subtract) {
    rule = "dst - src";
    numbers = fmt::format("  = {} - {}", dst, src);
  } else if (mode.blend) {
    rule = fmt::format("src * {} + dst * {}", name_of(mode.src), name_of(mode.dst));
    numbers = fmt::format("  = {} * {} + {} * {}", src,
                          spell_factor(mode.src, fragment, fragment.color_before), dst,
                          spell_factor(mode.dst, fragment, fragment.fogged));
  } else if (mode.logic) {
    rule = name_of(mode.logic_op);
    numbers = fmt::format("  with src {}, dst {}", src, dst);
  }
  if (const auto constant = registers.get<bp::ConstantAlpha>(); constant.enable)
    rule += fmt::format(", alpha = {}", constant.alpha);
  if (mode.dither && registers.get<bp::PixelControl>().format != PixelFormat::rgb8_z24)
    rule += ", dithered";
  if (!mode.color_write) rule += ", colour masked";
  if (!mode.alpha_write) rule += ", alpha masked";
  return {"blend", fmt::format("{}\n{}\ngives {}", rule, numbers, describe(fragment.color_after)),
          fragment.color_after};
}

}  // namespace

Rgba8 clamped(const TevValue& value) {
  const auto part = [&](int index) {
    return static_cast<u8>(std::clamp<int>(value[index], 0, 255));
  };
  return {part(0), part(1), part(2), part(3)};
}

std::string describe(Rgba8 color) {
  return fmt::format("({}, {}, {}, {})", color.r, color.g, color.b, color.a);
}

std::optional<u16> depth_code(u32 depth, const Registers& registers) {
  const auto control = registers.get<bp::PixelControl>();
  if (control.format != PixelFormat::rgb565_z16) return {};
  return DepthCodec(control.depth_encoding).compress(depth);
}

std::string describe_depth(u32 depth, const Registers& registers) {
  const std::optional<u16> code = depth_code(depth, registers);
  return code ? fmt::format("{:#08x} (code {:#06x})", depth, *code) : fmt::format("{:#08x}", depth);
}

std::string verdict(const FragmentTrace& fragment, const Registers& registers) {
  if (fragment.fate == FragmentFate::written)
    return registers.get<bp::BlendMode>().color_write ? "written" : "written, colour masked";
  if (fragment.fate == FragmentFate::failed_alpha_test) {
    return fmt::format(
        "failed the alpha test{}: needs {}",
        fragment.depth_after != fragment.depth_before ? ", but stored its depth" : "",
        alpha_condition_of(fragment, registers));
  }
  return fmt::format("failed {} z: needs {}",
                     fragment.fate == FragmentFate::failed_early_z ? "early" : "late",
                     depth_condition_of(fragment, registers));
}

std::vector<Explanation> explain(const FragmentTrace& fragment, const Registers& registers) {
  std::vector<Explanation> steps;
  if (registers.get<bp::GenMode>().multisample)
    steps.push_back({"samples", fmt::format("{:03b}", fragment.samples)});
  const bool early_z = registers.get<bp::PixelControl>().early_z;
  if (early_z) steps.push_back(explain_depth(fragment, registers));
  explain_shading(steps, fragment, registers);
  if (fragment.fate == FragmentFate::failed_early_z) return steps;

  const bool discarded = fragment.fate == FragmentFate::failed_alpha_test;
  steps.push_back(
      {"alpha test",
       (discarded ? "fails: needs " : "passes: ") + alpha_condition_of(fragment, registers),
       {},
       discarded});
  if (discarded) return steps;
  steps.push_back(explain_fog(fragment, registers));
  if (!early_z) steps.push_back(explain_depth(fragment, registers));
  if (fragment.fate == FragmentFate::written) steps.push_back(explain_blend(fragment, registers));
  return steps;
}

}  // namespace vaquita::inspect
