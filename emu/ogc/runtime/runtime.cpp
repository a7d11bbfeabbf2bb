#include "ogc/runtime/runtime.hpp"

#include <fmt/format.h>

#include <chrono>
#include <vaquita/base/files.hpp>

#include "base/format.hpp"
#include "base/names.hpp"
#include "gx/frame_counter.hpp"

namespace vaquita::ogc {
namespace {

// These count the retraces since the last display copy.
/// The input script goes on by retraces, so that it can answer a menu that is only text.
constexpr u32 retraces_to_advance_script = 30;
/// The user is told why the window stays black.
constexpr u32 retraces_to_explain = 120;
/// A run that nobody is watching is ended.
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
      start_date(settings.headless || !settings.input.empty()
                     ? fixed_date
                     : std::chrono::system_clock::to_time_t(std::chrono::system_clock::now())),
      print([](const std::string& line) {
        std::fflush(stdout);
        fmt::print(stderr, "{}\n", printable(line));
      }) {
  if (!settings.input.empty())
    script_ = InputScript(read_text(settings.input), settings.input.string());
  gx.log().on_finding = [this](const Finding& finding) { report(finding); };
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
  return video.shown.black || scheduler.in_retrace() ? nullptr : video.shown.framebuffer;
}

std::optional<Controller> Runtime::controller(int channel) const {
  if (channel < 0 || channel >= std::ssize(controllers)) return {};
  if (channel != 0) return controllers[channel];
  Controller first = controllers[0].value_or(Controller{});
  script_.apply(frames_ + idle_frames_, first);
  return first;
}

void Runtime::on_pass(const Frame& commands) {
  if (finished_) return;
  frames_ = gx.bridge.player().frames().count();
  idle_retraces_ = 0;
  if (on_stop) on_stop(Feed::Stop::display_copy, commands);
}

void Runtime::after_display_copy() {
  if (finished_) return;
  if (must_end_) end_program();
  // A program that never waits for the retrace must still come to one.
  constexpr Ticks half_a_millisecond = ticks_per_second / 2000;
  scheduler.spend(half_a_millisecond);
}

Ticks Runtime::retrace() {
  ++video.retraces;
  gx.wait_for_gpu();
  if (video.before_retrace) video.before_retrace(video.retraces);
  video.shown = video.flushed;
  if (video.after_retrace) video.after_retrace(video.retraces);
  gx.drew_since_retrace = false;

  if (on_stop && !finished_) on_stop(Feed::Stop::retrace, {});
  if (must_end_ && !finished_) end_program();
  follow_power_button();
  count_idle_retrace();
  constexpr Ticks pal_field = ticks_per_second / 50;
  constexpr Ticks ntsc_field = ticks_per_second * 1001 / 60'000;
  return VIDEO_GetCurrentTvMode() == VI_PAL ? pal_field : ntsc_field;
}

void Runtime::follow_power_button() {
  if (!power_pressed_) return;
  if (retraces_since_power_ == 0 && on_power) on_power();
  if (++retraces_since_power_ == retraces_to_power_off) end_program();
}

void Runtime::count_idle_retrace() {
  if (++idle_retraces_ > retraces_to_advance_script) ++idle_frames_;
  if (frames_ == 0 && idle_retraces_ == retraces_to_explain && !settings.headless) {
    notice(
        "nothing to show yet: only GX_CopyDisp makes pictures, and console text goes to standard "
        "output");
  }
  if (settings.ends_when_idle && idle_retraces_ == retraces_to_give_up) {
    notice(fmt::format("stopped after {} retraces without a GX_CopyDisp", retraces_to_give_up));
    end_program();
  }
}

void Runtime::finish() {
  if (std::exchange(finished_, true)) return;
  std::fflush(stdout);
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
