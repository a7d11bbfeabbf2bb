#include "cli/textures/pictures.hpp"

#include <SDL.h>

#include <vaquita/base/files.hpp>
#include <vaquita/stream/png.hpp>

#include "api/picture_file.hpp"
#include "base/lower_case.hpp"
#include "base/require.hpp"
#include "cli/textures/tiff.hpp"

namespace vaquita::cli {
namespace {

using Stream = std::unique_ptr<SDL_RWops, decltype(&SDL_RWclose)>;
using Surface = std::unique_ptr<SDL_Surface, decltype(&SDL_FreeSurface)>;

Surface own_surface(SDL_Surface* surface, const std::string& name) {
  if (!surface) throw Error(name + ": " + SDL_GetError());
  return {surface, SDL_FreeSurface};
}

/// A surface whose pixels are the image's own.
Surface surface_over(const Image& image) {
  return own_surface(
      SDL_CreateRGBSurfaceWithFormatFrom(const_cast<Rgba8*>(image.pixels.data()), image.width,
                                         image.height, 32, 4 * image.width, SDL_PIXELFORMAT_RGBA32),
      "picture");
}

/// stb_image, which reads the other BMP files, cannot read those that are compressed.
bool is_run_length_bmp(ByteSpan bytes) {
  constexpr std::size_t header_size = 14;
  constexpr std::size_t compression = 30;
  constexpr u8 smallest_header_with_compression = 40;
  return as_text(bytes).starts_with("BM") && bytes.size() > compression &&
         bytes[header_size] >= smallest_header_with_compression &&
         (bytes[compression] == 1 || bytes[compression] == 2);
}

Image decode_run_length_bmp(ByteSpan bytes, const std::string& name) {
  const Stream stream(SDL_RWFromConstMem(bytes.data(), static_cast<int>(bytes.size())),
                      SDL_RWclose);
  // SDL would allocate whatever size the header asks for.
  constexpr Sint64 width_and_height = 18;
  SDL_RWseek(stream.get(), width_and_height, RW_SEEK_SET);
  require(SDL_ReadLE32(stream.get()) <= max_png_side && SDL_ReadLE32(stream.get()) <= max_png_side,
          "{}: a side is longer than {} pixels", name, max_png_side);
  SDL_RWseek(stream.get(), 0, RW_SEEK_SET);

  const Surface stored = own_surface(SDL_LoadBMP_RW(stream.get(), 0), name);
  Image image(stored->w, stored->h);
  if (SDL_BlitSurface(stored.get(), nullptr, surface_over(image).get(), nullptr) != 0)
    throw Error(name + ": " + SDL_GetError());
  return image;
}

std::vector<u8> encode_bmp(const Image& image, const std::string& name) {
  constexpr std::size_t room_for_headers = 256;
  std::vector<u8> bytes(room_for_headers + 4 * image.pixels.size());
  const Stream stream(SDL_RWFromMem(bytes.data(), static_cast<int>(bytes.size())), SDL_RWclose);
  if (SDL_SaveBMP_RW(surface_over(image).get(), stream.get(), 0) != 0)
    throw Error(name + ": " + SDL_GetError());
  bytes.resize(SDL_RWtell(stream.get()));
  return bytes;
}

}  // namespace

std::string extension_of(const std::filesystem::path& path) {
  return lower_case(path.extension().string());
}

Image decode_picture(ByteSpan bytes, const std::string& name) {
  if (bytes.empty()) throw Error(name + ": the file is empty");
  if (is_tiff(bytes)) return decode_tiff(bytes, name);
  if (is_run_length_bmp(bytes)) return decode_run_length_bmp(bytes, name);
  return api::decode_picture(bytes, name);
}

void save_picture(const Image& image, const std::filesystem::path& path) {
  if (extension_of(path) == ".png") return save(image, path);
  if (extension_of(path) != ".bmp")
    throw Error(path.string() + ": expected a name that ends in .tpl, .png or .bmp");
  write_file(path, encode_bmp(image, path.string()));
}

}  // namespace vaquita::cli
