#include <vaquita/image.hpp>

#include "memory/digest.hpp"
#include "simd/block.hpp"

namespace vaquita {

u64 hash(const Image& image) {
  const ByteSpan bytes(reinterpret_cast<const u8*>(image.pixels.data()),
                       image.pixels.size() * sizeof(Rgba8));
  return core::digest(bytes, static_cast<u64>(image.width));
}

Image to_image(const DepthImage& depth) {
  Image image(depth.width, depth.height);
  std::ranges::transform(depth.pixels, image.pixels.begin(),
                         [](u32 value) { return core::to_rgba(value | core::alpha_bits); });
  return image;
}

}  // namespace vaquita
