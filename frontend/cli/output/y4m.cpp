#include <fmt/format.h>

#include "base/draft_file.hpp"
#include "cli/output/movie.hpp"
#include "cli/output/terminal.hpp"
#include "viewer/transport/transport.hpp"

namespace vaquita::cli {
namespace {

/// One of Y, Cb and Cr in BT.601's studio range. The weights are in 1/65536.
struct VideoPlane {
  int black = 0;
  int red = 0;
  int green = 0;
  int blue = 0;

  u8 of(Rgba8 pixel) const {
    const int sum = red * pixel.r + green * pixel.g + blue * pixel.b;
    return static_cast<u8>(black + ((sum + 0x8000) >> 16));
  }
};

constexpr std::array<VideoPlane, 3> video_planes{
    {{16, 16829, 33039, 6416}, {128, -9714, -19070, 28784}, {128, 28784, -24103, -4681}}};

class Y4mMovie final : public Movie {
 public:
  Y4mMovie(const std::filesystem::path& path, const Image& first) {
    if (path != "-") file_.emplace(path);
    const std::string header =
        fmt::format("YUV4MPEG2 W{} H{} F{:.0f}:1 Ip A1:1 C444 XCOLORRANGE=LIMITED\n", first.width,
                    first.height, viewer::retrace_rate(first));
    write(as_bytes(header));
  }

  std::function<void()> encode(const Image& picture, std::size_t /*index*/) override {
    std::vector<u8> samples(video_planes.size() * picture.pixels.size());
    for (auto next = samples.begin(); const VideoPlane plane : video_planes) {
      next = std::transform(picture.pixels.begin(), picture.pixels.end(), next,
                            [plane](Rgba8 pixel) { return plane.of(pixel); });
    }
    return [this, planes = std::move(samples)] {
      write(as_bytes("FRAME\n"));
      write(planes);
    };
  }

  void finish() override {
    if (file_) file_->commit();
  }

 private:
  void write(ByteSpan bytes) { file_ ? file_->write(bytes) : write_output("-", bytes); }

  std::optional<DraftFile> file_;
};

}  // namespace

std::unique_ptr<Movie> start_y4m(const std::filesystem::path& path, const Image& first) {
  return std::make_unique<Y4mMovie>(path, first);
}

}  // namespace vaquita::cli
