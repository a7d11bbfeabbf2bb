// Drives the real window from outside, as a user would. The title tells how far it has come.
#include <vaquita/inspect.hpp>
#include <vaquita/stream/input.hpp>

#include "frontend/cli/workspace.hpp"

namespace vaquita::test {
namespace {

/// Runs `vaquita ARGUMENTS`, then the user's actions, and gives the program's outcome.
Outcome drive(const Workspace& folder, const std::string& arguments, const std::string& actions) {
  const std::string helpers = R"sh(
    program=$!
    trap 'kill $program 2>/dev/null' EXIT
    window=$(timeout 30 xdotool search --sync --onlyvisible --name 'Vaquita$' | tail -1)
    title() {
      for try in $(seq 300); do
        xdotool getwindowname $window | grep -q "$1" && return
        sleep 0.05
      done
      echo "waited for '$1', but the title is: $(xdotool getwindowname $window)" >&2
      exit 99
    }
    click() { xdotool mousemove --window $window $1 $2 click ${3:-1}; }
    press() { xdotool key "$@"; }
    xdotool windowfocus --sync $window
  )sh";
  return folder.shell("vaquita " + arguments + " --scale 1 &" + helpers + actions +
                      "\nwait $program");
}

void expect_success(const Outcome& outcome) {
  INFO(outcome.err);
  REQUIRE(outcome.code == 0);
}

Rgba8 color_in(const std::filesystem::path& stream, Point pixel) {
  const std::unique_ptr<Source> source = open_stream(stream);
  inspect::Session session(borrow(*source));
  return pixel_history(session.inspector(), pixel).result.color;
}

}  // namespace

TEST_CASE("The debugger picks a draw, traces a pixel, edits and saves", "[.window]") {
  const Workspace folder;
  std::filesystem::copy(VAQUITA_SOURCE_DIR "/docs/examples/trees.gxs", folder / "trees.gxs");
  const std::string original = folder.text("trees.gxs");
  constexpr Point hole{90, 200};
  constexpr Point far_tree{505, 320};
  REQUIRE(color_in(folder / "trees.gxs", hole) == black);

  expect_success(drive(folder, "debug trees.gxs", R"(
    title 'frame 0 of 1 - paused'
    click 100 154;    title 'draw 2 '    # In the list.
    press Delete;     title edited
    click 780 120 3;  title 'draw 5 '    # The sky, by the history of one of its pixels.
    press ctrl+z;     title 'gxs - frame'
    press Up Up Up;   title 'draw 2 '
    press Delete;     title edited

    press 3; click 1000 76; xdotool type pixel_control; press Return
    click 1060 213                       # Its early_z.
    press ctrl+s; sleep 0.5; xdotool type trees.gxs; press Return; sleep 0.5
    press ctrl+a; xdotool type fixed.dff; press Return
    title 'gxs - frame'
    press Escape Escape)"));

  CHECK(folder.text("trees.gxs") == original);
  CHECK(color_in(folder / "fixed.dff", hole).b > 150);
  CHECK(color_in(folder / "fixed.dff", far_tree) != color_in(folder / "trees.gxs", far_tree));
}

TEST_CASE("The debugger goes to a frame by its number or its bar, and keeps the draw",
          "[.window]") {
  expect_success(drive(Workspace(), "debug triangle", R"(
    press Up;        title 'frame 0, draw 0'
    press Right;     title 'frame 1, draw 0'
    press g; sleep 0.5; xdotool type 12; press Return
    title 'frame 12, draw 0'
    click 330 704;   title 'frame [3-6][0-9], draw 0'
    press Escape Escape)"));
}

TEST_CASE("The player pauses, steps, loops and takes screenshots", "[.window]") {
  const Workspace folder;
  folder.put("film.dff", Film{red, green, white});
  expect_success(drive(folder, "play film.dff", R"(
    title ' fps - .* ms on a GameCube'
    press space Home;  title 'frame 0 of 3 - paused'
    press Right Right; title 'frame 2 '
    press Right;       title 'frame 0 '
    press Right s s
    press l space;     title 'frame 2 of 3 - paused'
    press F12 Up;      title 'frame 2 of 3, draw 1'
    press Escape Escape)"));
  folder.succeed("vaquita render film.dff -o frames");
  CHECK(folder.image("film-frame_0001.png") == folder.image("frames/frame_0001.png"));
  CHECK(folder.list().contains("film-frame_0001-2.png"));
}

TEST_CASE("A text stream is reloaded on save, and a mistake in it is survived", "[.window]") {
  const Workspace folder;
  write_file(folder / "scene.gxs", "copy to_xfb\n");
  const Outcome outcome = drive(folder, "play scene.gxs --paused", R"(
    title 'of 1 '
    echo 'cpoy' > scene.gxs; sleep 0.5
    printf 'copy to_xfb\ncopy to_xfb\n' > new; mv new scene.gxs; title 'of 2 '
    echo 'cpoy' > scene.gxs; sleep 1
    press Escape)");
  CHECK(outcome.code == 2);
  CHECK_THAT(outcome.err, ContainsSubstring("scene.gxs:1:1"));
}

TEST_CASE("The gallery opens a ROM, and takes the user back", "[.window]") {
  expect_success(drive(Workspace(), "play", R"(
    click 100 150; title 'triangle - frame'
    press Escape;  title '^Vaquita'
    press Escape)"));
}

TEST_CASE("The course and its controls work by keyboard and by mouse", "[.window]") {
  const Workspace folder;
  expect_success(drive(folder, "play", R"(
    press Right Return;    title '^cube'
    press Next;            title '^projection'
    press space Home;      title 'frame 0 - paused'
    press Down Right Right s
    press Next;            title '^guard-band'
    press space Home;      title 'frame 0 - paused'
    click 430 360; sleep 0.2; press s
    press Escape;          title '^Vaquita'
    press Escape)"));
  folder.succeed(
      "vaquita diff projection projection-frame_0000.png --set fov=50.5 && "
      "vaquita diff guard-band guard-band-frame_0000.png --set triangle=320,240");
}

TEST_CASE("Unsaved edits are not thrown away by one key", "[.window]") {
  expect_success(drive(Workspace(), "debug triangle", R"(
    press Up Delete; title edited
    press Escape Escape F12; title 'edited.*draw 0'
    press Escape Escape)"));
}

}  // namespace vaquita::test
