// The alpha test, the z texture and fog, for a batch of blocks.
#include "base/simd/argb.hpp"
#include "gpu/pixel/depth_test.hpp"
#include "gpu/tev/tev_kernels.hpp"
#include "gx/alpha_test.hpp"

HWY_BEFORE_NAMESPACE();
namespace vaquita::core::HWY_NAMESPACE {
namespace {

/// 2^(-8t) for t from 0 to 1, to within 2e-7 of itself. The C library's exp2 would differ from one
/// system to the next.
HWY_INLINE Floats decay(Floats t) {
  const Floats x = t * splat(8.0F);
  const Ints whole = truncate(x);
  const Floats f = x - to_float(whole);
  // A polynomial gives 2^-f, and taking the whole part off the exponent does the rest.
  Floats power = splat(-9.5263828e-4F);
  for (const float term : {9.2248656e-3F, -5.5313605e-2F, 0.24018562F, -0.6931443F, 1.0F})
    power = power * f + splat(term);
  return BitCast(floats, BitCast(ints, power) - ShiftLeft<23>(whole));
}

HWY_INLINE Floats fog_density(FogCurve curve, Floats t) {
  const Floats one = splat(1.0F);
  switch (curve) {
    case FogCurve::exp:
      return one - decay(t);
    case FogCurve::exp2:
      return one - decay(t * t);
    case FogCurve::reverse_exp:
      return decay(one - t);
    case FogCurve::reverse_exp2:
      return decay((one - t) * (one - t));
    default:
      return t;
  }
}

}  // namespace

void test_alpha(const Argb* colors, Batch& batch) {
  const bp::AlphaTest test = batch.state->post_tev->alpha_test;
  const std::array<CompareRange, 2> comparisons = batch.state->post_tev->alpha_comparisons;
  for (CoveredBlock& slot : batch.slots) {
    const auto accepted = [&](u32 which, s32 reference) VAQUITA_INLINE {
      return ~bits_of(per_part([&](u32 lane) VAQUITA_INLINE {
        return rejects(comparisons[which], alpha_of(load(colors + lane)), splat(reference));
      }));
    };
    const u32 passed = join_verdicts(test.logic, accepted(0, test.ref0), accepted(1, test.ref1));
    slot.uncover(in_every_sample(~passed & all_lanes));
    colors += block_pixels;
  }
}

void apply_depth_texture(Batch& batch) {
  const PostTevState& post_tev = *batch.state->post_tev;
  const Program& program = *batch.state->program;
  const bp::DepthTexture texture = post_tev.depth_texture;
  for (u32 i = 0; i < batch.pixel_count(); i += lanes) {
    const Words texel = program.has_texel ? load(&batch.texels[i]) : splat(program.missing_texel);
    // The z8 format takes alpha, z16 alpha and red, and z24 red, green and blue.
    const Ints value = texture.format == DepthTextureFormat::z8 ? alpha_of(texel)
                       : texture.format == DepthTextureFormat::z16
                           ? BitCast(ints, ShiftRight<16>(texel))
                           : BitCast(ints, texel);
    const auto apply = [&](s32* depth) VAQUITA_INLINE {
      const Ints base = texture.op == DepthTextureOp::add ? load(depth) : Zero(ints);
      store((base + value + BitCast(ints, splat(post_tev.depth_bias))) & splat(s32{max_depth}),
            depth);
    };
    apply(&batch.depths[i]);
    for (u32 sample = 0; sample < max_samples && batch.state->depth_per_sample; ++sample)
      apply(&batch.sample_depths[sample][i]);
  }
}

void apply_fog(Argb* colors, const Batch& batch, s32* amounts) {
  const Fog& fog = batch.state->post_tev->fog;
  const std::size_t count = batch.pixel_count();
  // Each step is a short loop of its own, so that no choice is made pixel by pixel.
  alignas(64) PerPixel<float> values;
  const auto step = [&](const auto& next) VAQUITA_INLINE {
    for (std::size_t i = 0; i < count; i += lanes) store(next(i), &values[i]);
  };
  const Floats a = splat(fog.a);
  if (fog.orthographic) {
    step([&](std::size_t i) VAQUITA_INLINE { return a * to_float(load(&batch.depths[i])); });
  } else {
    step([&, b = splat(fog.b), shift = fog.b_shift](std::size_t i) VAQUITA_INLINE {
      return a / to_float(b - ShiftRightSame(load(&batch.depths[i]), shift));
    });
  }
  if (fog.range_adjusted) {
    step([&](std::size_t i) VAQUITA_INLINE {
      const int x = block_corner(batch.tile, batch.slots[i / block_pixels].block()).x;
      return load(&values[i]) * choose(lanes_of(right_quads, i % block_pixels),
                                       splat(fog.range_factor(x + 3)),
                                       splat(fog.range_factor(x + 1)));
    });
  }

  const auto mix_in = [&, c = splat(fog.c),
                       color = splat(fog.color)](FogCurve curve) VAQUITA_INLINE {
    for (std::size_t i = 0; i < count; i += lanes) {
      const Ints amount =
          truncate(fog_density(curve, clamp(load(&values[i]) - c, 0.0F, 1.0F)) * splat(256.0F));
      // The high half of an amount is zero, which as the weight of alpha leaves that as it is.
      store(mix_pixels(load(colors + i), color, {in_both_halves(amount), BitCast(halves, amount)}),
            colors + i);
      if (amounts != nullptr) store(amount, amounts + i);
    }
  };
  fog.curve == FogCurve::linear ? mix_in(FogCurve::linear) : mix_in(fog.curve);
}

}  // namespace vaquita::core::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
