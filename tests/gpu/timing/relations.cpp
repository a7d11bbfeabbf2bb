// What must hold in every frame.
#include <filesystem>
#include <vaquita/base/files.hpp>
#include <vaquita/roms.hpp>
#include <vaquita/stream/input.hpp>
#include <vaquita/stream/player.hpp>

#include "support/scene.hpp"
#include "timed_rig.hpp"

namespace vaquita::test {
namespace {

/// Sums the events from `first` to `last`; `weighted`, the nth counts n times.
u64 sum_events(const EventCounts& counts, Event first, Event last, bool weighted = false) {
  u64 sum = 0;
  for (auto event = static_cast<u32>(first), nth = 1U; event <= static_cast<u32>(last); ++event)
    sum += counts.values[event] * (weighted ? nth++ : 1);
  return sum;
}

void check_counter_relations(const FrameTiming& frame) {
  using enum Event;
  const EventCounts& n = frame.counters;
  CHECK(n[clocks] == frame.cycles);
  CHECK(n[cp_all_req] == n[fifo_req] + n[call_req] + n[vc_miss_req]);
  CHECK(n[vc_miss_req] <= n[vc_checks]);
  CHECK(n[tc_miss] <= sum_events(n, tc_check1, tc_check8, true));
  CHECK(n[tx_lookups] == sum_events(n, tc_check1, tc_check8));
  CHECK(n[quad_non0cvg] == sum_events(n, quad_1cvg, quad_4cvg));
  CHECK(n[triangles] == n[triangles_culled] + n[triangles_passed]);
  CHECK(n[triangles] == sum_events(n, triangles_0tex, triangles_8tex));
  CHECK(n[triangles] == sum_events(n, triangles_0clr, triangles_2clr));
  CHECK(n[blend_in] == n[early_z_out] + n[late_z_in]);
  CHECK(n[early_z_out] <= n[early_z_in]);
  CHECK(n[late_z_out] <= n[late_z_in]);
  CHECK(n[early_z_in] + n[late_z_in] <= n[quad_non0cvg]);
  CHECK(2 * (n[cp_all_req] + n[tc_req] + n[pe_req]) <= n[clocks]);
  CHECK(n[xf_wait_in] + n[xf_wait_out] <= n[clocks]);
}

void check_charges(const FrameTiming& frame) {
  std::vector<Charge> charges(frame.draws.begin(), frame.draws.end());
  charges.insert(charges.end(), frame.copies.begin(), frame.copies.end());
  std::ranges::sort(charges, {}, [](const Charge& c) { return std::pair{c.start, c.cycles}; });
  u64 now = frame.start;
  const bool back_to_back = std::ranges::all_of(charges, [&](const Charge& charge) {
    return std::exchange(now, now + charge.cycles) == charge.start;
  });
  CHECK(back_to_back);
  CHECK(now == frame.start + frame.cycles);
  CHECK(frame.guessed_cycles <= frame.cycles);
  CHECK(frame.units[frame.bottleneck()].busy <= frame.cycles);
}

std::vector<FrameTiming> check_source(Source& source, std::size_t most_frames) {
  CAPTURE(source.name());
  std::vector<FrameTiming> frames;
  Player player(source.start(), {.threads = 1, .timing = TimingOptions{}});
  player.gpu().timing().on_frame = [&](const FrameTiming& frame) { frames.push_back(frame); };
  player.play(source, [&] { return frames.size() < most_frames; });
  player.gpu().end_stream();
  REQUIRE_FALSE(frames.empty());
  for (const FrameTiming& frame : frames) {
    check_counter_relations(frame);
    check_charges(frame);
  }
  return frames;
}

/// A Wii's counters give 1.01 to 1.09 in five real scenes.
void check_raster_efficiency(const FrameTiming& frame) {
  const u64 quads = frame.counters[Event::early_z_in] + frame.counters[Event::late_z_in];
  CHECK(frame.counters[Event::ras_busy] >= quads);
  CHECK(frame.counters[Event::ras_busy] <= quads + quads / 10);
}

TEST_CASE("The relations hold in random scenes") {
  const u32 seed = GENERATE(range(1U, 41U));
  CAPTURE(seed);
  const RandomScene scene(seed);
  Memory memory;
  memory.write(0, scene.data);
  Gpu gpu(memory, {.threads = 1, .timing = TimingOptions{}});
  const Recorder recorder(gpu, {.tallies = true, .pixel = {}});
  gpu.write(scene.commands);
  const FrameTiming& frame = gpu.timing().frame();
  check_counter_relations(frame);
  check_charges(frame);
  CHECK(frame.draws.size() == gpu.draw_count());

  u64 covered_pixels = 0;
  for (const PixelTally tally : gpu.tallies().pixels) covered_pixels += tally.fragments;
  CHECK(sum_events(frame.counters, Event::quad_1cvg, Event::quad_4cvg, true) == covered_pixels);
}

TEST_CASE("In ordinary scenes the rasteriser visits few quads in vain") {
  for (const char* name : {"cube", "texturing", "showcase"})
    check_raster_efficiency(check_source(*open_rom(name), 1)[0]);
}

TEST_CASE("The profiler names the three bottlenecks of their ROM") {
  std::vector<DrawTiming> draws = check_source(*open_rom("bottlenecks"), 1)[0].draws;
  std::erase_if(draws, [](const DrawTiming& draw) { return draw.cycles < 100'000; });
  REQUIRE(draws.size() == 3);
  CHECK(draws[0].bottleneck() == Unit::transform);
  CHECK(draws[1].bottleneck() == Unit::tev);
  CHECK(draws[2].bottleneck() == Unit::texture_cache);
}

TEST_CASE("The relations hold in every .dff of the current folder", "[.captures]") {
  int captures = 0;
  for (const auto& entry : std::filesystem::directory_iterator(".")) {
    if (entry.path().extension() != ".dff") continue;
    const std::string name = entry.path().string();
    CAPTURE(name);
    for (const FrameTiming& frame : check_source(*open_stream(read_file(name), name), SIZE_MAX))
      check_raster_efficiency(frame);
    ++captures;
  }
  CHECK(captures > 0);
}

}  // namespace
}  // namespace vaquita::test
