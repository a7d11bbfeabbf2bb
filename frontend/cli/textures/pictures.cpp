#include "cli/textures/pictures.hpp"

#include <SDL.h>

#include <cctype>
#include <vaquita/base/files.hpp>
#include <vaquita/stream/png.hpp>

namespace vaquita::cli {
namespace {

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

Image decode_bmp(ByteSpan bytes, const std::string& name) {
  const Surface stored = own_surface(
      SDL_LoadBMP_RW(SDL_RWFromConstMem(bytes.data(), static_cast<int>(bytes.size())), 1), name);
  if (std::max(stored->w, stored->h) > max_png_side)
    throw Error(name + ": the picture is too large");
  Image image(stored->w, stored->h);
  SDL_SetSurfaceBlendMode(stored.get(), SDL_BLENDMODE_NONE);
  if (SDL_BlitSurface(stored.get(), nullptr, surface_over(image).get(), nullptr) != 0)
    throw Error(name + ": " + SDL_GetError());
  return image;
}

std::vector<u8> encode_bmp(const Image& image, const std::string& name) {
  constexpr std::size_t room_for_headers = 256;
  std::vector<u8> bytes(room_for_headers + 4 * image.pixels.size());
  const std::unique_ptr<SDL_RWops, decltype(&SDL_RWclose)> stream(
      SDL_RWFromMem(bytes.data(), static_cast<int>(bytes.size())), SDL_RWclose);
  if (SDL_SaveBMP_RW(surface_over(image).get(), stream.get(), 0) != 0)
    throw Error(name + ": " + SDL_GetError());
  bytes.resize(SDL_RWtell(stream.get()));
  return bytes;
}

}  // namespace

std::string extension_of(const std::filesystem::path& path) {
  std::string extension = path.extension().string();
  for (char& letter : extension) letter = static_cast<char>(std::tolower(static_cast<u8>(letter)));
  return extension;
}

Image decode_picture(ByteSpan bytes, const std::string& name) {
  if (is_png(bytes)) return decode_png(bytes, name);
  if (as_text(bytes).starts_with("BM")) return decode_bmp(bytes, name);
  throw Error(name + ": neither a PNG nor a BMP file");
}

void save_picture(const Image& image, const std::filesystem::path& path) {
  if (extension_of(path) == ".png") return save(image, path);
  if (extension_of(path) != ".bmp")
    throw Error(path.string() + ": expected a name that ends in .tpl, .png or .bmp");
  write_file(path, encode_bmp(image, path.string()));
}

Image resized(const Image& image, int width, int height) {
  if (width == image.width && height == image.height) return image;
  Image result(width, height);
  if (SDL_SoftStretchLinear(surface_over(image).get(), nullptr, surface_over(result).get(),
                            nullptr) != 0)
    throw Error(SDL_GetError());
  return result;
}

}  // namespace vaquita::cli
