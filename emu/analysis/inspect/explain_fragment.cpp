#include <fmt/format.h>

#include <vaquita/analysis/inspect/explain.hpp>

#include "base/names.hpp"
#include "gx/depth.hpp"
#include "stream/text/describe.hpp"

namespace vaquita::inspect {
namespace {

/// "5 <= 7", with the incoming value on the left.
std::string comparison(Compare func, const std::string& left, const std::string& right) {
  if (func == Compare::never || func == Compare::always) return std::string(name_of(func));
  constexpr std::array symbols{"", "<", "==", "<=", ">", "!=", ">="};
  return fmt::format("{} {} {}", left, symbols[static_cast<u32>(func)], right);
}

std::string alpha_condition(const FragmentTrace& fragment, const Registers& registers) {
  const auto test = registers.get<bp::AlphaTest>();
  const std::string alpha = std::to_string(fragment.combined.a);
  std::string first = comparison(test.func0, alpha, std::to_string(test.ref0));
  if (test.logic == AlphaLogic::both && test.func1 == Compare::always) return first;
  constexpr std::array logic{"and", "or", "xor", "xnor"};
  return fmt::format("{} {} {}", first, logic[static_cast<u32>(test.logic)],
                     comparison(test.func1, alpha, std::to_string(test.ref1)));
}

std::string depth_condition(const FragmentTrace& fragment, const Registers& registers) {
  return comparison(registers.get<bp::ZMode>().func, describe_depth(fragment.depth, registers),
                    describe_depth(fragment.depth_before, registers));
}

std::string describe_lookup(const LookupTrace& lookup) {
  return fmt::format("map {} at ({:.2f}, {:.2f}), LOD {:g}\ntexel {}", lookup.map, lookup.u / 128.0,
                     lookup.v / 128.0, lookup.lod / 16.0, describe(lookup.texel));
}

/// A combiner's arithmetic on the numbers that it was given, which `operand` spells.
std::string arithmetic(auto combiner, const StageTrace& stage, auto&& operand) {
  const auto [a, b, c, d] =
      std::array{operand(stage.a), operand(stage.b), operand(stage.c), operand(stage.d)};
  if (combiner.bias == TevBias::compare) {
    return fmt::format("{} + ({} {} {} by {} ? {} : 0)", d, a, combiner.subtract ? "==" : ">", b,
                       name_of(static_cast<TevComparison>(combiner.scale)), c);
  }
  using Input = decltype(combiner.a);
  const bool mixes = combiner.a != Input::zero || combiner.b != Input::zero;
  std::string sum = mixes && combiner.d == Input::zero && !combiner.subtract ? "" : d;
  if (mixes) {
    const char* sign = sum.empty() ? "" : combiner.subtract ? " - " : " + ";
    sum += fmt::format("{}mix({}, {}, {})", sign, a, b, c);
  }
  sum += std::array{"", " + 128", " - 128"}[static_cast<u32>(combiner.bias)];
  constexpr std::array scales{"", " * 2", " * 4", " / 2"};
  return combiner.scale == TevScale::x1
             ? sum
             : "(" + sum + ")" + scales[static_cast<u32>(combiner.scale)];
}

Explanation explain_stage(u32 number, const StageTrace& stage, const TevStageSetup& setup) {
  const auto rgb = [](const TevValue& value) {
    if (value[0] == value[1] && value[1] == value[2]) return std::to_string(value[0]);
    return fmt::format("({},{},{})", value[0], value[1], value[2]);
  };
  const auto alpha = [](const TevValue& value) { return std::to_string(value[3]); };
  const auto line = [&](auto combiner, auto&& operand) {
    const std::string sum = arithmetic(combiner, stage, operand);
    const std::string result = operand(stage.result);
    return fmt::format("{}\n  = {}{}", equation(combiner), sum,
                       sum == result ? "" : "\n  = " + result);
  };
  return {fmt::format("stage {}", number), line(setup.color, rgb) + "\n" + line(setup.alpha, alpha),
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
          fmt::format("{}: {}/256 of ({}, {}, {})\ngives {}", name_of(curve), fragment.fog, color.r,
                      color.g, color.b, describe(fragment.fogged)),
          fragment.fogged};
}

Explanation explain_depth(const FragmentTrace& fragment, const Registers& registers) {
  const auto mode = registers.get<bp::ZMode>();
  if (!mode.test) return {"depth", describe_depth(fragment.depth, registers) + ", not tested"};
  const bool failed =
      fragment.fate == FragmentFate::failed_early_z || fragment.fate == FragmentFate::failed_late_z;
  std::string text = (failed ? "fails: needs " : "passes: ") + depth_condition(fragment, registers);
  if (!failed)
    text +=
        mode.write ? "\nstores " + describe_depth(fragment.depth_after, registers) : "\nnot stored";
  return {registers.get<bp::PixelControl>().early_z ? "early z" : "late z", text, {}, failed};
}

Explanation explain_blend(const FragmentTrace& fragment, const Registers& registers) {
  const auto mode = registers.get<bp::BlendMode>();
  std::string rule = "src";
  if (mode.blend && mode.subtract) {
    rule = "dst - src";
  } else if (mode.blend) {
    rule = fmt::format("src * {} + dst * {}", name_of(mode.src), name_of(mode.dst));
  } else if (mode.logic) {
    rule = name_of(mode.logic_op);
  }
  if (const auto constant = registers.get<bp::ConstantAlpha>(); constant.enable)
    rule += fmt::format(", alpha = {}", constant.alpha);
  if (mode.dither && registers.get<bp::PixelControl>().format != PixelFormat::rgb8_z24)
    rule += ", dithered";
  if (!mode.color_write) rule += ", colour masked";
  if (!mode.alpha_write) rule += ", alpha masked";
  return {"blend",
          fmt::format("{}\nsrc {}\ndst {}\ngives {}", rule, describe(fragment.fogged),
                      describe(fragment.color_before), describe(fragment.color_after)),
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
        alpha_condition(fragment, registers));
  }
  return fmt::format("failed {} z: needs {}",
                     fragment.fate == FragmentFate::failed_early_z ? "early" : "late",
                     depth_condition(fragment, registers));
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
       (discarded ? "fails: needs " : "passes: ") + alpha_condition(fragment, registers),
       {},
       discarded});
  if (discarded) return steps;
  steps.push_back(explain_fog(fragment, registers));
  if (!early_z) steps.push_back(explain_depth(fragment, registers));
  if (fragment.fate == FragmentFate::written) steps.push_back(explain_blend(fragment, registers));
  return steps;
}

}  // namespace vaquita::inspect
