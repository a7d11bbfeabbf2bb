#include <vaquita/api/animation.hpp>
#include <vaquita/stream/player.hpp>

namespace vaquita {
namespace api {
namespace {

/// Keeps what each display copy is about to read, one pass below the other.
class BufferKeeper final : public Observer {
 public:
  BufferKeeper(Gpu& gpu, Rendering& rendering) : gpu_(gpu), rendering_(rendering) {
    gpu_.add_observer(*this);
  }
  ~BufferKeeper() override { gpu_.remove_observer(*this); }

  void on_copy(const CopyPlan& copy) override {
    if (!copy.control.to_xfb) return;
    append(rendering_.color, gpu_.color_buffer(copy.source));
    append(rendering_.depth, gpu_.depth_buffer(copy.source));
  }

 private:
  template <class Pixel>
  static void append(Grid<Pixel>& whole, const Grid<Pixel>& lines) {
    whole.width = lines.width;
    whole.height += lines.height;
    whole.pixels.insert(whole.pixels.end(), lines.pixels.begin(), lines.pixels.end());
  }

  Gpu& gpu_;
  Rendering& rendering_;
};

}  // namespace
}  // namespace api

Rendering render(const Drawing& drawing, const Target& target, const GpuOptions& options) {
  const auto source = animate([&](Canvas& canvas, int) { drawing(canvas); }, target);
  Player player(source->start(), options, source->name());
  Rendering rendering;
  const api::BufferKeeper keeper(player.gpu(), rendering);
  player.play(*source, [] { return false; });
  rendering.picture = player.gpu().picture();
  return rendering;
}

}  // namespace vaquita
