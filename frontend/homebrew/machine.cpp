#include "machine.hpp"

#include <fmt/format.h>

#include <chrono>
#include <vaquita/base/files.hpp>
#include <vaquita/stream/dff.hpp>
#include <vaquita/stream/png.hpp>
#include <vaquita/stream/renderer.hpp>

#include "cli/support/terminal.hpp"
#include "window.hpp"

namespace vaquita::homebrew {
namespace {

/// Retraces without a display copy, after which: the script goes on all the same, the user is told
/// why the window stays black, and a headless run ends.
constexpr u32 script_patience = 30;
constexpr u32 window_patience = 120;
constexpr u32 headless_patience = 3600;
/// Retraces that a program has to end by itself, once its window is closed.
constexpr u32 grace = 120;
/// A headless run that saves frames must end, whether or not the program does.
constexpr std::size_t default_frame_count = 600;
/// A headless run starts on the first of January 2010.
constexpr u64 fixed_date = 1'262'304'000;

bool saves_frames(const RunOptions& options) {
  return !options.output.empty() || !options.record.empty();
}

std::size_t last_frame(const RunOptions& options) {
  const bool endless =
      options.headless && saves_frames(options) && options.frames.last == cli::FrameRange::open_end;
  return endless ? options.frames.first + default_frame_count - 1 : options.frames.last;
}

GpuOptions gpu_options(const RunOptions& options) {
  // Threads would shuffle the heap, and with it which of the program's buffers share an address.
  return {.threads = options.record.empty() ? options.threads : 1U,
          .simd = options.simd,
          .work_limit = UINT64_MAX};
}

}  // namespace

Machine::Machine(RunOptions run_options, std::string name)
    : options(std::move(run_options)),
      scheduler([this] { return retrace(); }),
      gx(*this, gpu_options(options)),
      start_date(options.headless || !options.input.empty()
                     ? fixed_date
                     : std::chrono::system_clock::to_time_t(std::chrono::system_clock::now())),
      print([](const std::string& line) {
        std::fflush(stdout);
        fmt::print(stderr, "{}\n", cli::printable(line));
      }),
      name_(std::move(name)),
      last_frame_(last_frame(options)) {
  if (!options.input.empty())
    script_ = InputScript(read_text(options.input), options.input.string());
  if (!options.output.empty()) make_folder(options.output);
  recording_.start.console = Console::wii;
}

Machine::~Machine() = default;

void Machine::notice(const std::string& message) {
  if (notices_.insert(message).second) print(fmt::format("{}: note: {}", name_, message));
}

void Machine::on_finding(const std::string& line) {
  // Exit handlers find the program cut off in mid-frame, which is not its fault.
  if (finished_) return;
  print(line);
  if (!options.strict) return;
  // The GPU is in mid-command, so the program's exit handlers must not run.
  finish();
  std::_Exit(static_cast<int>(cli::ExitCode::findings));
}

void Machine::on_poke() {
  if (!options.record.empty() && !finished_)
    throw Error("a capture cannot hold GX_PokeARGB or GX_PokeZ; use -o without --record");
  poked_ = true;
}

const void* Machine::framebuffer_on_screen() const {
  return video.shown.black || scheduler.in_retrace() ? nullptr : video.shown.framebuffer;
}

std::optional<Controller> Machine::controller(int channel) const {
  std::optional<Controller> state = window_ ? window_->controller(channel) : std::nullopt;
  if (channel != 0) return state;
  Controller first = state.value_or(Controller{});
  script_.apply(frames_ + idle_frames_, first);
  return first;
}

Window* Machine::window() {
  if (!window_ && !options.headless && !is_ending()) {
    if (!has_display()) throw Error("there is no display for the window; use --headless");
    window_ = std::make_unique<Window>(name_, ViewerOptions{.gpu = gpu_options(options),
                                                            .debugger = options.debugger,
                                                            .widescreen = options.widescreen});
  }
  return window_.get();
}

void Machine::on_display_copy(ogc::DisplayCopy copy) {
  if (finished_) return;
  const std::size_t number = copy.picture;
  const bool is_last = number > last_frame_ || (number == last_frame_ && copy.last_pass);
  frames_ = number + 1;
  idle_retraces_ = 0;
  if (watch) watch(copy.frame);
  if (Window* open = window()) open->queue(copy.frame, poked_ ? &gx.gpu().picture() : nullptr);
  if (number >= options.frames.first && number <= last_frame_) save_frame(std::move(copy));
  if (frames_ == options.frames.first && !options.record.empty())
    recording_.start = gx.bridge.restart();
  if (is_last && last_frame_ != options.frames.last) {
    notice(fmt::format("stopped after saving {} frames; give --frames an end for more",
                       default_frame_count));
  }
  if (is_last) end_program();
  // A program that never waits for the retrace must still come to one.
  scheduler.spend(ticks_per_second / 2000);
}

void Machine::save_frame(ogc::DisplayCopy copy) {
  if (!options.output.empty())
    save(gx.gpu().picture(), options.output / frame_file_name(copy.picture));
  if (!options.record.empty()) recording_.frames.push_back(std::move(copy.frame));
}

Ticks Machine::retrace() {
  ++video.retraces;
  gx.wait_for_gpu();
  if (video.before_retrace) video.before_retrace(video.retraces);
  video.shown = video.flushed;
  if (video.after_retrace) video.after_retrace(video.retraces);
  gx.drew_since_retrace = false;
  show();
  count_idle_retrace();
  return VIDEO_GetCurrentTvMode() == VI_PAL ? ticks_per_second / 50
                                            : ticks_per_second * 1001 / 60'000;
}

void Machine::show() {
  if (closed_for_ > 0 && ++closed_for_ == grace) end_program();
  Window* open = window();
  if (!open || open->retrace()) return;
  window_.reset();
  closed_for_ = 1;
  if (on_power) on_power();
}

void Machine::count_idle_retrace() {
  if (++idle_retraces_ > script_patience) ++idle_frames_;
  if (frames_ == 0 && idle_retraces_ == window_patience && window_) {
    notice(
        "nothing to show yet: only GX_CopyDisp makes pictures, and console text goes to standard "
        "output");
  }
  const bool must_end = options.headless || options.frames.last != cli::FrameRange::open_end;
  if (must_end && idle_retraces_ == headless_patience) {
    notice(fmt::format("stopped after {} retraces without a GX_CopyDisp", headless_patience));
    end_program();
  }
}

void Machine::finish() {
  if (std::exchange(finished_, true)) return;
  window_.reset();
  std::fflush(stdout);
  if (!recording_.frames.empty()) save(recording_, options.record);
  if (saves_frames(options) && frames_ <= options.frames.first) {
    throw Error(fmt::format("the program ended after {} frames, before frame {}", frames_,
                            options.frames.first));
  }
}

void Machine::end_program() {
  const bool exiting_already = finished_;
  finish();
  scheduler.leave_retrace();
  if (exiting_already) std::_Exit(0);
  std::exit(0);
}

}  // namespace vaquita::homebrew
