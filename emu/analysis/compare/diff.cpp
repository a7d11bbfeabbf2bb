#include "analysis/compare/diff.hpp"

#include "analysis/compare/draw_log.hpp"
#include "base/digest.hpp"
#include "gpu/handoff/screen_tiles.hpp"
#include "stream/frame_range.hpp"
#include "stream/replay.hpp"

namespace vaquita {
namespace {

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

/// A digest of the EFB's colour and depth, which reads again only the screen tiles that have
/// changed.
class EfbDigest {
 public:
  u64 of(Gpu& gpu) {
    const Rect drawn = gpu.take_drawn_area();
    const Format format = format_of(gpu.registers());
    const Rect changed = std::exchange(format_, format) == format ? drawn : core::efb_area;
    for (u32 tile = 0; tile < core::screen_tile_count; ++tile) {
      const Rect area = core::screen_tile_area(tile).intersect(changed);
      if (area.empty()) continue;
      const Image color = gpu.color_buffer(area);
      const DepthImage depth = gpu.depth_buffer(area);
      tiles_[tile] = core::digest(std::span(depth.pixels), core::digest(std::span(color.pixels)));
    }
    return core::digest(std::span<const u64>(tiles_));
  }

 private:
  /// What decides how the EFB's words are read.
  using Format = std::tuple<PixelFormat, u32, bool>;

  static Format format_of(const Registers& registers) {
    const auto control = registers.get<bp::PixelControl>();
    return {control.format, static_cast<u32>(control.depth_encoding),
            registers.get<bp::GenMode>().multisample};
  }

  std::optional<Format> format_;
  std::array<u64, core::screen_tile_count> tiles_{};
};

/// Digests the EFB at checkpoints: 0 is just before the frame's first draw, and n just after its
/// nth. Checkpoints past its last draw see what that draw left.
class Checkpoints final : public Observer {
 public:
  static std::vector<u64> digests(KeptFrame& frame, u64 first, u64 count) {
    Checkpoints checkpoints(frame, first, count);
    frame.replay(checkpoints);
    return std::move(checkpoints.digests_);
  }

 private:
  Checkpoints(KeptFrame& frame, u64 first, u64 count)
      : frame_(frame), first_(first), count_(count) {}

  void on_command(const CommandEvent& event) override {
    const bool is_draw = event.command.as<command::Draw>() != nullptr;
    while (digests_.size() < count_) {
      const u64 draws = std::min(first_ + digests_.size(), frame_.draws());
      const bool before_first_draw = draws == 0 && frame_.draws() > 0 && !is_draw;
      if (frame_.position_of(event).draw != draws || before_first_draw) return;
      digests_.push_back(efb_.of(frame_.gpu()));
    }
  }

  KeptFrame& frame_;
  u64 first_;
  u64 count_;
  EfbDigest efb_;
  std::vector<u64> digests_;
};

/// A checkpoint costs far more than a draw does. So each replay takes only the next stretch of
/// them, and the stretches grow, which keeps both the replays and the needless checkpoints few.
std::optional<u64> first_differing_checkpoint(KeptFrame& a, KeptFrame& b) {
  constexpr u64 first_stretch = 256;
  const u64 end = std::max(a.draws(), b.draws()) + 1;
  for (u64 first = 0; first < end;) {
    const u64 count = std::min(first_stretch + 2 * first, end - first);
    const std::vector<u64> of_a = Checkpoints::digests(a, first, count);
    const std::vector<u64> of_b = Checkpoints::digests(b, first, count);
    const auto same = static_cast<u64>(std::ranges::mismatch(of_a, of_b).in1 - of_a.begin());
    if (same < count) return first + same;
    first += count;
  }
  return {};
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
