#include "base/rescale.hpp"

#include <algorithm>
#include <array>
#include <cmath>

namespace vaquita {
namespace {

/// Scales each row to `width`, and writes it as a column, so that two calls scale both ways.
Image scale_rows_into_columns(const Image& image, int width) {
  const double step = static_cast<double>(image.width) / width;
  const double reach = std::max(1.0, step);
  Image result(image.height, width);
  for (int y = 0; y < image.height; ++y) {
    for (int x = 0; x < width; ++x) {
      const double centre = (x + 0.5) * step;
      const int first = std::max(0, static_cast<int>(std::lround(centre - reach)));
      const int end = std::min(image.width, static_cast<int>(std::lround(centre + reach)));
      std::array<double, 4> sum{};
      double weights = 0;
      for (int source = first; source < end; ++source) {
        const double weight = std::max(0.0, 1 - std::abs(source + 0.5 - centre) / reach);
        const Rgba8 pixel = image.at(source, y);
        sum = {sum[0] + weight * pixel.r, sum[1] + weight * pixel.g, sum[2] + weight * pixel.b,
               sum[3] + weight * pixel.a};
        weights += weight;
      }
      const auto mean = [&](u32 part) { return static_cast<u8>(std::lround(sum[part] / weights)); };
      result.at(y, x) = {mean(0), mean(1), mean(2), mean(3)};
    }
  }
  return result;
}

Image transposed(const Image& image) { return scale_rows_into_columns(image, image.width); }

}  // namespace

Image rescaled(const Image& image, int width, int height) {
  if (width == image.width && height == image.height) return image;
  // The first pass is rounded to bytes, so the order shows. This is gxtexconv's.
  if (width <= image.width)
    return scale_rows_into_columns(scale_rows_into_columns(image, width), height);
  const Image columns_scaled = scale_rows_into_columns(transposed(image), height);
  return transposed(scale_rows_into_columns(columns_scaled, width));
}

}  // namespace vaquita
