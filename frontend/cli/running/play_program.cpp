#include "cli/running/play_program.hpp"

#include "cli/running/frame_saver.hpp"
#include "viewer/play_live_source.hpp"

namespace vaquita::cli {

bool play_program(LiveSource& program, const RunOptions& options, const GpuOptions& gpu,
                  const std::function<void()>& stop) {
  FrameSaver saver(options, program);
  const auto needs_state = [&](std::size_t frame) { return saver.needs_state(frame); };
  const auto take = [&](const Picture& picture) {
    if (!saver.take(picture)) stop();
  };

  bool window_closed = false;
  try {
    if (options.headless) {
      Playback playback(
          borrow(program),
          {.gpu = gpu, .commands = !options.record.empty(), .keeps_state = needs_state});
      while (const std::optional<Picture> picture = playback.next()) take(*picture);
    } else {
      if (!has_display()) throw Error("there is no display for the window; use --headless");
      window_closed = viewer::play_live_source(
          program, {.gpu = gpu, .debugger = options.debugger, .widescreen = options.widescreen},
          {.on_frame = take, .keeps_state = needs_state});
    }
  } catch (const Error&) {
    saver.write_recording();  // The frames before a crash are those that are wanted most.
    throw;
  }
  saver.finish();
  return window_closed;
}

}  // namespace vaquita::cli
