// The example that is shipped ready to run.
#include "console/machine/run.hpp"

namespace vaquita::test {
namespace {

constexpr const char* shipped_cube = VAQUITA_SOURCE_DIR "/examples/cube.dol";

TEST_CASE("The shipped cube gives the same frames as its source") {
  const console::ProgramOptions options{.script = {"2-3 stick=1,0.5\n", "script"}};
  INFO("To bring it up to date, run: examples/build examples/cube examples/cube.cpp");
  CHECK(hashes(Run(shipped_cube, "", options).frames(5)) ==
        hashes(Run(built("cube.elf"), "", options).frames(5)));
}

TEST_CASE("The cube spins, the stick turns it, and Start ends it") {
  const std::vector<u64> alone = hashes(Run(shipped_cube, "").frames(2));
  CHECK(alone[0] != alone[1]);
  const std::string stick = GENERATE("1,0", "0,1");
  const std::vector<u64> turned = hashes(
      Run(shipped_cube, "", {.script = {"1 stick=" + stick + "\n2 start\n", "script"}}).finish());
  REQUIRE(turned.size() == 2);
  CHECK(turned[0] == alone[0]);
  CHECK(turned[1] != alone[1]);
}

TEST_CASE("The cube has no hazards") {
  console::Program cube(read_file(shipped_cube), shipped_cube);
  std::string found;
  for (const Finding& finding : find_hazards(cube, {.last_frame = 2})) found += describe(finding);
  CHECK_THAT(found, Catch::Matchers::Equals(""));
}

}  // namespace
}  // namespace vaquita::test
