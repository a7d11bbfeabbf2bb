#include "cli/textures/tiff.hpp"

#include <tiffio.h>

#include <cstdio>
#include <memory>
#include <vaquita/base/files.hpp>
#include <vaquita/stream/png.hpp>

#include "base/require.hpp"

namespace vaquita::cli {
namespace {

/// A file in memory, as libtiff wants to see it.
struct TiffReader {
  ByteSpan bytes;
  toff_t place = 0;

  static tmsize_t read(thandle_t self, void* into, tmsize_t wanted) {
    auto& reader = *static_cast<TiffReader*>(self);
    const ByteSpan rest = reader.bytes.subspan(std::min<toff_t>(reader.place, size(self)));
    const std::size_t count = std::min<std::size_t>(wanted, rest.size());
    std::copy_n(rest.begin(), count, static_cast<u8*>(into));
    reader.place += count;
    return static_cast<tmsize_t>(count);
  }

  static toff_t seek(thandle_t self, toff_t offset, int origin) {
    toff_t& place = static_cast<TiffReader*>(self)->place;
    if (origin == SEEK_CUR) return place += offset;
    return place = origin == SEEK_END ? size(self) + offset : offset;
  }

  static toff_t size(thandle_t self) { return static_cast<TiffReader*>(self)->bytes.size(); }
  static tmsize_t write(thandle_t /*self*/, void* /*from*/, tmsize_t /*count*/) { return -1; }
  static int close(thandle_t /*self*/) { return 0; }
};

/// libtiff gives colours that have been multiplied by alpha.
Rgba8 unpack_tiff_pixel(u32 packed) {
  const u32 alpha = TIFFGetA(packed);
  const auto divided = [&](u32 part) {
    return static_cast<u8>(alpha == 0 ? part : std::min(255U, (part * 255 + alpha / 2) / alpha));
  };
  return {divided(TIFFGetR(packed)), divided(TIFFGetG(packed)), divided(TIFFGetB(packed)),
          static_cast<u8>(alpha)};
}

}  // namespace

bool is_tiff(ByteSpan bytes) {
  using namespace std::string_view_literals;
  return as_text(bytes).starts_with("II*\0"sv) || as_text(bytes).starts_with("MM\0*"sv);
}

Image decode_tiff(ByteSpan bytes, const std::string& name) {
  static constexpr const char* unreadable =
      "{}: the TIFF picture is damaged, or is stored in a way that cannot be read";
  TIFFSetErrorHandler(nullptr);
  TIFFSetWarningHandler(nullptr);
  TiffReader reader{bytes};
  const std::unique_ptr<TIFF, void (*)(TIFF*)> file(
      TIFFClientOpen(name.c_str(), "r", &reader, TiffReader::read, TiffReader::write,
                     TiffReader::seek, TiffReader::close, TiffReader::size, nullptr, nullptr),
      TIFFClose);
  require(file != nullptr, unreadable, name);

  u32 width = 0;
  u32 height = 0;
  TIFFGetField(file.get(), TIFFTAG_IMAGEWIDTH, &width);
  TIFFGetField(file.get(), TIFFTAG_IMAGELENGTH, &height);
  require(std::max(width, height) <= max_png_side, "{}: a side is longer than {} pixels", name,
          max_png_side);
  std::vector<u32> packed(std::size_t{width} * height);
  constexpr int stop_at_error = 1;
  require(!packed.empty() && TIFFReadRGBAImageOriented(file.get(), width, height, packed.data(),
                                                       ORIENTATION_TOPLEFT, stop_at_error) != 0,
          unreadable, name);
  Image image(static_cast<int>(width), static_cast<int>(height));
  std::ranges::transform(packed, image.pixels.begin(), unpack_tiff_pixel);
  return image;
}

}  // namespace vaquita::cli
