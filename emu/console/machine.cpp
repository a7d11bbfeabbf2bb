#include "console/machine.hpp"

#include <fmt/format.h>

#include <vaquita/base/files.hpp>

#include "console/cpu/state.hpp"
#include "console/loading/boot.hpp"

namespace vaquita::console {
namespace {

constexpr std::size_t most_printed_bytes = 16 << 20;
/// Ten seconds with interrupts off and nothing new to see are taken for a hang.
constexpr u64 retraces_of_a_hang = 600;
constexpr std::size_t most_warnings = 100;
/// A minute, for ProgramOptions::ends_when_idle.
constexpr u64 most_idle_retraces = 3600;

std::optional<SdCard> card_of(const ProgramOptions& options) {
  return options.card ? std::optional<SdCard>(std::in_place, *options.card) : std::nullopt;
}

}  // namespace

Machine::Machine(Program& program, const GpuOptions& options)
    : program_(program),
      options_(program.options_),
      player_(program.start(), options, program.name()),
      board_({program.start().console, options_.television, options_.widescreen, options_.date}),
      card_(card_of(options_)),
      link_(board_, player_, options_.console_speed),
      io_(board_, link_, card_ ? &*card_ : nullptr),
      cpu_(board_, io_, options_.cpu),
      screen_(board_.ram, io_.video),
      call_sites_(board_.ram, program.symbols_) {
  std::vector<std::string> arguments{program.own_name_};
  arguments.insert(arguments.end(), options_.arguments.begin(), options_.arguments.end());
  const BootState state = boot(board_, program.executable_, arguments);
  CpuRegisters& registers = cpu_.registers();
  registers.pc = state.pc;
  registers.gpr[1] = state.stack;
  registers.lr = state.lr;
  if (state.has_reload_stub) cpu_.watch(reload_stub, [this] { end(); });

  wire_devices();
  if (!program.symbols_.empty()) watch_symbols();
  if (!options_.on_finding) return;
  checker_.emplace(player_.gpu()).follow(*this);
  checker_->log().on_finding = [this](const Finding& finding) { new_findings_.push_back(finding); };
}

void Machine::wire_devices() {
  board_.power_off = [this] { end(); };
  board_.warn = [this](const std::string& message) {
    if (warnings_.size() < most_warnings && warnings_.insert(message).second && options_.warn)
      options_.warn(program_.name() + ": " + message);
  };
  // A program may send its printf text on to a debugging port, and it must not appear twice.
  board_.print = [this](std::string_view text) {
    const auto echoed =
        static_cast<std::size_t>(std::ranges::mismatch(text, echo_).in1 - text.begin());
    echo_.erase(0, echoed < text.size() ? echo_.size() : echoed);
    print(text.substr(echoed));
  };
  io_.video.on_field_end = [this] {
    // A loop that polls is run for a moment between two skips, so a line's grace is allowed.
    if (board_.clock.now() - cpu_.idle_until() <= io_.video.line_length())
      copy_on_screen_.note_wait();
  };
  io_.video.on_retrace = [this] {
    retrace_came_ = true;
    cpu_.stop();
  };
  link_.checks().watch_loads_from = [this](u32 from) {
    cpu_.watch_loads(from, [this](u32 address, bool through_cache) {
      link_.checks().note_load(address, through_cache);
    });
  };
  link_.before_drawing = [this] { show_copy(); };
  link_.on_pause = [this] { cpu_.stop(); };
  link_.on_commands = [this](const Frame& commands) {
    if (on_source_frame) on_source_frame(commands);
  };
  link_.on_xfb_written = [this](const CopyPlan& copy, u64 offset) {
    check_xfb_copy(copy, offset);
    copy_on_screen_.note_copy(copy);
  };
}

/// Watching changes nothing that the program can see. It only tells the user more.
void Machine::watch_symbols() {
  const Symbols& symbols = program_.symbols_;
  const auto watch = [&](std::string_view function, auto reached) {
    if (const std::optional<u32> address = symbols.address_of(function))
      cpu_.watch(*address, [this, reached] { reached(cpu_.registers().gpr); });
  };
  // No runtime passes the exit code on to anything, so it can be seen only as an argument.
  const auto note_exit = [this](const auto& gpr) {
    if (!program_.exit_code_) program_.exit_code_ = static_cast<s32>(gpr[3]);
  };
  watch("exit", note_exit);
  watch("_exit", note_exit);
  // This is newlib's _write_r(state, descriptor, bytes, count).
  watch("_write_r", [this](const auto& gpr) {
    constexpr u32 standard_output = 1;
    constexpr u32 standard_error = 2;
    if (gpr[4] != standard_output && gpr[4] != standard_error) return;
    echo_ = as_text(board_.ram.view(physical_address(gpr[5]), gpr[6]));
    print(echo_);
  });

  buffer_calls_.emplace(cpu_, symbols, call_sites_, link_.checks());

  cpu_.on_pipe_store = [this](u32 bytes_before) {
    call_sites_.note_store(bytes_before, cpu_.registers());
  };
  io_.before_burst_to_gpu = [this](u64 offset) { call_sites_.note_burst(offset); };
}

void Machine::check_xfb_copy(const CopyPlan& copy, u64 offset) {
  const u64 earlier_copies = display_copies_++;
  const std::optional<ScanOut> shown = io_.video.scan_out();
  if (!shown || shown->blanked) return;
  if (player_.memory().physical(copy.address) - shown->address >= shown->stride * shown->lines)
    return;
  const Cycles into_field = board_.clock.now() - io_.video.field_start();
  link_.checks().rules.check_copy_to_displayed_xfb(
      {.use = hazards::BufferUse::framebuffer, .offset = offset},
      {.seconds_since_retrace =
           static_cast<double>(into_field) / static_cast<double>(board_.clock.hz()),
       .drew_since_retrace = link_.latest_draw() > io_.video.field_start(),
       .has_ever_drawn = link_.latest_draw() != 0,
       .earlier_copies = earlier_copies});
}

void Machine::print(std::string_view text) {
  printed_bytes_ += text.size();
  if (printed_bytes_ > most_printed_bytes)
    throw Error(
        fmt::format("it has printed more than the limit of {} MiB", most_printed_bytes >> 20));
  if (options_.print && !text.empty()) options_.print(text);
}

void Machine::end() {
  ended_ = true;
  cpu_.stop();
}

void Machine::fail(const std::string& cause) {
  failed_ = true;
  throw Error(fmt::format("{}: frame {}: {}, in {}", program_.name(), player_.frames().count(),
                          cause, describe_stack(cpu_.registers(), board_.ram, program_.symbols_)));
}

Feed::Stop Machine::run(Recording* recording) {
  link_.recording = recording;
  if (!on_program_hazard.empty() && !link_.checks().is_on()) {
    link_.checks().rules.report = [this](const ProgramHazard& hazard) {
      for (const auto& tell : on_program_hazard) tell(hazard);
    };
  }

  Stop stop{};
  try {
    stop = program_.stopped_ || failed_ ? Stop::end : next_stop();
  } catch (const StreamError&) {
    failed_ = true;  // A console would hang.
    give_findings();
    throw;
  }
  give_findings();
  return stop;
}

/// They are held until the GPU is at rest, since the receiver may end the run.
void Machine::give_findings() {
  for (const Finding& finding : std::exchange(new_findings_, {})) options_.on_finding(finding);
}

Feed::Stop Machine::next_stop() {
  if (stops_.empty()) run_to_stop();
  const Stop stop = stops_.front();
  stops_.pop_front();
  return stop;
}

void Machine::run_to_stop() {
  link_.resume();
  try {
    io_.fifo.drain();
  } catch (const StreamError&) {
    throw;
  } catch (const Error& error) {
    fail(error.what());
  }
  while (stops_.empty() && !link_.is_paused()) {
    if (std::exchange(retrace_came_, false)) return take_retrace();
    if (ended_) {
      link_.finished_gpu();
      show_copy();
      return stops_.push_back(Stop::end);
    }
    run_cpu();
  }
  if (!link_.is_paused()) return;
  retrace_frames_.note_display_copy();
  stops_.push_back(Stop::display_copy);
}

void Machine::show_copy() {
  if (!copy_on_screen_.finish()) return;
  stops_.push_back(Stop::shown);
  cpu_.stop();
}

void Machine::run_cpu() {
  board_.controllers = program_.controllers_;
  Controller& first =
      board_.controllers[0].emplace(program_.controllers_[0].value_or(Controller{}));
  options_.script.apply(player_.frames().count(), first);

  std::optional<Crash> crash;
  try {
    crash = cpu_.run();
  } catch (const StreamError&) {
    throw;
  } catch (const Error& error) {
    fail(error.what());
  }
  if (crash) fail("the program has crashed: " + crash->cause);
  if (options_.recorded && io_.pixel_engine.has_been_poked())
    fail("a capture cannot hold the CPU's writes into the EFB, which come before this point");
}

void Machine::take_retrace() {
  link_.note_retrace();
  if (io_.hollywood) io_.hollywood->on_retrace();
  const Cycles delay =
      cpu_.delay_cycles() - std::exchange(delay_at_last_retrace_, cpu_.delay_cycles());
  const Cycles idle = cpu_.idle_cycles() - std::exchange(idle_at_last_retrace_, cpu_.idle_cycles());
  using enum RetraceFrames::Activity;
  std::shared_ptr<const Image> picture = retrace_frames_.note_retrace(idle == 0       ? working
                                                                      : idle == delay ? delaying
                                                                                      : waiting);
  check_progress();
  if (copy_on_screen_.note_retrace() || picture) show_copy();
  if (picture) {
    player_.show(std::move(picture));
    stops_.push_back(Stop::scan_out);
  }
  stops_.push_back(Stop::retrace);
}

void Machine::check_progress() {
  const bool takes_interrupts = (cpu_.registers().msr & gekko::msr::interrupts_enabled) != 0;
  retraces_without_interrupts_ = takes_interrupts ? 0 : retraces_without_interrupts_ + 1;
  const u64 still = retrace_frames_.still_retraces();
  if (std::min(still, retraces_without_interrupts_) >= retraces_of_a_hang)
    fail("the program has hung: it has shown nothing new for ten seconds, with interrupts off");
  if (options_.ends_when_idle && still >= most_idle_retraces)
    fail("the program has shown nothing new for a minute, and has not ended");
}

}  // namespace vaquita::console
