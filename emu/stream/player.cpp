#include <vaquita/stream/player.hpp>

#include <fmt/format.h>

#include <utility>

namespace vaquita {

class Player::CopyLog final : public Observer {
 public:
  explicit CopyLog(Player& player) : player_(player) {}

  void on_copy(const CopyPlan& copy) override {
    const u32 address = player_.memory_.physical(copy.address);
    if (!copy.control.to_xfb)
      player_.progress_.copied.assign(address, u64{address} + copy.extent(), true);
  }

 private:
  Player& player_;
};

Player::Player(const StartState& start, const GpuOptions& options, std::string name)
    : name_(std::move(name)), memory_(start.console, start.memory_size), gpu_(memory_, options) {
  gpu_.reset(start.registers, start.tmem);
  if (start.updates_spare_copies) {
    copy_log_ = std::make_unique<CopyLog>(*this);
    gpu_.add_observer(*copy_log_);
  }
}

Player::~Player() = default;

void Player::play(Frame frame) {
  const std::size_t size = frame.commands.size();
  begin(std::move(frame));
  play_until(size);
}

void Player::play(Source& source, const std::function<bool()>& keep_going) {
  while (std::optional<Frame> frame = source.next()) {
    play(std::move(*frame));
    if (!keep_going()) return;
  }
  try {
    gpu_.end_stream();
  } catch (const StreamError& error) {
    throw StreamError(error.diagnostic(), describe(error.diagnostic()));
  }
}

void Player::begin(Frame frame) {
  if (progress_.playing) ++progress_.frame;
  // Version 1 logged textures where they were first used, so nothing in it comes late.
  if (!copy_log_) frame.updates = schedule_updates(frame, gpu_.registers());
  progress_.frame_start = gpu_.offset();
  progress_.file_offset = frame.file_offset;
  progress_.playing = std::move(frame);
  progress_.updates_made = 0;
}

void Player::play_until(std::size_t position) {
  if (!progress_.playing) throw Error("no frame has begun");
  const Frame& frame = *progress_.playing;
  position = std::min(position, frame.commands.size());
  const auto run_to = [&](std::size_t end) {
    const std::size_t done = gpu_.offset() - progress_.frame_start;
    if (end > done) gpu_.write(frame.commands.span().subspan(done, end - done));
  };
  try {
    // An update at `position` itself is made too, as it belongs to the state before that command.
    while (progress_.updates_made < frame.updates.size()) {
      const MemoryUpdate& update = frame.updates[progress_.updates_made];
      if (update.position > position) break;
      run_to(update.position);
      ++progress_.updates_made;
      apply(update);
    }
    run_to(position);
  } catch (const StreamError& error) {
    throw StreamError(error.diagnostic(), describe(error.diagnostic()));
  }
  if (position == frame.commands.size()) {
    progress_.playing.reset();
    ++progress_.frame;
  }
}

void Player::apply(const MemoryUpdate& update) {
  if (on_update) on_update(update);
  const u32 address = memory_.physical(update.address);
  // Like a copy's, the part of an update that lies outside memory goes nowhere.
  const u64 end = address + std::min(update.data.size(), memory_.from(address).size());
  const auto write = [&](u64 from, u64 to) {
    memory_.write(static_cast<u32>(from), update.data.span().subspan(from - address, to - from));
  };
  u64 next = address;
  if (update.kind == UpdateKind::texture) {
    progress_.copied.visit(address, end, [&](u64 copy_start, u64 copy_end, bool) {
      write(std::exchange(next, copy_end), copy_start);
    });
    // A texture is logged when it is read, so the program did see these bytes.
    gpu_.invalidate_textures();
  }
  write(next, end);
}

std::string Player::describe(const Diagnostic& diagnostic) const {
  const std::size_t frame =
      progress_.playing ? progress_.frame : std::max<std::size_t>(progress_.frame, 1) - 1;
  const u64 in_frame = diagnostic.offset - progress_.frame_start;
  const std::string place =
      progress_.file_offset
          ? fmt::format("offset {:#x}", *progress_.file_offset + in_frame)
          : fmt::format("offset {:#x} of its commands", std::min(in_frame, diagnostic.offset));
  return fmt::format("{}{}frame {}, {}: {}", name_, name_.empty() ? "" : ": ", frame, place,
                     diagnostic.cause);
}

Player::Snapshot Player::snapshot() { return {gpu_.snapshot(), memory_.snapshot(), progress_}; }

void Player::restore(const Snapshot& snapshot) {
  gpu_.restore(snapshot.gpu);
  memory_.restore(snapshot.memory);
  progress_ = snapshot.progress;
}

}  // namespace vaquita
