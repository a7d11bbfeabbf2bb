// The counters as a program selects and reads them, with the register values of libogc2.
#include "timed_rig.hpp"

namespace vaquita::test {
namespace {

struct CounterRig : TimedRig {
  EventCounts growth;

  CounterRig() {
    bind_texture(0, {TextureFormat::rgb565, 256, 256, 4}, texture_address(0));
    set(bp::TextureMode{Wrap::repeat, Wrap::repeat, Filter::linear, MipFilter::linear,
                        Filter::linear});
    // Minified look-ups blend two levels, and so touch up to eight lines.
    set(bp::TextureLod{.max = 24});
    show_texture();
    change(&bp::GenMode::cull, Cull::back);
    set(xf::ChannelControl{.lighting = true, .lights0to3 = 1});
    scissor({0, 0, 300, 300});
  }

  /// Clears the counters, gives every unit something to count, and reads them.
  HardwareCounters measure() {
    settle();
    timing().clear_counters();
    const EventCounts before = timing().totals();
    invalidate_textures();
    invalidate_vertex_cache();
    fill({0, 0, 8, 8}, white, {0, 0, 8, 8});
    Random random(1);
    std::vector<Vertex> vertices(90);
    for (Vertex& v : vertices)
      v = {random.real(-99, 900), random.real(0, 500), random.real(-0.2F, 1), white,
           random.real(0, 2000),  random.real(0, 2000)};
    draw(Primitive::triangles, vertices);
    set(cp::ArrayStride{12});
    set(cp::VcdLow{.position = AttributeMode::index8, .color0 = AttributeMode::index8});
    set(cp::VcdHigh{});
    begin_draw(Primitive::points, 0, 8);
    for (u8 index = 0; index < 8; ++index) put(index, index);
    call_list(0x1000, 96);
    start_copy({0, 0, 64, 64}, {});
    settle();
    for (const Event event : EventCounts::keys)
      growth[event] = timing().totals()[event] - before[event];
    return timing().counters();
  }

