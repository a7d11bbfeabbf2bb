#include "cli/textures/pictures.hpp"

#include <SDL.h>
#include <SDL_image.h>

#include <vaquita/base/files.hpp>
#include <vaquita/stream/png.hpp>

#include "base/lower_case.hpp"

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

/// A few bytes of header can ask for gigabytes, and SDL_image gives no size before it allocates.
/// While this lives, SDL is refused more at once than the largest picture needs.
class AllocationLimit {
 public:
  AllocationLimit() {
    SDL_GetMemoryFunctions(&unlimited_malloc, &calloc_, &realloc_, &free_);
    SDL_SetMemoryFunctions(limited_malloc, calloc_, realloc_, free_);
  }
  AllocationLimit(const AllocationLimit&) = delete;
  AllocationLimit& operator=(const AllocationLimit&) = delete;
  ~AllocationLimit() { SDL_SetMemoryFunctions(unlimited_malloc, calloc_, realloc_, free_); }

 private:
  static void* limited_malloc(std::size_t size) {
    constexpr std::size_t most = sizeof(Rgba8) * max_png_side * (max_png_side + 1);
    return size > most ? nullptr : unlimited_malloc(size);
  }

  static inline SDL_malloc_func unlimited_malloc = nullptr;
  SDL_calloc_func calloc_ = nullptr;
  SDL_realloc_func realloc_ = nullptr;
  SDL_free_func free_ = nullptr;
};

/// TIFF pictures come out of SDL_image with their colours multiplied by alpha.
void divide_by_alpha(Image& image) {
  for (Rgba8& pixel : image.pixels) {
    if (pixel.a == 0) continue;
    for (u8* part : {&pixel.r, &pixel.g, &pixel.b})
      *part = static_cast<u8>(std::min(255, (*part * 255 + pixel.a / 2) / pixel.a));
  }
}

/// SDL_image puts the cyan, magenta, yellow and black of a CMYK JPEG in blue, green, red and alpha.
/// Such files store each ink inverted, so 255 is none.
void convert_inks(Image& image) {
  for (Rgba8& pixel : image.pixels) {
    const auto under_black = [&](u8 ink) { return static_cast<u8>(ink * pixel.a / 255); };
    pixel = {under_black(pixel.b), under_black(pixel.g), under_black(pixel.r), 255};
  }
}

Image decode_with_sdl(ByteSpan bytes, const std::string& name) {
  const Stream stream(SDL_RWFromConstMem(bytes.data(), static_cast<int>(bytes.size())),
                      SDL_RWclose);
  const bool is_tiff = IMG_isTIF(stream.get()) != 0;
  const bool is_jpeg = IMG_isJPG(stream.get()) != 0;
  const AllocationLimit limit;
  // A TGA file has no signature, so only its name tells what it is.
  const Surface stored = own_surface(
      IMG_LoadTyped_RW(stream.get(), 0, extension_of(name) == ".tga" ? "TGA" : nullptr), name);
  if (std::max(stored->w, stored->h) > max_png_side)
    throw Error(name + ": the picture is too large");
  Image image(stored->w, stored->h, {0, 0, 0, 0});
  SDL_SetSurfaceBlendMode(stored.get(), SDL_BLENDMODE_NONE);
  if (SDL_BlitSurface(stored.get(), nullptr, surface_over(image).get(), nullptr) != 0)
    throw Error(name + ": " + SDL_GetError());
  if (is_tiff) divide_by_alpha(image);
  if (is_jpeg && stored->format->Amask != 0) convert_inks(image);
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
  return is_png(bytes) ? decode_png(bytes, name) : decode_with_sdl(bytes, name);
}

void save_picture(const Image& image, const std::filesystem::path& path) {
  if (extension_of(path) == ".png") return save(image, path);
  if (extension_of(path) != ".bmp")
    throw Error(path.string() + ": expected a name that ends in .tpl, .png or .bmp");
  write_file(path, encode_bmp(image, path.string()));
}

}  // namespace vaquita::cli
