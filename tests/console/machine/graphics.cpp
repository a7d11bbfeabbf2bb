// The FIFO and the pixel engine, as a program on the console's CPU uses them.
#include "console/machine/run.hpp"

namespace vaquita::test {
namespace {

constexpr Rect box{16, 8, 48, 40};
constexpr Rect other_box{64, 8, 96, 40};
constexpr u32 burst = 32;
constexpr u32 token_cause = 1 << 9;
constexpr u32 draw_done_cause = 1 << 10;

/// A case of programs/graphics.cpp that has run to its end.
struct Finished : Run {
  explicit Finished(const std::string& test_case, console::ProgramOptions options = {})
      : Run(built("graphics.dol"), test_case, std::move(options)), pictures(finish()) {
    REQUIRE(program.exit_code() == 0);
  }
  std::vector<Picture> pictures;
};

auto on_blue(Rect rect, Rgba8 color) {
  return [=](Point pixel) { return rect.contains(pixel) ? color : blue; };
}

TEST_CASE("A quad and a triangle go through the gather pipe and the FIFO to their pixels") {
  const Finished run("shapes", {.console = GENERATE(Console::gamecube, Console::wii)});
  REQUIRE(run.pictures.size() == 1);
  const Picture& picture = run.pictures[0];
  CHECK(picture.draws == 2);
  CHECK_FALSE(picture.scanned_out);
  CHECK(picture.display->bounds() == Rect{0, 0, 640, 480});
  REQUIRE(picture.color.bounds() == Rect{0, 0, 640, 480});
  // The long side is x + y = 300.5, and a pixel is sampled near its centre.
  CHECK(wrong_pixels(picture.color, [](Point p) {
          return p.x >= 100 && p.y >= 100 && p.x + p.y + 1 <= 300 ? green : on_blue(box, red)(p);
        }) == 0);
}

TEST_CASE("No command is lost where the FIFO wraps") {
  const Finished run("mosaic");
  REQUIRE(run.pictures.size() == 1);
  CHECK(run.pictures[0].draws == 80 * 60);
  CHECK(wrong_pixels(run.pictures[0].color, [](Point p) {
          return Rgba8{static_cast<u8>(p.x / 8), static_cast<u8>(p.y / 8), 7};
        }) == 0);
}

TEST_CASE("A display list draws when it is called, and not when it is recorded") {
  const Finished run("display_list");
  constexpr u32 quad_size = 3 + 4 * 16;
  CHECK(run.reported("size") % burst == 0);
  CHECK(run.reported("size") >= quad_size);
  CHECK(run.reported("size") < quad_size + 2 * burst);
  REQUIRE(run.pictures.size() == 3);
  CHECK(wrong_pixels(run.pictures[0].color, on_blue({}, red)) == 0);
  CHECK(wrong_pixels(run.pictures[1].color, on_blue(box, red)) == 0);
  CHECK(wrong_pixels(run.pictures[2].color, on_blue(other_box, green)) == 0);
}

TEST_CASE("The write pointer says when a display list has overflowed") {
  const Finished run("list_overflow");
  CHECK(run.reported("short") == 0);
  CHECK(run.reported("long") == 1);
}

TEST_CASE("Tokens and draw-done interrupt the CPU, and are cleared one at a time") {
  const Finished run("signals", {.console_speed = GENERATE(false, true)});
  CHECK(run.reported("after_plain_token") == 0);
  CHECK(run.reported("token") == 0xBEEF);
  CHECK(run.reported("first_causes") == token_cause);
  CHECK(run.reported("second_causes") == (token_cause | draw_done_cause));
  CHECK(run.reported("token_cleared") == draw_done_cause);
  CHECK(run.reported("both_cleared") == 0);
  // The last draw-done came while the pixel engine's interrupts were off.
  CHECK(run.reported("interrupts") == 2);
}

TEST_CASE("The FIFO's reader stops at a breakpoint until it is let go") {
  const Finished run("breakpoint");
  CHECK(run.reported("stopped_token") == 1);
  CHECK(run.reported("at_breakpoint") == 1);
  CHECK(run.reported("distance") >= burst);
  CHECK(run.reported("token") == 2);
  CHECK(run.reported("distance_after") == 0);
}

TEST_CASE("A FIFO that fills past its high mark interrupts the CPU") {
  const Finished run("high_mark");
  CHECK(run.reported("distance") == 1024 + burst);
  CHECK(run.reported("cause_after") == 0);
}

TEST_CASE("Aborting a frame drops a command that has only partly arrived") {
  const Finished run("abort_frame");
  REQUIRE(run.pictures.size() == 1);
  CHECK(wrong_pixels(run.pictures[0].color, on_blue(other_box, green)) == 0);
}

TEST_CASE("The CPU reads colour and depth from the EFB") {
  const Finished run("peek");
  CHECK(run.reported("inside") == 0xFF12'3456);
  CHECK(run.reported("outside") == 0xFF00'00FF);
  CHECK(run.reported("green") == 0x34);
  CHECK(run.reported("without_alpha") == 0x0012'3456);
  CHECK(run.reported("depth") == Approx(0.25 * 0xFF'FFFF).epsilon(0).margin(2));
  CHECK(run.reported("cleared_depth") == 0xFF'FFFF);
}

TEST_CASE("The CPU writes colour and depth into the EFB") {
  const Finished run("poke");
  REQUIRE(run.pictures.size() == 1);
  CHECK(wrong_pixels(run.pictures[0].color, [](Point pixel) {
          if (pixel == Point{3, 5}) return Rgba8{0x12, 0x34, 0x56};
          // This one passed the alpha test, and the one to its left did not.
          if (pixel == Point{5, 5}) return Rgba8{255, 255, 255};
          // A depth of 0 keeps the quad out of this one.
          return pixel == Point{box.left, box.top} ? blue : on_blue(box, red)(pixel);
        }) == 0);
}

TEST_CASE("A run that writes into the EFB cannot be recorded") {
  CHECK_THAT(Run(built("graphics.dol"), "poke", {.recorded = true}).error(),
             ContainsSubstring("a capture cannot hold the CPU's writes into the EFB"));
}

TEST_CASE("The bounding box holds all that has been drawn") {
  const Finished run("bounding_box");
  CHECK(run.reported("left") == 16);
  CHECK(run.reported("right") == 119);
  CHECK(run.reported("top") == 8);
  CHECK(run.reported("bottom") == 59);
}

TEST_CASE("The CPU reads the result of a copy from RAM") {
  const Finished run("copy_to_ram");
  CHECK(run.reported("first_tile") == 0xF800);
  CHECK(run.reported("second_tile") == 0x07E0);
}

TEST_CASE("Draw-done takes time only at the console's speed") {
  // The GPU fills four pixels in a clock, and the time base ticks once in four of those.
  constexpr double ticks = 8 * 640 * 480 / 4.0 / 4;
  CHECK(Finished("timed").reported("ticks") < ticks / 100);
  CHECK(Finished("timed", {.console_speed = true}).reported("ticks") == Approx(ticks).epsilon(0.1));
}

TEST_CASE("At the console's speed, commands wait in the FIFO while the GPU is busy") {
  CHECK(Finished("backed_up").reported("distance") == 0);
  const Finished timed("backed_up", {.console_speed = true});
  // Each quad is a header and four vertices of 16 bytes, and the GPU takes about 1 KiB at a time.
  CHECK(timed.reported("distance") == Approx(64 * (3 + 4 * 16) - 1024).margin(256));
  CHECK(timed.reported("distance_after") == 0);
}

}  // namespace
}  // namespace vaquita::test
