#include "stream/live/xfb.hpp"

#include "gpu/pixel/xfb_color.hpp"

namespace vaquita {
namespace {

u8 to_level(float value) { return static_cast<u8>(std::clamp(static_cast<int>(value), 0, 255)); }

/// The steps are those of the GPU's display copy, in the same order, so the rounding is the same.
Rgba8 to_rgb(int luma, int u_level, int v_level) {
  using namespace xfb_color;
  const float y = luma_gain * static_cast<float>(luma - black_luma);
  const auto u = static_cast<float>(u_level - grey_chroma);
  const auto v = static_cast<float>(v_level - grey_chroma);
  return {to_level(y + red_per_v * v), to_level(y - green_per_u * u - green_per_v * v),
          to_level(y + blue_per_u * u)};
}

void convert_line(ByteSpan line, Rgba8* pixels) {
  for (std::size_t pair = 0; pair < line.size() / 4; ++pair) {
    const u8 left = line[4 * pair];
    const u8 u = line[4 * pair + 1];
    const u8 right = line[4 * pair + 2];
    const u8 v = line[4 * pair + 3];
    pixels[2 * pair] = to_rgb(left, u, v);
    pixels[2 * pair + 1] = to_rgb(right, u, v);
  }
}

}  // namespace

Image read_xfb(ByteSpan bytes, const ScanOut& scan_out) {
  Image picture(scan_out.width, scan_out.lines);
  if (scan_out.blanked || picture.pixels.empty() || bytes.size() < scan_out.extent())
    return picture;
  for (int y = 0; y < picture.height; ++y) {
    convert_line(bytes.subspan(y * scan_out.stride, picture.width * ScanOut::bytes_per_pixel),
                 &picture.at(0, y));
  }
  return picture;
}

std::shared_ptr<const Image> if_retouched(Image shown, const Image& copied) {
  return shown == copied ? nullptr : std::make_shared<const Image>(std::move(shown));
}

}  // namespace vaquita
