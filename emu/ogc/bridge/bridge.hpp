// Carries a program's commands to a Gpu, and keeps them as frames that any Player can replay.
//
// The program's bytes hold handles where a console's hold addresses. The bridge holds those writes
// back until a command reads through one; then it mirrors the memory and sends the true address.
// Display lists go out inline, as in any capture.
#pragma once

#include <deque>
#include <unordered_set>
#include <vaquita/gx/encoder.hpp>
#include <vaquita/stream/player.hpp>

#include "ogc/bridge/byte_order_check.hpp"
#include "ogc/bridge/mirrors.hpp"

namespace vaquita::ogc {

struct DrawDoneSignal {};
struct TokenSignal {
  u16 token = 0;
};
struct DisplayCopySignal {};
/// What the GPU hands back, for the program to see once the bridge has come to rest.
using GpuEvent = std::variant<DrawDoneSignal, TokenSignal, DisplayCopySignal>;

class Bridge : private Observer {
 public:
  /// `on_pass` is called straight after each display copy, with the commands since the one before.
  /// It may look at the player, but must not call the bridge.
  Bridge(HostMemory& host, const GpuOptions& options, std::function<void(const Frame&)> on_pass);

  Player& player() { return player_; }
  Gpu& gpu() { return gpu_; }
  /// It takes the findings of the stream's rules, and those of the libogc layer.
  hazards::Log& log() { return checker_.log(); }
  Mirrors& mirrors() { return mirrors_; }
  HostChecks& checks() { return checks_; }
  ByteOrderCheck& byte_order() { return byte_order_; }
  /// In the order in which they happened. The caller takes them out.
  std::deque<GpuEvent>& events() { return events_; }

  /// Runs the whole commands that `bytes` open with, and returns their length.
  std::size_t run(ByteSpan bytes, SourceLine site);
  /// Those that have run since the last pass, for a frame that no display copy ends.
  Frame take_commands();
  /// The program has waited for the GPU.
  void note_wait(Awaited awaited);
  /// Checks a display copy into the XFB that the television is showing.
  void check_copy_to_screen(double seconds_since_retrace, bool drew_since_retrace, SourceLine site);
  /// The layout of the next draw in this format.
  const VertexLayout& layout(u32 vat);

  /// Display copies into this range keep their distance from each other, and stay within it.
  void declare_framebuffer(ByteSpan range) { framebuffers_.assign(range, range); }
  /// The declared framebuffer that holds this byte; null if none does.
  const void* framebuffer_of(const void* byte) const { return framebuffers_.find(byte).data(); }

  /// Called for each line that a display copy writes into the program's memory.
  std::function<void(u32 row, const u8* destination, ByteSpan bytes)> on_xfb_line;

 private:
  void run(const Command& command);
  void run_list(command::CallList call);
  void load_bp(const Command& command, u32 address);
  void copy(const Command& command);
  bool mark_pass(const CopyPlan& plan, const u8* framebuffer, u32 start);
  void forward(const Command& command);
  void feed_gpu();
  void end_pass();

  void prepare(const Command& command);
  void mirror_inputs(const Command& command);
  void mirror_vertices(const command::Draw& draw);
  void mirror_array(u32 number, u32 size, u32 word, const AttributeLayout* color = nullptr);
  bool is_in_console_order(const HostArray& array) const;
  void mirror_texture(u32 map, bool fetched);
  void mirror_palette();
  void mirror_preload();
  template <Register SourceAddress>
  void mirror_tmem_source(u32 lines, BufferUse use, u32 tmem_address);
  HostArray block(BufferUse use, u32 address, u32 size);
  bool is_of_unknown_order(const HostArray& array);
  void update(std::vector<MemoryUpdate> updates);
  void invalidate_textures();

  /// Sends a true address, unless the GPU has it already.
  template <Register R>
  void send_address(R value, u32 index = 0) {
    if (addresses_.set(value, index)) out_.set(value, index);
  }

  Watch watch() const override { return {.commands = false}; }
  void on_token(u16 token, bool interrupt) override;
  void on_draw_done() override;

  HostMemory& host_;
  std::function<void(const Frame&)> on_pass_;
  Player player_;
  Memory& memory_ = player_.memory();
  Gpu& gpu_ = player_.gpu();
  hazards::Checker checker_{gpu_};
  HostChecks checks_{host_, checker_};
  Mirrors mirrors_{memory_, host_, checks_.rules};
  ByteOrderCheck byte_order_;
  HostRanges<ByteSpan> framebuffers_;
  struct {
    const u8* framebuffer = nullptr;
    u32 start = 0;  ///< In bytes from the top of the framebuffer.
    s64 screen_row = 0;
  } last_pass_;

  Decoder program_{Registers::startup()};       ///< The registers as the program wrote them.
  Registers addresses_ = Registers::startup();  ///< The GPU's address registers.
  SourceLine site_;
  bool in_list_ = false;
  u64 display_copies_ = 0;
  u64 generation_ = 0;                ///< Of the mirrors that the GPU's caches may hold.
  std::unordered_set<u32> in_cache_;  ///< The textures sampled since the program last invalidated.
  std::vector<u32> indices_;          ///< Those that the current command has into one array.

  Encoder out_;  ///< The pass so far.
  std::size_t fed_ = 0;
  std::vector<MemoryUpdate> updates_;
  std::deque<GpuEvent> events_;
  ObserverHandle observing_ = gpu_.observe(*this);
};

}  // namespace vaquita::ogc
