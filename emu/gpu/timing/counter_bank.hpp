#pragma once

#include "gpu/timing/costs.hpp"

namespace vaquita::timing {

struct RegisterWrite {
  Bus bus{};
  u32 address = 0;
  u32 value = 0;

  template <Register R>
  std::optional<R> as() const {
    if (bus != R::slot.bus || address != R::slot.base) return {};
    return unpack<R>(value);
  }
};

/// The chip's performance counters, which the CPU reads. They follow the running totals of the
/// events that are selected.
class CounterBank {
 public:
  explicit CounterBank(const Registers& registers);

  /// Whether a write to this register selects or restarts a counter.
  static bool is_counter_register(Bus bus, u32 address) {
    return is_any_of<xf::PerfSelect, bp::TriangleCounter, bp::QuadCounter, bp::TextureCounter,
                     bp::PixelCounters, cp::PerfSelect, cp::StatisticsReset>(bus, address);
  }
  void write(RegisterWrite write, const EventCounts& totals);
  void select(RequestSelect requests, const EventCounts& totals);
  void clear_shared(const EventCounts& totals);

  // These counters are filtered by registers, so they cannot be taken from the totals.
  void count_draw(const DrawSetup& setup, const DrawActivity& activity);
  void count_vertex_cache(const VertexCacheUse& use, Clocks stall);

  HardwareCounters read(const EventCounts& totals) const;

 private:
  template <Register... R>
  static bool is_any_of(Bus bus, u32 address) {
    return ((bus == R::slot.bus && address == R::slot.base) || ...);
  }

  /// Counts the events so far under the present selection, before that changes.
  void catch_up(const EventCounts& totals);

  xf::PerfSelect transform_;
  bp::TriangleCounter triangles_;
  bp::QuadCounter quads_;
  bp::TextureCounter textures_;
  cp::PerfSelect vertices_;
  RequestSelect requests_{};

  HardwareCounters counted_;
  EventCounts counted_up_to_;
};

}  // namespace vaquita::timing
