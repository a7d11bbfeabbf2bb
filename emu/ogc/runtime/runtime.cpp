#include "ogc/runtime/runtime.hpp"

#include <fmt/format.h>

#include <chrono>

#include "base/format.hpp"
#include "base/names.hpp"
#include "gx/frame_counter.hpp"
#include "ogc/linux/standard_streams.hpp"

namespace vaquita::ogc {
namespace {

/// By this retrace, a program that draws should have let its picture be seen.
constexpr u32 retraces_to_unblank = 120;
/// A run that nobody is watching is ended after a minute with nothing new to see.
constexpr u32 retraces_to_give_up = 3600;
/// Retraces that a program has to end by itself, once the power button is pressed.
constexpr u32 retraces_to_power_off = 120;

// It is never deleted, since the program's own destructors may use it.
Runtime* the_runtime = nullptr;

}  // namespace

void (*start_runtime)() = nullptr;

Runtime& runtime() {
  if (the_runtime == nullptr && start_runtime != nullptr) start_runtime();
  return the_runtime != nullptr ? *the_runtime : restart_runtime({});
}

Runtime& restart_runtime(const Settings& settings, const GpuOptions& gpu) {
  delete std::exchange(the_runtime, nullptr);
  the_runtime = new Runtime(settings, gpu);
  return *the_runtime;
}

Context& gx() { return runtime().gx; }

Runtime::Runtime(Settings run_settings, const GpuOptions& gpu)
    : settings(std::move(run_settings)),
      scheduler([this] { return retrace(); }),
      gx(*this, gpu),
      start_date(settings.headless || settings.script
                     ? fixed_date
                     : std::chrono::system_clock::to_time_t(std::chrono::system_clock::now())),
      print([](const std::string& line) {
        std::fflush(terminal(StandardStream::output));
        fmt::print(terminal(StandardStream::error), "{}\n", printable(line));
      }) {
  gx.log().on_finding = [this](const Finding& finding) { report(finding); };
  gx.bridge.on_xfb_line = std::bind_front(&VideoInterface::note_copy, &video);
  video.framebuffers.on_unclear_order = [this] {
    notice(
        "the byte order of the pixels that the program stores in its XFB is unclear, so they are "
        "taken for u32 words; declare the XFB with vaquita_declare_words, or run the executable");
  };
}

void Runtime::notice(const std::string& message) {
  if (notices_.insert(message).second) print(fmt::format("{}: note: {}", settings.name, message));
}

/// Prints a hazard in the manner of a compiler.
void Runtime::report(const Finding& finding) {
  // Exit handlers find the program cut off in mid-frame, which is not its fault.
  if (finished_ || finding.severity == Severity::note) return;
  print(describe_in_one_line(finding, settings.name));
  if (!settings.strict) return;
  // The GPU is in mid-command, so the program's exit handlers must not run.
  failed_ = true;
  finish();
  std::_Exit(1);
}

void Runtime::on_poke() {
  if (settings.recorded && !finished_)
    throw Error("a capture cannot hold GX_PokeARGB; use -o without --record");
}

const void* Runtime::framebuffer_on_screen() const {
  const bool is_seen = video.shown.blanking == Blanking::off && !scheduler.in_retrace();
  return is_seen ? video.shown.framebuffer : nullptr;
}

double Runtime::seconds_since_retrace() const {
  return static_cast<double>(scheduler.now() - scheduler.last_retrace()) / ticks_per_second;
}

std::optional<Controller> Runtime::controller(int channel) const {
  if (channel < 0 || channel >= std::ssize(controllers)) return {};
  if (channel != 0) return controllers[channel];
  Controller first = controllers[0].value_or(Controller{});
  if (settings.script) settings.script->apply(frames_, first);
  return first;
}

void Runtime::on_pass(const Frame& commands) {
  if (finished_) return;
  frames_ = gx.bridge.player().frames().count();
  has_copied_ = copy_awaits_screen_ = true;
  retrace_frames_.note_display_copy();
  if (on_stop) on_stop(Feed::Stop::display_copy, commands);
}

void Runtime::after_display_copy() {
  if (finished_) return;
  if (must_end_) end_program();
  // A program that never waits for the retrace must still come to one.
  constexpr Ticks half_a_millisecond = ticks_per_second / 2000;
  scheduler.spend(half_a_millisecond);
}

void Runtime::stop_for_frontend(Feed::Stop stop, const Frame& commands) {
  if (finished_) return;
  if (on_stop) on_stop(stop, commands);
  if (must_end_) end_program();
}

/// A frame's picture is final at the retrace, or when the program turns to drawing the next one.
void Runtime::show_display_copy() {
  if (!std::exchange(copy_awaits_screen_, false)) return;
  retouched_ = video.retouched(*gx.bridge.player().picture());
  stop_for_frontend(Feed::Stop::shown);
}

void Runtime::give_retrace_frame() {
  using enum RetraceFrames::Activity;
  // Work takes no time here, so time that the program did not wait for has gone on polling.
  std::shared_ptr<const Image> picture =
      retrace_frames_.note_retrace(scheduler.has_idled() ? waiting : delaying);
  if (!picture || finished_) return;
  Player& player = gx.bridge.player();
  player.show(std::move(picture));
  frames_ = player.frames().count();
  stop_for_frontend(Feed::Stop::scan_out, gx.bridge.take_commands());
}

Ticks Runtime::retrace() {
  ++video.retraces;
  // A program may read a clock between two vertices, and its draw must go on afterwards.
  if (!gx.in_draw()) gx.wait_for_gpu();
  if (video.before_retrace) video.before_retrace(video.retraces);
  video.shown = video.flushed;
  if (video.after_retrace) video.after_retrace(video.retraces);
  gx.drew_since_retrace = false;

  show_display_copy();
  give_retrace_frame();
  stop_for_frontend(Feed::Stop::retrace);
  follow_power_button();
  check_progress();
  constexpr Ticks pal_field = ticks_per_second / 50;
  constexpr Ticks ntsc_field = ticks_per_second * 1001 / 60'000;
  return VIDEO_GetCurrentTvMode() == VI_PAL ? pal_field : ntsc_field;
}

void Runtime::follow_power_button() {
  if (!power_pressed_) return;
  if (retraces_since_power_ == 0 && on_power) on_power();
  if (++retraces_since_power_ == retraces_to_power_off) end_program();
}

void Runtime::check_progress() {
  if (has_copied_ && video.retraces >= retraces_to_unblank &&
      video.wanted.blanking == Blanking::since_start)
    notice("a console would stay black, since the program has not called VIDEO_SetBlack(false)");
  if (settings.ends_when_idle && retrace_frames_.still_retraces() == retraces_to_give_up) {
    notice(fmt::format("stopped after {} retraces with nothing new to see", retraces_to_give_up));
    end_program();
  }
}

void Runtime::finish() {
  if (!failed_) gx.bridge.checks().follow_touches();
  if (std::exchange(finished_, true)) return;
  std::fflush(terminal(StandardStream::output));
  if (on_stop) on_stop(Feed::Stop::end, {});
}

void Runtime::end_program() {
  const bool exiting_already = finished_;
  finish();
  scheduler.leave_retrace();
  if (exiting_already) std::_Exit(0);
  std::exit(0);
}

}  // namespace vaquita::ogc
