// What needs no display.
#include <nlohmann/json.hpp>

#include "frontend/cli/workspace.hpp"

namespace vaquita::test {

TEST_CASE("pixel prints a history as JSON") {
  const Workspace folder;
  folder.put("film.dff", Film{red, green});
  const auto history =
      nlohmann::json::parse(folder.succeed("vaquita pixel film.dff 10 20 --frame 1 --json").out);
  CHECK(history["color"] == nlohmann::json{0, 255, 0, 255});
  CHECK(history["depth"] == history["fragments"][1]["depth_after"]);
  REQUIRE(history["fragments"].size() == 2);
  CHECK(history["fragments"][0]["draw"] == 0);
  CHECK(history["fragments"][0]["color_after"] == nlohmann::json{0, 0, 255, 255});
  CHECK(history["fragments"][1]["fate"] == "written");
  CHECK(history["clears"].empty());
}

TEST_CASE("pixel finds the bug of the debugger's manual") {
  const std::string history =
      Workspace()
          .succeed("vaquita pixel " VAQUITA_SOURCE_DIR "/docs/examples/trees.gxs 90 200")
          .out;
  CHECK_THAT(history,
             ContainsSubstring("draw 0, triangle 1: failed the alpha test, but stored its depth"));
  CHECK_THAT(history, ContainsSubstring("draw 5, triangle 1: failed early z"));
  CHECK_THAT(history, ContainsSubstring("ends as (0, 0, 0, 255)"));
}

TEST_CASE("pixel refuses a place or a frame that is not there") {
  const Workspace folder;
  folder.put("film.dff", Film{red});
  CHECK_THAT(folder.refusal("vaquita pixel film.dff 0 528"), ContainsSubstring("outside"));
  CHECK_THAT(folder.refusal("vaquita pixel film.dff 0 0 --frame 1"),
             ContainsSubstring("film.dff: there is no frame 1"));
}

TEST_CASE("funnel and pixel say why a draw is missing") {
  const Workspace folder;
  write_file(folder / "culled.gxs",
             "gen_mode cull=front\ndraw triangles\n"
             "-1 1 0.5, 9 9 9 9\n1 1 0.5, 9 9 9 9\n-1 -1 0.5, 9 9 9 9\ncopy to_xfb\n");
  const auto output = [&](const std::string& command) { return folder.succeed(command).out; };
  const std::string reason = "culled for winding clockwise (cull=front)";
  CHECK(output("vaquita funnel culled.gxs").ends_with("left nothing\ndraw 0: " + reason + "\n"));
  CHECK(output("vaquita funnel culled.gxs --draw 0")
            .starts_with("draw 0: its one triangle is " + reason));
  CHECK_THAT(output("vaquita pixel culled.gxs 9 9"),
             ContainsSubstring("would cover it, but is " + reason));
  CHECK(nlohmann::json::parse(
            output("vaquita funnel culled.gxs --json"))["draws"][0]["fates"]["culled"] == 1);
  CHECK(nlohmann::json::parse(output("vaquita pixel culled.gxs 9 9 --json"))["missed"][0]["fate"] ==
        "culled");
  CHECK_THAT(folder.refusal("vaquita funnel culled.gxs --draw 1"), ContainsSubstring("has 1 draw"));
}

TEST_CASE("render writes overlays, and frames up to a draw") {
  const Workspace folder;
  folder.put("film.dff", Film{red, green});
  folder.succeed("vaquita render film.dff --until-draw 0 -o early");
  CHECK(folder.image("early/frame_0001.png") == Image(64, 48, blue));
  folder.succeed("vaquita render film.dff --until-draw 1 --frames 1 -o late");
  CHECK(folder.list("late") == Names{"frame_0001.png"});
  CHECK(folder.image("late/frame_0001.png").at(10, 10) == green);

  folder.succeed("vaquita render film.dff --overlay overdraw -o heat");
  const Image heat = folder.image("heat/frame_0000.png");
  CHECK(heat.at(10, 10) != heat.at(40, 40));
  CHECK(heat.at(40, 10) == heat.at(40, 40));
  CHECK_THAT(folder.refusal("vaquita render film.dff --overlay wires -o heat"),
             ContainsSubstring("wireframe"));
}

TEST_CASE("With no display, the window is refused in one line") {
  const std::string command = GENERATE("play", "play triangle", "debug triangle");
  const std::string bare =
      "env -u DISPLAY -u WAYLAND_DISPLAY -u SDL_VIDEODRIVER XDG_RUNTIME_DIR=$PWD ";
  CHECK_THAT(Workspace().refusal(bare + "vaquita " + command),
             ContainsSubstring("there is no display"));
}

}  // namespace vaquita::test
