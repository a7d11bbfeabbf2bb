#include "console/devices/xfb.hpp"

namespace vaquita::console {
namespace {

u8 to_level(float value) { return static_cast<u8>(std::clamp(static_cast<int>(value), 0, 255)); }

Rgba8 to_rgb(int luma, int u_level, int v_level) {
  const float y = 1.164F * static_cast<float>(luma - 16);
  const auto u = static_cast<float>(u_level - 128);
  const auto v = static_cast<float>(v_level - 128);
  return {to_level(y + 1.596F * v), to_level(y - 0.392F * u - 0.813F * v),
          to_level(y + 2.017F * u)};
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

Image read_xfb(const Ram& ram, const ScanOut& scan_out) {
  Image picture(scan_out.width, scan_out.lines);
  if (scan_out.blanked || picture.pixels.empty()) return picture;
  for (int y = 0; y < picture.height; ++y) {
    convert_line(
        ram.view(scan_out.address + y * scan_out.stride, picture.width * ScanOut::bytes_per_pixel),
        &picture.at(0, y));
  }
  return picture;
}

}  // namespace vaquita::console
