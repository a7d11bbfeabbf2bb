#include "analysis/inspect/frame_views.hpp"

#include "gx/frame_counter.hpp"

namespace vaquita::inspect {
namespace {

PlaybackOptions playback_options_for(GpuOptions gpu, Overlay overlay) {
  const bool is_timed = overlay == Overlay::draw_cycles;
  if (is_timed) gpu.timing.emplace();
  return {.gpu = std::move(gpu), .writers = is_timed};
}

}  // namespace

FrameViews::FrameViews(Source& source, const GpuOptions& gpu, ViewOptions options,
                       std::size_t first_frame)
    : options_(options), playback_(borrow(source), playback_options_for(gpu, options.overlay)) {
  if (first_frame == 0) {
    start_watching();
    return;
  }
  playback_.on_pass = [this, first_frame](const Picture& picture, const Frame&) {
    if (!watching_ && picture.number + 1 >= first_frame) start_watching();
  };
}

void FrameViews::start_watching() {
  watching_ = true;
  // The painter comes second, since it forgets what a copy has taken as soon as it is told.
  observing_ = playback_.gpu().observe(*this);
  painter_ = make_painter(playback_.gpu(), options_.overlay);
  if (painter_) painter_observing_ = playback_.gpu().observe(*painter_);
}

Image FrameViews::look(Rect displayed) {
  View view = channel_view(playback_.gpu(), options_.channel, displayed);
  if (painter_) painter_->paint(view);
  // This view spans more than the EFB, so it has no displayed part.
  if (options_.overlay == Overlay::guard_band) return std::move(view.image);
  return cropped(view.image, displayed);
}

void FrameViews::on_copy(const CopyPlan& copy) {
  const Rect area = copy.source.intersect(whole_efb);
  if (!copy.control.to_xfb || area.empty()) return;
  const FrameCounter& frames = playback_.player().frames();
  const bool continues = frames.continues(playback_.gpu().registers());
  Passes& passes = passes_[frames.count() - (continues ? 1 : 0)];
  if (options_.overlay == Overlay::guard_band) passes.clear();
  passes.push_back({copy, look(area)});
}

Image FrameViews::take(const Picture& picture) {
  Passes passes = std::move(passes_[picture.number]);
  passes_.erase(passes_.begin(), passes_.upper_bound(picture.number));
  View view;
  view.image = passes.empty() ? look(whole_efb) : join_passes(std::move(passes), Rows::efb);
  if (options_.overlay == Overlay::draw_cycles)
    paint_draw_cycles(view, picture.writers, picture.timing.value_or(FrameTiming{}));
  return std::move(view.image);
}

}  // namespace vaquita::inspect
