// The performance counters, which the timing model feeds. That model slows drawing down, so it is
// switched on only when a program first calls one of these functions.
//
// The GPU has four counters that its units share. libogc's "metrics" are made by telling a unit
// which of its numbered events to count, and then combining those counters.
#include <vaquita/gpu/timing.hpp>

#include "ogc/gx/context.hpp"

namespace vaquita::ogc {
namespace {

constexpr Bug misnamed_metric{
    "libogc's names for the transform unit's metrics are one place off, so this counts another "
    "event",
    "ask for GX_PERF0_CLOCKS to count vertices, and for any other by the name before it in gx.h"};
constexpr Bug second_metric_unread{"libogc's GX_ReadGPMetric never writes its second count",
                                   "read the third and fourth counters with GX_ReadXfRasMetric"};
constexpr Bug vertex_cache_metric_ignored{"libogc's GX_SetVCacheMetric does nothing",
                                          "write the CP's registers 0x10 and 0x20 through wgPipe"};

/// Switches the timing model on, if it is not on yet.
Timing& timing() {
  Context& context = gx();
  context.submit();
  if (!std::exchange(context.timed, true)) context.gpu().set_timing(TimingOptions{});
  return context.gpu().timing();
}

/// Each name selects the event that belongs to the next, as logs from consoles show.
xf::PerfSelect xf_events(u32 metric) {
  constexpr u32 vertices = 19;
  // In the order of GX_PERF0_VERTICES to GX_PERF0_XF_REGRD_CLKS.
  constexpr std::array<u32, 10> events{10, 11, 4, 6, 16, 18, 17, 13, 14, 1};
  if (metric < events.size()) return {events[metric], events[metric]};
  return {vertices, metric == GX_PERF0_CLIP_RATIO ? events[0] : vertices};
}

bp::TriangleCounter triangle_filter(u32 metric) {
  bp::TriangleCounter filter{.event0 = 7,
                             .event1 = 7,
                             .tex_coords = 9,
                             .colors = 3,
                             .cull_result = 2,
                             .scissor_result = 2};
  if (metric >= GX_PERF0_TRIANGLES_0CLR) {
    filter.colors = metric - GX_PERF0_TRIANGLES_0CLR;
  } else if (metric >= GX_PERF0_TRIANGLES_0TEX) {
    filter.tex_coords = metric - GX_PERF0_TRIANGLES_0TEX;
  } else if (metric != GX_PERF0_TRIANGLES) {
    filter.cull_result = metric == GX_PERF0_TRIANGLES_CULLED ? 0 : 1;
    filter.scissor_result = metric == GX_PERF0_TRIANGLES_SCISSORED ? 0 : 2;
  }
  return filter;
}

/// Libraries always put these values into the two fields whose counters nobody reads.
bp::QuadCounter quad_events(u32 first, u32 second) { return {first, second, 16, 5}; }

bp::QuadCounter quad_events(u32 metric) {
  // In the order of GX_PERF0_QUAD_0CVG to GX_PERF0_AVG_QUAD_CNT.
  constexpr std::array<u32, 7> events{6, 11, 7, 8, 9, 10, 13};
  return quad_events(events[metric - GX_PERF0_QUAD_0CVG], events[metric - GX_PERF0_QUAD_0CVG]);
}

bp::TextureCounter texture_events(u32 metric) {
  // In the order of GX_PERF1_TEXELS to GX_PERF1_TC_MISS.
  constexpr std::array<bp::TextureCounter, 9> events{
      {{4, 4}, {3, 3}, {9, 9}, {18, 18}, {1, 1}, {11, 10}, {13, 12}, {15, 14}, {17, 16}}};
  return metric == GX_PERF1_CLOCKS ? bp::TextureCounter{2, 2} : events[metric];
}

u32 cp_event(u32 metric) {
  // In the order of GX_PERF1_VC_ELEMQ_FULL to GX_PERF1_VERTICES.
  constexpr std::array<u32, 8> events{2, 3, 4, 5, 6, 7, 9, 8};
  return events[metric - GX_PERF1_VC_ELEMQ_FULL];
}

/// Tells the unit that counts a GX_PERF0_ metric to start or to stop.
void switch_first_metric(u32 metric, bool on) {
  const auto send = [on]<Register R>(R events) { gx().set(on ? events : R{}); };
  if (metric <= GX_PERF0_CLIP_RATIO || metric == GX_PERF0_CLOCKS) {
    send(xf_events(metric));
  } else if (metric <= GX_PERF0_TRIANGLES_2CLR) {
    send(triangle_filter(metric));
  } else if (metric <= GX_PERF0_AVG_QUAD_CNT) {
    send(quad_events(metric));
  }
}

void switch_second_metric(u32 metric, bool on) {
  if (metric <= GX_PERF1_TC_MISS || metric == GX_PERF1_CLOCKS) {
    gx().set(on ? texture_events(metric) : bp::TextureCounter{});
  } else if (metric <= GX_PERF1_VERTICES) {
    gx().set(cp::PerfSelect{.event = on ? cp_event(metric) : 0});
  } else if (metric <= GX_PERF1_CP_ALL_REQ) {
    const u32 requests = as<u32>(RequestSelect::fifo) + metric - GX_PERF1_FIFO_REQ;
    timing().select_requests(on ? as<RequestSelect>(requests) : RequestSelect::none);
  }
}

}  // namespace

extern "C" {

void GX_SetGPMetric(u32 metric0, u32 metric1) {
  timing();
  if (metric0 < GX_PERF0_CLIP_RATIO || metric0 == GX_PERF0_CLOCKS) report_bug(misnamed_metric);
  Shadow& shadow = gx().shadow;
  switch_first_metric(std::exchange(shadow.metric0, metric0), false);
  switch_second_metric(std::exchange(shadow.metric1, metric1), false);
  switch_first_metric(at_most(metric0, GX_PERF0_NONE, "the first metric"), true);
  switch_second_metric(at_most(metric1, GX_PERF1_NONE, "the second metric"), true);
}

void GX_ClearGPMetric() { timing().clear_counters(); }

void GX_ReadGPMetric(u32* count0, u32* /*count1*/) {
  const std::array<u32, 4> counters = timing().counters().shared;
  const Shadow& shadow = gx().shadow;
  *count0 = shadow.metric0 < GX_PERF0_NONE ? counters[0] : 0;
  if (shadow.metric0 == GX_PERF0_CLIP_RATIO && counters[0] > 0)
    *count0 = 1000 * counters[1] / counters[0];
  if (shadow.metric1 != GX_PERF1_NONE) report_bug(second_metric_unread);
}

void GX_InitXfRasMetric() {
  constexpr u32 waits_for_input = 4;
  constexpr u32 waits_for_output = 6;
  timing();
  gx().set(quad_events(2, 1));
  gx().set(xf::PerfSelect{.event2 = waits_for_input, .event3 = waits_for_output});
}

void GX_ReadXfRasMetric(u32* xf_wait_in, u32* xf_wait_out, u32* raster_busy, u32* clocks) {
  std::tie(*raster_busy, *clocks, *xf_wait_in, *xf_wait_out) =
      std::tuple_cat(timing().counters().shared);
}

void GX_SetVCacheMetric(u32 /*attribute*/) { report_bug(vertex_cache_metric_ignored); }

void GX_ClearVCacheMetric() {
  timing();
  gx().set(cp::StatisticsReset{});
}

void GX_ReadVCacheMetric(u32* checks, u32* misses, u32* stalls) {
  std::tie(*checks, *misses, *stalls) = std::tuple_cat(timing().counters().vertex_cache);
}

u32 GX_ReadClksPerVtx() {
  GX_DrawDone();
  return timing().counters().clocks_per_vertex;
}

}  // extern "C"
}  // namespace vaquita::ogc
