// Nothing marks the end of a draw. If its count or vertex size is wrong, the GPU takes vertices for
// commands or commands for vertices, and the damage shows only later. This traces it to the draw.
#pragma once

#include "analysis/hazards/log.hpp"

namespace vaquita::hazards {

class OutOfStepWatch {
 public:
  explicit OutOfStepWatch(Log& log) : log_(log) {}

  void on_command(const Command& command);
  /// The stream or a display list ends inside a command, of which `bytes` are known.
  void on_truncated_command(u64 offset, ByteSpan bytes, const std::string& cause);
  /// The source begins a Frame at this offset. A recorder does that only between two commands.
  void on_source_frame(u64 offset) { source_frame_start_ = offset; }
  /// Whether what is being decoded may be garbage, to which no other rule should be applied.
  bool may_be_in_garbage() const { return is_out_of_step_ || odd_commands_ > 0; }

 private:
  struct LastDraw {
    Site site;
    u8 opcode = 0;
    u16 count = 0;
    u32 vertex_size = 0;
    bool opens_with_float = false;
  };
  /// The last vertices of a draw read as commands, the last of which the draw's end cuts off.
  struct SwallowedCommands {
    u32 vertex = 0;  ///< Where they start.
    std::size_t missing_bytes = 0;
  };

  /// The indices into one array, since the array was last set.
  struct IndexRange {
    u64 count = 0;
    u32 highest = 0;

    /// Says whether this one lies far beyond all the earlier ones.
    bool add(u32 index, AttributeMode mode);
  };

  bool is_likely_draw(u8 opcode, u32 count) const;
  void on_draw(const command::Draw& draw, u8 opcode);
  void on_nop(u8 opcode);
  void on_odd_command();
  void regain_step();
  std::size_t plausible_load_size(ByteSpan bytes);
  std::optional<u32> first_vertex_that_is_a_command(const command::Draw& draw);
  std::optional<SwallowedCommands> find_commands_among_indices(const command::Draw& draw,
                                                               u8 opcode);
  std::optional<std::size_t> overhang_of_commands(ByteSpan bytes, u8 opcode, u32 vertex_size);
  void blame_swallowing(u32 vertex);
  void blame_last_draw(std::string_view symptom);

  Log& log_;
  Decoder decoder_;
  u64 source_frame_start_ = 0;
  std::optional<LastDraw> last_draw_;           ///< Kept until a plausible command follows it.
  int odd_commands_ = 0;                        ///< Since that draw.
  std::size_t zeros_ = 0;                       ///< Since that draw.
  std::optional<SwallowedCommands> swallowed_;  ///< By that draw, if the bytes after it agree.
  std::array<IndexRange, attribute_count> indices_{};
  bool is_out_of_step_ = false;
};

}  // namespace vaquita::hazards
