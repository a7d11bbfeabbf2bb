// Which inputs of each TEV stage can reach the picture. The answer comes from the selectors alone,
// never from the values of colours or constants, so it errs on the side of "used".
#pragma once

#include <array>
#include <vaquita/gx/registers.hpp>

namespace vaquita {

/// A set of combiner inputs, with one bit for each ColorInput. A source's RGB and its alpha have a
/// bit each.
using TevInputs = u32;

constexpr TevInputs input_bit(ColorInput input) { return 1U << static_cast<u32>(input); }
constexpr TevInputs rgb_bit(TevRegister which) { return 1U << 2 * static_cast<u32>(which); }
constexpr TevInputs alpha_bit(TevRegister which) { return 2 * rgb_bit(which); }

struct StageUsage {
  /// What each combiner reads. It is nothing if the combiner's own result is not used.
  TevInputs color_reads = 0;
  TevInputs alpha_reads = 0;
  /// The stage looks up a texel, and it, a later stage or the z texture reads that texel.
  bool texel_used = false;
  /// The texel of the indirect stage that it names moves a coordinate that is used, or gives a bump
  /// alpha that is. That indirect stage may still be disabled.
  bool indirect_texel_used = false;
};

struct TevUsage {
  std::array<StageUsage, bp::TevColor::slot.count> stages{};
  /// Among the four registers, what is read before any stage has written it.
  TevInputs read_at_start = 0;
};

/// Whether anything after the TEV looks at the last stage's alpha.
enum class OutputAlpha : u8 { ignored, used };
OutputAlpha output_alpha(const Registers& registers);

TevUsage find_tev_usage(const Registers& registers, OutputAlpha last_alpha);

/// Whether the command offsets its stage's coordinate by a matrix.
constexpr bool applies_matrix(const bp::IndirectCommand& command) {
  return command.matrix != IndirectMatrixSlot::off && command.kind <= IndirectMatrixKind::dynamic_t;
}

/// Whether the stage's rasterised colour is the bump alpha of an indirect texel.
constexpr bool rasterizes_bump_alpha(const TevStageSetup& stage) {
  return (stage.raster == RasterSource::bump || stage.raster == RasterSource::bump_normalized) &&
         stage.indirect.bump_alpha != BumpAlpha::off;
}

}  // namespace vaquita
