// The event numbers are those that libogc2 writes.
#include "gpu/timing/counter_bank.hpp"

#include "base/names.hpp"

namespace vaquita {

std::string_view name_of(Event event) {
  static constexpr auto names = []<std::size_t... Number>(std::index_sequence<Number...>) {
    return std::array{detail::enumerator_name<static_cast<Event>(Number)>()...};
  }
  (std::make_index_sequence<EventCounts::size>{});
  return names[static_cast<std::size_t>(event)];
}

}  // namespace vaquita

namespace vaquita::timing {
namespace {

struct Selector {
  u32 number = 0;
  Event event{};
};

constexpr auto transform_events = std::to_array<Selector>({{1, Event::clocks},
                                                           {4, Event::xf_wait_in},
                                                           {6, Event::xf_wait_out},
                                                           {10, Event::clip_vtx},
                                                           {11, Event::clip_clks},
                                                           {13, Event::xf_regld_clks},
                                                           {16, Event::xf_xfrm_clks},
                                                           {17, Event::xf_bot_clks},
                                                           {18, Event::xf_lit_clks},
                                                           {19, Event::vertices}});
constexpr auto quad_events = std::to_array<Selector>({{1, Event::clocks},
                                                      {2, Event::ras_busy},
                                                      {6, Event::quad_0cvg},
                                                      {7, Event::quad_1cvg},
                                                      {8, Event::quad_2cvg},
                                                      {9, Event::quad_3cvg},
                                                      {10, Event::quad_4cvg},
                                                      {11, Event::quad_non0cvg}});
constexpr auto texture_events = std::to_array<Selector>({{1, Event::clocks},
                                                         {2, Event::tx_lookups},
                                                         {3, Event::tx_regs},
                                                         {4, Event::tx_idle},
                                                         {9, Event::tx_memstall},
                                                         {10, Event::tc_check2},
                                                         {11, Event::tc_check1},
                                                         {12, Event::tc_check4},
                                                         {13, Event::tc_check3},
                                                         {14, Event::tc_check6},
                                                         {15, Event::tc_check5},
                                                         {16, Event::tc_check8},
                                                         {17, Event::tc_check7},
                                                         {18, Event::tc_miss}});
/// Every stall of the vertex cache is put down to a full miss queue.
constexpr auto vertex_events =
    std::to_array<Selector>({{3, Event::vc_stalls}, {8, Event::vertices}, {9, Event::vc_stalls}});
constexpr auto request_events = std::to_array<Selector>(
    {{2, Event::fifo_req}, {3, Event::call_req}, {4, Event::vc_miss_req}, {5, Event::cp_all_req}});

/// Of the triangles that reach set-up, those that get through the counter's filter.
u32 filter_triangles(bp::TriangleCounter filter, const DrawSetup& setup, const DrawActivity& draw) {
  constexpr u32 any_tex_coords = 9;
  constexpr u32 any_colors = 3;
  if (filter.tex_coords != any_tex_coords && filter.tex_coords != setup.texgens) return 0;
  if (filter.colors != any_colors && filter.colors != setup.channels) return 0;
  // A filter takes the triangles that failed its test (0), those that passed (1), or both.
  const auto take = [](u32 result, u32 failed, u32 passed) {
    return (result != 1 ? failed : 0) + (result != 0 ? passed : 0);
  };
  const u32 drawn = draw.triangles - draw.rejected - draw.culled - draw.scissored;
  return take(filter.cull_result, take(filter.scissor_result, 0, draw.culled),
              take(filter.scissor_result, draw.scissored, drawn));
}

}  // namespace

CounterBank::CounterBank(const Registers& registers)
    : transform_(registers.get<xf::PerfSelect>()),
      triangles_(registers.get<bp::TriangleCounter>()),
      quads_(registers.get<bp::QuadCounter>()),
      textures_(registers.get<bp::TextureCounter>()),
      vertices_(registers.get<cp::PerfSelect>()) {}

void CounterBank::write(RegisterWrite write, const EventCounts& totals) {
  catch_up(totals);
  const auto update = [&]<class R>(R& selection) { selection = write.as<R>().value_or(selection); };
  update(transform_);
  update(triangles_);
  update(quads_);
  update(textures_);
  update(vertices_);
  if (write.as<cp::StatisticsReset>()) counted_.vertex_cache = {};
  if (write.as<bp::PixelCounters>()) counted_.pixel = {};
}

void CounterBank::select(RequestSelect requests, const EventCounts& totals) {
  catch_up(totals);
  requests_ = requests;
}

void CounterBank::clear_shared(const EventCounts& totals) {
  catch_up(totals);
  counted_.shared = {};
}

void CounterBank::count_draw(const DrawSetup& setup, const DrawActivity& activity) {
  constexpr u32 triangle_event = 7;
  const u32 triangles = filter_triangles(triangles_, setup, activity);
  if (triangles_.event0 == triangle_event) counted_.shared[0] += triangles;
  if (triangles_.event1 == triangle_event) counted_.shared[1] += triangles;
  counted_.clocks_per_vertex = setup.clocks_per_vertex();
}

void CounterBank::count_vertex_cache(const VertexCacheUse& use, Clocks stall) {
  counted_.vertex_cache[0] += static_cast<u32>(use.selected_checks);
  counted_.vertex_cache[1] += static_cast<u32>(use.selected_misses);
  counted_.vertex_cache[2] += static_cast<u32>(whole(stall.all));
}

HardwareCounters CounterBank::read(const EventCounts& totals) const {
  HardwareCounters now = counted_;
  const auto growth = [&](Event event) {
    return static_cast<u32>(totals[event] - counted_up_to_[event]);
  };
  const auto count = [&](std::size_t counter, std::span<const Selector> events, u32 number) {
    const auto selected = std::ranges::find(events, number, &Selector::number);
    if (selected != events.end()) now.shared[counter] += growth(selected->event);
  };
  count(0, transform_events, transform_.event0);
  count(1, transform_events, transform_.event1);
  count(2, transform_events, transform_.event2);
  count(3, transform_events, transform_.event3);
  count(0, quad_events, quads_.event0);
  count(1, quad_events, quads_.event1);
  count(2, texture_events, textures_.event0);
  count(3, texture_events, textures_.event1);
  count(2, request_events, static_cast<u32>(requests_));
  count(3, vertex_events, vertices_.event);
  for (std::size_t counter = 0; counter < now.pixel.size(); ++counter)
    now.pixel[counter] += growth(nth(Event::early_z_in, counter));
  return now;
}

void CounterBank::catch_up(const EventCounts& totals) {
  counted_ = read(totals);
  counted_up_to_ = totals;
}

}  // namespace vaquita::timing
