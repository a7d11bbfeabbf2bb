#include "console/graphics/gpu_link.hpp"

namespace vaquita::console {
namespace {

/// Commands are held back up to this many bytes, so that the workers can transform while the CPU
/// runs.
constexpr u64 most_held_bytes = 64 << 10;
/// At the console's speed, the FIFO is read in steps of about this size.
constexpr u64 most_timed_bytes = 1 << 10;
/// The CPU's clock is this many times the GPU's, on both consoles.
constexpr Cycles cycles_per_gpu_clock = 3;
constexpr std::size_t most_waiting_signals = 1 << 16;
constexpr u64 most_listed_bytes = 1 << 20;
constexpr u64 bp_write_size = 5;

/// Whether the CPU could see what a write to this BP register does, without asking the GPU.
bool acts_on_the_cpu(u32 address) {
  return address == bp::Copy::slot.base || address == bp::DrawDone::slot.base ||
         address == bp::Token::slot.base || address == bp::TokenInterrupt::slot.base;
}

}  // namespace

GpuLink::GpuLink(Board& board, Player& player, bool console_speed)
    : board_(board),
      player_(player),
      console_speed_(console_speed),
      observing_(player.gpu().observe(*this)) {
  if (console_speed)
    timing().on_signal = [this](const Signal& signal) { new_signals_.push_back(signal); };
}

void GpuLink::receive(ByteSpan bytes) {
  if (parsed_ == held_from_) held_since_ = board_.clock.now();
  unparsed_.insert(unparsed_.end(), bytes.begin(), bytes.end());
  parse();
}

void GpuLink::parse() {
  std::size_t done = 0;
  while (!paused_) {
    const std::optional<Command> command = decoder_.decode(ByteSpan(unparsed_).subspan(done));
    if (!command) break;
    const bool acts = take(*command, false);
    held_.add(command->bytes);
    done += command->bytes.size();
    parsed_ += command->bytes.size();
    const u64 most_bytes = console_speed_ ? most_timed_bytes : most_held_bytes;
    if (acts || parsed_ - held_from_ > most_bytes) run_held_commands();
  }
  unparsed_.erase(unparsed_.begin(), unparsed_.begin() + static_cast<std::ptrdiff_t>(done));
}

/// Follows a command's effect on the registers, and uploads what it reads. Says whether it has to
/// run at once.
bool GpuLink::take(const Command& command, bool in_list) {
  const auto* write = command.as<command::LoadBp>();
  const bool draws = command.as<command::Draw>() != nullptr;
  if (draws || (write != nullptr && write->address == bp::Copy::slot.base)) before_drawing();
  decoder_.apply(command);
  uploads_.send_inputs(command, decoder_.registers(), parsed_);
  if (draws) latest_draw_ = board_.clock.now();
  if (write != nullptr) return acts_on_the_cpu(write->address);
  if (const auto* call = command.as<command::CallList>(); call != nullptr && !in_list) {
    // Nine bytes can call megabytes, so a long list runs at once, where the work limit can see it.
    const ByteSpan list = uploads_.send_list(*call, parsed_);
    listed_bytes_ += list.size();
    bool acts = listed_bytes_ > most_listed_bytes;
    for (ByteSpan rest = list; const std::optional<Command> listed = decoder_.decode(rest);) {
      acts |= take(*listed, true);
      rest = rest.subspan(listed->bytes.size());
    }
    return acts;
  }
  return command.as<command::Unknown>() != nullptr;
}

void GpuLink::run_held_commands() {
  if (parsed_ == held_from_) return;
  held_from_ = parsed_;
  listed_bytes_ = 0;
  const Frame commands = held_.take();
  on_commands(commands);
  passes_.begin(commands);
  play_on();
}

void GpuLink::play_on() {
  paused_ = passes_.play_pass(recording);
  for (const auto& [copy, offset] : std::exchange(copies_, {})) {
    uploads_.take_copy(copy, offset);
    if (copy.control.to_xfb && on_xfb_written) on_xfb_written(copy, offset);
  }
  if (console_speed_) follow_timing();
  if (!new_signals_.empty()) checks().note_gpu_finished();
  for (const Signal& signal : std::exchange(new_signals_, {})) {
    // Each sets a flag, so a signal that is dropped from a long queue is made good by the next.
    if (signals_.size() == most_waiting_signals) signals_.pop_back();
    const Cycles early = console_speed_ ? (gpu_cycle_ - signal.cycle) * cycles_per_gpu_clock : 0;
    signals_.push_back({busy_until_ - std::min(early, busy_until_), signal});
  }
  give_due_signals();
  if (paused_) on_pause();
}

/// The GPU starts on the commands when they arrive or when it is free, and cannot be done with them
/// before the last has arrived.
void GpuLink::follow_timing() {
  const u64 cycle = player_.gpu().timing().cycle();
  const Cycles work = (cycle - std::exchange(gpu_cycle_, cycle)) * cycles_per_gpu_clock;
  busy_until_ = std::max(std::max(busy_until_, held_since_) + work, board_.clock.now());
  held_since_ = board_.clock.now();
}

void GpuLink::give_due_signals() {
  while (!signals_.empty() && signals_.front().due <= board_.clock.now()) {
    on_signal(signals_.front().signal);
    signals_.pop_front();
  }
  signal_timer_.set_to(signals_.empty() ? never : signals_.front().due);
}

void GpuLink::resume() {
  if (!paused_) return;
  play_on();
  parse();
}

Gpu& GpuLink::finished_gpu() {
  if (!paused_) run_held_commands();
  return player_.gpu();
}

Timing& GpuLink::timing() {
  Gpu& gpu = finished_gpu();
  if (!gpu.has_timing()) gpu.set_timing(TimingOptions{});
  return gpu.timing();
}

void GpuLink::note_retrace() {
  if (paused_) return;
  run_held_commands();
  checks().note_gpu_finished();
}

void GpuLink::on_copy(const CopyPlan& copy) {
  copies_.emplace_back(copy, player_.gpu().offset() - bp_write_size);
}

void GpuLink::on_token(u16 token, bool interrupt) {
  if (!console_speed_)
    new_signals_.push_back({interrupt ? SignalKind::token_interrupt : SignalKind::token, token});
}

void GpuLink::on_draw_done() {
  if (!console_speed_) new_signals_.push_back({SignalKind::draw_done});
}

}  // namespace vaquita::console
