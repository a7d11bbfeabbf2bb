#include <nlohmann/json.hpp>

#include "frontend/cli/workspace.hpp"

namespace vaquita::test {
namespace {

constexpr std::string_view hazardous_text = R"(channel_count 2
draw points
  0 0 0.5, 1 2 3 4
copy to_xfb
)";

}  // namespace

TEST_CASE("dis and asm keep every frame's hash") {
  const Workspace here;
  here.put("a.dff", Film{red, green});
  here.succeed("vaquita dis a.dff -o b.gxs && vaquita dis b.gxs | vaquita asm - -o c.dff");
  const std::string hashes = here.succeed("vaquita render a.dff --hash").out;
  CHECK(here.succeed("vaquita render b.gxs --hash").out == hashes);
  CHECK(here.succeed("vaquita render c.dff --hash").out == hashes);
}

TEST_CASE("dis and asm lose nothing when they fail") {
  const Workspace here;
  write_file(here / "a.gxs", std::string_view("nop\n  z_mod\n"));
  here.put("a.dff", Film{red});
  const std::string old = here.text("a.dff");
  CHECK_THAT(here.refusal("vaquita asm a.gxs -o a.dff"), ContainsSubstring("a.gxs:2:3: "));
  CHECK(here.text("a.dff") == old);

  write_file(here / "a.gxs", hazardous_text);
  here.refusal("vaquita asm a.gxs -o ./a.gxs");
  here.refusal("vaquita dis a.gxs -o a.gxs");
  CHECK(here.text("a.gxs") == hazardous_text);
}

TEST_CASE("check keeps what it found before a fault that ends the stream") {
  const Workspace here;
  write_file(here / "a.gxs",
             std::string(hazardous_text) + "pixel_control format=y8\ncopy to_xfb\n");
  const auto outcome = here.shell("vaquita check a.gxs");
  CHECK(outcome.code == 2);
  CHECK_THAT(outcome.out, ContainsSubstring("a.gxs:2: frame 0"));
  CHECK_THAT(outcome.err, ContainsSubstring("unsupported"));
}

TEST_CASE("check exits with 1 for an error or a warning, but not for a note") {
  const Workspace here;
  write_file(here / "a.gxs", hazardous_text);
  const Outcome outcome = here.shell("vaquita check a.gxs");
  CHECK(outcome.code == 1);
  CHECK_THAT(outcome.out, ContainsSubstring("a.gxs:2: frame 0, offset 9: error: "));
  CHECK_THAT(outcome.out, ContainsSubstring("from: a.gxs:1: frame 0, offset 0: channel_count"));
  CHECK(here.succeed("vaquita check cube").lines().back() == "cube: 0 errors, 0 warnings, 1 note");
}

TEST_CASE("check prints JSON") {
  const Workspace here;
  write_file(here / "a.gxs", hazardous_text);
  const auto findings =
      nlohmann::json::parse(here.shell("vaquita check a.gxs --json").out)["findings"];
  REQUIRE(findings.size() == 1);
  CHECK(findings[0]["rule"] == "xf-bp-channel-mismatch");
  CHECK(findings[0]["severity"] == "error");
  CHECK(findings[0]["frame"] == 0);
  CHECK(findings[0]["offset"] == 9);
  CHECK(findings[0]["message"] == "colour channels: XF makes 2, but BP expects 1");
  CHECK(findings[0]["set_by"]["line"] == 1);

  here.put("clean.dff", Film{red});
  CHECK(nlohmann::json::parse(here.succeed("vaquita check clean.dff --json").out).dump() ==
        R"({"findings":[]})");
}

}  // namespace vaquita::test
