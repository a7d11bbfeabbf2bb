#include <vaquita/stream/player.hpp>

#include <fmt/format.h>

#include <utility>

#include "base/range_map.hpp"
#include "gx/frame_counter.hpp"
#include "stream/passes.hpp"
#include "stream/recent_updates.hpp"
#include "stream/update_schedule.hpp"

namespace vaquita {

struct Player::State {
  Frame frame;  ///< The one that began last.
  bool playing = false;
  u64 frame_offset = 0;  ///< Gpu::offset() at its first byte.
  std::size_t updates_made = 0;
  RangeMap<bool> copied;  ///< What copies to textures wrote, for StartState::updates_spare_copies.

  FrameCounter frames;
  /// The passes of the latest frame. Empty if its first was a whole picture, which the Gpu keeps.
  std::vector<std::pair<CopyPlan, std::shared_ptr<const Image>>> passes;
  std::shared_ptr<const Image> picture;  ///< Null if the Gpu has the whole picture.
};

struct Player::Snapshot::Parts {
  Gpu::Snapshot gpu;
  Memory::Snapshot memory;
  State state;
};

class Player::CopyWatcher final : public Observer {
 public:
  explicit CopyWatcher(Player& player) : player_(player), observing_(player.gpu_.observe(*this)) {}

 private:
  Watch watch() const override { return {.commands = false}; }

  void on_copy(const CopyPlan& copy) override {
    if (copy.control.to_xfb || !player_.updates_spare_copies_) return;
    const u32 address = player_.memory_.physical(copy.address);
    player_.state_->copied.assign(address, u64{address} + copy.extent(), true);
  }

  void on_display_copy(const CopyPlan& copy) override {
    State& state = *player_.state_;
    const Gpu& gpu = player_.gpu_;
    if (!state.frames.continues(gpu.registers())) state.passes.clear();
    state.frames.add_copy(gpu.registers(), gpu.position());
    state.picture.reset();
    if (state.passes.empty() && !state.frames.is_open()) return;

    state.passes.emplace_back(copy, gpu.display_lines());
    if (state.passes.size() == 1) return;
    std::vector<PassPixels<Rgba8>> passes;
    passes.reserve(state.passes.size());
    for (const auto& [plan, lines] : state.passes) passes.push_back({plan, *lines});
    state.picture = std::make_shared<Image>(join_passes(std::move(passes), Rows::xfb));
  }

  void on_scan_out() override {
    player_.state_->passes.clear();
    player_.state_->frames.add_scan_out(player_.gpu_.position());
  }

  void on_stream_end(ByteSpan /*unfinished*/) override { player_.state_->frames.close(); }

