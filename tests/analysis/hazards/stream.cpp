#include "analysis/hazards/checked.hpp"
#include "support/random.hpp"

namespace vaquita::test {
namespace {

/// A draw at offset 24, between sound commands.
std::string around(const std::string& draw) {
  return point + "token 1\n" + draw + "\nz_mode\nblend_mode\nz_mode\nblend_mode\n" + point +
         "copy to_xfb";
}

void check_blames_the_draw(const std::string& text) {
  const std::vector<Finding> findings = findings_of(text);
  REQUIRE(!findings.empty());
  CHECK(findings[0].rule == "out-of-step");
  CHECK(findings[0].place.offset == 24);
}

/// Twelve draws with random indices up to `highest`. Draw 3 announces `excess` vertices too many.
std::string indexed_draws(Random& random, const std::string& mode, int highest, int excess) {
  std::string text = fmt::format("vcd_low position={0} color0={0}\n", mode);
  const char* between = random.pick({"", "z_mode\n", "z_mode\nblend_mode\n"});
  for (int draw = 0; draw < 12; ++draw) {
    const int count = 4 * random.between(2, 6);
    text += fmt::format("draw quads count={}\n", count + (draw == 3 ? excess : 0));
    for (int vertex = 0; vertex < count; ++vertex)
      text += fmt::format(" {}, {}\n", random.between(0, highest), random.between(0, highest));
    text += between;
  }
  return text + "copy_size width=8 height=8\ncopy to_xfb";
}

}  // namespace

TEST_CASE("a wrong count is found among indices, and a right one raises no alarm") {
  Random random(13);
  int trials = 0;
  int blamed = 0;
  for (const std::string mode : {"index8", "index16"}) {
    for (const int highest : {7, 40, 254}) {
      for (const int excess : {-4, -2, -1, 1, 2, 3, 4, 5}) {
        const std::string text = indexed_draws(random, mode, highest, excess);
        const std::vector<Finding> findings = findings_of(text);
        INFO(text);
        REQUIRE(!findings.empty());
        ++trials;
        blamed += !findings.empty() && findings[0].draws == std::vector<u64>{3} ? 1 : 0;
      }
      for (int trial = 0; trial < 4; ++trial)
        CHECK(fired(indexed_draws(random, mode, highest, 0)) == "nothing");
    }
  }
  CHECK(blamed >= trials * 9 / 10);
}

TEST_CASE("unknown-opcode") {
  CHECK(fired("z_mode\nhex 18\nz_mode") == "unknown-opcode");
  CHECK(fired(point + "z_mode\nhex 18") == "unknown-opcode");
  CHECK(fired(point + "hex 01 02 03 3f 44 00" + point) == "nothing");
}

TEST_CASE("checking goes on after an unknown opcode") {
  CHECK(fired("hex 18 ff fe\ninput_counts colors=0" + point) ==
        "unknown-opcode cp-xf-input-mismatch");
}

TEST_CASE("out-of-step points at the draw") {
  SECTION("one vertex too many") {
    check_blames_the_draw(around("draw points count=1\n 0 0 0, 0 0 0 0\n 1 0.5 0, 255 0 0 255"));
  }
  SECTION("one too many, with no byte that would hang") {
    check_blames_the_draw(around("draw points count=1\n 0 0 0, 0 0 0 0\n 0.5 0.5 0, 0 0 0 0"));
  }
  SECTION("one too many, which reads as an endless draw") {
    check_blames_the_draw(around("draw points count=1\n 0 0 0, 0 0 0 0\n -1 0 0, 0 0 0 0"));
  }
  SECTION("one too few") { check_blames_the_draw(around("draw points count=2\n 0 0 0, 0 0 0 0")); }
  SECTION("one too many, which reads as a call") {
    check_blames_the_draw(around("draw points count=1\n 0 0 0, 0 0 0 0\n 2.1 2.1 0, 0 0 0 0"));
  }
  SECTION("one too few, at the end of a frame") {
    check_blames_the_draw(around("draw points count=2\n 0 0 0, 0 0 0 0\ndraw_done 2\nnop 32"));
  }
  SECTION("far too few") {
    check_blames_the_draw(around("draw points count=999\n 0 0 0, 0 0 0 0"));
  }
  SECTION("an attribute that the descriptor lacks") {
    check_blames_the_draw(
        around("hex b8 0002\nf32 1 1 0\nu32 0\nf32 1 1, 1 1 0\nu32 0\nf32 0.3 0.7"));
  }
  SECTION("vertices that run into the next frame") {
    check_blames_the_draw("frame" + point + "token 1\ndraw points count=1\nnop 8\nframe\nnop 8");
  }
}

TEST_CASE("integer vertices are taken for commands only if they are left over") {
  const std::string draw = "vat_a position_type=int16\ndraw triangles";
  const std::string vertex = "\n 0 0 0, 0 0 0 0";
  const std::string two_loads = "\nz_mode\nblend_mode\n";
  CHECK(fired(draw + " count=4" + vertex + vertex + vertex + two_loads) == "out-of-step");
  CHECK(fired(draw + " count=3" + vertex + vertex + two_loads) == "nothing");
}

TEST_CASE("streams that are in step raise no alarm") {
  CHECK(fired(around("draw points\n 2e20 1e-29 4e-34, 97 97 97 97")) == "nothing");
  CHECK(fired(around("draw quads\ndraw lines vat=7\nbp 0x05 1\nbp 0xff 1")) == "nothing");
  std::string many;
  for (int vertex = 0; vertex < 5000; ++vertex) many += "\n 9 9 9, 0 0 0 0";
  CHECK(fired(point + "draw lines vat=1" + many + "\ndraw points vat=2" + many) == "nothing");
}

TEST_CASE("unfinished-command") {
  CHECK(fired("z_mode\nhex 6140") == "unfinished-command");
  CHECK(fired("list 0x40\n nop 30\n z_mode\nend\ncall 0x40 size=32") == "unfinished-command");
  CHECK(fired("frame\nhex 6140\nframe\nhex 000017") == "nothing");
}

TEST_CASE("nested-display-list") {
  const std::string inner = "list 0x40" + point + "end\n";
  CHECK(fired(inner + "list 0x80\n call 0x40\nend\ncall 0x80") == "nested-display-list");
  CHECK(fired(inner + "call 0x40\ncall 0x40") == "nothing");
}

TEST_CASE("misaligned-display-list") {
  CHECK(fired("call 0x44 size=32") == "misaligned-display-list");
  CHECK(fired(point + "call 0x40 size=40") == "misaligned-display-list");
  CHECK(fired("call 0x40 size=64") == "nothing");
}

}  // namespace vaquita::test
