// The figures that have been measured on consoles or published. docs/timing.md lists them.
#include "timed_rig.hpp"

namespace vaquita::test {
namespace {

constexpr AttributeMode inline_data = AttributeMode::direct;

struct VertexRateRig : TimedRig {
  static constexpr u16 count = 9000;

  using TimedRig::TimedRig;

  /// The cycles for each vertex.
  double rate(cp::VcdLow attributes, bool textured = false,
              Primitive primitive = Primitive::triangle_strip) {
    const DrawTiming draw =
        last_draw([&] { tiny_triangles(primitive, count, attributes, textured); });
    CHECK(draw.bottleneck() == Unit::transform);
    CHECK(draw.quads > 0);
    return static_cast<double>(draw.cycles) / count;
  }
  void light(u32 lights) {
    const u32 mask = low_bits(static_cast<int>(lights));
    for (const u32 control : {0U, 2U})
      set(xf::ChannelControl{.lighting = true, .lights0to3 = mask, .lights4to7 = mask >> 4},
          control);
  }
};

TEST_CASE_METHOD(VertexRateRig, "A position alone takes 4 clocks") {
  channel_count(0);
  CHECK(rate({}) == within_percent(1, 4));
}

TEST_CASE_METHOD(VertexRateRig, "A vertex with a colour takes 5 clocks, in a strip or not") {
  CHECK(rate({.color0 = inline_data}) == within_percent(1, 5));
  CHECK(3 * rate({.color0 = inline_data}, false, Primitive::triangles) == within_percent(1, 15));
}

TEST_CASE_METHOD(VertexRateRig, "A vertex with a texture coordinate takes 6 clocks") {
  channel_count(0);
  texgen_count(1);
  CHECK(rate({}, true) == within_percent(1, 6));
}

TEST_CASE_METHOD(VertexRateRig, "A lit and textured vertex takes 8 clocks") {
  light(1);
  texgen_count(1);
  CHECK(rate({.normal = inline_data}, true) == within_percent(1, 8));
}

TEST_CASE_METHOD(VertexRateRig, "The first light takes 1 clock, and each further one 8") {
  for (const auto& [lights, clocks] : {std::pair{1U, 6U}, {2U, 14U}, {4U, 30U}, {8U, 62U}}) {
    light(lights);
    CHECK(rate({.normal = inline_data}) == within_percent(1, clocks));
    CHECK(timing().counters().clocks_per_vertex == clocks);
  }
}

TEST_CASE("A GameCube fills 648 million pixels a second, and a Wii 972 million") {
  const Console console = GENERATE(Console::gamecube, Console::wii);
  TimedRig rig(console);
  rig.fill(full_screen);
  const FrameTiming frame = rig.end_frame();
  CHECK(640 * 480 / frame.milliseconds(frame.draws[0].cycles) ==
        within_percent(1, console == Console::wii ? 972'000 : 648'000));
}

TEST_CASE_METHOD(TimedRig, "A quad takes one clock in each TEV stage") {
  const u32 stages = GENERATE(1U, 2U, 4U, 8U, 16U);
  set(bp::BlendMode{.blend = true, .color_write = true, .src = BlendFactor::src_alpha});
  stage_count(stages);
  const DrawTiming draw = last_draw([&] { fill(full_screen); });
  CHECK(draw.cycles == within_percent(1, stages * screen_quads));
  CHECK(draw.bottleneck() == Unit::tev);
  CHECK_FALSE(draw.mostly_guessed());
}

TEST_CASE_METHOD(TimedRig, "Antialiasing halves the fill rate, and makes the second stage free") {
  antialias();
  stage_count(GENERATE(1U, 2U));
  CHECK(time([&] { fill({0, 0, 640, 264}); }) == within_percent(1, 84'480));
}

TEST_CASE_METHOD(TimedRig, "Early z rejects hidden quads at the rasteriser's rate") {
  set(bp::PixelControl{.early_z = true});
  set(bp::ZMode{true, Compare::less, true});
  fill(full_screen);
  stage_count(8);
  const u64 cycles = time([&] { fill(full_screen); });
  CHECK(cycles >= screen_quads);
  CHECK(cycles == within_percent(1, screen_quads));
}

/// Fills the screen with a small texture, which the cache soon holds, at so many texels to a pixel.
u64 time_texture(TextureFormat format, bp::TextureMode mode, float across, float down) {
  TimedRig rig;
  mode.wrap_s = mode.wrap_t = Wrap::repeat;
  mode.magnify = mode.minify = Filter::linear;
  rig.bind_texture(0, {format, 32, 32, 6}, Rig::texture_address(0));
  rig.set(mode);
  rig.show_texture();
  return rig.time([&] { rig.fill(full_screen, white, {0, 0, 640 * across, 480 * down}); });
}

TEST_CASE("Only RGBA8 pays for trilinear filtering") {
  const bp::TextureMode trilinear{.mip = MipFilter::linear};
  CHECK(time_texture(TextureFormat::rgb565, trilinear, 1.5F, 1.5F) ==
        within_percent(1, screen_quads));
  CHECK(time_texture(TextureFormat::rgba8, {}, 1.5F, 1.5F) == within_percent(1, screen_quads));
  CHECK(time_texture(TextureFormat::rgba8, trilinear, 1.5F, 1.5F) ==
        within_percent(1, 2 * screen_quads));
}

TEST_CASE("Anisotropy costs as many passes as the slant needs, up to its limit") {
  const auto cycles = [](Anisotropy limit, float slant) {
    return time_texture(TextureFormat::rgb565, {.mip = MipFilter::linear, .anisotropy = limit},
                        1.5F, 1.5F * slant);
  };
  CHECK(cycles(Anisotropy::x4, 1.1F) == within_percent(1, screen_quads));
  CHECK(cycles(Anisotropy::x4, 2.5F) == within_percent(1, 2 * screen_quads));
  CHECK(cycles(Anisotropy::x4, 9) == within_percent(1, 4 * screen_quads));
  CHECK(cycles(Anisotropy::x2, 9) == within_percent(1, 2 * screen_quads));
}

TEST_CASE_METHOD(TimedRig, "A screenful of RGBA8 from a cold cache misses every line") {
  bind_texture(0, {TextureFormat::rgba8, 640, 480}, texture_address(0));
  show_texture();
  const DrawTiming draw = last_draw([&] { fill(full_screen, white, {0, 0, 640, 480}); });
  CHECK(draw.texture_misses >= 38'400);
  CHECK(draw.texture_misses == within_percent(5, 38'400));
  CHECK(draw.units[Unit::memory].busy >= 76'800);
  CHECK(draw.bottleneck() == Unit::texture_cache);
}

TEST_CASE("Memory never gives more than 16 bytes a clock") {
  // With no latency and a parser of any speed, nothing else holds the readers back.
  TimingOptions options;
  options.constants.parse("memory_latency = 0\nparse_bytes = 1000\nvertex_cache_line = 0", "test");
  TimedRig rig(Console::gamecube, options);
  rig.bind_texture(0, {TextureFormat::rgba8, 1024, 1024}, Rig::texture_address(0));
  rig.show_texture();
  for (int round = 0; round < 4; ++round) {
    rig.fill({0, 0, 256, 256}, white, {0, 0, 1024, 1024});
    rig.set(bp::Preload{.tiles = 8000});
  }
  const u64 cycles = rig.settle();
  const EventCounts& totals = rig.timing().totals();
  const u64 bytes = line_size * (totals[Event::cp_all_req] + totals[Event::tc_req]);
  CHECK(bytes <= 16 * cycles);
  CHECK(bytes > 15 * cycles);
}

TEST_CASE_METHOD(TimedRig, "A write to the pixel control drains the pipeline") {
  const auto two_draws = [&](bool drain) {
    return time([&] {
      fill({0, 0, 64, 64});
      if (drain) set(bp::PixelControl{});
      fill({0, 0, 64, 64});
    });
  };
  CHECK(two_draws(true) >= two_draws(false) + 90);
}

TEST_CASE_METHOD(TimedRig,
                 "Invalidations take a clock for four tags, and two for the vertex cache") {
  const auto each = [&](auto&& command) {
    constexpr int repeats = 1000;
    return static_cast<double>(time([&] {
             for (int repeat = 0; repeat < repeats; ++repeat) command();
           })) /
           repeats;
  };
  CHECK(each([&] { set(bp::TextureInvalidate{.log2_size = 4}); }) == within_percent(1, 16));
  CHECK(each([&] { invalidate_textures(); }) == within_percent(1, 512));
  CHECK(each([&] { invalidate_vertex_cache(); }) == within_percent(1, 2));
}

TEST_CASE("A Wii's display copy with clear takes about 0.41 ms") {
  TimedRig rig(Console::wii);
  rig.display(full_screen);
  const FrameTiming& frame = rig.timing().frame();
  CHECK(frame.counters[Event::copy_clks] >= 96'000);
  CHECK(frame.counters[Event::copy_clks] <= 105'000);
  CHECK(frame.milliseconds() == Approx(0.41).epsilon(0.02));
}

}  // namespace
}  // namespace vaquita::test
