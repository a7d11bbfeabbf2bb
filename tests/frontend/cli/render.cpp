#include <nlohmann/json.hpp>

#include "frontend/cli/workspace.hpp"

namespace vaquita::test {

TEST_CASE("render writes a PNG for each picture, and --hash is the hash of each") {
  const Workspace here;
  here.put("a.dff", Film{white, black, white});
  const auto hashes = here.succeed("vaquita render a.dff -o new/out --hash").lines();
  CHECK(here.list("new/out") == Names{"frame_0000.png", "frame_0001.png", "frame_0002.png"});
  const Image second = here.image("new/out/frame_0001.png");
  CHECK(second.bounds() == Film::screen);
  CHECK(second.at(16, 16) == black);
  REQUIRE(hashes.size() == 3);
  CHECK(hashes[1] == fmt::format("{:016x}", hash(second)));
  CHECK(hashes[0] == hashes[2]);
  CHECK(hashes[0] != hashes[1]);
  CHECK(here.succeed("cat a.dff | vaquita render - --hash --threads 3").lines() == hashes);
}

TEST_CASE("--frames picks pictures and keeps their numbers") {
  const Workspace here;
  here.put("a.dff", Film{red, green, white, black});
  here.succeed("vaquita render a.dff -o middle --frames 1-2 --source color");
  CHECK(here.list("middle") == Names{"frame_0001.png", "frame_0002.png"});
  CHECK(here.image("middle/frame_0001.png").at(16, 16) == green);
  CHECK(here.succeed("vaquita render a.dff --hash --frames 3").lines().size() == 1);
  CHECK(here.succeed("vaquita render a.dff --hash --frames 1-").lines().size() == 3);
  CHECK(here.succeed("vaquita render a.dff --hash --frames 2-99").lines().size() == 2);
  CHECK_THAT(here.refusal("vaquita render a.dff --hash --frames 4"),
             ContainsSubstring("no frame 4; it has 4"));
}

TEST_CASE("a ROM gives one frame unless asked for more, and only a file hides it") {
  const Workspace here;
  const auto hashes = here.succeed("vaquita render cube -o cube --hash --frames 0-1").lines();
  REQUIRE(hashes.size() == 2);
  CHECK(here.succeed("vaquita render cube --hash").lines() == std::vector{hashes[0]});
  here.put("triangle", Film{red, red, red});
  CHECK(here.succeed("vaquita render triangle --hash").lines().size() == 3);
  CHECK_THAT(here.refusal("vaquita render cubee --hash"), ContainsSubstring("no such ROM"));
}

TEST_CASE("--source depth loses nothing") {
  const Workspace here;
  Film film;
  film.flat_depth(0x12'3456);
  film.fill(Film::box);
  here.put("a.dff", film.show());
  here.succeed("vaquita render a.dff -o out --source depth");
  CHECK(here.image("out/frame_0000.png").at(16, 16) == Rgba8{0x12, 0x34, 0x56});
  CHECK(here.image("out/frame_0000.png").at(40, 40) == white);
}

TEST_CASE("--until-draw stops early, and --overlay shows the work") {
  const Workspace here;
  here.put("a.dff", Film{blue, green});
  here.succeed("vaquita render a.dff -o first --until-draw 0 --frames 1");
  CHECK(here.list("first") == Names{"frame_0001.png"});
  CHECK(here.image("first/frame_0001.png") == Image(64, 48, blue));

  here.succeed("vaquita render a.dff -o heat --overlay overdraw");
  const Image heat = here.image("heat/frame_0000.png");  // Of a blue box on blue.
  CHECK(heat.at(16, 16) != heat.at(40, 40));
}

TEST_CASE("two passes into overlapping lines of one XFB are one picture") {
  const Workspace here;
  constexpr Rect half{0, 0, 64, 242};
  Film film;
  for (int picture = 0; picture < 2; ++picture) {
    film.fill(half, white);
    film.show(half);
    film.fill(half, black);
    film.show(half, Film::copy_address + 238 * 64 * 2);
  }
  here.put("a.dff", film);
  here.succeed("vaquita render a.dff -o out --source " + GENERATE(std::string("display"), "color"));
  CHECK(here.list("out").size() == 2);
  const Image picture = here.image("out/frame_0001.png");
  REQUIRE(picture.height == 480);
  CHECK(picture.at(5, 237).g > 250);
  CHECK(picture.at(5, 238) == black);
}

TEST_CASE("raw bytes run from a file or a pipe, with memory from files") {
  const Workspace here;
  Script list;
  list.fill(Film::box, green);
  list.pad();
  Film film;
  film.call_list(0x1000'0100, static_cast<u32>(list.size()));
  write_file(here / "list@1.bin", list.bytes());
  write_file(here / "fifo.bin", film.show().capture.frames[0].commands);

  const std::string options = " --raw --memory list@1.bin@0x90000100 --source color -o out";
  here.succeed(GENERATE(std::string("vaquita render fifo.bin"), "vaquita render - <fifo.bin") +
               options);
  CHECK(here.image("out/frame_0000.png").at(16, 16) == green);
  CHECK_THAT(here.refusal("vaquita render fifo.bin --memory fifo.bin@0x17FFFFF" + options),
             ContainsSubstring("outside the console's memory"));
}

TEST_CASE("repeated diagnostics make one warning and a count") {
  const Workspace here;
  Film film;
  for (int call = 0; call < 5; ++call) film.call_list(0x0300'0000, 32);
  here.put("a.dff", film.show());
  const Outcome outcome = here.shell("vaquita render a.dff --hash");
  CHECK(outcome.code == 0);
  CHECK_THAT(outcome.err, ContainsSubstring("warning: a.dff: frame 0, offset "));
  CHECK_THAT(outcome.err, ContainsSubstring("address outside memory: 4 more"));
}

TEST_CASE("a stream that goes wrong gives the frames before the fault") {
  const Workspace here;
  Film film{red, green};
  const bool truncated = GENERATE(false, true);
  if (!truncated) film.put(u8{0x18});
  here.put("a.dff", film.show());
  if (truncated) here.succeed("truncate -s -3 a.dff");
  CHECK_THAT(here.refusal("vaquita render a.dff -o out"),
             ContainsSubstring("a.dff: frame 2, offset "));
  CHECK(here.list("out") == Names{"frame_0000.png", "frame_0001.png"});
  CHECK(here.succeed("vaquita render a.dff --hash --frames 0-1").lines().size() == 2);
}

TEST_CASE("bad files and bad options get one line") {
  const Workspace here;
  here.put("a.dff", Film{red});
  here.put("blank.dff", Film());
  save(Image(4, 4), here / "image.png");
  here.succeed(": >empty.dff; head -c 60 a.dff >short.dff; printf '\\x61\\x00' >cut.bin");
  const auto [arguments, cause] = GENERATE(table<std::string, std::string>({
      {"absent.dff --hash", "absent.dff: cannot read"},
      {"empty.dff --hash", "empty.dff: offset 0x0: the file is empty"},
      {"short.dff --hash", "short.dff: offset 0x0: the file ends at 0x3c"},
      {"image.png --hash", "image.png: offset 0x0: not a FIFO log"},
      {"blank.dff --hash", "no display copy"},
      {"cut.bin --raw --hash", "cut.bin: frame 0, offset 0:"},
      {"a.dff --raw --hash", "not raw commands"},
      {"$'new\\nline.dff' --hash", "new\\x0aline.dff"},
      {"a.dff", "-o DIR or --hash"},
      {"a.dff -o a.dff/frames", "Not a directory"},
      {"a.dff --hash --frames 3-1", "--frames: expected"},
      {"a.dff --hash --threads 999", "0 to 256"},
      {"a.dff --hash --simd abacus", "abacus"},
      {"a.dff --hash --source stencil", "display|color|depth"},
      {"a.dff --hash --memory a.dff@0", "needs --raw"},
      {"a.dff --hash --wrong", "--wrong"},
      {"a.dff --hash >/dev/full", "standard output: cannot write"},
  }));
  CHECK_THAT(here.refusal("vaquita render " + arguments), ContainsSubstring(cause));
}

TEST_CASE("names outside ASCII, and every byte in a pipe, come through unchanged") {
  const Workspace here;
  const std::string name = "Grüße 日本 🐬";
  here.put(name + "/" + name + ".dff", Film{{'\n', '\r', 0x1A}});  // Ctrl-Z ends a text on Windows.
  const std::string start = "set -e; name='" + name + R"('; cd "$name"; )";
  CHECK_THAT(here.succeed(start + R"(vaquita info "$name.dff")").out, ContainsSubstring(name));
  here.succeed(start + R"(cat "$name.dff" | vaquita dis - | vaquita asm - -o - |
      vaquita render - --source color -o "$name")");
  CHECK(here.image(name + "/" + name + "/frame_0000.png").at(16, 16) == Rgba8{'\n', '\r', 0x1A});
}

TEST_CASE("a file alone, as when it is dropped on the program, is played") {
  const Workspace here;
  write_file(here / "a.gxs", "z_mod\n");
  write_file(here / "roms", "z_mod\n");
  CHECK(here.refusal("vaquita a.gxs") == here.refusal("vaquita play a.gxs"));
  CHECK_THAT(here.succeed("vaquita roms").out, ContainsSubstring("cube"));
}

TEST_CASE("info counts what a stream does, and its JSON takes any file name", "[posix]") {
  const Workspace here;
  here.put(awkward_name + ".dff", Film{red, green});
  CHECK_THAT(here.succeed("vaquita info *.dff").out, ContainsSubstring("picture sizes    64x48\n"));
  const auto facts = nlohmann::json::parse(here.succeed("vaquita info --json *.dff").out);
  CHECK_THAT(facts["name"].get<std::string>(),
             ContainsSubstring("\"'\\\n\uFFFD\x01 ネズミイルカ.dff"));
  CHECK(facts["frames"] == 2);
  CHECK(facts["draws"] == 4);
  CHECK(facts["vertices"] == 16);
  CHECK(facts["console"] == "gamecube");
}

}  // namespace vaquita::test
