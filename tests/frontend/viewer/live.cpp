#include <SDL.h>

#include <chrono>
#include <utility>
#include <vaquita/viewer.hpp>

#include "frontend/cli/workspace.hpp"
#include "viewer/transport/transport.hpp"

namespace vaquita::test {
namespace {

Frame frame_of_height(int lines, int fills = 0) {
  Film film;
  for (int fill = 0; fill < fills; ++fill) film.fill({0, 0, 640, 480});
  return film.show({0, 0, 64, lines}).capture.frames[0];
}

/// A slow machine can only make this longer.
double seconds_to_present(int frames, const Frame& frame, const ViewerOptions& options = {}) {
  LiveWindow window("program", {}, options);
  REQUIRE(window.present(frame));
  const auto start = std::chrono::steady_clock::now();
  for (int count = 0; count <= frames; ++count) REQUIRE(window.present(frame));
  return std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
}

}  // namespace

TEST_CASE("A step back holds a program that is in the middle of a frame") {
  struct SlowProgram final : Source {
    std::string name() const override { return "program"; }
    const StartState& start() const override { return start_state; }
    std::optional<std::size_t> frame_count() const override { return {}; }
    std::optional<Frame> next() override { return std::exchange(drawn, {}); }
    void rewind() override {}
    bool is_live() const override { return true; }
    StartState start_state;
    std::optional<Frame> drawn;
  } program;
  ViewerOptions settings;
  viewer::Transport transport(borrow(program), settings);
  for (int frame = 0; frame < 2; ++frame) {
    program.drawn = frame_of_height(480);
    transport.run_to_retrace();
  }
  transport.advance();
  REQUIRE(transport.waits_for_source());
  transport.step(inspect::Direction::backwards);
  CHECK(transport.session().frame_number() == 0);
  CHECK_FALSE(transport.waits_for_source());
}

TEST_CASE("A running program is held to the television's rate, or the console's", "[.window]") {
  CHECK(seconds_to_present(20, frame_of_height(480)) >= 20.0 / 60);
  CHECK(seconds_to_present(20, frame_of_height(528)) >= 20.0 / 50);
  // Forty screens of 76,800 quads take over 19 ms at 162 MHz.
  CHECK(seconds_to_present(5, frame_of_height(480, 40), {.console_speed = true}) >= 5.0 / 30);
}

TEST_CASE("A running program keeps its keys, and is told when the window closes", "[.window]") {
  const Workspace desk;
  const Frame frame = frame_of_height(480);
  LiveWindow window("program", {});
  CHECK(window.wait_for_retrace());
  const auto comes = [&](auto condition) {
    for (int frames = 0; frames < 600 && !condition(); ++frames) window.present(frame);
    return condition();
  };

  const std::string ours = "xdotool search --name '^program - ' ";
  REQUIRE(window.present(frame));
  desk.succeed(ours + "windowfocus --sync mousemove --window %1 240 540 keydown --window 0 space");
  CHECK(comes([&] { return window.key_down(SDL_SCANCODE_SPACE) && window.pointer(); }));
  CHECK(window.pointer().value().x == Approx(0.25));
  CHECK(window.pointer().value().y == Approx(0.75));
  desk.succeed("xdotool keyup space");
  CHECK(comes([&] { return !window.key_down(SDL_SCANCODE_SPACE); }));

  desk.succeed("xdotool key a");
  CHECK(comes([&] { return window.key_down(SDL_SCANCODE_A); }));

  // The debugger holds the program, steps back through its frames, and lets it go.
  desk.succeed("xdotool key F12 F6 F6 Up F12 F5 keydown space");
  CHECK(comes([&] { return window.key_down(SDL_SCANCODE_SPACE); }));
  desk.succeed("xdotool keyup space");

  SDL_Event close{};
  close.type = SDL_QUIT;
  SDL_PushEvent(&close);
  CHECK(comes([&] { return !window.wait_for_retrace(); }));
  CHECK_FALSE(window.present(frame));
}

TEST_CASE("A dropped file takes the place of what is playing", "[.window]") {
  const Workspace folder;
  folder.put("good.dff", Film{red});
  // Closing the window on the broken stream throws, which tells whether it is still the one shown.
  const auto drop_then_close = [&](const std::string& name) {
    return Playable{[&folder, name] {
      SDL_Event event{};
      event.type = SDL_DROPFILE;
      event.drop.file = SDL_strdup((folder / name).c_str());
      SDL_PushEvent(&event);
      event.type = SDL_QUIT;
      SDL_PushEvent(&event);
      return make_source({{}, {Frame{SharedBytes(std::vector<u8>{0xFF}), {}, {}}}}, "broken");
    }};
  };
  SDL_InitSubSystem(SDL_INIT_VIDEO);
  CHECK_NOTHROW(play(drop_then_close("good.dff")));
  CHECK_THROWS_WITH(play(drop_then_close("missing.dff")), ContainsSubstring("broken: frame 0"));
  SDL_QuitSubSystem(SDL_INIT_VIDEO);
}

}  // namespace vaquita::test
