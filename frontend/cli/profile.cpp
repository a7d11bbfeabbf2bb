#include <fmt/format.h>

#include <vaquita/base/files.hpp>

#include "cli/arguments/input.hpp"
#include "cli/arguments/outputs.hpp"
#include "cli/output/timing_queue.hpp"
#include "cli/output/timing_report.hpp"
#include "cli/output/warnings.hpp"

namespace vaquita::cli {
namespace {

class Profile final : public Subcommand {
  using Reports = std::span<TimingReport*>;

  void declare(CLI::App& app) override {
    input_.declare(app, "Whose clock to time by (default: the stream's own)")->required(false);
    app.add_flag("--json", json_, "Print every draw, copy and counter as JSON");
    add_value(app, "--top", top_, "How many of each frame's dearest draws to list (default: 5)");
    add_output(app, "--trace", trace_path_, Output::trace,
               "Write Chrome trace events, for Perfetto");
    add_value(app, "--budget", budget_, "Exit with 1 if a frame takes longer")->type_name("MS");
    add_value(app, "--constants", constants_path_, "Override the model's constants")
        ->type_name("FILE");
    app.add_flag("--print-constants", print_constants_, "Print them as --constants reads them");
    declare_frames(app, frames_);
    declare_gpu_options(app, gpu_);
    input_.declare_program(app);
  }

  ExitCode run() override {
    TimingOptions& timing = gpu_.timing.emplace();
    if (!constants_path_.empty()) {
      timing.constants.parse(read_text(constants_path_, 1 << 20), constants_path_.string());
    }
    if (print_constants_) {
      write_output({}, as_bytes(timing.constants.to_text()));
      return ExitCode::success;
    }
    if (input_.name().empty()) throw Error("profile needs an INPUT");
    if (budget_ && *budget_ <= 0) throw Error("--budget must be more than 0");

    const std::unique_ptr<Source> source = input_.open();
    console_ = input_.console().value_or(source->start().console);
    timing.console = console_;
    frames_ = bounded(frames_, *source);
    reports_ = {&functions_};
    if (json_) reports_.push_back(&json_report_.emplace(console_));
    if (!json_) reports_.push_back(&text_report_.emplace(top_));
    if (!trace_path_.empty()) reports_.push_back(&trace_.emplace(trace_path_, source->name()));
    try {
      play(*source);
    } catch (const Error&) {
      conclude();  // The frames before the fault still count.
      throw;
    }
    if (count_ == 0 && scanned_out_ != 0)
      throw Error(source->name() +
                  ": the GPU drew none of these frames, so there is nothing to time");
    conclude();
    return over_budget_ == 0 ? ExitCode::success : ExitCode::findings;
  }

  void play(Source& source) {
    ProgressBar progress("frames", expected_frames(frames_, source));
    Playback playback(borrow(source), {gpu_});
    Warnings warnings(playback);
    const auto queue = std::make_shared<TimingQueue>(source.name());
    playback.gpu().timing().sink = queue;
    play_available_frames(playback, {0, frames_.last}, [&](const Picture& picture) {
      progress.make_way();
      const bool wanted = frames_.contains(picture.number);
      const bool timed = wanted && !picture.scanned_out;
      // The queue has to be rid of the frames that are not reported, too.
      hand_over(picture, *queue, playback, timed ? std::span(reports_) : Reports());
      if (timed) add_to_totals(picture.number, picture.timing.value());
      if (wanted && !timed) ++scanned_out_;
      progress.update(playback.count());
    });
    require_frame(playback, frames_.first);
  }

  static void hand_over(const Picture& picture, TimingQueue& queue, const Playback& playback,
                        Reports reports) {
    const FrameTiming& frame = picture.timing.value();
    for (TimingReport* report : reports) report->begin_frame(picture.number, frame);
    for (u64 index = 0; index < frame.draw_count; ++index) {
      const DrawTiming draw = queue.take_draw(frame);
      if (reports.empty()) continue;
      const DrawCall call = playback.locate(frame.position.offset + draw.offset);
      for (TimingReport* report : reports) report->add_draw(draw, call);
    }
    for (u64 index = 0; index < frame.copy_count; ++index) {
      const CopyTiming copy = queue.take_copy(frame);
      for (TimingReport* report : reports) report->add_copy(copy);
    }
    for (TimingReport* report : reports) report->end_frame(frame);
  }

  void add_to_totals(std::size_t number, const FrameTiming& frame) {
    const double milliseconds = frame.milliseconds();
    ++count_;
    total_ += milliseconds;
    if (milliseconds > slowest_.milliseconds) slowest_ = {number, milliseconds};
    if (budget_ && milliseconds > *budget_) ++over_budget_;
  }

  void conclude() {
    if (count_ == 0) return;
    if (json_) {
      fmt::print("\n]{}}}\n",
                 functions_.empty() ? "" : R"(, "functions": )" + functions_.as_json());
    } else {
      if (!functions_.empty()) fmt::print("{}\n", functions_.as_text());
      fmt::print("{} frame{} on a {}: {:.2f} ms on average, {:.2f} ms at worst (frame {})\n",
                 count_, count_ == 1 ? "" : "s", console_ == Console::wii ? "Wii" : "GameCube",
                 total_ / static_cast<double>(count_), slowest_.milliseconds, slowest_.number);
    }
    flush_output();
    if (trace_) trace_->finish();
    if (over_budget_ != 0) {
      print_error(fmt::format("{} of {} frames over the budget of {} ms; frame {} takes {:.3f} ms",
                              over_budget_, count_, budget_.value_or(0), slowest_.number,
                              slowest_.milliseconds));
    }
  }

  Input input_;
  bool json_ = false;
  std::size_t top_ = 5;
  std::filesystem::path trace_path_;
  std::optional<double> budget_;
  std::filesystem::path constants_path_;
  bool print_constants_ = false;
  FrameRange frames_;
  GpuOptions gpu_;

  Console console_{};
  std::optional<ChromeTrace> trace_;
  FunctionTotals functions_;
  std::optional<TextTimingReport> text_report_;
  std::optional<JsonTimingReport> json_report_;
  std::vector<TimingReport*> reports_;  ///< Those of the four that are wanted.
  std::size_t count_ = 0;
  std::size_t scanned_out_ = 0;  ///< Frames that the GPU had no part in.
  std::size_t over_budget_ = 0;
  double total_ = 0;
  struct {
    std::size_t number = 0;
    double milliseconds = 0;
  } slowest_;
};

const Registration<Profile> profile_command("profile",
                                            "Say how long a console would take, and why");

}  // namespace
}  // namespace vaquita::cli
