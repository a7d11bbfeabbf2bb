// The performance counters, which the timing model feeds. That model slows drawing down, so it is
// switched on only when a program first calls one of these functions.
//
// The GPU has four counters that its units share. libogc's "metrics" are made by telling a unit
// which of its numbered events to count, and then combining those counters.
#include <vaquita/gpu/timing.hpp>

#include "ogc/gx/context.hpp"

namespace vaquita::ogc {
namespace {

/// Switches the timing model on, if it is not on yet.
Timing& timing() {
  Context& context = gx();
  context.submit();
  if (!std::exchange(context.timed, true)) {
    context.gpu().set_timing(TimingOptions{});
    context.list_bytes_cleared = context.bridge.list_bytes();
  }
  return context.gpu().timing();
}

xf::PerfSelect xf_events(u32 metric) {
  // In the order of GX_PERF0_VERTICES to GX_PERF0_XF_REGRD_CLKS.
  constexpr std::array<u32, 10> events{19, 10, 11, 4, 6, 16, 18, 17, 13, 14};
  if (metric < events.size()) return {events[metric], events[metric]};
  if (metric == GX_PERF0_CLIP_RATIO) return {events[GX_PERF0_VERTICES], events[GX_PERF0_CLIP_VTX]};
  return metric == GX_PERF0_CLOCKS ? xf::PerfSelect{1, 1} : xf::PerfSelect{};
}

bp::TriangleCounter triangle_filter(u32 metric) {
  if (metric < GX_PERF0_TRIANGLES || metric > GX_PERF0_TRIANGLES_2CLR) return {};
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
  const u32 index = metric - GX_PERF0_QUAD_0CVG;
  return index < events.size() ? quad_events(events[index], events[index]) : bp::QuadCounter{};
}

bp::TextureCounter texture_events(u32 metric) {
  // In the order of GX_PERF1_TEXELS to GX_PERF1_TC_MISS.
  constexpr std::array<bp::TextureCounter, 9> events{
      {{2, 2}, {4, 4}, {3, 3}, {9, 9}, {11, 10}, {13, 12}, {15, 14}, {17, 16}, {18, 18}}};
  if (metric < events.size()) return events[metric];
  return metric == GX_PERF1_CLOCKS ? bp::TextureCounter{1, 1} : bp::TextureCounter{};
}

u32 cp_event(u32 metric) {
  // In the order of GX_PERF1_VC_ELEMQ_FULL to GX_PERF1_VERTICES.
  constexpr std::array<u32, 8> events{2, 3, 4, 5, 6, 7, 9, 8};
  const u32 index = metric - GX_PERF1_VC_ELEMQ_FULL;
  return index < events.size() ? events[index] : 0;
}

bool counts_requests(u32 metric) {
  return metric >= GX_PERF1_FIFO_REQ && metric <= GX_PERF1_CP_ALL_REQ;
}

/// Works out a GX_PERF1_ metric from the last two of the shared counters.
u32 second_metric(u32 metric, u32 third_counter, u32 fourth_counter) {
  // Lists reach the GPU inline, so the model has counted their lines as the FIFO's.
  const auto list_lines = as<u32>((gx().bridge.list_bytes() - gx().list_bytes_cleared) / line_size);
  if (metric == GX_PERF1_CALL_REQ) return list_lines;
  if (metric == GX_PERF1_FIFO_REQ) return third_counter - std::min(list_lines, third_counter);
  if (counts_requests(metric)) return third_counter;
  if (metric >= GX_PERF1_TC_CHECK1_2 && metric <= GX_PERF1_TC_CHECK7_8) {
    const u32 lines = 2 * (metric - GX_PERF1_TC_CHECK1_2) + 1;
    return lines * third_counter + (lines + 1) * fourth_counter;
  }
  if (metric == GX_PERF1_TEXELS) return 4 * fourth_counter;
  return metric == GX_PERF1_NONE ? 0 : fourth_counter;
}

}  // namespace

extern "C" {

void GX_SetGPMetric(u32 metric0, u32 metric1) {
  Context& context = gx();
  timing().select_requests(
      counts_requests(metric1)
          ? as<RequestSelect>(as<u32>(RequestSelect::fifo) + metric1 - GX_PERF1_FIFO_REQ)
          : RequestSelect::none);
  context.metric0 = metric0;
  context.metric1 = metric1;
  context.set(xf_events(metric0));
  context.set(triangle_filter(metric0));
  context.set(quad_events(metric0));
  context.set(texture_events(metric1));
  context.edit<cp::PerfSelect>([&](auto& select) { select.event = cp_event(metric1); });
}

void GX_ClearGPMetric() {
  timing().clear_counters();
  gx().list_bytes_cleared = gx().bridge.list_bytes();
}

void GX_ReadGPMetric(u32* count0, u32* count1) {
  const std::array<u32, 4> counters = timing().counters().shared;
  *count0 = gx().metric0 == GX_PERF0_NONE ? 0 : counters[0];
  if (gx().metric0 == GX_PERF0_CLIP_RATIO && counters[0] > 0)
    *count0 = as<u32>(u64{1000} * counters[1] / counters[0]);
  *count1 = second_metric(gx().metric1, counters[2], counters[3]);
}

void GX_InitXfRasMetric() {
  timing();
  gx().set(quad_events(2, 1));
  gx().set(xf::PerfSelect{.event2 = xf_events(GX_PERF0_XF_WAIT_IN).event0,
                          .event3 = xf_events(GX_PERF0_XF_WAIT_OUT).event0});
}

void GX_ReadXfRasMetric(u32* xf_wait_in, u32* xf_wait_out, u32* raster_busy, u32* clocks) {
  std::tie(*raster_busy, *clocks, *xf_wait_in, *xf_wait_out) =
      std::tuple_cat(timing().counters().shared);
}

void GX_SetVCacheMetric(u32 attribute) {
  timing();
  gx().edit<cp::PerfSelect>([&](auto& select) { select.attribute = attribute; });
  gx().set(cp::StatisticsEnable{1});
}

void GX_ClearVCacheMetric() {
  timing();
  gx().set(cp::StatisticsReset{});
}

void GX_ReadVCacheMetric(u32* checks, u32* misses, u32* stalls) {
  std::tie(*checks, *misses, *stalls) = std::tuple_cat(timing().counters().vertex_cache);
}

void GX_ClearPixMetric() {
  timing();
  gx().set(bp::PixelCounters{0});
  gx().set(bp::PixelCounters{bp::PixelCounters::restart_all});
}

void GX_ReadPixMetric(u32* early_z_in, u32* early_z_out, u32* late_z_in, u32* late_z_out,
                      u32* blend_in, u32* copy_clocks) {
  const std::array<u32, 6> counters = timing().counters().pixel;
  const u32* quads = counters.data();
  for (u32* pixels : {early_z_in, early_z_out, late_z_in, late_z_out, blend_in})
    *pixels = 4 * *quads++;
  *copy_clocks = counters.back();
}

u32 GX_ReadClksPerVtx() {
  GX_DrawDone();
  return timing().counters().clocks_per_vertex;
}

}  // extern "C"
}  // namespace vaquita::ogc
