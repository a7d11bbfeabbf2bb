#include "timed_rig.hpp"

namespace vaquita::test {
namespace {

TimingConstants constants_from(std::string_view text) {
  TimingConstants constants;
  constants.parse(text, "my.txt");
  return constants;
}

TEST_CASE("Constants read back from their own text") {
  const std::string text = constants_from("clip_plane = 12.5 measured").to_text();
  CHECK_THAT(text, ContainsSubstring("12.5"));
  CHECK(constants_from(text).to_text() == text);
}

TEST_CASE("A file of constants reads the same however it was typed") {
  const TimingConstants constants = constants_from(
      "\xEF\xBB\xBF# Mine\r\n\r\n\tVertex=5\r\ndrain = 90 # As it was\r\nemboss 4 MEASURED");
  CHECK(constants.vertex.value == 5);
  CHECK(constants.vertex.standing == Standing::guessed);
  CHECK(constants.drain.standing == Standing::published);
  CHECK(constants.emboss.standing == Standing::measured);
}

TEST_CASE("A bad constant is refused by its line") {
  CHECK_THROWS_WITH(constants_from("\nvertx = 4"), "my.txt:2: there is no constant 'vertx'");
  CHECK_THROWS_WITH(constants_from("vertex = nan"), "my.txt:1: vertex needs a number");
  CHECK_THROWS_WITH(constants_from("vertex = 4,5"), ContainsSubstring("not ',5'"));
  CHECK_THROWS_WITH(constants_from("quad_queue = 0"), ContainsSubstring("from 1 to 65536"));

  TimingOptions options;
  options.constants.vertex_cache_ways.value = 0;
  CHECK_THROWS_AS(TimedRig(Console::wii, options), Error);
}

TEST_CASE("An overridden constant changes the time, and how far it can be trusted") {
  const auto fill_with = [](std::string_view text) {
    TimedRig rig(Console::gamecube, {.constants = constants_from(text)});
    return rig.last_draw([&] { rig.fill(full_screen); });
  };
  CHECK(fill_with("tev_stage = 3").cycles == within_percent(1, 3 * screen_quads));
  CHECK(fill_with("tev_stage = 3").mostly_guessed());
  CHECK_FALSE(fill_with("tev_stage = 3 measured").mostly_guessed());
}

TEST_CASE("The console sets the clock rate, and nothing else") {
  const auto frame_on = [](Console console) {
    TimedRig rig(Console::gamecube, {.console = console});
    rig.fill(full_screen);
    return rig.end_frame();
  };
  const FrameTiming gamecube = frame_on(Console::gamecube);
  const FrameTiming wii = frame_on(Console::wii);
  CHECK(wii.cycles == gamecube.cycles);
  CHECK(gamecube.milliseconds() == Approx(1.5 * wii.milliseconds()));
}

}  // namespace
}  // namespace vaquita::test
