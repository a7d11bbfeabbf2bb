#include <png.h>

#include <random>
#include <vaquita/stream/png.hpp>

#include "stream/files/plain_png.hpp"
#include "support/catch.hpp"

namespace vaquita::test {
namespace {

constexpr std::size_t png_color_type_offset = 25;

/// One row, written by libpng's own simple writer.
std::vector<u8> foreign_png(u32 format, u32 width, const void* row,
                            std::span<const Rgba8> palette) {
  png_image image{};
  image.version = PNG_IMAGE_VERSION;
  image.width = width;
  image.height = 1;
  image.format = format;
  image.colormap_entries = static_cast<u32>(palette.size());
  std::vector<u8> file(1000);
  std::size_t size = file.size();
  REQUIRE(png_image_write_to_memory(&image, file.data(), &size, 0, row, 0, palette.data()));
  file.resize(size);
  return file;
}

}  // namespace

TEST_CASE("images survive PNG, which has alpha only when it is needed") {
  const bool opaque = GENERATE(true, false);
  std::mt19937 random(1);
  Image image(37, 11);
  for (Rgba8& pixel : image.pixels) {
    pixel = std::bit_cast<Rgba8>(static_cast<u32>(random()));
    if (opaque) pixel.a = 255;
  }
  const std::vector<u8> file = encode_png(image);
  CHECK(file[png_color_type_offset] == (opaque ? PNG_COLOR_TYPE_RGB : PNG_COLOR_TYPE_RGBA));
  CHECK(decode_png(file, "x").pixels == image.pixels);
}

TEST_CASE("libpng reads what is written, from noise to one flat colour") {
  std::mt19937 random(2);
  for (const Point size :
       {Point{1, 1}, Point{1, 700}, Point{3, 2}, Point{700, 1}, Point{301, 330}}) {
    for (const u32 longest_run : {1U, 5U, 200U, 100'000U}) {
      for (const u8 alpha : {u8{255}, u8{7}}) {
        CAPTURE(size.x, size.y, longest_run, alpha);
        const auto level = [&] { return static_cast<u8>(random()); };
        Image image(size.x, size.y);
        Rgba8 color;
        for (std::size_t left = 0; Rgba8 & pixel : image.pixels) {
          if (left == 0) {
            left = 1 + random() % longest_run;
            color = {level(), level(), level(), alpha};
          }
          --left;
          pixel = color;
        }
        const std::vector<u8> file = encode_png(image);
        png_image reader{};
        reader.version = PNG_IMAGE_VERSION;
        Image read(size.x, size.y);
        REQUIRE(png_image_begin_read_from_memory(&reader, file.data(), file.size()));
        reader.format = PNG_FORMAT_RGBA;
        REQUIRE(png_image_finish_read(&reader, nullptr, read.pixels.data(), 0, nullptr));
        CHECK((read == image && png::decode_plain(file) == image));
      }
    }
  }
  CHECK(encode_png(Image(640, 480, {10, 20, 30})).size() < 5000);
}

TEST_CASE("a PNG's digest vouches only for its own pixels") {
  const Image image(8, 4, {10, 20, 30});
  Image other = image;
  other.at(7, 3).b = 31;
  const std::vector<u8> file = encode_png(image);
  CHECK(png::was_encoded_from(file, image));
  CHECK_FALSE(png::was_encoded_from(file, other));
  CHECK_FALSE(png::was_encoded_from(file, Image(4, 8, {10, 20, 30})));

  // An editor has changed the picture, and kept the digest that comes before the last chunk.
  constexpr std::ptrdiff_t digest_and_end = 20 + 12;
  std::vector<u8> edited = encode_png(other);
  std::copy(file.end() - digest_and_end, file.end(), edited.end() - digest_and_end);
  CHECK(decode_png(edited, "edited.png") == other);
  CHECK_FALSE(png::was_encoded_from(edited, image));
}

TEST_CASE("an RGBA PNG with other filters gives its values too") {
  const std::vector<Rgba8> row{{1, 2, 3, 4}, {11, 12, 13, 14}, {21, 22, 23, 24}};
  CHECK(decode_png(foreign_png(PNG_FORMAT_RGBA, 3, row.data(), {}), "x").pixels == row);
}

TEST_CASE("grey, 16-bit and indexed PNGs give their stored values") {
  const std::array<u8, 2> bytes{1, 0};
  const std::array<u16, 2> words{0x8080, 0xFFFF};
  const std::array<Rgba8, 2> palette{{{10, 20, 30, 40}, {50, 60, 70, 255}}};
  CHECK(decode_png(foreign_png(PNG_FORMAT_GRAY, 2, bytes.data(), {}), "x").pixels ==
        std::vector<Rgba8>{{1, 1, 1}, {0, 0, 0}});
  CHECK(decode_png(foreign_png(PNG_FORMAT_LINEAR_Y, 2, words.data(), {}), "x").pixels ==
        std::vector<Rgba8>{{128, 128, 128}, {255, 255, 255}});
  CHECK(decode_png(foreign_png(PNG_FORMAT_RGBA_COLORMAP, 2, bytes.data(), palette), "x").pixels ==
        std::vector{palette[1], palette[0]});
}

TEST_CASE("a truncated, damaged or oversized PNG is refused") {
  const std::vector<u8> file = encode_png(Image(8, 8));
  for (std::size_t size = 0; size < file.size(); ++size) {
    CHECK_THROWS_WITH(decode_png(ByteSpan(file).first(size), "cut.png"),
                      ContainsSubstring("cut.png: offset "));
    std::vector<u8> damaged = file;
    damaged[size] ^= 1;
    CHECK(!png::decode_plain(damaged));
  }
  CHECK_THROWS_WITH(decode_png(encode_png(Image(max_png_side + 1, 1)), "wide.png"),
                    ContainsSubstring("8192"));
}

}  // namespace vaquita::test
