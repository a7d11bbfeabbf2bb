// Streams that go wrong.
#include <limits>

#include "support/gpu_test.hpp"

namespace vaquita::test {
namespace {

/// What the StreamError says that `run` must throw.
Diagnostic diagnose(auto&& run) {
  try {
    run();
  } catch (const StreamError& error) {
    return error.diagnostic();
  }
  FAIL("no StreamError was thrown");
  return {};
}

TEST_CASE_METHOD(Rig, "An unknown opcode stops the stream, which can then go on") {
  const u64 start = gpu().offset();
  set(bp::Token{1});
  put(u8{0x18});
  set(bp::Token{2});
  const Diagnostic diagnostic = diagnose([&] { gpu(); });
  CHECK(diagnostic.fault == Fault::unknown_opcode);
  CHECK(diagnostic.offset == start + 5);
  CHECK(gpu().offset() == start + 6);
  CHECK(gpu().token() == 1);
  fill({0, 0, 4, 4}, red);
  CHECK(pixel(1, 1) == red);
}

TEST_CASE_METHOD(Rig, "A stream may not end inside a command") {
  const u64 start = gpu().offset();
  begin_draw(Primitive::triangles, 0, 3);
  put(1.0F);
  const Diagnostic diagnostic = diagnose([&] { gpu().end_stream(); });
  CHECK(diagnostic.fault == Fault::truncated_command);
  CHECK(diagnostic.offset == start);
}

TEST_CASE_METHOD(Rig, "Drawing into a YUV framebuffer is unsupported") {
  set(bp::PixelControl{.format = GENERATE(PixelFormat::y8, PixelFormat::yuv420)});
  fill({0, 0, 4, 4});
  CHECK(diagnose([&] { gpu().finish(); }).fault == Fault::unsupported_format);
}

TEST_CASE_METHOD(Rig, "An address outside memory is reported, and the stream goes on") {
  constexpr u32 nowhere = 0x0190'0000;
  Recorder recorder(gpu());
  SECTION("a display list") { call_list(nowhere, 64); }
  SECTION("an indexed load") {
    set(cp::ArrayBase{nowhere}, 12);
    load_indexed({.array = 12, .address = xf::lights, .words = 16});
  }
  SECTION("a vertex array") {
    set(cp::ArrayBase{nowhere});
    set(cp::VcdLow{.position = AttributeMode::index8});
    begin_draw(Primitive::triangles, 0, 3);
    put(u8{0}, u8{1}, u8{2});
  }
  SECTION("a texture") {
    bind_texture(0, {TextureFormat::i8, 64, 64}, MemorySize{}.mem1 - 64);
    show_texture();
    fill({0, 0, 4, 4});
  }
  SECTION("a copy") { start_copy(whole_efb, {}, MemorySize{}.mem1 - 64); }
  set(bp::Token{3});
  gpu().finish();
  CHECK(gpu().token() == 3);
  REQUIRE_FALSE(recorder.faults.empty());
  CHECK(recorder.faults[0] == Fault::address_outside_memory);
}

TEST_CASE_METHOD(Rig, "An array that is not read may point anywhere") {
  Recorder recorder(gpu());
  for (u32 array = 0; array < 16; ++array) set(cp::ArrayBase{0x03FF'FFFF}, array);
  fill({0, 0, 4, 4}, red);
  CHECK(pixel(1, 1) == red);
  CHECK(recorder.faults.empty());
}

TEST_CASE("The work limit counts from one display copy to the next") {
  Rig rig({.threads = 1, .work_limit = 10'000'000});
  const auto frame_of = [&](int layers) {
    for (int layer = 0; layer < layers; ++layer) rig.fill(whole_efb);
    rig.display();
  };
  for (int frame = 0; frame < 20; ++frame) REQUIRE_NOTHROW(frame_of(2));
  CHECK(diagnose([&] { frame_of(100); }).fault == Fault::too_much_work);
}

/// Reads the EFB before every command, which draws whatever is queued.
struct Peeker : Observer {
  Gpu& gpu;

  explicit Peeker(Gpu& watched) : gpu(watched) {}
  void on_command(const CommandEvent& /*event*/) override { gpu.peek_color({0, 0}); }
};

TEST_CASE("The work limit stops a stream at the same command, however it is run") {
  // The vertices alone stay under the limit, so it is the triangles' pixels that pass it.
  constexpr u64 limit = 30'000'000;
  constexpr u32 draw_vertices = 1 << 12;
  constexpr u32 draws_to_checkpoint = (1 << 18) / draw_vertices;
  const u32 draws = GENERATE(10U, 100U);

  Script script;
  script.use_pixel_space();
  // Each draw looks up a new texture to no purpose, which only an observer has decoded.
  script.set(xf::TexGenCount{1});
  script.set(bp::TevOrder{.textured = {true}});
  std::vector<Vertex> vertices(draw_vertices);
  for (u32 corner = 0; corner < 100; ++corner)
    vertices[corner] = {corner % 4 / 2 != 0 ? 400.0F : 0, (corner + 1) % 4 / 2 != 0 ? 400.0F : 0};
  std::vector<u64> draw_ends;
  for (u32 draw = 0; draw < draws; ++draw) {
    script.bind_texture(0, {TextureFormat::i4, 512, 512}, line_size * draw);
    script.draw(Primitive::quads, vertices);
    draw_ends.push_back(script.size());
  }
  script.start_copy({0, 0, 640, 480}, {.to_xfb = true});
  constexpr u64 bp_write_size = 5;
  const u64 expected_end =
      draws < draws_to_checkpoint ? script.size() : draw_ends[draws_to_checkpoint - 1];

  const auto check = [&](GpuOptions options, std::optional<Watch> watch, bool peeks,
                         std::size_t burst) {
    CAPTURE(draws, options.threads, watch.has_value(), peeks, burst);
    options.work_limit = limit;
    Memory memory;
    Gpu gpu(memory, options);
    std::optional<Recorder> recorder;
    if (watch) recorder.emplace(gpu, *watch);
    Peeker peeker(gpu);
    const ObserverHandle handle = peeks ? gpu.observe(peeker) : ObserverHandle{};
    const Diagnostic diagnostic = diagnose([&] {
      for (ByteSpan rest = script.bytes(); !rest.empty();
           rest = rest.subspan(std::min(burst, rest.size())))
        gpu.write(rest.first(std::min(burst, rest.size())));
    });
    CHECK(diagnostic.fault == Fault::too_much_work);
    CHECK(gpu.offset() == expected_end);
    if (draws < draws_to_checkpoint) CHECK(diagnostic.offset == expected_end - bp_write_size);
  };
  const std::size_t whole = script.size();
  for (const unsigned threads : {1U, 2U, 2U, 7U}) check({.threads = threads}, {}, false, whole);
  check({.threads = 2}, {}, false, 1000);
  check({.threads = 2}, {}, true, whole);
  check({.threads = 2}, Watch{.activity = true, .pixel = Point{5, 5}}, false, whole);
  check({.threads = 2, .timing = TimingOptions{}}, {}, false, whole);
}

TEST_CASE_METHOD(Rig, "Coordinates that are no ordinary numbers stay inside the scissor") {
  using Limits = std::numeric_limits<float>;
  Random random(1);
  const auto wild = [&] {
    return random.pick({Limits::quiet_NaN(), Limits::infinity(), -Limits::infinity(), Limits::max(),
                        -1e30F, Limits::denorm_min(), 0.0F, 0.5F, 20.0F, 40.0F});
  };
  const Rect allowed{16, 16, 48, 48};
  scissor(allowed);
  load_texture(0, {Image(8, 8, white)});
  show_texture();
  for (int round = 0; round < 400; ++round) {
    set(random.fields<xf::ClipDisable>());
    set(xf::ProjectionMode{random.up_to(ProjectionKind::orthographic)});
    std::vector<Vertex> vertices(4);
    for (Vertex& vertex : vertices) vertex = {wild(), wild(), wild(), white, wild(), wild()};
    draw(random.up_to(Primitive::points), vertices);
  }
  CHECK(drawn_area().intersect(allowed).width() == drawn_area().width());
  CHECK(drawn_area().intersect(allowed).height() == drawn_area().height());
}

TEST_CASE("Options that make no sense are refused") {
  Memory memory;
  CHECK_THROWS_AS(Gpu(memory, {.simd = "abacus"}), Error);
  CHECK_THROWS_AS(Gpu(memory, {.threads = GpuOptions::max_threads + 1}), Error);
}

}  // namespace
}  // namespace vaquita::test
