// What an output may replace, and what its name says of its format.
#include <stb_image.h>

#include "frontend/cli/workspace.hpp"

namespace vaquita::test {

TEST_CASE_METHOD(Workspace, "a refused output leaves every file as it was") {
  put("a.dff", Film{red, green});
  succeed(R"(vaquita dis a.dff -o a.gxs; vaquita render a.gxs -o a; cp a/frame_0000.png p.png
      ln -s a.dff soft.dff; ln a.dff hard.dff; ln -s new.html new.xml; touch empty.json
      echo '<filepath="p.png" id="p" />' >p.scf; echo 'int f();' >own.h; echo '<app/>' >meta.xml
      cp a.gxs text.dff; cp a.gxs script; mkdir linked; ln -s ../own.h linked/frame_0001.png)");
  const std::string listing = "find . | sort; find . -type f | sort | xargs md5sum";
  const std::string before = succeed(listing).out;
  const std::string input = "would replace an input";
  const std::string kind = "would replace a file that is not";
  std::vector<std::pair<std::string, std::string>> cases{
      {"dis a.gxs -o a/../a.gxs", input},
      {"asm a.dff -o soft.dff", input},
      {"asm a.dff -o hard.dff", input},
      {"tex p.scf -o p.png", input},
      {"diff a.dff p.png -o p.png", input},
      {"render a.dff --raw --memory a/frame_0001.png@0 -o a", input},
      {"profile a.dff --constants empty.json --trace empty.json", input},
      {"test --report a.gxs a.dff", "ends in .html"},
      {"asm a.gxs -o b.gxs", "ends in .dff"},
      {"record cube -o b.png", "ends in .dff or .gxs"},
      {"diff a.dff a.gxs -o b.jpg", "ends in .png"},
      {"render a.dff -o b.mp4", "expected a folder"},
      {"render a.dff -o - --hash", "cannot share"},
      {"render a.dff --frames 2 -o b.gif", "no frame 2"},
      {"record a.dff -o soft.dff", input},
      {"record a.dff --frames 2 -o a.gxs", "no frame 2"},
      {"render a.dff -o b.png", "holds one frame"},
      {"test a.gxs --junit meta.xml", kind},
      {"tex p.scf -o p.tpl --header own.h", kind},
      {"record cube -o text.dff", kind},
      {"profile a.dff --trace script", kind},
      {"tex p.scf -o p.tpl --depfile absent/p.d", "cannot write: No such file"},
      {"test a.gxs --report a.gxs/page.html", "cannot write: Not a directory"},
      {"profile a.dff --trace a", "it is a folder"},
  };
  // Wine knows neither the links nor the standard input of this shell for what they are.
  if (!other_build())
    cases.insert(cases.end(), {{"dis a.gxs -o absent/../a.gxs", "cannot write: No such file"},
                               {"dis - -o a.gxs <a.gxs", input},
                               {"test a.gxs --report new.html --junit new.xml",
                                "two outputs cannot be one file"},
                               {"render a.dff -o linked", kind}});
  for (const auto& [command, cause] : cases) {
    const Outcome outcome = shell("vaquita " + command);
    CAPTURE(command, outcome.err);
    CHECK(
        (outcome.code == 2 && outcome.out.empty() && outcome.err.find(cause) != std::string::npos));
  }
  CHECK(succeed(listing).out == before);
}

TEST_CASE_METHOD(Workspace, "an output has the format of its name, and replaces its own kind") {
  put("a.dff", Film{red, green});
  write_file(*this / "p.scf", R"(<filepath="one.png" id="p" />)");
  succeed(R"(set -e; for round in first second; do
      vaquita render a.dff --frames 1 -o one.png; vaquita render a.dff -o run.v2
      vaquita record cube -o c.gxs; vaquita record cube -o c.dff; vaquita dis a.dff -o /dev/null
      vaquita test a.dff --update --report new/r.html --junit new/r.xml
      vaquita profile a.dff --trace t.json; vaquita tex p.scf -o p.tpl --header p.h --depfile p.d
    done; vaquita diff c.gxs c.dff)");
  CHECK(text("one.png") == text("run.v2/frame_0001.png"));
  CHECK(text("c.gxs").starts_with("gxs 1\n"));
}

TEST_CASE_METHOD(Workspace, "a GIF and a Y4M stream hold the frames, and keep time") {
  put("a.dff", Film{red, green, red, red, red, blue, green});
  succeed(
      "vaquita render a.dff --source color -o a.gif && vaquita render a.dff --source color -o "
      "a.gif");
  const std::string gif = text("a.gif");
  int width = 0;
  int height = 0;
  int frames = 0;
  int* delays = nullptr;
  u8* const pixels = stbi_load_gif_from_memory(as_bytes(gif).data(), static_cast<int>(gif.size()),
                                               &delays, &width, &height, &frames, nullptr, 4);
  // Six frames of 1/60 s become five of 20 ms.
  REQUIRE(std::array{width, height, frames, delays[0]} == std::array{64, 48, 6, 20});
  const auto gif_pixel = [&](int frame, int x, int y) {
    const u8* const parts = &pixels[4 * ((frame * height + y) * width + x)];
    return Rgba8{parts[0], parts[1], parts[2]};
  };
  CHECK(std::array{gif_pixel(0, 9, 9), gif_pixel(1, 9, 9), gif_pixel(2, 40, 9),
                   gif_pixel(5, 9, 9)} == std::array{red, green, blue, green});
  stbi_image_free(pixels);
  stbi_image_free(delays);

  succeed("vaquita render a.dff --source color --frames 1-2 -o - >a.y4m");
  const std::string video = text("a.y4m");
  const std::size_t plane = 64 * 48;
  const std::size_t first = video.find("FRAME\n") + 6;
  REQUIRE((video.starts_with("YUV4MPEG2 W64 H48 F60:1 ") && video.size() == first + 6 * plane + 6));
  // BT.601 gives these for pure green.
  const u8* const box = &as_bytes(video)[first + 9 * 64 + 9];
  CHECK(std::array<int, 3>{box[0], box[plane], box[2 * plane]} == std::array{145, 54, 34});
}

TEST_CASE_METHOD(Workspace, "record trims a capture, a pipe or a model to the same frames") {
  put("a.dff", Film{red, green, blue, red});
  write_file(*this / "m.obj", "v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n");
  for (const std::string input :
       {"a.dff", "a.dff --frames 1-2", "- --frames 2- <a.dff", "m.obj --frames 2-3 --set spin=5"}) {
    CAPTURE(input);
    CHECK(succeed("vaquita record -o t.dff " + input + " && vaquita render t.dff --hash").out ==
          succeed("vaquita render --hash " + input).out);
  }
  succeed("vaquita record m.obj -o m.dff && vaquita diff m.dff m.obj");
}

}  // namespace vaquita::test
