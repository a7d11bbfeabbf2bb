// Views of whole frames, made while a Playback draws them. An Inspector can stop at any draw, but
// has to draw each frame twice more.
#pragma once

#include <map>

#include "analysis/inspect/overlays.hpp"
#include "stream/passes.hpp"

namespace vaquita::inspect {

class FrameViews final : private Observer {
 public:
  /// The source must outlive this. Watching costs time, so it begins just before `first_frame`.
  FrameViews(Source& source, const GpuOptions& gpu, ViewOptions options, std::size_t first_frame);

  Playback& playback() { return playback_; }
  /// What render_frame_view gives, for the latest frame that the playback has handed out or for its
  /// remainder.
  Image take(const Picture& picture);

 private:
  using Passes = std::vector<PassPixels<Rgba8>>;

  Watch watch() const override { return {.commands = false}; }
  void on_copy(const CopyPlan& copy) override;

  void start_watching();
  Image look(Rect displayed);

  ViewOptions options_;
  Playback playback_;
  std::map<std::size_t, Passes> passes_;  ///< By frame. The Gpu may be one frame ahead.
  bool watching_ = false;
  std::unique_ptr<OverlayPainter> painter_;
  ObserverHandle observing_;
  ObserverHandle painter_observing_;
};

}  // namespace vaquita::inspect
