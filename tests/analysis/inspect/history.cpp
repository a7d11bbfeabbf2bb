#include <vaquita/roms.hpp>

#include "audit.hpp"
#include "scenes.hpp"
#include "support/scene.hpp"

namespace vaquita::test {

TEST_CASE("A history lists every fragment, and why any was discarded") {
  Inspected frame(GENERATE(three_quads(), three_quads_with_a_list()));
  const inspect::PixelHistory history = pixel_history(frame.inspector, {28, 5});
  REQUIRE(history.fragments.size() == 3);
  CHECK(history.initial == inspect::PixelValue{black, 0xFF'FFFF});
  CHECK(history.fragments[0].trace.color_after == red);
  CHECK(history.fragments[1].verdict == "written");
  CHECK(history.fragments[2].verdict == "failed late z: needs 0x000bb8 <= 0x0003e8");
  CHECK(history.fragments[2].command == frame.draw(2));
  CHECK(history.last_written() == &history.fragments[1]);
  CHECK(history.result == inspect::PixelValue{green, 1000});
  CHECK(history.clears.empty());
}

TEST_CASE("Clears are listed apart from fragments, and in order among the events") {
  Scene scene;
  scene.quad({0, 0, 8, 8}, red, 10);
  scene.set(bp::ClearBlueGreen{.b = 255});
  scene.start_copy({0, 0, 8, 8}, {.clear = true});
  scene.set(bp::AlphaTest{.func0 = Compare::greater, .ref0 = 128});
  scene.quad({0, 0, 8, 8}, {0, 255, 0, 100}, 20);
  Inspected frame(scene.frame());

  const inspect::PixelHistory history = pixel_history(frame.inspector, {1, 4});
  std::vector<std::string> lines;
  for (const inspect::PixelEvent& event : history.events()) lines.push_back(event.text);
  CHECK(lines == std::vector<std::string>{"starts as (0, 0, 0, 255) z 0xffffff",
                                          "written (255, 0, 0, 255)",
                                          "cleared to (0, 0, 255, 255) z 0xffffff",
                                          "failed the alpha test: needs 100 > 128"});
  CHECK(history.fragments.size() == 2);
  CHECK(history.result.color == blue);
  CHECK(pixel_history(frame.inspector, {9, 4}).clears.empty());
}

TEST_CASE("A pixel outside the EFB is refused") {
  Inspected frame(three_quads());
  CHECK_THROWS_WITH(pixel_history(frame.inspector, {640, 0}), ContainsSubstring("640x528"));
}

TEST_CASE("The history of a pixel in a random scene ends at the rendered value") {
  const u32 seed = GENERATE(range(1U, 13U));
  const RandomScene scene(seed);
  const Frame frame{SharedBytes(scene.commands), {{.data = SharedBytes(scene.data)}}, {}};
  const HistoryAudit audit = audit_histories(*make_source({{}, {frame}}, "random"), 1, 8, seed);
  CAPTURE(audit.faults);
  CHECK(audit.faults.empty());
}

TEST_CASE("The history of a pixel in a ROM ends at the rendered value") {
  std::size_t fragments = 0;
  for (const RomInfo& rom : list_roms()) {
    INFO(rom.name);
    const HistoryAudit audit = audit_histories(*open_rom(rom.name), 2, 3, 1);
    CAPTURE(audit.faults);
    CHECK(audit.faults.empty());
    fragments += audit.fragments;
  }
  CHECK(fragments > 0);
}

}  // namespace vaquita::test
