#include "gpu/pixel/pixel_engine.hpp"

#include "gpu/pixel/efb.hpp"

namespace vaquita::core {
namespace {

ColorOperation operation_of(bp::BlendMode mode) {
  if (!mode.blend)
    return mode.logic && mode.logic_op != LogicOp::copy ? ColorOperation::logic
                                                        : ColorOperation::replace;
  if (mode.subtract) return ColorOperation::subtract;
  if (mode.src == BlendFactor::src_alpha && mode.dst == BlendFactor::inverse_src_alpha)
    return ColorOperation::blend_by_alpha;
  return mode.src == BlendFactor::one && mode.dst == BlendFactor::zero ? ColorOperation::replace
                                                                       : ColorOperation::blend;
}

/// A clear obeys the three write enables, and nothing else.
PokeMode clear_rules(const Registers& registers) {
  const auto blend = registers.get<bp::BlendMode>();
  return {
      .depth = {.test = true, .func = Compare::always, .write = registers.get<bp::ZMode>().write},
      .blend = {.color_write = blend.color_write, .alpha_write = blend.alpha_write}};
}

}  // namespace

PixelEngine::PixelEngine(const Registers& registers)
    : PixelEngine(registers, {registers.get<bp::ZMode>(), registers.get<bp::BlendMode>(),
                              registers.get<bp::ConstantAlpha>()}) {}

PixelEngine::PixelEngine(const Registers& registers, const PokeMode& rules)
    : format(registers.get<bp::PixelControl>().format),
      samples(registers.get<bp::GenMode>().multisample ? max_samples : 1),
      depth{
          .enabled = rules.depth.test && (rules.depth.write || rules.depth.func != Compare::always),
          .write = rules.depth.test && rules.depth.write,
          .narrow = format == PixelFormat::rgb565_z16,
          .function = rules.depth.func,
          .comparison = CompareRange(rules.depth.func),
          .codec = DepthCodec(registers.get<bp::PixelControl>().depth_encoding)},
      early_z(registers.get<bp::PixelControl>().early_z),
      mode(rules.blend),
      operation(operation_of(rules.blend)),
      constant_alpha(rules.constant_alpha) {
  const u32 stored_alpha = format == PixelFormat::rgba6_z24 ? low_bits(6) : 0;
  written_bits =
      (mode.color_write ? low_bits(24) & ~stored_alpha : 0) | (mode.alpha_write ? stored_alpha : 0);
}

Clear::Clear(const Registers& registers, Rect cleared)
    : area(cleared.intersect(efb_area)),
      engine(registers, clear_rules(registers)),
      depth(registers.get<bp::ClearDepth>().value) {
  const auto red_alpha = registers.get<bp::ClearRedAlpha>();
  const auto blue_green = registers.get<bp::ClearBlueGreen>();
  color = to_argb({red_alpha.r, blue_green.g, blue_green.b, red_alpha.a});
}

}  // namespace vaquita::core
