#include "console.hpp"

namespace vaquita::test {
namespace {

void poke_image(Rig& rig, const Image& image) {
  for (int y = 0; y < image.height; ++y)
    for (int x = 0; x < image.width; ++x) rig.gpu().poke_color({x, y}, image.at(x, y));
}

void check_intensity(Sweep extent) {
  constexpr u32 inert_bit = 1 << 2;
  ConsoleRig rig;
  for (const int level : sweep(extent, 0, 255, 3)) {
    const Image colors = make_image(256, 256, [&](int x, int y) {
      return Rgba8{static_cast<u8>(x), static_cast<u8>(y), static_cast<u8>(level)};
    });
    const Image yuv = make_image(256, 256, [&](int x, int y) { return to_yuv(colors.at(x, y)); });
    poke_image(rig, colors);
    for (u32 setting = 0; setting < 8; ++setting) {
      CAPTURE(level, setting);
      bp::Copy control{.clamp_top = true,
                       .clamp_bottom = true,
                       .intensity = (setting & 1) != 0,
                       .convert = (setting & 2) != 0};
      control.set_format(CopyFormat::rgba8);
      rig.aim_copy(colors.bounds(), control);
      rig.load_bp(bp::Copy::slot.base, pack(control) | (setting & inert_bit));
      const bool converts = control.intensity && control.convert;
      REQUIRE(difference(rig.copied_rgba8(), converts ? yuv : colors) == "");
    }
  }
}

TEST_CASE("A copy converts to YUV only with both of its bits") { check_intensity(Sweep::sampled); }
TEST_CASE("A copy converts to YUV, for all colours", "[.full]") { check_intensity(Sweep::full); }

/// Fills 256x8 pixels of the colour plane, or for Z24 the depth plane, with three telling rows.
class FilterRig : public ConsoleRig {
 public:
  explicit FilterRig(PixelFormat format)
      : ConsoleRig(format == PixelFormat::z24 ? PixelFormat::rgb8_z24 : format), format_(format) {
    poke_image(*this, make_image(area.right, area.bottom, pattern));
    if (format == PixelFormat::z24) move_colors_to_depth();
  }

  Rgba8 expected(int x, int y) const { return stored_as(format_, pattern(x, y)); }

  Image peek_all() {
    return format_ == PixelFormat::z24
               ? make_image(
                     area.right, area.bottom,
                     [&](int x, int y) {
                       return opaque(make_color([&](int c) { return depth(x, y) << 8 * c >> 16; }));
                     })
               : make_image(area.right, area.bottom, [&](int x, int y) { return pixel(x, y); });
  }

  /// `totals` are the weights of the rows above, at and below the one that is written.
  void check_copy(std::array<int, 3> totals, Gamma gamma, bool yuv) {
    const auto part = [&](int row, int earlier) {
      return static_cast<u32>(std::clamp(totals[row] - 63 * earlier, 0, 63));
    };
    copy_filter(
        {part(0, 0), part(0, 1), part(1, 1), part(1, 0), part(1, 2), part(2, 0), part(2, 1)});
    const Image copied = copy_rgba8(area, {.gamma = gamma, .intensity = yuv, .convert = yuv});
    const Image wanted = make_image(area.right, 1, [&](int x, int) {
      const Rgba8 color =
          filter_rows({expected(x, 3), expected(x, 4), expected(x, 5)}, totals, gamma);
      return yuv ? to_yuv(color) : color;
    });
    CAPTURE(format_, totals, gamma, yuv);
    const Image row = make_image(area.right, 1, [&](int x, int) { return copied.at(x, 4); });
    REQUIRE(difference(row, wanted) == "");
  }

 private:
  static constexpr Rect area{0, 0, 256, 8};

  static Rgba8 pattern(int x, int y) {
    return make_color([&](int c) { return c != 1 || y == 4 ? x : y == 3 ? 255 : 0; });
  }

  /// It also shows that a texture drawn one to one puts texel (x, y) on pixel (x, y).
  void move_colors_to_depth() {
    copy_rgba8(area);
    bind_texture(0, {TextureFormat::rgba8, area.right, area.bottom}, copy_address);
    set(bp::DepthTexture{DepthTextureFormat::z24, DepthTextureOp::replace});
    draw_texture(area.right, area.bottom);
    set(bp::PixelControl{.format = PixelFormat::z24});
  }

  PixelFormat format_;
};

void check_copy_filter(const std::vector<int>& totals) {
  for (const auto format : {PixelFormat::rgb8_z24, PixelFormat::rgba6_z24, PixelFormat::z24}) {
    FilterRig rig(format);
    const Image stored = make_image(256, 8, [&](int x, int y) { return rig.expected(x, y); });
    REQUIRE(difference(rig.peek_all(), stored) == "");
    for (const int total : totals) {
      const int outer = std::min(total, 126);
      for (int rows = 1; rows < 8; ++rows) {
        const std::array weights{rows % 2 * outer, rows / 2 % 2 * total, rows / 4 * outer};
        for (int mode = 0; mode < 8; ++mode)
          rig.check_copy(weights, static_cast<Gamma>(mode / 2), mode % 2 == 1);
      }
    }
  }
}

TEST_CASE("The copy filter and gamma") {
  check_copy_filter({64, 128, 129});
  check_copy_filter(sweep(Sweep::sampled, 0, 189, 5));
}
TEST_CASE("The copy filter and gamma, with every weight", "[.full]") {
  check_copy_filter(sweep(Sweep::full, 0, 189, 0));
}

}  // namespace
}  // namespace vaquita::test
