#include <vaquita/api/color.hpp>

#include "base/require.hpp"

namespace vaquita {

Image paint(int width, int height, const std::function<Color(Vec2)>& color_at) {
  require(width > 0 && height > 0, "an image cannot be {}x{}", width, height);
  const auto centre = [](int pixel, int size) {
    return (static_cast<float>(pixel) + 0.5F) / static_cast<float>(size);
  };
  Image image(width, height);
  for (int y = 0; y < height; ++y) {
    for (int x = 0; x < width; ++x)
      image.at(x, y) = color_at({centre(x, width), centre(y, height)}).to_rgba8();
  }
  return image;
}

Image checkerboard(int size, int squares, Color first, Color second) {
  return paint(size, size, [&](Vec2 uv) {
    const Vec2 square = uv * static_cast<float>(squares);
    return (static_cast<int>(square.x) + static_cast<int>(square.y)) % 2 == 0 ? first : second;
  });
}

}  // namespace vaquita
