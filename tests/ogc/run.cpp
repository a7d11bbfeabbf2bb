#include <csignal>

#include "frontend/cli/workspace.hpp"

namespace vaquita::test {
namespace {

const std::string run_tiles = "vaquita run '" VAQUITA_TILES "' ";

bool is_red_at(const Image& picture, int x, int y) {
  return picture.at(x, y).r > 240 && picture.at(x, y).g < 16;
}

}  // namespace

TEST_CASE_METHOD(Workspace, "--frames saves a range, and ends a program that would go on") {
  CHECK(succeed(run_tiles + "--headless --frames 1-2 -o out").out == "Hello from the console\n");
  CHECK(list("out") == Names{"frame_0001.png", "frame_0002.png"});
  CHECK(is_red_at(image("out/frame_0001.png"), 116, 16));
  CHECK(is_red_at(image("out/frame_0002.png"), 216, 16));
  CHECK_FALSE(is_red_at(image("out/frame_0002.png"), 116, 16));
}

TEST_CASE_METHOD(Workspace, "a recording replays as the program ran, and is the same every time") {
  const int first = GENERATE(0, 2);
  const std::string range = fmt::format("--headless --frames {}-3 ", first);
  succeed(run_tiles + range + "-o live --record a.dff");
  succeed("'" VAQUITA_TILES "' " + range + "--record=b.dff");
  CHECK(text("a.dff") == text("b.dff"));
  succeed("vaquita render a.dff -o replay && vaquita check a.dff");
  CHECK(std::ssize(list("replay")) == 4 - first);
  CHECK(image("live/frame_0003.png") == image(fmt::format("replay/frame_{:04}.png", 3 - first)));
}

TEST_CASE_METHOD(Workspace, "a script steers the program, which may end by itself") {
  write_file(*this / "keys.txt", "1 down\n2 home\n");
  CHECK_THAT(succeed(run_tiles + "--headless --input keys.txt --record a.dff -o out").out,
             ContainsSubstring("Goodbye"));
  CHECK(list("out").size() == 2);
  CHECK(is_red_at(image("out/frame_0001.png"), 116, 116));
  CHECK(open_dff(*this / "a.dff")->frame_count() == 2);
  CHECK_THAT(refusal(run_tiles + "--headless --input keys.txt --frames 5 -o late >/dev/null"),
             ContainsSubstring("ended after 2 frames"));
}

TEST_CASE_METHOD(Workspace, "a hazard is printed once, and fails the run only with --strict") {
  const Outcome lenient = shell(run_tiles + "--headless --frames 0-2 -- careless");
  CHECK(lenient.code == 0);
  CHECK(std::ranges::count(lenient.err, '\n') == 1);
  CHECK_THAT(lenient.err, ContainsSubstring("tiles.c:") && ContainsSubstring("[vertex-count]"));
  CHECK(shell(run_tiles + "--headless --frames 0-2 --strict -- careless").code == 1);
  succeed(run_tiles + "--headless --frames 0-2 --strict");
}

TEST_CASE_METHOD(Workspace, "a .gxtest file tests a source build, and leaves no recording") {
  const auto test = [this](const std::string& lines, const std::string& options = {}) {
    write_file(*this / "a.gxtest", "program \"" VAQUITA_TILES "\"\nframes 1-2\n" + lines);
    return shell("mkdir -p temporary; TMPDIR=temporary vaquita test . " + options);
  };
  CHECK(test("1 down", "--update").code == 0);
  CHECK(list("a") == Names{"frame_0001.png", "frame_0002.png"});
  CHECK(is_red_at(image("a/frame_0001.png"), 116, 116));
  CHECK(test("1 down").code == 0);
  CHECK(shell("vaquita diff a/frame_0002.png a.gxtest --frames 2").code == 0);

  CHECK_THAT(test("").out, ContainsSubstring("pixels: frame 1, draw "));
  CHECK_THAT(test("1 down\n2 home").out,
             ContainsSubstring("it ended after 2 frames") && ContainsSubstring("> Goodbye"));
  CHECK_THAT(test("arguments careless\nstrict").out, ContainsSubstring("[vertex-count]"));
  CHECK(list("temporary").empty());
}

TEST_CASE_METHOD(Workspace, "text and blanking are in the frames, and interrupts end a bare loop") {
  CHECK_THAT(succeed(run_tiles + "--headless --frames 0-5 -o out -- text").out,
             ContainsSubstring("Loading"));
  CHECK(image("out/frame_0002.png").at(4, 8) == Rgba8{255, 255, 255});
  CHECK(is_red_at(image("out/frame_0003.png"), 16, 16));
  CHECK(hash(image("out/frame_0004.png")) == hash(Image(640, 480)));
  CHECK(is_red_at(image("out/frame_0005.png"), 216, 16));

  // A test sees the same frames, whether or not it reaches a display copy.
  for (const char* frames : {"1", "0-5"}) {
    write_file(*this / "a.gxtest",
               fmt::format("program \"{}\"\narguments text\nframes {}\n", VAQUITA_TILES, frames));
    succeed("vaquita test a.gxtest --update && vaquita test a.gxtest");
  }
  succeed("diff -r a out");
}

TEST_CASE_METHOD(Workspace, "a run that fails leaves its own frames, and never an old recording") {
  const std::string record = run_tiles + "--headless --record a.dff ";
  CHECK(shell(record + "-- killed").code != 0);
  CHECK(open_dff(*this / "a.dff")->frame_count() == 2);
  CHECK_THAT(refusal(record + "--input a.dff"), ContainsSubstring("would replace an input"));
  CHECK(list() == Names{"a.dff"});
  CHECK(shell(record + "--frames 1 --strict -- careless").code == 1);
  CHECK(list().empty());
}

TEST_CASE_METHOD(Workspace, "record takes a test's source build, with its script") {
  write_file(*this / "a.gxtest", "program \"" VAQUITA_TILES "\"\nframes 1\n1 down\n");
  CHECK(shell("vaquita record a.gxtest -o b.gxs && vaquita render b.gxs -o out").code == 0);
  CHECK(list("out").size() == 2);
  CHECK(is_red_at(image("out/frame_0001.png"), 116, 116));
}

TEST_CASE_METHOD(Workspace, "Ctrl-C during a test leaves nothing in the temporary folder") {
  write_file(*this / "a.gxtest", "program game\nframes 0\n");
  CHECK(shell(R"(printf '#!/bin/sh\nkill -INT $PPID' >game; chmod +x game; mkdir temporary
                 TMPDIR=temporary vaquita test .; exit $?)")
            .code == 128 + SIGINT);
  CHECK(list("temporary").empty());
}

TEST_CASE_METHOD(Workspace, "a headless program that never draws is stopped") {
  const Outcome outcome = shell(run_tiles + "--headless -- idle");
  CHECK(outcome.code == 0);
  CHECK_THAT(outcome.err, ContainsSubstring("nothing new to see"));
}

TEST_CASE_METHOD(Workspace, "run refuses what it cannot start") {
  CHECK_THAT(refusal("vaquita run missing"),
             ContainsSubstring("missing: cannot read: No such file"));
  CHECK_THAT(refusal("echo x >game && chmod +x game && vaquita run game"),
             ContainsSubstring("vaquita_add_homebrew"));
  CHECK_THAT(refusal("echo x >boot.dol && vaquita run boot.dol"),
             ContainsSubstring("boot.dol: offset 0x0"));
  CHECK_THAT(refusal(run_tiles + "--frames 3-1"), ContainsSubstring("--frames"));
  CHECK_THAT(refusal(run_tiles + "--headless --input missing.txt"),
             ContainsSubstring("missing.txt"));
}

}  // namespace vaquita::test
