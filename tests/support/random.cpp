#include "support/random.hpp"

#include <numeric>

namespace vaquita::test {

float Random::real(float least, float most) {
  return least + (most - least) * static_cast<float>(word() >> 8) * 0x1p-24F;
}

std::vector<u8> Random::bytes(std::size_t count) {
  std::vector<u8> result(count);
  std::ranges::generate(result, [this] { return byte(); });
  return result;
}

Image Random::image(int width, int height) {
  Image result(width, height);
  std::ranges::generate(result.pixels, [this] { return color(); });
  return result;
}

std::vector<int> sweep(Sweep extent, int first, int last, int samples) {
  if (extent == Sweep::full) {
    std::vector<int> all(last - first + 1);
    std::iota(all.begin(), all.end(), first);
    return all;
  }
  Random random(last + samples);
  std::vector<int> some{first, last};
  while (std::ssize(some) < samples) some.push_back(random.between(first, last));
  return some;
}

}  // namespace vaquita::test
