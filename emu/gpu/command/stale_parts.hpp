// Which parts of a draw's state each register feeds, and so puts out of date when it changes.
#pragma once

#include "gpu/pixel/pixel_engine.hpp"
#include "gpu/tev/program_cache.hpp"

namespace vaquita::core {

/// A bit for each part.
using PartSet = u16;

namespace part {
inline constexpr PartSet fetch = 1 << 0;
inline constexpr PartSet transform = 1 << 1;
inline constexpr PartSet transform_constants = 1 << 2;
inline constexpr PartSet matrices = 1 << 3;
inline constexpr PartSet normal_matrices = 1 << 4;
inline constexpr PartSet post_matrices = 1 << 5;
inline constexpr PartSet lights = 1 << 6;
inline constexpr PartSet setup = 1 << 7;
inline constexpr PartSet program = 1 << 8;
inline constexpr PartSet tev_constants = 1 << 9;
inline constexpr PartSet post_tev = 1 << 10;
inline constexpr PartSet engine = 1 << 11;
inline constexpr PartSet all = (1 << 12) - 1;
// TextureMaps keeps track of the samplers.
inline constexpr PartSet one_sampler = 1 << 12;
inline constexpr PartSet every_sampler = 1 << 13;
}  // namespace part

/// The parts that each of `Count` registers feeds, from the one at `First` on.
template <u32 First, u32 Count>
class FedParts {
 public:
  constexpr void mark(PartSet parts, const auto& addresses) {
    for (const u32 address : addresses) parts_[address - First] |= parts;
  }
  constexpr PartSet operator[](u32 address) const {
    return address - First < Count ? parts_[address - First] : 0;
  }

 private:
  std::array<PartSet, Count> parts_{};
};

inline constexpr auto fed_by_bp = [] {
  using namespace bp;
  FedParts<0, 256> fed;
  fed.mark(part::transform_constants, addresses_of<CoordScaleS, CoordScaleT>());
  fed.mark(part::setup, addresses_of<GenMode, SamplePositions, ScissorTopLeft, ScissorBottomRight,
                                     ScissorOffset, LinePoint, FieldMask>());
  fed.mark(part::program, shared_program_registers);
  for (u32 stage = 0; stage < max_tev_stages; ++stage)
    fed.mark(part::program, stage_registers(stage));
  fed.mark(part::tev_constants, addresses_of<TevRedAlpha, TevBlueGreen>());
  fed.mark(part::post_tev,
           addresses_of<FogRange, FogRangeFactors, FogA, FogBMagnitude, FogBShift, FogMode,
                        FogColor, AlphaTest, DepthTextureBias, DepthTexture>());
  fed.mark(part::engine, engine_registers);
  fed.mark(part::one_sampler, addresses_of<TextureMode, TextureLod, TextureImage, TextureEvenRegion,
                                           TextureOddRegion, TextureAddress, TexturePalette>());
  fed.mark(part::every_sampler, addresses_of<FieldMode>());
  return fed;
}();

/// For the XF's registers. Its matrices and lights lie below them.
inline constexpr auto fed_by_xf = [] {
  using namespace xf;
  FedParts<first_register, address_count - first_register> fed;
  fed.mark(part::transform, addresses_of<ChannelCount, ChannelControl, PostTransform, MatrixIndexA,
                                         MatrixIndexB, TexGen, PostTexGen>());
  fed.mark(part::transform_constants, addresses_of<AmbientColor, MaterialColor>());
  fed.mark(part::setup,
           addresses_of<ClipDisable, ViewportScale, ViewportOffset, Projection, ProjectionMode>());
  fed.mark(part::program, addresses_of<TexGenCount>());
  return fed;
}();

}  // namespace vaquita::core
