// Lays texels out as a DecodedTexture holds them.
#include "gpu/texture/sampling.hpp"

HWY_BEFORE_NAMESPACE();
namespace vaquita::core::HWY_NAMESPACE {

void store_texel_pairs(std::span<const Argb> upper, const Argb* lower, u8* entries) {
  constexpr ScalableTag<u8> all;
  constexpr CappedTag<u8, 4> one;
  const auto put = [&](auto tag, std::size_t x) VAQUITA_INLINE {
    const auto centered = [&](const Argb* texels) VAQUITA_INLINE {
      return Xor(LoadU(tag, reinterpret_cast<const u8*>(texels + x)),
                 Set(tag, u8{entry_offset & 0xFF}));
    };
    StoreInterleaved2(centered(upper.data()), centered(lower), tag, entries + 2 * sizeof(Argb) * x);
  };
  std::size_t x = 0;
  for (; x + lanes <= upper.size(); x += lanes) put(all, x);
  for (; x < upper.size(); ++x) put(one, x);
}

}  // namespace vaquita::core::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
