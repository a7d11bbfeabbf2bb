// How long a console would take. Turn it on with GpuOptions::timing, and reach it by Gpu::timing.
// All times are GPU clocks since the Gpu's last reset. docs/timing.md describes the model.
#pragma once

#include <functional>
#include <memory>
#include <string>
#include <vaquita/gpu/counters.hpp>
#include <vaquita/gpu/timing_options.hpp>
#include <vaquita/gx/stream_position.hpp>
#include <vector>

namespace vaquita {

/// In the order of the pipeline.
enum class Unit : u8 {
  memory,
  command,
  vertex_cache,
  transform,
  clipper,
  setup,
  raster,
  early_z,
  texture_cache,  ///< Busy while it waits for lines that missed.
  texture_filter,
  tev,
  pixel_engine,
  copy,
};

template <class Value>
using PerUnit = EnumArray<Unit::copy, Value>;

/// A unit held a piece of work from `start` to `end`. When not busy, it was starved or blocked.
struct UnitSpan {
  u64 start = 0;
  u64 end = 0;
  u64 busy = 0;

  friend constexpr bool operator==(UnitSpan, UnitSpan) = default;
};

/// A stretch of time, and who is to blame for it.
struct Charge {
  u64 start = 0;
  u64 cycles = 0;
  u64 guessed_cycles = 0;  ///< Those that measured and published constants do not account for.
  PerUnit<UnitSpan> units;

  /// The busiest unit. Near ties go to the TEV, since one stage runs level with its neighbours.
  Unit bottleneck() const;
  bool mostly_guessed() const { return 2 * guessed_cycles > cycles; }

  friend bool operator==(const Charge&, const Charge&) = default;
};

/// A draw is charged from the end of the draw or copy before it to its own end, so it pays for the
/// state changes that lead up to it.
struct DrawTiming : Charge {
  u64 draw = 0;  ///< Counted from the start of the frame, as is the offset.
  u64 offset = 0;

  u64 state_cycles = 0;  ///< The part of `cycles` that had passed when those changes were done.
  u64 bytes = 0;
  u64 vertex_misses = 0;
  u32 vertices = 0;
  u32 clocks_per_vertex = 0;
  u32 lights = 0;
  u32 texgens = 0;
  u32 triangles = 0;
  u32 clipped_triangles = 0;
  u32 tev_stages = 0;
  bool antialiased = false;
  u64 quads = 0;
  u64 quads_shaded = 0;
  u64 filter_passes = 0;
  u64 texture_misses = 0;
  u64 pixels_shaded = 0;
  u64 pixels_written = 0;
  u64 pixels_kept = 0;  ///< Those that no later draw had written over when a copy read them.

  /// What the time went on: "6 TEV stages over 210,000 pixels, 70% later overdrawn".
  std::string hint() const;

  friend bool operator==(const DrawTiming&, const DrawTiming&) = default;
};

struct CopyTiming : Charge {
  u64 offset = 0;  ///< From the start of the frame.
  Rect source;
  bool to_xfb = false;

  friend bool operator==(const CopyTiming&, const CopyTiming&) = default;
};

/// One displayed picture. Its draws and copies add up to its cycles.
struct FrameTiming : Charge {
  double clock_hz = 1;
  StreamPosition position;  ///< Of its start.
  u64 draw_count = 0;       ///< Of draw commands.
  u64 copy_count = 0;
  // These list them in order, unless a TimingSink has taken them.
  std::vector<DrawTiming> draws;
  std::vector<CopyTiming> copies;
  EventCounts counters;

  double milliseconds(u64 clocks) const { return 1000.0 * static_cast<double>(clocks) / clock_hz; }
  double milliseconds() const { return milliseconds(cycles); }

  friend bool operator==(const FrameTiming&, const FrameTiming&) = default;
};

enum class SignalKind : u8 { token, token_interrupt, draw_done };

/// A token or draw-done has reached the end of the pipeline.
struct Signal {
  SignalKind kind{};
  u16 token = 0;
  u64 cycle = 0;

  friend constexpr bool operator==(Signal, Signal) = default;
};

/// Takes draws and copies one at a time, so that FrameTiming need not list them at half a kilobyte
/// each. This base class drops them. Their numbers and offsets count from the start of the stream.
class TimingSink {
 public:
  virtual ~TimingSink() = default;

  virtual void on_draw(const DrawTiming& /*draw*/) {}
  virtual void on_copy(const CopyTiming& /*copy*/) {}
  /// A copy has read pixels that this draw, of the same pass, wrote last. They add to its
  /// `pixels_kept`, which stops at its `pixels_written`.
  virtual void on_pixels_kept(u64 /*draw*/, u64 /*pixels*/) {}
};

class Timing {
 public:
  virtual ~Timing() = default;

  /// Called when a frame is complete. For one of fewer than 480 lines, which might yet get a
  /// further pass, that is at the next frame's display copy or at Gpu::end_stream.
  std::function<void(const FrameTiming&)> on_frame;
  /// Called in stream order: by the next copy, read-back or Gpu::finish after a Gpu::write, and
  /// from the Gpu::run whose budget reaches the signal's cycle.
  std::function<void(const Signal&)> on_signal;
  /// Change it only between two frames.
  std::shared_ptr<TimingSink> sink;

  /// When the latest draw, copy or signal ends; or the latest budget, if the GPU is idle by then.
  virtual u64 cycle() const = 0;
  /// The frame of the latest display copy, as far as it has come; empty before the first.
  virtual const FrameTiming& frame() const = 0;
  /// Everything up to cycle().
  virtual const EventCounts& totals() const = 0;

  // The CPU's side of the counters.
  virtual HardwareCounters counters() const = 0;
  virtual void clear_counters() = 0;  ///< The four shared ones.
  virtual void select_requests(RequestSelect select) = 0;
};

}  // namespace vaquita
