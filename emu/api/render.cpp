#include <vaquita/api/animation.hpp>
#include <vaquita/stream/playback.hpp>

namespace vaquita {

Rendering render(const Drawing& drawing, const Target& target, const GpuOptions& options) {
  // As a capture of one frame, since a short picture is complete only when something follows it,
  // and the drawing must not be asked for a second.
  const auto source = animate([&](Canvas& canvas, int) { drawing(canvas); }, target);
  Playback playback(make_source(collect(*source, 1), source->name()),
                    {.gpu = options, .color = true, .depth = true});
  Picture picture = playback.next().value();
  return {*picture.display, std::move(picture.color), std::move(picture.depth)};
}

}  // namespace vaquita