  Player& player_;
  ObserverHandle observing_;
};

Player::Player(const StartState& start, const GpuOptions& options, std::string name)
    : name_(std::move(name)),
      updates_spare_copies_(start.updates_spare_copies),
      memory_(start.console, start.memory_size),
      gpu_(memory_, options),
      state_(std::make_unique<State>()),
      recent_updates_(std::make_unique<RecentUpdates>()),
      copy_watcher_(std::make_unique<CopyWatcher>(*this)) {
  gpu_.reset(start.registers, start.tmem);
}

Player::~Player() = default;

void Player::play(Frame frame) { play_until(begin(std::move(frame)).commands.size()); }

void Player::play(Source& source, const std::function<bool()>& keep_going) {
  while (std::optional<Frame> frame = source.next()) {
    play(std::move(*frame));
    if (!keep_going()) return;
  }
  end_stream();
}

Frame Player::begin(Frame frame) {
  // Version 1 of .dff logged textures where they were first used, so nothing in it comes late.
  if (!std::exchange(frame.updates_are_exact, true) && !updates_spare_copies_)
    frame.updates = schedule_updates(frame, gpu_.registers());
  state_->frame = frame;
  state_->playing = true;
  state_->frame_offset = gpu_.offset();
  state_->updates_made = 0;
  return frame;
}

void Player::play_until(std::size_t position) { play_on(position, false); }
bool Player::play_pass() { return play_on(SIZE_MAX, true); }
bool Player::playing() const { return state_->playing; }

Player::Progress Player::progress() const {
  return {static_cast<std::size_t>(gpu_.offset() - state_->frame_offset), state_->updates_made};
}

bool Player::play_on(std::size_t position, bool one_pass) {
  if (!playing()) throw Error("no frame has begun");
  const Frame& frame = state_->frame;
  position = std::min(position, frame.commands.size());
  // Says whether it has stopped at a display copy.
  const auto write_up_to = [&](std::size_t end) {
    const std::size_t done = progress().bytes;
    const ByteSpan bytes = frame.commands.span().subspan(done, end - std::min(end, done));
    if (bytes.empty() && !gpu_.paused_list()) return false;
    if (one_pass) return gpu_.write_pass(bytes);
    gpu_.write(bytes);
    return false;
  };

  try {
    // An update at `position` itself is made too, as it belongs to the state before that command.
    while (state_->updates_made < frame.updates.size()) {
      const MemoryUpdate& update = frame.updates[state_->updates_made];
      if (update.position > position) break;
      if (write_up_to(update.position)) return true;
      ++state_->updates_made;
      apply(update);
    }
    if (write_up_to(position)) return true;
  } catch (const StreamError& error) {
    rethrow_with_place(error);
  }
  state_->playing = position < frame.commands.size();
  return false;
}

void Player::apply(const MemoryUpdate& update) {
  const u32 address = memory_.physical(update.address);
  // Like a copy's, the part of an update that lies outside memory goes nowhere.
  const u64 end = address + std::min(update.data.size(), memory_.from(address).size());
  const auto write = [&](u64 from, u64 to) {
    recent_updates_->write(memory_, static_cast<u32>(from),
                           update.data.slice(from - address, to - from));
  };
  u64 next = address;
  if (update.kind == UpdateKind::texture) {
    state_->copied.visit(address, end, [&](u64 copy_start, u64 copy_end, bool) {
      write(std::exchange(next, copy_end), copy_start);
    });
    // A recorder logs a texture when a draw reads it, so the draw saw these bytes and not stale
    // ones.
    gpu_.invalidate_textures();
  }
  write(next, end);
}

void Player::end_stream() {
  try {
    gpu_.end_stream();
  } catch (const StreamError& error) {
    rethrow_with_place(error);
  }
}

void Player::show(std::shared_ptr<const Image> picture) {
  gpu_.note_scan_out();
  state_->picture = std::move(picture);
}

std::shared_ptr<const Image> Player::picture() const {
  return state_->picture ? state_->picture : gpu_.display_lines();
}

const FrameCounter& Player::frames() const { return state_->frames; }

std::string Player::describe(const Diagnostic& diagnostic, std::size_t frame,
                             StreamPosition start) const {
  return fmt::format("{}{}frame {}, offset {}: {}", name_, name_.empty() ? "" : ": ", frame,
                     StreamPosition{diagnostic.offset}.since(start).offset, diagnostic.cause);
}

/// Only a display copy can show that a pass continues a frame, and none follows a fault. So a fault
/// is always placed in a new frame.
void Player::rethrow_with_place(const StreamError& error) const {
  throw StreamError(error.diagnostic(),
                    describe(error.diagnostic(), frames().count(), frames().pass_start()));
}

Player::Snapshot Player::snapshot() {
  Snapshot snapshot;
  snapshot.parts_ = std::make_shared<Snapshot::Parts>(
      Snapshot::Parts{gpu_.snapshot(), memory_.snapshot(), *state_});
  return snapshot;
}

void Player::restore(const Snapshot& snapshot) {
  if (!snapshot.parts_) throw Error("the snapshot is empty");
  gpu_.restore(snapshot.parts_->gpu);
  memory_.restore(snapshot.parts_->memory);
  *state_ = snapshot.parts_->state;
}

}  // namespace vaquita
