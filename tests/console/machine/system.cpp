// What a program tells its user: text, its exit code, and why it has failed.
#include "console/machine/run.hpp"
#include "support/scratch.hpp"

namespace vaquita::test {
namespace {

std::string printed_by(const std::string& test_case, console::ProgramOptions options = {}) {
  Run run(built("system.dol"), test_case, std::move(options));
  run.finish();
  return run.printed;
}

std::string at_mark(const std::string& mark) {
  return fmt::format("system.cpp:{})", marked_line("system.cpp", mark));
}

TEST_CASE("A program gets its place on the card and its arguments") {
  CHECK(printed_by("arguments", {.arguments = {"two words", "", "-x"}}) ==
        "carda:/system.dol|arguments|two words||-x|");
  CHECK(printed_by("arguments", {.console = Console::wii}) == "sd:/system.dol|arguments|");
}

TEST_CASE("Text reaches the user from a USB Gecko and from the UART") {
  CHECK(printed_by("gecko") == "Hello\n");
  CHECK(printed_by("uart") == "UART");
}

TEST_CASE("What printf writes is shown once, even if a USB Gecko repeats it") {
  CHECK(printed_by("printf") == "out\nechoed\ngecko\n");
}

TEST_CASE("The exit code is the argument of exit") {
  const auto [test_case, code] = GENERATE(table<std::string, int>({{"exit", 42}, {"return", 7}}));
  Run run(built(GENERATE("system.elf", "system.dol")), test_case);
  CHECK(run.finish().empty());
  CHECK(run.program.exit_code() == code);
  CHECK(run.warnings.empty());
}

TEST_CASE("A crash gives its cause, and each call's function and line") {
  const std::string message = Run(built(GENERATE("system.elf", "system.dol")), "crash").error();
  INFO(message);
  std::size_t place = 0;
  for (const std::string& part :
       std::vector<std::string>{"frame 0: the program has crashed: a store to 0x00000000",
                                ", in store_at", at_mark("store") + ", called from crash",
                                at_mark("call") + ", called from main", at_mark("main")}) {
    INFO(part);
    place = message.find(part, place);
    REQUIRE(place != std::string::npos);
  }
  CHECK(message.ends_with(at_mark("main")));
}

TEST_CASE("A DOL runs without symbols if the ELF beside it is missing or is another program's") {
  const Scratch folder;
  std::filesystem::copy(built("system.dol"), folder / "game.dol");
  const bool has_wrong_elf = GENERATE(false, true);
  if (has_wrong_elf) std::filesystem::copy(built("hazards.elf"), folder / "game.elf");

  Run ending(folder / "game.dol", "exit");
  CHECK(ending.finish().empty());
  CHECK_FALSE(ending.program.exit_code().has_value());
  REQUIRE(ending.warnings.size() == (has_wrong_elf ? 1 : 0));
  if (has_wrong_elf)
    CHECK_THAT(ending.warnings[0], ContainsSubstring("not the build that game.dol was made from"));

  CHECK_THAT(Run(folder / "game.dol", "crash").error(),
             ContainsSubstring(", in 0x8000") && ContainsSubstring("called from 0x8000") &&
                 !ContainsSubstring(".cpp"));
}

TEST_CASE("A program that goes wrong ends with a clear error") {
  const auto [test_case, cause] = GENERATE(table<std::string, std::string>({
      {"hang", "the program has hung"},
      {"spin", "with interrupts off"},
      {"endless_output", "it has printed more than the limit of 16 MiB"},
      {"wild_store", "a store to 0x83000000, where there is no memory"},
      {"wild_jump", "a jump to 0x12345678"},
      {"illegal", "illegal instruction"},
      {"endless_fifo", "the GPU has read 32 MiB more from its FIFO than was written"},
      {"wild_fifo_after_copy", "the GPU's FIFO is read at 0x01800000, where there is no memory"},
      {"wild_fifo", "the GPU's FIFO is read at 0x03000000, where there is no memory"},
  }));
  CHECK_THAT(Run(built("system.dol"), test_case).error(), ContainsSubstring("system.dol") &&
                                                              ContainsSubstring(cause) &&
                                                              ContainsSubstring(at_mark("main")));
}

TEST_CASE("An unknown command ends the run, as it would hang a console") {
  CHECK_THAT(Run(built("system.dol"), "unknown_command").error(),
             ContainsSubstring("system.dol") && ContainsSubstring("0x77"));
}

}  // namespace
}  // namespace vaquita::test
