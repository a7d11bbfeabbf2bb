// What each kind of work costs each unit, and what it adds to the counts of events.
#pragma once

#include <numeric>
#include <vaquita/gx/copy.hpp>

#include "gpu/timing/caches.hpp"
#include "gpu/timing/pipeline.hpp"

namespace vaquita::timing {

/// What some commands ask for, apart from drawing and copying.
struct Traffic {
  u64 fifo_bytes = 0;
  u64 list_bytes = 0;
  u64 mem2_list_bytes = 0;  ///< Of those.
  double parse_clocks = 0;
  u32 calls = 0;
  u32 xf_loads = 0;
  u32 xf_words = 0;
  u32 bp_writes = 0;
  u32 texture_writes = 0;  ///< Of those.
  u32 vertex_invalidations = 0;
  u32 tags_invalidated = 0;
  VertexCacheUse vertex_cache;
  Reads tmem_loads;
  bool drains = false;  ///< They write the pixel control, which waits for the pixel units to empty.
  bool awaited = false;  ///< They end in draw-done, which a program waits for before it sends more.

  u64 bytes() const { return fifo_bytes + list_bytes; }
};

/// What the registers say of a draw's cost.
struct DrawSetup {
  u32 channels = 0;
  u32 texgens = 0;
  u32 lights = 0;
  u32 tev_stages = 0;
  bool points = false;
  bool early_z = false;
  bool antialiased = false;
  bool writes_color = false;
  // For each vertex.
  Clocks transform;
  Clocks lighting;

  DrawSetup(const TimingConstants& constants, const Registers& registers);

  u32 clocks_per_vertex() const { return static_cast<u32>(whole((transform + lighting).all)); }
};

/// Works out how long each unit is busy with a job, and keeps count of the events in the jobs.
class Costs {
 public:
  explicit Costs(const TimingConstants& constants);

  Job commands(const Traffic& traffic);
  void add_draw(Job& job, const DrawSetup& setup, const DrawActivity& activity, Reads misses);
  void add_copy(Job& job, const CopyPlan& copy);
  /// Counts the time that the units have spent waiting.
  void add_waits(const Job& job, const Schedule& schedule);

  /// How long a cache waits for these lines.
  Clocks stall(Reads misses) const;
  const TimingConstants& constants() const { return constants_; }
  const EventCounts& totals() const { return totals_; }

 private:
  Clocks bus_time(double lines, double from_mem2) const;
  Clocks bus_time(Reads reads) const;
  void add_geometry(Job& job, const DrawSetup& setup, const DrawActivity& activity);
  void add_pixels(Job& job, const DrawSetup& setup, const DrawActivity& activity);
  void add_textures(Job& job, const DrawActivity& activity, Reads misses);

  TimingConstants constants_;
  // For each line.
  Clocks bus_line_;
  Clocks more_from_mem2_;
  Clocks latency_share_;

  EventCounts totals_;
  u64 fifo_bytes_ = 0;
  u64 list_bytes_ = 0;
  // Running totals, in clocks, from which the idle times follow.
  double transform_busy_ = 0;
  double transform_blocked_ = 0;
  double texture_busy_ = 0;
};

inline u64 quads_of(const DrawActivity& activity) {
  return std::reduce(activity.quads_by_coverage.begin(), activity.quads_by_coverage.end());
}

/// The event `steps` after `first`, in a numbered family.
constexpr Event nth(Event first, std::size_t steps) {
  return static_cast<Event>(static_cast<std::size_t>(first) + steps);
}

}  // namespace vaquita::timing
