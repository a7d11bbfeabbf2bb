#include <vaquita/stream/png.hpp>

#include <fmt/format.h>
#include <png.h>

#include <vaquita/base/files.hpp>

#include "stream/files/plain_png.hpp"

namespace vaquita {
namespace {

/// Runs libpng calls, which report errors by longjmp: `calls` must own nothing with a destructor.
bool png_succeeds(png_structp png, const auto& calls) {
  if (setjmp(png_jmpbuf(png))) return false;
  calls();
  return true;
}

void keep_png_error(png_structp png, png_const_charp message) {
  *static_cast<std::string*>(png_get_error_ptr(png)) = message;
  png_longjmp(png, 1);
}

/// libpng and zlib tell of a failed allocation only in words. It is no fault of the file's.
void throw_if_out_of_memory(std::string_view cause) {
  if (cause.ends_with(" memory") || cause.ends_with(" Memory")) throw std::bad_alloc();
}

void ignore_png_warning(png_structp /*png*/, png_const_charp /*message*/) {}

void take_png_bytes(png_structp png, png_bytep bytes, std::size_t count) {
  auto& rest = *static_cast<ByteSpan*>(png_get_io_ptr(png));
  if (count > rest.size()) png_error(png, "the file ends too soon");
  std::copy_n(rest.begin(), count, bytes);
  rest = rest.subspan(count);
}

void read_png_rows(png_structp png, png_infop info, Image& image) {
  png_read_info(png, info);
  const auto width = static_cast<int>(png_get_image_width(png, info));
  const auto height = static_cast<int>(png_get_image_height(png, info));
  static_assert(max_png_side == 8192);
  if (std::max(width, height) > max_png_side) png_error(png, "a side is over 8192 pixels long");
  png_set_expand(png);
  png_set_scale_16(png);
  png_set_gray_to_rgb(png);
  png_set_add_alpha(png, 255, PNG_FILLER_AFTER);
  const int passes = png_set_interlace_handling(png);
  png_read_update_info(png, info);
  image = Image(width, height);
  for (int pass = 0; pass < passes; ++pass) {
    for (int y = 0; y < height; ++y) png_read_row(png, &image.at(0, y).r, nullptr);
  }
  png_read_end(png, nullptr);
}

}  // namespace

std::vector<u8> encode_png(const Image& image) {
  if (image.pixels.empty()) throw Error("a PNG cannot hold an empty image");
  return png::encode_plain(image);
}

bool is_png(ByteSpan bytes) { return bytes.size() >= 8 && png_sig_cmp(bytes.data(), 0, 8) == 0; }

Image decode_png(ByteSpan bytes, const std::string& name) {
  if (!is_png(bytes)) throw Error(name + ": offset 0x0: not a PNG image");
  if (std::optional<Image> plain = png::decode_plain(bytes)) return std::move(*plain);
  std::string cause;
  Image image;
  ByteSpan rest = bytes;
  png_structp png =
      png_create_read_struct(PNG_LIBPNG_VER_STRING, &cause, keep_png_error, ignore_png_warning);
  png_infop info = png_create_info_struct(png);
  if (!info) throw std::bad_alloc();
  png_set_read_fn(png, &rest, take_png_bytes);
  const bool done = png_succeeds(png, [&] { read_png_rows(png, info, image); });
  png_destroy_read_struct(&png, &info, nullptr);
  throw_if_out_of_memory(cause);
  if (!done)
    throw Error(fmt::format("{}: offset {:#x}: {}", name, bytes.size() - rest.size(), cause));
  return image;
}

Image load_png(const std::filesystem::path& path) {
  const SharedBytes bytes = read_file(path);
  return decode_png(bytes, path.string());
}

void save(const Image& image, const std::filesystem::path& path) {
  write_file(path, encode_png(image));
}

}  // namespace vaquita
