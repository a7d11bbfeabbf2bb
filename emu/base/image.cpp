#include <vaquita/base/image.hpp>

#include "base/digest.hpp"
#include "base/image_hash.hpp"
#include "simd/block.hpp"

namespace vaquita {

u64 core::hash_image(const Image& image, Workers& workers) {
  std::array<u64, 16> digests{};
  workers.run(digests.size(), true, [&](u32 part, u32) {
    const auto start_of = [&](u32 number) { return image.pixels.size() * number / digests.size(); };
    digests[part] = digest(
        std::span(image.pixels).subspan(start_of(part), start_of(part + 1) - start_of(part)));
  });
  return digest(std::span<const u64>(digests), static_cast<u64>(image.width));
}

u64 hash(const Image& image) {
  core::Workers alone(1);
  return core::hash_image(image, alone);
}

Image to_image(const DepthImage& depth) {
  Image image(depth.width, depth.height);
  std::ranges::transform(depth.pixels, image.pixels.begin(),
                         [](u32 value) { return core::to_rgba(value | core::alpha_bits); });
  return image;
}

}  // namespace vaquita
