// Every command counts frames, draws and offsets in the same way.
#include <nlohmann/json.hpp>

#include "frontend/cli/workspace.hpp"

namespace vaquita::test {
namespace {

std::string quad(int red) {
  return fmt::format(
      "draw quads\n-1 1 0.5, {0} 0 0 255\n1 1 0.5, {0} 0 0 255\n"
      "1 -1 0.5, {0} 0 0 255\n-1 -1 0.5, {0} 0 0 255\n",
      red);
}

/// Three pictures in two frames of the file. The second picture has two passes, one in each, and
/// its last draw has a hazard.
std::string stream(int last_red) {
  return "gxs 1\nframe\n" + quad(10) + "copy to_xfb\n" + "copy_size width=640 height=240\n" +
         quad(20) + "copy_destination address=0x1000000\ncopy to_xfb clamp_top\nframe\n" +
         quad(30) + "channel_count 2\n" + quad(last_red) + "channel_count 1\n" +
         "copy_destination address=0x104b000\ncopy to_xfb clamp_bottom\n" + quad(50) +
         "copy to_xfb\n";
}

// A BP write takes 5 bytes, an XF write of one word 9, and a quad 3 + 4 * 16.
constexpr int offset_of_draw_2 = 5 + 67 + 5 + 5 + 67 + 9;

}  // namespace

TEST_CASE_METHOD(Workspace,
                 "a frame is a picture, and a draw counts from its start, in every command") {
  write_file(*this / "a.gxs", stream(40));
  write_file(*this / "b.gxs", stream(140));
  const auto json = [&](const std::string& command) {
    return nlohmann::json::parse(shell("vaquita " + command + " --json").out);
  };

  CHECK(succeed("vaquita render a.gxs --hash").lines().size() == 3);
  CHECK(succeed("vaquita render a.gxs --hash --overlay overdraw").lines().size() == 3);
  CHECK(json("info a.gxs")["frames"] == 3);
  for (const std::string command :
       {"render a.gxs --hash --frames 3", "pixel a.gxs 1 1 --frame 3", "check a.gxs --frames 3",
        "dis a.gxs --frames 3", "profile a.gxs --frames 3"})
    CHECK_THAT(refusal("vaquita " + command), ContainsSubstring("there is no frame 3; it has 3"));

  const auto pixel = json("pixel a.gxs 1 1 --frame 1");
  CHECK(pixel["color"][0] == 40);
  CHECK(pixel["fragments"].back()["draw"] == 2);

  for (const std::string range : {"", " --frames 1"}) {
    const auto finding = json("check a.gxs" + range)["findings"].at(0);
    CHECK(finding["frame"] == 1);
    CHECK(finding["draw"] == 2);
    CHECK(finding["offset"] == offset_of_draw_2);
    CHECK(finding["set_by"]["offset"] == offset_of_draw_2 - 9);
  }
  for (const std::string range : {"0", "2"})
    CHECK(json("check a.gxs --frames " + range)["findings"].empty());

  const auto timed = json("profile a.gxs --frames 1")["frames"][0]["draws"].at(2);
  CHECK(timed["draw"] == 2);
  CHECK(timed["offset"] == offset_of_draw_2);

  CHECK_THAT(succeed("vaquita dis a.gxs --offsets").out,
             ContainsSubstring(fmt::format("# offset {}, draw 2:", offset_of_draw_2)));
  CHECK(succeed("vaquita dis a.gxs --frames 1 | vaquita render - --hash").out ==
        succeed("vaquita render a.gxs --frames 1 --hash").out);

  const std::string place = fmt::format("draw 2 at offset {}", offset_of_draw_2);
  CHECK_THAT(shell("vaquita diff a.gxs b.gxs").out,
             ContainsSubstring("frame 1, draw 2") && ContainsSubstring(place));
  succeed("vaquita test a.gxs --update && cp b.gxs a.gxs");
  CHECK_THAT(shell("vaquita test a.gxs").out, ContainsSubstring("frame 1, " + place));

  succeed("vaquita render a.gxs --frames 1 --until-draw 1 -o early");
  CHECK(image("early/frame_0001.png").at(0, 239).r == 20);
  CHECK(image("early/frame_0001.png").at(0, 240).r == 30);
}

TEST_CASE_METHOD(Workspace, "the EFB of a stream that displays nothing can still be looked at") {
  write_file(*this / "a.gxs", "gxs 1\n" + quad(10) + quad(20));
  succeed("vaquita render a.gxs --until-draw 0 -o early");
  CHECK(image("early/frame_0000.png").at(1, 1).r == 10);
  CHECK(succeed("vaquita render a.gxs --overlay overdraw --hash").lines().size() == 1);
  CHECK_THAT(succeed("vaquita pixel a.gxs 1 1").out, ContainsSubstring("ends as (20, 0, 0"));
  for (const std::string options : {"", " --until-draw 0 --frames 1"}) {
    CHECK_THAT(refusal("vaquita render a.gxs --hash" + options),
               ContainsSubstring("no display copy"));
  }
}

TEST_CASE_METHOD(Workspace, "dis prints the call of a display list that a frame starts in") {
  const std::string copy = "copy to_xfb\n";
  write_file(*this / "a.gxs", "gxs 1\nframe\nlist 0x8000\n" + quad(10) + copy + quad(20) + copy +
                                  quad(30) + "end\nlist 0x9000\n" + copy + "channel_count 1\n" +
                                  "end\ncall 0x8000\nframe\ncall 0x9000\n" + quad(40) + copy);
  const auto hashes = [&](int frame) {
    const std::string dis = fmt::format("vaquita dis a.gxs --frames {}", frame);
    return succeed(dis + " | vaquita render - --hash").lines();
  };
  const std::vector<std::string> all = succeed("vaquita render a.gxs --hash").lines();
  REQUIRE(all.size() == 4);
  CHECK(hashes(1) == std::vector{all[0], all[1]});
  CHECK(hashes(2) == std::vector{all[0], all[1], all[2]});
  CHECK(hashes(3) == std::vector{all[3]});
}

}  // namespace vaquita::test
