#include <cgif.h>

#include <array>
#include <cmath>

#include "base/draft_file.hpp"
#include "base/require.hpp"
#include "cli/output/movie.hpp"
#include "gx/texels/packing.hpp"
#include "viewer/transport/transport.hpp"

namespace vaquita::cli {
namespace {

constexpr u32 gif_colors = 256;
/// In hundredths of a second. Browsers take anything shorter for a tenth.
constexpr u16 gif_delay = 2;
constexpr std::size_t gif_rate = 100 / gif_delay;

struct IndexedPicture {
  std::vector<u8> indices;
  std::vector<u8> colors;  ///< Red, green and blue.
};

/// A texture's palette has entries of 16 bits. Its grouping of the colours serves here too, and
/// each group's mean then gives an entry of 24.
IndexedPicture with_palette(const Image& picture) {
  const texels::Palette palette({&picture, 1}, gif_colors, PaletteFormat::rgb565);
  IndexedPicture result;
  result.indices.reserve(picture.pixels.size());
  std::vector<std::array<u32, 4>> sums(palette.entries().size());
  for (const Rgba8 pixel : picture.pixels) {
    const u32 index = palette.index_of(pixel);
    result.indices.push_back(static_cast<u8>(index));
    const auto [red, green, blue, count] = sums[index];
    sums[index] = {red + pixel.r, green + pixel.g, blue + pixel.b, count + 1};
  }
  for (const auto& [red, green, blue, count] : sums) {
    for (const u32 sum : {red, green, blue})
      result.colors.push_back(static_cast<u8>((sum + count / 2) / count));
  }
  return result;
}

class GifMovie final : public Movie {
 public:
  GifMovie(const std::filesystem::path& path, const Image& first)
      : name_(path.string()), rate_(std::lround(viewer::retrace_rate(first))), file_(path) {
    CGIF_Config config{};
    config.attrFlags = CGIF_ATTR_IS_ANIMATED | CGIF_ATTR_NO_GLOBAL_TABLE;
    config.width = static_cast<u16>(first.width);
    config.height = static_cast<u16>(first.height);
    config.pContext = &encoded_;
    // Writing the file may throw, which must not happen inside the C library.
    config.pWriteFn = [](void* context, const u8* bytes, std::size_t size) {
      auto& encoded = *static_cast<std::vector<u8>*>(context);
      encoded.insert(encoded.end(), bytes, bytes + size);
      return 0;
    };
    gif_.reset(cgif_newgif(&config));
    write_encoded(gif_ != nullptr);
  }

  std::function<void()> encode(const Image& picture, std::size_t index) override {
    // A GIF cannot show 60 pictures a second, so it leaves out those in whose time none of its own
    // frames begins.
    const auto frames_before = [this](std::size_t pictures) {
      return (pictures * gif_rate + rate_ - 1) / rate_;
    };
    if (frames_before(index + 1) == frames_before(index)) return [] {};
    return [this, indexed = with_palette(picture)]() mutable { add(indexed); };
  }

  void finish() override {
    write_encoded(cgif_close(gif_.release()) == CGIF_OK);
    file_.commit();
  }

 private:
  void add(IndexedPicture& indexed) {
    CGIF_FrameConfig frame{};
    frame.attrFlags = CGIF_FRAME_ATTR_USE_LOCAL_TABLE;
    frame.pLocalPalette = indexed.colors.data();
    frame.numLocalPaletteEntries = static_cast<u16>(indexed.colors.size() / 3);
    frame.pImageData = indexed.indices.data();
    frame.delay = gif_delay;
    write_encoded(cgif_addframe(gif_.get(), &frame) == CGIF_OK);
  }

  void write_encoded(bool succeeded) {
    require(succeeded, "{}: cannot encode the GIF", name_);
    file_.write(encoded_);
    encoded_.clear();
  }

  std::string name_;
  std::size_t rate_;  ///< Of the pictures, a second.
  DraftFile file_;
  std::vector<u8> encoded_;
  std::unique_ptr<CGIF, int (*)(CGIF*)> gif_{nullptr, cgif_close};
};

}  // namespace

std::unique_ptr<Movie> start_gif(const std::filesystem::path& path, const Image& first) {
  return std::make_unique<GifMovie>(path, first);
}

}  // namespace vaquita::cli
