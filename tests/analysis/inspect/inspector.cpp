#include "scenes.hpp"

namespace vaquita::test {

TEST_CASE("Seeking shows the frame up to a draw, in any order and inside display lists") {
  Inspected frame(GENERATE(three_quads(), three_quads_with_a_list()));
  REQUIRE(frame.inspector.listing().draws.size() == 3);
  const auto row_after = [&](std::size_t draw) {
    Gpu& gpu = frame.inspector.seek(frame.draw(draw));
    return std::array{gpu.peek_color({8, 8}), gpu.peek_color({28, 8}), gpu.peek_color({56, 8})};
  };
  CHECK(row_after(2) == std::array{red, green, blue});
  CHECK(row_after(0) == std::array{red, red, black});
  CHECK(row_after(1) == std::array{red, green, black});
  CHECK(frame.pixel(56, 8) == blue);
  CHECK(frame.inspector.run(frame.inspector.last_command() + 1).peek_color({56, 8}) == black);
}

TEST_CASE("The registers at every command are those of a Gpu that has run to it") {
  Scene scene;
  Encoder row;
  row.put(2.0F, 0.0F, 0.0F, 5.0F);
  scene.upload(0x4010, row.bytes());
  scene.set(cp::ArrayBase{0x4000}, 12);
  scene.set(cp::ArrayStride{16}, 12);
  scene.load_indexed({.array = 12, .index = 1, .address = xf::matrices, .words = 4});
  Script list;
  list.set(bp::WriteMask{0x10});
  list.set(bp::ZMode{});
  list.call_list(0x9000, 32);
  list.fill({0, 0, 8, 8});
  scene.call(list);
  Inspected frame(scene.frame());

  const std::size_t commands = frame.inspector.listing().commands.size();
  for (std::size_t count = 0; count <= commands; ++count)
    CHECK(frame.inspector.registers_after(count) == frame.inspector.run(count).registers());
  CHECK(frame.inspector.registers_after(commands).xf_float(3) == 5.0F);
}

TEST_CASE("Memory that is written for a later draw is not there yet") {
  Scene scene;
  scene.upload(0x100, std::array<u8, 1>{1});
  scene.fill({0, 0, 8, 8});
  scene.upload(0x100, std::array<u8, 1>{2});
  scene.fill({0, 0, 8, 8});
  Inspected frame(scene.frame());
  CHECK(frame.inspector.seek(frame.draw(0)).memory().from(0x100)[0] == 1);
  CHECK(frame.inspector.seek(frame.draw(1)).memory().from(0x100)[0] == 2);
}

TEST_CASE("A frame that goes wrong can be inspected up to its fault") {
  Scene scene;
  scene.fill({0, 0, 8, 8}, red);
  scene.put(u8{0xFF});
  Inspected frame(scene.frame());
  REQUIRE(frame.inspector.listing().fault);
  CHECK_THAT(frame.inspector.listing().fault->what(), ContainsSubstring("unknown opcode 0xff"));
  CHECK(frame.pixel(4, 4) == red);
  const inspect::Report report = make_report(frame.inspector);
  REQUIRE(!report.hazards.empty());
  CHECK(report.hazards.back().finding.severity == Severity::error);
}

TEST_CASE("A frame with no commands can be inspected") {
  Inspected frame({});
  CHECK(pixel_history(frame.inspector, {0, 0}).fragments.empty());
  CHECK(frame.inspector.triangles(0).empty());
  CHECK(make_report(frame.inspector).draws.empty());
}

TEST_CASE("A report gives each draw its cycles and hazards") {
  Scene scene;
  scene.fill({0, 0, 2, 2});
  scene.fill({0, 0, 64, 48});
  scene.load_floats(xf::matrices, {std::numeric_limits<float>::quiet_NaN()});
  scene.fill({0, 0, 2, 2});
  const Frame commands = scene.frame();

  // A frame before it, so that the Gpu's draw numbers and offsets are not the frame's.
  Player player;
  player.play(three_quads());
  inspect::Inspector inspector(player, commands);
  const inspect::Report report = make_report(inspector);
  REQUIRE(report.draws.size() == 3);
  const auto cycles = [&](u32 draw) {
    return report.timing.draws.at(report.draws[draw].timing.value()).cycles;
  };
  CHECK(cycles(1) >= 64 * 48 / 4);
  CHECK(cycles(0) < cycles(1));
  CHECK(report.draws[1].hazards.empty());
  REQUIRE(report.draws[2].hazards.size() == 1);
  CHECK(report.hazards[report.draws[2].hazards[0]].command == inspector.listing().draws[2]);
}

}  // namespace vaquita::test