  /// Each selector must make one of the four shared counters count its event.
  void check_selectors(Bus bus, u32 address, std::size_t counter,
                       std::initializer_list<std::pair<u32, Event>> selectors) {
    for (const auto& [value, event] : selectors) {
      CAPTURE(value, std::string(name_of(event)));
      load(bus, address, value);
      const u32 counted = measure().shared.at(counter);
      CHECK(counted == growth[event]);
      CHECK(counted > 0);
    }
    load(bus, address, 0);
    CHECK(measure().shared == std::array<u32, 4>{});
  }
};

TEST_CASE_METHOD(CounterRig, "PERF0 counts what XF selects") {
  check_selectors(Bus::xf, 0x1006, 0,
                  {{0x273, Event::vertices},
                   {0x14A, Event::clip_vtx},
                   {0x16B, Event::clip_clks},
                   {0x084, Event::xf_wait_in},
                   {0x0C6, Event::xf_wait_out},
                   {0x210, Event::xf_xfrm_clks},
                   {0x252, Event::xf_lit_clks},
                   {0x231, Event::xf_bot_clks},
                   {0x1AD, Event::xf_regld_clks},
                   {0x021, Event::clocks},
                   {0x153, Event::vertices}});
  check_selectors(Bus::xf, 0x1006, 1, {{0x153, Event::clip_vtx}});
}

TEST_CASE_METHOD(CounterRig, "PERF0 counts the triangles that pass its filter") {
  check_selectors(Bus::bp, 0x23, 0,
                  {{0xAE7F, Event::triangles},
                   {0x8E7F, Event::triangles_culled},
                   {0x9E7F, Event::triangles_passed},
                   {0x1E7F, Event::triangles_scissored},
                   {0xAC7F, Event::triangles_1tex},
                   {0xA67F, Event::triangles_1clr}});
  for (const u32 absent : {0xAC3FU, 0xACBFU, 0xA27FU, 0xAA7FU}) {
    load_bp(0x23, absent);
    CHECK(measure().shared[0] == 0);
  }
}

TEST_CASE_METHOD(CounterRig, "PERF0 counts quads by their coverage") {
  check_selectors(Bus::bp, 0x24, 0,
                  {{0x2C0C6, Event::quad_0cvg},
                   {0x2C16B, Event::quad_non0cvg},
                   {0x2C0E7, Event::quad_1cvg},
                   {0x2C108, Event::quad_2cvg},
                   {0x2C129, Event::quad_3cvg},
                   {0x2C14A, Event::quad_4cvg}});
}

TEST_CASE_METHOD(CounterRig, "PERF1 counts what the texture unit selects") {
  check_selectors(Bus::bp, 0x67, 3,
                  {{0x042, Event::tx_lookups},
                   {0x084, Event::tx_idle},
                   {0x063, Event::tx_regs},
                   {0x129, Event::tx_memstall},
                   {0x14B, Event::tc_check2},
                   {0x18D, Event::tc_check4},
                   {0x1CF, Event::tc_check6},
                   {0x211, Event::tc_check8},
                   {0x252, Event::tc_miss},
                   {0x021, Event::clocks}});
  check_selectors(Bus::bp, 0x67, 2,
                  {{0x14B, Event::tc_check1},
                   {0x18D, Event::tc_check3},
                   {0x1CF, Event::tc_check5},
                   {0x211, Event::tc_check7}});
}

TEST_CASE_METHOD(CounterRig, "PERF1 counts what the command processor selects") {
  check_selectors(Bus::cp, 0x20, 3, {{0x80, Event::vertices}, {0x90, Event::vc_stalls}});
  const auto requests = [&](RequestSelect select) {
    timing().select_requests(select);
    return measure().shared[2];
  };
  const u32 fifo = requests(RequestSelect::fifo);
  CHECK(fifo == Approx((94 * 24 + 150) / 32.0).margin(1.5));
  CHECK(requests(RequestSelect::call) == 3);
  CHECK(requests(RequestSelect::vertex_miss) == 3);
  CHECK(requests(RequestSelect::all) == Approx(fifo + 6).margin(1));
}

TEST_CASE_METHOD(CounterRig, "XF/RAS takes all four counters") {
  load_bp(0x24, 0x2C022);
  load(Bus::xf, 0x1006, 0x31000);
  const std::array<u32, 4> read = measure().shared;
  CHECK(std::array<u64, 4>{read[0], read[1], read[2], read[3]} ==
        std::array{growth[Event::ras_busy], growth[Event::clocks], growth[Event::xf_wait_in],
                   growth[Event::xf_wait_out]});
}

TEST_CASE_METHOD(CounterRig, "The vertex cache counts for one attribute or for all") {
  const auto checks_and_misses = [&](u32 attribute) {
    set(cp::PerfSelect{.attribute = attribute});
    set(cp::StatisticsReset{});
    const std::array<u32, 3> read = measure().vertex_cache;
    return std::pair{read[0], read[1]};
  };
  // Two of the eight positions straddle lines, and all colours lie in the first position's line.
  CHECK(checks_and_misses(0) == std::pair{10U, 3U});
  CHECK(checks_and_misses(2) == std::pair{8U, 0U});
  CHECK(checks_and_misses(15) == std::pair{18U, 3U});
}

TEST_CASE_METHOD(TimedRig, "A selection takes effect at its place in the stream") {
  fill({0, 0, 8, 8});
  load(Bus::xf, 0x1006, 0x273);
  fill({0, 0, 8, 8});
  load(Bus::xf, 0x1006, 0);
  fill({0, 0, 8, 8});
  CHECK(timing().counters().shared[0] == 4);
}

TEST_CASE_METHOD(TimedRig, "The pixel counters count quads, and neither copies nor clears") {
  const auto cover = [&](int width) {
    scissor({0, 0, width, 20});
    draw(Primitive::triangles, {{0, 0}, {500, 0}, {0, 500}});
  };
  set(bp::ZMode{true, Compare::less, true});
  cover(20);
  set(bp::PixelCounters{0xAAA});
  cover(40);
  set(bp::PixelControl{.early_z = true});
  cover(70);
  display({0, 0, 32, 32});
  CHECK(timing().counters().pixel == std::array<u32, 6>{350, 150, 200, 100, 350, 256 + 80});
}

TEST_CASE_METHOD(TimedRig, "The clock counter keeps time with the CPU, busy or idle") {
  constexpr u64 clocks_per_tick = 4;
  load(Bus::xf, 0x1006, 0x021);
  fill(full_screen);
  const std::vector<u8> bytes = take();
  REQUIRE(gpu().run(bytes, clocks_per_tick * 50'000) == bytes.size());
  timing().clear_counters();

  fill(full_screen);
  const std::vector<u8> more = take();
  gpu().run(more, clocks_per_tick * 60'750);
  gpu().run({}, clocks_per_tick * 250);
  CHECK(timing().counters().shared[0] == clocks_per_tick * 61'000);
}

}  // namespace
}  // namespace vaquita::test
