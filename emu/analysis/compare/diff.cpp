#include "analysis/compare/diff.hpp"

#include "analysis/compare/draw_log.hpp"
#include "stream/frame_range.hpp"
#include "stream/replay.hpp"

namespace vaquita {
namespace {

/// Hashing the EFB takes about a millisecond, so one replay does it at most this often. In a longer
/// frame, further replays narrow the interval down.
constexpr u64 looks_per_replay = 256;

/// One frame of a stream, which can be drawn again and again under different observers.
class KeptFrame {
 public:
  KeptFrame(Source& source, std::size_t frame, const GpuOptions& gpu)
      : player_(source.start(), gpu) {
    const auto is_wanted = [frame](std::size_t number) { return number == frame; };
    Playback playback(borrow(source), {.gpu = gpu, .commands = true, .keeps_state = is_wanted});
    play_frames(playback, {frame, frame}, [&](Picture& picture) { picture_ = std::move(picture); });
  }

  Gpu& gpu() { return player_.gpu(); }
  u64 draws() const { return picture_.draws; }
  StreamPosition position_of(const CommandEvent& event) const {
    return StreamPosition{event.offset, event.draw}.since(picture_.start);
  }

  void replay(Observer& observer) {
    restore_frame_start(player_, picture_.state_before.value());
    const ObserverHandle observing = gpu().observe(observer);
    player_.play(picture_.commands);
  }

 private:
  Player player_;
  Picture picture_;
};

/// Hashes the EFB at checkpoints: 0 is just before the frame's first draw, and n just after its
/// nth. Checkpoints past its last draw see what that draw left.
class EfbHasher final : public Observer {
 public:
  static std::vector<u64> hashes(KeptFrame& frame, std::span<const u64> checkpoints) {
    EfbHasher hasher(frame, checkpoints);
    frame.replay(hasher);
    return hasher.hashes_;
  }

 private:
  EfbHasher(KeptFrame& frame, std::span<const u64> checkpoints)
      : frame_(frame), checkpoints_(checkpoints) {}

  void on_command(const CommandEvent& event) override {
    const bool is_draw = event.command.as<command::Draw>() != nullptr;
    std::optional<u64> digest;
    while (hashes_.size() < checkpoints_.size()) {
      const u64 draws = std::min(checkpoints_[hashes_.size()], frame_.draws());
      const bool before_first_draw = draws == 0 && frame_.draws() > 0 && !is_draw;
      if (frame_.position_of(event).draw != draws || before_first_draw) return;
      Gpu& gpu = frame_.gpu();
      if (!digest) digest = hash(gpu.color_buffer()) ^ hash(to_image(gpu.depth_buffer())) << 1;
      hashes_.push_back(*digest);
    }
  }

  KeptFrame& frame_;
  std::span<const u64> checkpoints_;
  std::vector<u64> hashes_;
};

std::optional<u64> first_differing_checkpoint(KeptFrame& a, KeptFrame& b) {
  u64 low = 0;
  u64 high = std::max(a.draws(), b.draws());
  while (true) {
    const u64 stride = (high - low) / looks_per_replay + 1;
    std::vector<u64> checkpoints;
    for (u64 checkpoint = low; checkpoint < high; checkpoint += stride) {
      checkpoints.push_back(checkpoint);
    }
    checkpoints.push_back(high);

    const std::vector<u64> first = EfbHasher::hashes(a, checkpoints);
    const std::vector<u64> second = EfbHasher::hashes(b, checkpoints);
    const std::size_t index = std::ranges::mismatch(first, second).in1 - first.begin();
    if (index == checkpoints.size()) return {};
    if (stride == 1 || index == 0) return checkpoints[index];
    low = checkpoints[index - 1];
    high = checkpoints[index];
  }
}

/// The state at one draw of a frame or, if it has no such draw, at its last display copy.
class StateAtDraw final : public Observer {
 public:
  StateAtDraw(KeptFrame& frame, u64 draw) : frame_(frame), draw_(draw) { frame.replay(*this); }

  Registers registers;
  std::vector<u8> bytes;
  std::string description;

 private:
  void on_command(const CommandEvent& event) override {
    const auto* draw = event.command.as<command::Draw>();
    const StreamPosition position = frame_.position_of(event);
    if (draw == nullptr || position.draw != draw_) return;
    registers = frame_.gpu().registers();
    bytes.assign(event.command.bytes.begin(), event.command.bytes.end());
    description = describe_draw(position, draw->primitive, draw->count);
  }

  void on_display_copy(const CopyPlan& /*copy*/) override {
    if (draw_ >= frame_.draws()) registers = frame_.gpu().registers();
  }

  KeptFrame& frame_;
  u64 draw_;
};

}  // namespace

Divergence find_divergence(Source& first, Source& second, std::size_t frame,
                           const GpuOptions& gpu) {
  using Where = Divergence::Where;
  KeptFrame a(first, frame, gpu);
  KeptFrame b(second, frame, gpu);
  const std::optional<u64> checkpoint = first_differing_checkpoint(a, b);

  Divergence divergence;
  divergence.where = !checkpoint ? Where::copy : checkpoint == 0U ? Where::start : Where::draw;
  divergence.draw = checkpoint ? std::max<u64>(*checkpoint, 1) - 1 : std::max(a.draws(), b.draws());

  const StateAtDraw in_a(a, divergence.draw);
  const StateAtDraw in_b(b, divergence.draw);
  divergence.draws = {in_a.description, in_b.description};
  divergence.vertices_differ =
      !in_a.bytes.empty() && !in_b.bytes.empty() && in_a.bytes != in_b.bytes;
  divergence.registers = compare_registers(in_a.registers, in_b.registers);
  return divergence;
}

}  // namespace vaquita
