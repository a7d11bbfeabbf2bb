#include "cli/running/play_program.hpp"

#include "cli/running/frame_saver.hpp"
#include "viewer/play_live_source.hpp"

namespace vaquita::cli {

bool play_program(LiveSource& program, const RunOptions& options, const GpuOptions& gpu,
                  const std::function<void()>& stop) {
  if (!options.headless && !has_display())
    throw Error("there is no display for the window; use --headless");
  FrameSaver saver(options, program);
  const auto needs_state = [&](std::size_t frame) { return saver.needs_state(frame); };
  const auto record = [&](const Picture& picture, const Frame& commands) {
    saver.record(picture, commands);
  };
  const auto take = [&](const Picture& picture) {
    if (!saver.take(picture)) stop();
  };

  bool window_closed = false;
  try {
    if (options.headless) {
      Playback playback(
          borrow(program),
          {.gpu = gpu, .commands = !options.record.empty(), .keeps_state = needs_state});
      playback.on_pass = record;
      while (const std::optional<Picture> picture = playback.next()) take(*picture);
    } else {
      window_closed = viewer::play_live_source(
          program, {.gpu = gpu, .debugger = options.debugger, .widescreen = options.widescreen},
          {.on_frame = take, .keeps_state = needs_state, .on_pass = record});
    }
  } catch (const Error&) {
    saver.close();
    throw;
  }
  saver.close();
  saver.require_first_frame();
  return window_closed;
}

}  // namespace vaquita::cli
