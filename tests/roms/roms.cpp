#include <vaquita/catch2.hpp>
#include <vaquita/roms.hpp>

#include "api/rendering.hpp"

namespace vaquita::test {
namespace {

TEST_CASE("Each ROM draws its golden frame, replays the same, and would be safe on a console") {
  const std::string name(GENERATE(from_range(list_roms())).name);
  CAPTURE(name);
  const std::unique_ptr<Source> rom = open_rom(name);
  CHECK_THAT(first_framebuffer(*rom),
             MatchesGolden(VAQUITA_SOURCE_DIR "/tests/roms/frames/" + name + ".png"));
  CHECK(replayed_pictures_of(*rom, 2) == pictures_of(*rom, 2));
  CHECK(console_hazards(*rom, 2).empty());
}

TEST_CASE("A ROM's picture depends on nothing but the frame's number") {
  for (const char* name : {"cube", "z-fighting", "showcase"}) {
    const std::vector<Image> from_start = pictures_of(*open_rom(name), 3);
    CHECK(from_start[2] != from_start[0]);
    CHECK(pictures_of(*open_rom(name, {.first_frame = 2}), 1)[0] == from_start[2]);
  }
}

TEST_CASE("An unknown ROM is refused by name") {
  CHECK_FALSE(is_rom("teapot"));
  CHECK_THROWS_WITH(open_rom("teapot"), ContainsSubstring("no ROM named teapot"));
}

}  // namespace
}  // namespace vaquita::test
