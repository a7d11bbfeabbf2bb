// A command stream with the memory that goes with it, frame by frame: what a capture file holds,
// and what a program that draws produces.
#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vaquita/base/shared_bytes.hpp>
#include <vaquita/gx/memory.hpp>
#include <vaquita/gx/registers.hpp>
#include <vector>

namespace vaquita {

/// What the bytes are for. All kinds write main memory.
enum class UpdateKind : u8 { texture = 1, xf_data = 2, vertex_array = 4, tmem_source = 8 };

/// A write to main memory by the CPU, between two commands.
///
/// Dolphin's recorder logs a texture only when a later command makes it draw, so a `texture` update
/// also counts for the draws just before it, back to the last BP write that changed something or
/// had a side effect. To change a texture between two draws, put such a write (a texture
/// invalidation, say) before the update.
struct MemoryUpdate {
  u32 position = 0;  ///< How many of the frame's command bytes come before it.
  u32 address = 0;
  UpdateKind kind = UpdateKind::vertex_array;
  SharedBytes data;
};

/// Commands up to and including a display copy. All state carries over to the next frame.
struct Frame {
  SharedBytes commands;
  std::vector<MemoryUpdate> updates;  ///< In order of position.
  std::optional<u64> file_offset;     ///< Of the commands, for error messages.
};

/// The machine before the first frame. Main memory starts as zeros.
struct StartState {
  Console console = Console::gamecube;
  MemorySize memory_size;
  Registers registers = Registers::startup();
  SharedBytes tmem;  ///< As the console lays it out; empty for zeros.
  /// Version 1 of .dff logs stale memory over the results of EFB copies, which must not be applied.
  bool updates_spare_copies = false;
};

/// Anything that frames come from: a file, or a program that goes on drawing for ever.
class Source {
 public:
  virtual ~Source() = default;

  /// For messages: a file's name, say.
  virtual std::string name() const = 0;
  virtual const StartState& start() const = 0;
  /// Nothing if the source never ends.
  virtual std::optional<std::size_t> frame_count() const = 0;
  /// Nothing after the last frame. Throws Error if the frame is corrupt.
  virtual std::optional<Frame> next() = 0;
  virtual void rewind() = 0;
};

/// A finite stream, held whole.
struct Capture {
  StartState start;
  std::vector<Frame> frames;
};

std::unique_ptr<Source> make_source(Capture capture, std::string name);
/// Takes up to `frames` frames from the start of a source.
Capture collect(Source& source, std::size_t frames = SIZE_MAX);

}  // namespace vaquita
