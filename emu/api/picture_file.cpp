#include "api/picture_file.hpp"

#include <stb_image.h>

#include <memory>
#include <vaquita/stream/png.hpp>

#include "base/require.hpp"

namespace vaquita::api {
namespace {

/// Feeds stb_image, which by itself takes a TGA or BMP file that is cut short for a whole one.
struct PictureReader {
  ByteSpan rest;
  bool ends_too_soon = false;
  const char* own_buffer =
      nullptr;  ///< stb_image first reads into this, and only here reads ahead.

  static int read(void* self, char* bytes, int wanted) {
    auto& reader = *static_cast<PictureReader*>(self);
    if (reader.own_buffer == nullptr) reader.own_buffer = bytes;
    const std::size_t needed = bytes == reader.own_buffer ? 1 : wanted;
    reader.ends_too_soon |= reader.rest.size() < needed;
    const auto count = static_cast<int>(std::min<std::size_t>(wanted, reader.rest.size()));
    std::copy_n(reader.rest.begin(), count, bytes);
    skip(self, count);
    return count;
  }

  static void skip(void* self, int count) {
    ByteSpan& rest = static_cast<PictureReader*>(self)->rest;
    rest = rest.subspan(std::min<std::size_t>(count, rest.size()));
  }

  static int is_at_end(void* self) {
    return static_cast<PictureReader*>(self)->rest.empty() ? 1 : 0;
  }
};

}  // namespace

Image decode_picture(ByteSpan bytes, const std::string& name) {
  if (is_png(bytes)) return decode_png(bytes, name);
  int width = 0;
  int height = 0;
  require(stbi_info_from_memory(bytes.data(), static_cast<int>(bytes.size()), &width, &height,
                                nullptr) != 0,
          "{}: not a PNG, JPEG, TGA or BMP picture", name);
  require(std::max(width, std::abs(height)) <= max_png_side, "{}: a side is longer than {} pixels",
          name, max_png_side);

  PictureReader reader{bytes};
  const stbi_io_callbacks calls{PictureReader::read, PictureReader::skip, PictureReader::is_at_end};
  const std::unique_ptr<u8, void (*)(void*)> pixels(
      stbi_load_from_callbacks(&calls, &reader, &width, &height, nullptr, STBI_rgb_alpha),
      stbi_image_free);
  require(!reader.ends_too_soon, "{}: the file ends too soon", name);
  require(pixels != nullptr && width > 0 && height > 0, "{}: the picture is damaged", name);
  Image image(width, height);
  std::copy_n(pixels.get(), sizeof(Rgba8) * image.pixels.size(),
              reinterpret_cast<u8*>(image.pixels.data()));
  return image;
}

}  // namespace vaquita::api
