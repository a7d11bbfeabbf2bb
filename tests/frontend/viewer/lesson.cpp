#include <SDL.h>

#include <vaquita/inspect.hpp>
#include <vaquita/vaquita.hpp>

#include "frontend/cli/workspace.hpp"
#include "viewer/transport/transport.hpp"

namespace vaquita::test {
namespace {

/// Its red is the control "red", and its green is the frame's number. It fails at a red of 13.
std::unique_ptr<Source> red_and_frame(int height) {
  return animate(
      [](Canvas& canvas, int frame) {
        const auto level = static_cast<u32>(canvas.controls().integer("red", 1, {0, 255}));
        if (level == 13) throw Error("unlucky");
        canvas.controls().formula("{}", frame);
        for (int draw = 0; draw < 2; ++draw)
          canvas.draw(shapes::square(),
                      {.diffuse = rgb(level << 16 | static_cast<u32>(frame) << 8)});
      },
      {.width = 16, .height = height, .format = PixelFormat::rgb8_z24});
}

}  // namespace

TEST_CASE("A control answers at once in a paused frame, and in those before and after it") {
  // A playback runs one frame ahead of a short picture.
  const int height = GENERATE(480, 16);
  ViewerOptions settings;
  viewer::Transport transport(red_and_frame(height), settings);
  inspect::Session& session = transport.session();
  viewer::Lesson& lesson = *transport.lesson();
  const auto shown = [&] {
    lesson.refresh(true);
    const Rgba8 color = pixel_history(session.inspector(), {8, height / 2}).result.color;
    return Point{color.r, color.g};
  };
  for (int frame = 1; frame <= 20; ++frame) {
    transport.advance();
    lesson.refresh(false);
  }
  session.select(session.inspector().listing().draws[0]);
  lesson.controls().set("red", 50.0F);
  CHECK(shown() == Point{50, 20});
  CHECK(session.cursor() == session.inspector().listing().draws[0]);
  transport.step(inspect::Direction::backwards);
  CHECK(shown() == Point{50, 19});
  transport.step(inspect::Direction::forwards);
  CHECK(shown() == Point{50, 20});

  // A change while playing must not leave the old setting in the frames behind.
  lesson.controls().set("red", 60.0F);
  CHECK_FALSE(lesson.refresh(false));
  transport.advance();
  transport.step(inspect::Direction::backwards);
  CHECK(shown() == Point{60, 20});

  lesson.controls().set("red", 13.0F);
  CHECK_THROWS_WITH(shown(), "unlucky");
  CHECK(shown() == Point{60, 20});
  lesson.controls().set("red", 14.0F);
  CHECK(shown() == Point{14, 20});

  session.edit(disable_draw(session.inspector(), session.inspector().listing().draws[0]), "edit");
  lesson.controls().set("red", 70.0F);
  CHECK(shown() == Point{14, 20});
  lesson.discard_edits();
  CHECK(shown() == Point{70, 20});
  session.restart();
  CHECK(shown() == Point{70, 0});
}

TEST_CASE("Every command takes --set, and gives the same frame for it") {
  const Workspace folder;
  const std::string hash =
      folder.succeed("vaquita render triangle --set size=2 --set dither=off --hash").out;
  CHECK(hash != folder.succeed("vaquita render triangle --hash").out);
  write_file(folder / "big.gxtest", "program triangle\nframes 0\nset size=2\nset dither=off\n");
  CHECK(folder
            .succeed("vaquita record --set size=2 triangle --set dither=off -o a.dff; vaquita "
                     "render a.dff --hash; vaquita render big.gxtest --hash")
            .out == hash + hash);
  folder.succeed(
      "vaquita test big.gxtest --update && vaquita diff triangle big/frame_0000.png --set size=2 "
      "--set dither=off");
  CHECK(folder.shell("vaquita test big.gxtest --set size=3").code == 1);
  CHECK_THAT(folder.succeed("vaquita roms triangle --json --set size=2").out,
             ContainsSubstring("\"value\": 2,"));
  CHECK_THAT(folder.refusal("vaquita info a.dff --set size=2"),
             ContainsSubstring("has no controls"));
  CHECK_THAT(folder.refusal("vaquita dis triangle --set size"), ContainsSubstring("NAME=VALUE"));
}

TEST_CASE("A program that asks for keys and the pad gets them from the window", "[.window]") {
  std::vector<int> frames_with_key;
  play(*animate([&](Canvas& canvas, int frame) {
    Controls& controls = canvas.controls();
    // D would otherwise open the debugger, and so stop the frames.
    if (controls.key_down("d") && controls.pad().stick.x == 1) frames_with_key.push_back(frame);
    SDL_Event event{};
    event.type = frame == 2 ? SDL_KEYDOWN : SDL_QUIT;
    event.key.keysym = {SDL_SCANCODE_D, SDLK_d, 0, 0};
    if (frame == 2 || frame == 5) SDL_PushEvent(&event);
  }));
  CHECK(frames_with_key == std::vector{3});
}

}  // namespace vaquita::test
