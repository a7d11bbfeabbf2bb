// The examples in the manual draw what it says they do.
#include <vaquita/analysis/hazards.hpp>
#include <vaquita/base/files.hpp>
#include <vaquita/stream/player.hpp>

#include "stream/text/assembled.hpp"
#include "support/rig.hpp"

namespace vaquita::test {
namespace {

std::string manual_example(int number) {
  const std::string page(read_text(VAQUITA_SOURCE_DIR "/docs/streams.md"));
  constexpr std::string_view fence = "```gxs";
  std::size_t start = 0;
  for (int example = 0; example <= number; ++example)
    start = page.find(fence, start) + fence.size();
  return page.substr(start, page.find("```", start) - start);
}

/// The EFB after the text's only frame, which is kept from clearing it.
Image drawn_by(std::string text) {
  text.erase(text.rfind("copy to_xfb"));
  const Capture capture = assemble(text);
  Player player(capture.start, {.threads = 1});
  player.play(capture.frames.at(0));
  return player.gpu().color_buffer();
}

}  // namespace

TEST_CASE("the manual's examples have no hazards") {
  const int number = GENERATE(0, 1, 2, 3);
  CHECK(find_hazards(*make_source(assemble(manual_example(number)), "example")).empty());
}

TEST_CASE("the manual's triangle has a colour at each corner") {
  const Image image = drawn_by(manual_example(0));
  CHECK(image.at(320, 55).r > 240);
  CHECK(image.at(565, 428).g > 240);
  CHECK(image.at(75, 428).b > 240);
  CHECK(image.at(100, 100) == black);
}

TEST_CASE("the manual's quad is lit from the upper left") {
  const Image image = drawn_by(manual_example(1));
  // The light is one unit above the upper left corner, and three from the opposite one.
  CHECK(image.at(161, 81).r == Approx(255).margin(3));
  CHECK(image.at(478, 398).r == Approx(255 / 3).margin(3));
}

TEST_CASE("the manual's texture appears as it is typed") {
  const Image image = drawn_by(manual_example(2));
  CHECK(image.at(200, 100) == red);
  CHECK(image.at(400, 100) == white);
  CHECK(image.at(400, 400) == blue);
}

TEST_CASE("the manual's display list draws twice") {
  const Image image = drawn_by(manual_example(3));
  CHECK(image.at(160, 240) == Rgba8{255, 255, 0});
  CHECK(image.at(480, 240) == Rgba8{255, 255, 0});
  CHECK(image.at(320, 240) == black);
}

TEST_CASE("a memory write between two draws changes only the second") {
  std::string text = manual_example(2);
  text.insert(text.rfind("copy"), R"(
    memory 0x100000
      texels rgb565
        0x00ff00
    end
    texture_invalidate log2_size=9
    draw triangles
      0.7 0 0.5, 0 0 0 0, 0 0
      1   0 0.5, 0 0 0 0, 0 0
      1   1 0.5, 0 0 0 0, 0 0
  )");
  const Image image = drawn_by(text);
  CHECK(image.at(200, 100) == red);
  CHECK(image.at(630, 200) == green);
}

}  // namespace vaquita::test
