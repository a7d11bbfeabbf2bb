// Carries a program's commands to a Gpu, and keeps them as frames that any Player can replay.
//
// The program's bytes hold handles where a console's hold addresses. The bridge holds those writes
// back until a command reads through one; then it mirrors the memory and sends the true address.
// Display lists go out inline, as in any capture.
#pragma once

#include <deque>
#include <vaquita/analysis/hazards.hpp>
#include <vaquita/gx/encoder.hpp>

#include "ogc/bridge/mirrors.hpp"

namespace vaquita::ogc {

/// The writes that invalidate the low and the high bank.
inline constexpr std::array<bp::TextureInvalidate, 2> all_of_tmem{{{0, 8}, {256, 8}}};

struct DrawDoneSignal {};
struct TokenSignal {
  u16 token = 0;
};
/// The commands up to a display copy, which makes a picture or one pass of it.
struct DisplayCopy {
  Frame frame;
  std::size_t picture = 0;  ///< Its number.
  bool last_pass = false;   ///< False if only the next copy can tell: see Gpu::picture.
};
/// What the GPU hands back: an interrupt, or a finished frame.
using GpuEvent = std::variant<DrawDoneSignal, TokenSignal, DisplayCopy>;

class Bridge : private Observer {
 public:
  Bridge(HostMemory& host, Findings& findings, const GpuOptions& options);

  Gpu& gpu() { return gpu_; }
  Mirrors& mirrors() { return mirrors_; }
  /// In the order in which they happened. The caller takes them out.
  std::deque<GpuEvent>& events() { return events_; }

  /// Runs the whole commands that `bytes` open with, and returns their length.
  std::size_t run(ByteSpan bytes, Site site);
  /// The layout of the next draw in this format.
  const VertexLayout& layout(u32 vat);
  /// How many bytes have come from display lists.
  u64 list_bytes() const { return list_bytes_; }

  /// Display copies into this range are parts of one picture, and stay within it.
  void declare_framebuffer(ByteSpan range) { framebuffers_.assign(range, range); }
  /// The declared framebuffer that holds this byte; null if none does.
  const void* framebuffer_of(const void* byte) const { return framebuffers_.find(byte).data(); }

  /// Between two frames, makes the frames to come independent of those before.
  StartState restart();

 private:
  void run(const Command& command);
  void run_list(command::CallList call);
  void load_bp(const Command& command, u32 address);
  void copy(const Command& command);
  void forward(const Command& command);
  void feed_gpu();
  void end_frame();

  void prepare(const Command& command);
  void mirror_inputs(const Command& command);
  void mirror_vertices(const command::Draw& draw);
  void mirror_array(u32 number, u32 size, u32 word, std::span<const u32> indices);
  void mirror_texture(u32 map);
  template <Register SourceLine>
  void mirror_tmem_source(u32 lines, std::string_view what);
  HostArray block(u32 handle, u32 size) const;
  void update(std::vector<MemoryUpdate> updates);
  void invalidate_textures();

  /// Sends a true address, unless the GPU has it already.
  template <Register R>
  void point(R value, u32 index = 0) {
    if (addresses_.set(value, index)) out_.set(value, index);
  }

  void on_picture(const Image& /*picture*/) override { ++pictures_; }
  void on_token(u16 token, bool interrupt) override;
  void on_draw_done() override { events_.emplace_back(DrawDoneSignal{}); }

  HostMemory& host_;
  Findings& findings_;
  Memory memory_{Console::wii};
  Gpu gpu_;
  HazardChecker checker_{gpu_};
  Mirrors mirrors_{memory_, host_, findings_};
  HostRanges<ByteSpan> framebuffers_;

  Decoder program_{Registers::startup()};       ///< The registers as the program wrote them.
  Registers addresses_ = Registers::startup();  ///< The GPU's address registers.
  Site site_;
  bool in_list_ = false;
  u64 list_bytes_ = 0;
  u64 generation_ = 0;                ///< Of the mirrors that the GPU's caches may hold.
  std::unordered_set<u32> in_cache_;  ///< The textures sampled since the program last invalidated.
  std::vector<u32> indices_;

  Encoder out_;  ///< The frame so far.
  std::size_t fed_ = 0;
  std::size_t pictures_ = 0;
  std::vector<MemoryUpdate> updates_;
  std::deque<GpuEvent> events_;
};

}  // namespace vaquita::ogc
