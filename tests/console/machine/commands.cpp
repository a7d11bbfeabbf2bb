// The programs of tests/console/programs as the input of each command.
#include "frontend/cli/workspace.hpp"

namespace vaquita::test {
namespace {

struct WithPrograms : Workspace {
  WithPrograms() {
    succeed("cp '" VAQUITA_PROGRAMS_DIR "'/*.dol '" VAQUITA_PROGRAMS_DIR "'/*.elf .");
  }
};

TEST_CASE_METHOD(WithPrograms, "run passes on an executable's arguments, text and exit code") {
  const Outcome outcome = shell("vaquita run system.dol --headless -- arguments 'a b' --frames");
  CHECK(outcome.out == "carda:/system.dol|arguments|a b|--frames|");
  CHECK(outcome.code == 7);
}

TEST_CASE_METHOD(WithPrograms, "A crash is one line of error, with a backtrace") {
  CHECK_THAT(refusal("vaquita run system.elf --headless -- crash"),
             ContainsSubstring("a store to 0x00000000") && ContainsSubstring("called from main"));
}

TEST_CASE_METHOD(WithPrograms, "An executable's recording gives the same frames as its run") {
  const std::string frames = GENERATE("0-2", "2-4");
  INFO(frames);
  succeed("vaquita record graphics.dol -o run.dff --frames " + frames + " -- animation 2>printed");
  succeed("vaquita render graphics.dol -o live --frames " + frames + " -- animation 2>printed");
  succeed("vaquita render run.dff -o replayed");
  CHECK(list("replayed").size() == 3);
  succeed("cmp <(cat live/*) <(cat replayed/*)");
}

TEST_CASE_METHOD(WithPrograms, "A test's executable is recorded, but not over a file of its card") {
  write_file(*this / "a.gxtest", "program graphics.dol\narguments pad\nframes 2\n1 a\nsd card\n");
  succeed("mkdir card; vaquita record a.gxtest -o card/a.dff && vaquita diff a.gxtest card/a.dff");
  CHECK(open_dff(*this / "card/a.dff")->frame_count() == 3);
  CHECK_THAT(refusal("vaquita record a.gxtest -o card/a.dff"), ContainsSubstring("an input"));
}

TEST_CASE_METHOD(WithPrograms, "A profile names the function of each draw, and totals them") {
  const std::string command = "vaquita profile hazards.dol --frames 0 ";
  CHECK_THAT(shell(command + "-- clean").out,
             ContainsSubstring("; from draw_corners (") && ContainsSubstring(" 3  draw_corners\n"));
  CHECK_THAT(shell(command + "--json -- clean").out,
             ContainsSubstring(R"("functions": [{"function":"draw_corners","draws":3,)"));
  CHECK_THAT(refusal("vaquita profile graphics.dol -- cpu_drawn"),
             ContainsSubstring("nothing to time"));
}

TEST_CASE_METHOD(WithPrograms, "A test that is not strict still tells of a hazard") {
  write_file(*this / "a.gxtest", "program hazards.dol\nframes 0\narguments unflushed\n");
  const Outcome outcome = shell("vaquita test a.gxtest --update");
  CHECK(outcome.code == 0);
  CHECK_THAT(outcome.err, ContainsSubstring("[unflushed-data]"));
}

TEST_CASE_METHOD(WithPrograms, "check and --strict fail for an executable with a hazard") {
  const std::string command =
      GENERATE("check --frames 0", "check --strict --frames 0", "run --headless --strict");
  INFO(command);
  CHECK(shell("vaquita " + command + " hazards.dol -- clean").code == 0);
  const Outcome outcome = shell("vaquita " + command + " hazards.dol -- unflushed");
  CHECK(outcome.code == 1);
  CHECK_THAT(outcome.out + outcome.err,
             ContainsSubstring("unflushed-data") && ContainsSubstring("hazards.cpp:"));
}

}  // namespace
}  // namespace vaquita::test
