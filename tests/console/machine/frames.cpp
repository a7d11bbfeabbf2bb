// Which frames a program gives, and that they are always the same.
#include <vaquita/stream/dff.hpp>

#include "console/machine/run.hpp"

namespace vaquita::test {
namespace {

constexpr std::size_t animation_frames = 4;

TEST_CASE("The GPU reads each frame's vertices from the CPU's memory") {
  for (const Picture& picture : Run(built("graphics.dol"), "animation").frames(animation_frames)) {
    const int left = 8 * static_cast<int>(picture.number);
    CHECK(wrong_pixels(picture.color, [&](Point pixel) {
            return Rect{left, 0, left + 16, 16}.contains(pixel) ? red : blue;
          }) == 0);
  }
}

TEST_CASE("Frames do not depend on the CPU's speed") {
  const u32 half_cycles = GENERATE(1, 4);
  const console::ProgramOptions options{.cpu = {half_cycles}};
  Run usual(built("graphics.dol"), "animation");
  Run changed(built("graphics.dol"), "animation", options);
  CHECK(hashes(changed.frames(animation_frames)) == hashes(usual.frames(animation_frames)));
  CHECK(changed.reported("first_frame_ticks") ==
        Approx(usual.reported("first_frame_ticks") * half_cycles / 2.0).epsilon(0.01));

  CHECK(hashes(Run(built("graphics.dol"), "cpu_drawn", options).frames(5)) ==
        hashes(Run(built("graphics.dol"), "cpu_drawn").frames(5)));
}

TEST_CASE("Two runs give the same bytes, and their recording replays to the same frames") {
  const auto [test_case, count] =
      GENERATE(table<std::string, std::size_t>({{"animation", 4}, {"display_list", 3}}));
  Run first(built("graphics.dol"), test_case);
  Run second(built("graphics.dol"), test_case);
  std::vector<u8> file = encode_dff(collect(first.program, count));
  CHECK(std::ranges::equal(file, encode_dff(collect(second.program, count))));

  Playback replay(open_dff(SharedBytes(std::move(file)), "recording"));
  std::vector<Picture> replayed;
  while (std::optional<Picture> picture = replay.next()) replayed.push_back(std::move(*picture));
  CHECK(hashes(replayed) == hashes(Run(built("graphics.dol"), test_case).frames(count)));
}

TEST_CASE("A program that draws with the CPU gives a frame at each retrace") {
  for (const Picture& picture : Run(built("graphics.dol"), "cpu_drawn").frames(5)) {
    CHECK(picture.scanned_out);
    REQUIRE(picture.display->bounds() == Rect{0, 0, 640, 480});
    int white_lines = 0;
    while (white_lines < 480 && picture.display->at(0, white_lines).g > 250) ++white_lines;
    CHECK(white_lines == static_cast<int>(picture.number) + 1);
    CHECK(picture.display->at(639, 479) == Rgba8{0, 0, 0});
  }
}

TEST_CASE("A picture that is held by a delay is one frame") {
  const std::vector<Picture> pictures = Run(built("graphics.dol"), "title_card").frames(2);
  CHECK(pictures[0].display->at(0, 0).g > 250);
  CHECK(pictures[0].display->at(0, 1).g == 0);
  CHECK(pictures[1].display->at(0, 1).g > 250);
}

TEST_CASE("A frame shows all that the CPU draws over its copy, at any speed") {
  const console::ProgramOptions options{.cpu = {GENERATE(1U, 2U, 4U)}};
  for (const Picture& picture : Run(built("graphics.dol"), "drawn_over", options).frames(4)) {
    CHECK(picture.retouched == (picture.number > 0));
    CHECK_FALSE(picture.scanned_out);
    for (const int line : {0, 1, 2, 3, 100})
      CHECK((picture.display->at(600, line).g > 250) == (line < static_cast<int>(picture.number)));
    CHECK(picture.display->at(20, 20).r > 200);
  }
}

TEST_CASE("A frame is black while the screen is blanked, and its recording holds the copy") {
  Run recorded(built("graphics.dol"), "blanked");
  Playback replay(make_source(collect(recorded.program, 4), "recording"));
  for (const Picture& picture : Run(built("graphics.dol"), "blanked").frames(4)) {
    const Image copied = *replay.next().value().display;
    CHECK(copied.at(20, 20).r > 200);
    CHECK(*picture.display == (picture.number == 2 ? Image(640, 480) : copied));
  }
}

TEST_CASE("Frames that the CPU has drawn cannot be recorded") {
  Run run(built("graphics.dol"), "cpu_drawn");
  CHECK_THROWS_WITH(collect(run.program, 1), ContainsSubstring("no display copy"));
}

TEST_CASE("A program that has stopped drawing goes on giving its last picture") {
  const std::vector<Picture> pictures = Run(built("graphics.dol"), "stopped").frames(4);
  for (const Picture& picture : pictures) CHECK(picture.scanned_out == (picture.number > 0));
  CHECK(hashes(pictures) == std::vector(4, hash(*pictures[0].display)));
}

TEST_CASE("A run with no last frame ends when the program has long shown nothing new") {
  CHECK_THAT(Run(built("graphics.dol"), "stopped", {.ends_when_idle = true}).error(),
             ContainsSubstring("nothing new for a minute"));
}

TEST_CASE("A script holds the pad during the frames that it names") {
  const InputScript script("1 a\n2-3 b stick=1,-0.5\n3 start\n", "script");
  std::vector<Rgba8> shown;
  for (const Picture& picture : Run(built("graphics.dol"), "pad", {.script = script}).frames(5))
    shown.push_back(picture.color.at(20, 20));
  // Red has the buttons, and green and blue have the stick, which reaches 100 from its centre.
  CHECK(shown == std::vector<Rgba8>{
                     {0, 100, 100}, {1, 100, 100}, {2, 200, 50}, {18, 200, 50}, {0, 100, 100}});
}

}  // namespace
}  // namespace vaquita::test
