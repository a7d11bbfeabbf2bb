#include <vaquita/base/files.hpp>

#include "console/loading/files.hpp"
#include "support/catch.hpp"

namespace vaquita::test {
namespace {

using namespace std::string_view_literals;

struct Booted {
  explicit Booted(const FileBytes& file, Console kind = Console::gamecube,
                  const std::vector<std::string>& arguments = {"sd:/boot.dol", "-x"})
      : board({.console = kind}),
        state(console::boot(board, console::read_executable(file.shared(), "game"), arguments)) {}

  u32 word(u32 address) const { return board.ram.read32(console::physical_address(address)); }
  std::string_view text(u32 address, u32 size) const {
    return as_text(board.ram.view(console::physical_address(address), size));
  }

  console::Board board;
  console::BootState state;
};

TEST_CASE("A program starts at its entry, and returns to the stub") {
  for (const FileBytes& file : {sample_dol(), sample_elf()}) {
    const Booted booted(file);
    CHECK(booted.state.pc == sample_entry);
    CHECK(booted.state.stack == 0x816F'FFF0);
    CHECK(booted.state.lr == 0x8000'1800);
    CHECK(booted.state.has_reload_stub);
    CHECK(booted.word(0x8000'1800) == 0x4800'0000);
    CHECK(booted.text(0x8000'1804, 8) == "STUBHAXX");
    CHECK(booted.word(sample_entry) == 0x4800'0020);
    // The DOL's BSS covers this data.
    CHECK(booted.text(sample_data_address, 6) == "\1\2\3\4\5\0"sv);
  }
}

TEST_CASE("The globals describe the console") {
  const Booted cube(sample_dol());
  CHECK(cube.word(0x20) == 0x0D15'EA5E);
  CHECK(cube.word(0x28) == 0x0180'0000);
  CHECK(cube.word(0x2C) == 0x1000'0006);
  CHECK(cube.word(0x34) == 0x817F'E8C0);
  CHECK(cube.word(0xF8) == 162'000'000);
  CHECK(cube.word(0xFC) == 486'000'000);

  const Booted wii(sample_dol().patch(0x48, 0x8000'4000).patch(0xE0, 0x8000'4000), Console::wii);
  CHECK(wii.word(0x2C) == 0x23);
  CHECK(wii.word(0xF8) == 243'000'000);
  CHECK(wii.word(0x30E4) == 0x8201);
  CHECK(wii.word(0x3124) == 0x9000'0800);
  CHECK(wii.word(0x3130) == 0x933E'0000);
  CHECK(wii.word(0x3134) == 0x9340'0000);
  CHECK(wii.word(0x3140) >> 16 == 58);
}

TEST_CASE("A program may lie over the globals and the stub") {
  CHECK(Booted(sample_dol(), Console::wii).word(sample_entry) == 0x4800'0020);
  const Booted booted(sample_dol().patch(0x64, 0x8000'1800));
  CHECK_FALSE(booted.state.has_reload_stub);
  CHECK(booted.word(0x8000'1800) == 0x0102'0304);
}

TEST_CASE("A physical entry point is reached through the cached mapping") {
  CHECK(Booted(sample_dol().patch(0xE0, 0x3100)).state.pc == 0x8000'3100);
}

TEST_CASE("Arguments go to a program that has a block for them") {
  const Booted booted(sample_dol(), GENERATE(Console::gamecube, Console::wii));
  CHECK(booted.text(sample_entry + 8, 4) == "_arg");
  CHECK(booted.text(booted.word(sample_entry + 12), booted.word(sample_entry + 16)) ==
        "sd:/boot.dol\0-x\0"sv);
  CHECK(Booted(sample_dol().patch(0x104, 0)).word(sample_entry + 8) == 0);
}

TEST_CASE("Arguments keep clear of the sections and the BSS") {
  const u32 usual = Booted(sample_dol()).word(sample_entry + 12);
  const Booted beside_data(sample_dol().patch(0x64, usual));
  CHECK(beside_data.word(usual) == 0x0102'0304);
  CHECK(beside_data.text(beside_data.word(sample_entry + 12), 3) == "sd:");
  const Booted below_bss(sample_dol().patch(0xD8, 0x8100'0000).patch(0xDC, 0x80'0000));
  CHECK(below_bss.word(sample_entry + 12) < 0x8100'0000);
}

TEST_CASE("What does not fit the console is refused") {
  CHECK_THROWS_WITH(Booted(sample_dol().patch(0x64, 0x9000'0000)),
                    ContainsSubstring("0x90000000 lies outside this console's memory"));
  CHECK_THROWS_WITH(Booted(sample_dol(), Console::wii, {std::string(70'000, 'x')}),
                    ContainsSubstring("arguments are over"));
  CHECK_THROWS_WITH(Booted(sample_dol().patch(0xDC, 0x0180'0000)),
                    ContainsSubstring("no memory for its arguments"));
}

}  // namespace
}  // namespace vaquita::test
