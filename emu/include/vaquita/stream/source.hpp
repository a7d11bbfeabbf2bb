// Where frames come from.
//
// A recorded source is command bytes and memory updates: a file, or a program that only draws. A
// live source needs answers from the GPU, so it drives a Gpu itself. Both are a Source, and a
// Playback plays either.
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

/// The commands and memory updates of a frame. All state carries over to the next.
///
/// A Source may cut its stream where it likes, as files do, so one of these can hold one pass of a
/// picture, several pictures or none. A Playback cuts the stream anew, at the ends of pictures.
struct Frame {
  SharedBytes commands;
  std::vector<MemoryUpdate> updates;  ///< In order of position.
  /// Each update takes effect just where it stands, with no allowance for a late recorder.
  bool updates_are_exact = false;
};

/// The console before the first frame. Main memory starts as zeros.
struct StartState {
  Console console = Console::gamecube;
  MemorySize memory_size;
  Registers registers = Registers::startup();
  SharedBytes tmem;  ///< As the console lays it out; empty for zeros.
  /// Version 1 of .dff logs stale memory over the results of EFB copies, which must not be applied.
  bool updates_spare_copies = false;
};

class Feed;
struct GpuOptions;

/// Anything that frames come from: a file, or a program that may go on drawing for ever.
class Source {
 public:
  virtual ~Source() = default;

  /// For messages: a file's name, say.
  virtual std::string name() const = 0;
  virtual const StartState& start() const = 0;
  /// How many times next() gives a Frame. Nothing if that is unknown, as for a program.
  virtual std::optional<std::size_t> frame_count() const = 0;
  /// Nothing after the last frame. Throws Error if the frame is corrupt.
  virtual std::optional<Frame> next() = 0;
  virtual void rewind() = 0;
  /// Whether a program is making the frames as time passes. Such a source sets its own pace, may
  /// have no frame to give just now, and cannot be started again.
  virtual bool is_live() const { return false; }

  /// Starts the stream from its beginning, on a Gpu of its own. Unless a live source overrides it,
  /// this plays what next() gives. The source must outlive the Feed.
  virtual std::unique_ptr<Feed> run(const GpuOptions& options);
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
