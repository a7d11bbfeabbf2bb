#include "base/names.hpp"

#include "api/rendering.hpp"
#include "support/random.hpp"

namespace vaquita::test {
namespace {

Image round_trip(const EncodedTexture& texture, u32 level = 0) {
  return decode_texture(texture.shape, level, texture.texels, texture.palette_view());
}

int worst_texel(const Image& a, const Image& b) {
  int worst = 0;
  for (std::size_t i = 0; i < a.pixels.size(); ++i)
    worst = std::max(
        {worst, levels_between(a.pixels[i], b.pixels[i]), std::abs(a.pixels[i].a - b.pixels[i].a)});
  return worst;
}

double root_mean_square_error(const Image& a, const Image& b) {
  double sum = 0;
  for (std::size_t i = 0; i < a.pixels.size(); ++i) {
    for (const auto part : {&Rgba8::r, &Rgba8::g, &Rgba8::b})
      sum += std::pow(a.pixels[i].*part - b.pixels[i].*part, 2);
  }
  return std::sqrt(sum / static_cast<double>(3 * a.pixels.size()));
}

Image marbled(int width, int height) {
  return paint(width, height, [](Vec2 uv) {
    return mix(Color{uv.x, 0.2F, 0.6F}, Color{0.9F, uv.y, 0.1F},
               0.5F + sine(700 * uv.x * uv.y) / 2);
  });
}

TEST_CASE("A texel is rounded to the nearest that its format holds") {
  using enum TextureFormat;
  const auto [format, half_step] = GENERATE(table<TextureFormat, int>(
      {{i4, 8}, {i8, 0}, {ia4, 8}, {ia8, 0}, {rgb565, 4}, {rgb5a3, 18}, {rgba8, 0}}));
  Image image = Random(1).image(13, 11);
  for (Rgba8& texel : image.pixels) {
    if (format <= ia8) texel = {texel.r, texel.r, texel.r, format <= i8 ? texel.r : texel.a};
    if (format == rgb565) texel.a = 255;
  }
  CAPTURE(format);
  CHECK(worst_texel(round_trip(encode_texture(image, format)), image) <= half_step);
}

TEST_CASE("A palette is exact while the colours fit, and close when they do not") {
  using enum TextureFormat;
  const auto [format, side, error] =
      GENERATE(table<TextureFormat, int, double>({{c4, 4, 22}, {c8, 16, 7}, {c14x2, 128, 2.5}}));
  for (const PaletteFormat entries :
       {PaletteFormat::ia8, PaletteFormat::rgb565, PaletteFormat::rgb5a3}) {
    const Image image = Random(2).image(side, side);
    const auto direct =
        static_cast<TextureFormat>(static_cast<int>(ia8) + static_cast<int>(entries));
    CHECK(round_trip(encode_texture(image, format, entries)) ==
          round_trip(encode_texture(image, direct)));
  }
  const Image rich = marbled(200, 200);
  CHECK(root_mean_square_error(round_trip(encode_texture(rich, format)), rich) < error);
}

TEST_CASE("A palette takes the format that loses least") {
  const auto format_for = [](Rgba8 texel) {
    return encode_texture(Image(1, 1, texel), TextureFormat::c4).palette_format;
  };
  CHECK(format_for({9, 9, 9, 40}) == PaletteFormat::ia8);
  CHECK(format_for({9, 90, 9, 255}) == PaletteFormat::rgb565);
  CHECK(format_for({9, 90, 9, 40}) == PaletteFormat::rgb5a3);
}

TEST_CASE("CMPR keeps two colours exactly, gradients closely, and one bit of alpha") {
  Image two = checkerboard(12, 12, rgb(0xFF0000), rgb(0x00FFFF));
  CHECK(round_trip(encode_texture(two, TextureFormat::cmpr)) == two);
  const Image smooth = marbled(125, 70);
  CHECK(root_mean_square_error(round_trip(encode_texture(smooth, TextureFormat::cmpr)), smooth) <
        3);
  const Image holes = Random(3).image(16, 16);
  const Image decoded = round_trip(encode_texture(holes, TextureFormat::cmpr));
  for (std::size_t i = 0; i < holes.pixels.size(); ++i)
    REQUIRE(decoded.pixels[i].a == (holes.pixels[i].a < 128 ? 0 : 255));
}

TEST_CASE("Mip levels are means, to which invisible texels add no colour") {
  const std::vector<Image> chain = mip_chain(checkerboard(8, 8, rgb(0xFF0000), rgb(0x0000FF)));
  REQUIRE(chain.size() == 4);
  CHECK(round_trip(encode_texture(chain, TextureFormat::rgba8), 3) == Image(1, 1, {128, 0, 128}));
  CHECK(mip_chain(checkerboard(2, 2, rgb(0xFF0000), white.with_alpha(0)))[1] ==
        Image(1, 1, {255, 0, 0, 128}));
}

TEST_CASE("The GPU samples every format as it was encoded") {
  for (const std::string_view& name : names_of<TextureFormat>()) {
    if (name.empty()) continue;
    CAPTURE(name);
    const auto format = static_cast<TextureFormat>(&name - names_of<TextureFormat>().data());
    const EncodedTexture encoded = encode_texture(mip_chain(marbled(128, 128)), format);
    Image expected = round_trip(encoded, 1);
    for (Rgba8& texel : expected.pixels) texel.a = 255;
    CHECK(render_square({.texture = Texture(encoded, {.filter = Filter::nearest,
                                                      .mip = MipFilter::nearest})}) == expected);
  }
}

}  // namespace
}  // namespace vaquita::test
