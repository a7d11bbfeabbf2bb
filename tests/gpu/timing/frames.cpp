// How units overlap, who is charged, and what the hints say.
#include "base/names.hpp"
#include "gpu/properties/stage.hpp"
#include "timed_rig.hpp"

namespace vaquita::test {
namespace {

GpuOptions with_timing(GpuOptions options) {
  options.timing.emplace();
  return options;
}

TEST_CASE("Timing changes no pixel, and is the same on every machine and for any split") {
  const u32 seed = GENERATE(range(1U, 7U));
  const RandomScene scene(seed);
  Stage first(scene, with_timing({.threads = 1}));
  CHECK(first.play(scene.commands) == Stage(scene).play(scene.commands));
  for (const GpuOptions& options : other_machines()) {
    CAPTURE(seed, options.threads, options.simd);
    Stage other(scene, with_timing(options));
    other.gpu.write(scene.commands);
    CHECK((other.gpu.timing().frame() == first.gpu.timing().frame()));
  }

  Stage stepped(scene, with_timing({.threads = 1}));
  for (const u8 byte : scene.commands) {
    stepped.gpu.write({&byte, 1});
    stepped.gpu.timing();
  }
  CHECK((stepped.gpu.timing().frame() == first.gpu.timing().frame()));
}

TEST_CASE("A snapshot carries the timing with it") {
  const u32 seed = GENERATE(range(11U, 19U));
  CAPTURE(seed);
  const RandomScene scene(seed);
  const ByteSpan commands = scene.commands;
  const std::size_t cut = Random(seed).below(commands.size());
  Stage first(scene, with_timing({.threads = 1}));
  first.gpu.write(commands.first(cut));

  Stage second(scene);
  const Gpu::Snapshot untimed = second.gpu.snapshot();
  second.memory.restore(first.memory.snapshot());
  second.gpu.restore(first.gpu.snapshot());
  for (Stage* stage : {&first, &second}) stage->gpu.write(commands.subspan(cut));
  CHECK((second.gpu.timing().frame() == first.gpu.timing().frame()));
  CHECK(second.gpu.timing().counters() == first.gpu.timing().counters());

  second.gpu.restore(untimed);
  CHECK_FALSE(second.gpu.has_timing());
}

TEST_CASE_METHOD(Rig, "Timing is off until it is asked for, and a reset restarts its clock") {
  CHECK_THROWS_WITH(gpu().timing(), ContainsSubstring("timing is off"));
  CHECK_THROWS_AS(gpu().run({}, 1), Error);
  fill(full_screen);
  gpu().set_timing(TimingOptions{});
  fill({0, 0, 200, 200});
  CHECK(gpu().timing().cycle() == within_percent(2, 10'000));
  gpu().reset(Registers::startup());
  CHECK(gpu().timing().cycle() == 0);
}

TEST_CASE_METHOD(TimedRig, "Units overlap within a draw, but short queues keep draws apart") {
  const auto vertices = [&] { tiny_triangles(Primitive::triangle_strip, 15'000, {}); };
  const auto pixels = [&] { fill(full_screen); };
  const u64 vertex_time = time(vertices);
  const u64 pixel_time = time(pixels);
  CHECK(vertex_time == within_percent(1, 15'000 * 5));
  CHECK(time([&] {
          pixels();
          vertices();
        }) == within_percent(1, vertex_time + pixel_time));
}

TEST_CASE_METHOD(TimedRig, "Work that never reaches a busy unit hides behind it") {
  const DrawTiming hidden = last_draw([&] {
    fill(full_screen);
    begin_draw(Primitive::triangles, 0, 3000);
    for (int vertex = 0; vertex < 3000; ++vertex) put(-9.0F, 0.0F, 0.5F, u32{0}, 0.0F, 0.0F);
  });
  CHECK(hidden.units[Unit::transform].busy == 3000 * 5);
  CHECK(hidden.cycles < 100);
}

TEST_CASE_METHOD(TimedRig, "The passes of a picture are one frame") {
  std::vector<FrameTiming> frames;
  timing().on_frame = [&](const FrameTiming& frame) { frames.push_back(frame); };
  for (const u32 line : {0, 240, 0, 240}) {
    fill({0, 0, 640, 240});
    start_copy({0, 0, 640, 240},
               {.clamp_top = line == 0, .clamp_bottom = line != 0, .to_xfb = true},
               copy_address + line * 2 * 640);
  }
  const u64 end = timing().cycle();
  REQUIRE(frames.size() == 2);
  CHECK(frames[1].draws.size() == 2);
  CHECK(frames[1].draws[1].draw == 1);
  CHECK(frames[1].draws[0].offset < frames[1].copies[0].offset);
  CHECK(frames[1].copies[1].offset == gpu().offset() - frames[1].position.offset - 5);
  CHECK(frames[1].copies.size() == 2);
  CHECK(frames[1].start == frames[0].cycles);
  CHECK(frames[1].start + frames[1].cycles == end);
  CHECK(frames[1].counters[Event::vertices] == 8);
}

TEST_CASE_METHOD(TimedRig, "A draw that the Gpu refuses takes no place in the frame") {
  set(bp::PixelControl{.format = PixelFormat::y8});
  fill({0, 0, 8, 8});
  CHECK_THROWS_AS(gpu(), StreamError);
  set(bp::PixelControl{});
  fill(full_screen);
  const FrameTiming frame = end_frame();
  REQUIRE(frame.draws.size() == 1);
  CHECK(frame.draws[0].pixels_shaded == 640 * 480);
}

TEST_CASE_METHOD(TimedRig, "A hint says how much was shaded in vain") {
  stage_count(6);
  fill({0, 0, 500, 420});
  fill({0, 0, 350, 420});
  flat_depth(0xFF'FFFF);
  fill({400, 0, 600, 100});
  display();
  const FrameTiming& frame = timing().frame();
  CHECK(frame.draws[0].hint() == "6 TEV stages over 210,000 pixels, 70% later overdrawn");
  CHECK(frame.draws[1].hint() == "6 TEV stages over 147,000 pixels");
  CHECK(frame.draws[2].hint() == "6 TEV stages over 20,000 pixels, 50% discarded after shading");
}

TEST_CASE_METHOD(TimedRig, "Pixels that a copy has used are not overdrawn") {
  fill({0, 0, 100, 100});
  start_copy({0, 0, 100, 100}, {.clear = true});
  fill({0, 0, 100, 100});
  CHECK(end_frame().draws[0].pixels_kept == 10'000);
}

TEST_CASE_METHOD(TimedRig, "Each kind of waste is put down to its unit") {
  const auto check = [&](Unit unit, const std::string& hint, auto&& commands) {
    const DrawTiming draw = last_draw(commands);
    CHECK(name_of(draw.bottleneck()) == name_of(unit));
    CHECK_THAT(draw.hint(), ContainsSubstring(hint));
    CHECK(draw.mostly_guessed());
  };
  SECTION("clipping") {
    std::vector<Vertex> vertices;
    for (int triangle = 0; triangle < 100; ++triangle)
      vertices.insert(vertices.end(), {{0, 0, -1}, {2, 0, 2}, {0, 2, 2}});
    check(Unit::clipper, "100 of 100 triangles cut", [&] { draw(Primitive::triangles, vertices); });
  }
  SECTION("long vertices") {
    check(Unit::command, "1,000 vertices of 112 bytes", [&] {
      set(cp::VcdLow{.position = AttributeMode::direct, .normal = AttributeMode::direct});
      load_cp(cp::VcdHigh::slot.base, 0x5555);
      change(&cp::VatA::three_normals, true);
      begin_draw(Primitive::triangles, 0, 1000);
      append(std::vector<u8>(112'000));
    });
  }
  SECTION("state changes") {
    check(Unit::transform, "state changes", [&] {
      for (int load = 0; load < 100; ++load) load_indexed({12, 0, xf::lights, 16});
      fill({0, 0, 4, 4});
    });
  }
}

}  // namespace
}  // namespace vaquita::test
