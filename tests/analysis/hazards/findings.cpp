#include <vaquita/stream/player.hpp>

#include "analysis/hazards/checked.hpp"

namespace vaquita::test {

TEST_CASE("a finding names its place, its culprit and its cure, and folds repeats") {
  const std::vector<Finding> findings = findings_of(point + "channel_count 2\ncopy to_xfb\nnop 7" +
                                                    point + point + "copy to_xfb" + point);
  REQUIRE(findings.size() == 1);
  CHECK(findings[0].draws == std::vector<u64>{0, 1});
  CHECK(describe(findings[0]) ==
        "frame 1, offset 7: error: colour channels: XF makes 2, but BP expects 1 "
        "[xf-bp-channel-mismatch]\n"
        "  draw: 0\n"
        "  met:  3 times\n"
        "  from: frame 0, offset 19: channel_count count=2\n"
        "  cure: give channel_count and gen_mode the same number of channels, as GX_SetNumChans "
        "does");
}

TEST_CASE("a culprit may be the start state, or lie in a display list") {
  CHECK_FALSE(findings_of("start\n channel_count 2\nend" + point).at(0).culprit->place);
  const Finding finding =
      findings_of("list 0x40\n nop 2\n channel_count 2\nend\nnop\ncall 0x40" + point).at(0);
  CHECK(finding.culprit->place->offset == 1);
  CHECK(finding.culprit->place->list_address == 0x42U);
}

TEST_CASE("one rule gives at most a hundred findings") {
  std::string text = textured + "texture_mode wrap_s=repeat\n";
  for (int width = 130; width < 250; ++width)
    text += fmt::format("texture_image width={}", width) + point;
  const std::vector<Finding> findings = findings_of(text);
  REQUIRE(findings.size() == 100);
  CHECK(findings.back().count == 21);
}

TEST_CASE("an embedder hears of each finding once") {
  Player player({}, {.threads = 1});
  HazardChecker checker(player.gpu());
  std::vector<std::string> heard;
  checker.on_finding = [&](const Finding& finding) {
    heard.push_back(
        fmt::format("{} {} {}", finding.rule, finding.place.frame, finding.place.offset));
  };
  player.play(*make_source(assemble("copy to_xfb\ntexgen_count 1" + point + point), "test"));
  CHECK(heard == std::vector<std::string>{"xf-bp-texgen-mismatch 1 9"});
  CHECK(checker.findings().at(0).count == 2);
}

TEST_CASE("frames before a range are played but not judged") {
  const auto source = make_source(
      assemble("texgen_count 1" + point + "texgen_count 0\ncopy to_xfb\nchannel_count 2" + point),
      "test");
  const std::vector<Finding> findings = find_hazards(*source, {.first_frame = 1});
  REQUIRE(findings.size() == 1);
  CHECK(findings[0].place.frame == 1);
  CHECK(find_hazards(*source, {.last_frame = 0}).at(0).rule == "xf-bp-texgen-mismatch");
}

}  // namespace vaquita::test
