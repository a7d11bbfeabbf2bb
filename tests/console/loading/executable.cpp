#include <vaquita/base/error.hpp>

#include "console/loading/files.hpp"
#include "support/catch.hpp"
#include "support/random.hpp"

namespace vaquita::test {
namespace {

using console::Executable;

Executable executable_of(const FileBytes& file) {
  return console::read_executable(file.shared(), "game");
}

void check_refused(const FileBytes& file, const std::string& place, const std::string& cause) {
  CHECK_THROWS_WITH(executable_of(file),
                    ContainsSubstring("game: offset " + place + ": ") && ContainsSubstring(cause));
  CHECK_FALSE(console::looks_like_dol(file));
}

FileBytes cut_to(FileBytes file, std::size_t size) {
  file.resize(size);
  return file;
}

TEST_CASE("A DOL gives its sections at their exact sizes") {
  CHECK(console::looks_like_dol(sample_dol()));
  CHECK_FALSE(console::is_elf(sample_dol()));
  const Executable program = executable_of(sample_dol());
  CHECK(program.entry == sample_entry);
  CHECK(program.bss.size == 0x1'0000);
  REQUIRE(program.sections.size() == 2);
  CHECK(program.sections[0].is_code);
  CHECK(program.sections[0].bytes == sample_code().shared());
  CHECK_FALSE(program.sections[1].is_code);
  CHECK(program.sections[1].range.address == sample_data_address);
  CHECK(program.sections[1].range.size == 5);
}

TEST_CASE("A DOL may lack the padding of its last section") {
  const Executable program = executable_of(sample_dol().patch(0xAC, 5 + 31));
  CHECK(program.sections[1].range.size == 36);
  CHECK(program.sections[1].bytes.size() == 5);
  check_refused(sample_dol().patch(0xAC, 5 + 32), "0x1c", "outside the file");
}

TEST_CASE("A damaged DOL is refused, with the offset at fault") {
  check_refused({}, "0x0", "the header of a DOL");
  check_refused(cut_to(sample_dol(), 0xFF), "0x0", "the header of a DOL");
  check_refused(cut_to({}, 0x1000), "0xe0", "lies in no section");
  check_refused(sample_dol().patch(0x00, 0xFFFF'FFF0), "0x0", "outside the file");
  check_refused(sample_dol().patch(0x00, 0x20), "0x0", "outside the file");
  check_refused(sample_dol().patch(0x90, 0xFFFF'FFFF), "0x0", "outside the file");
  check_refused(sample_dol().patch(0x64, 0x817F'FFFC), "0x64", "outside the memory");
  check_refused(sample_dol().patch(0x64, 0x9400'0000), "0x64", "outside the memory");
  check_refused(sample_dol().patch(0xE0, sample_entry + sample_code_size), "0xe0", "in no section");
  check_refused(sample_dol().patch(0xE0, sample_entry + 2), "0xe0", "not aligned");
}

TEST_CASE("An ELF gives its segments, without the empty ones") {
  CHECK(console::is_elf(sample_elf()));
  const Executable program = executable_of(sample_elf());
  CHECK(program.entry == sample_entry);
  REQUIRE(program.sections.size() == 3);
  CHECK(program.sections[0].is_code);
  CHECK(program.sections[0].bytes == sample_code().shared());
  CHECK(program.sections[1].bytes.size() == 5);
  CHECK(program.sections[1].range.size == 0x20);
  CHECK(program.sections[2].bytes.empty());
}

TEST_CASE("A foreign ELF is refused") {
  check_refused(sample_elf().patch(0x04, 0x0201'0100), "0x4", "not a PowerPC program");
  check_refused(sample_elf().patch(0x04, 0x0101'0100), "0x5", "not a PowerPC program");
  check_refused(sample_elf().patch(0x10, 0x0002'0008), "0x12", "not a PowerPC program");
  check_refused(sample_elf().patch(0x10, 0x0001'0014), "0x10", "not a linked program");
}

TEST_CASE("A damaged ELF is refused, with the offset at fault") {
  check_refused(cut_to(sample_elf(), 0x30), "0x0", "the header of an ELF");
  check_refused(cut_to(sample_elf(), 0x80), "0x34", "the segment table");
  check_refused(cut_to(sample_elf(), 0xC0), "0xb4", "a segment runs past the end");
  check_refused(sample_elf().patch(0x28, 0x0034'0010), "0x2a", "not 32 bytes long");
  check_refused(sample_elf().patch(0x54 + 0x14, 4), "0x64", "more bytes in the file");
  check_refused(sample_elf().patch(0x54 + 0x08, 0x0800'0000), "0x54", "outside the memory");
  check_refused(sample_elf().patch(0x18, 0x8100'0000), "0x18", "in no section");
  FileBytes huge = sample_elf();
  for (const u32 header : {0x74, 0x94})
    huge.patch(header + 0x08, 0x9000'0000).patch(header + 0x14, 0x0400'0000);
  check_refused(huge, "0x94", "larger than a Wii's memory");
}

TEST_CASE("A program is for the Wii if its code writes HID4, or if it lies in MEM2") {
  constexpr u32 mtspr_hid4_r3 = 0x7C73'FBA6;
  CHECK(executable_of(sample_dol()).console == Console::gamecube);
  CHECK(executable_of(sample_elf()).console == Console::gamecube);
  CHECK(executable_of(sample_dol().patch(0x17C, mtspr_hid4_r3)).console == Console::wii);
  CHECK(executable_of(sample_elf().patch(0xD4, mtspr_hid4_r3)).console == Console::wii);
  CHECK(executable_of(sample_dol().patch(0x64, 0x9000'0000)).console == Console::wii);
  const u32 bl_data = 0x4800'0001 + (sample_data_address - (sample_entry + 0x20));
  CHECK(executable_of(sample_dol().patch(0x180, mtspr_hid4_r3).patch(0x120, bl_data)).console ==
        Console::wii);
  // Other data, and bytes that straddle two instructions, do not count.
  CHECK(executable_of(sample_dol().patch(0x180, mtspr_hid4_r3)).console == Console::gamecube);
  CHECK(executable_of(sample_dol().patch(0x122, mtspr_hid4_r3)).console == Console::gamecube);
}

TEST_CASE("A mutated file loads or is refused, and does nothing worse") {
  Random random(12);
  int loaded = 0;
  int refused = 0;
  for (int round = 0; round < 1000; ++round) {
    FileBytes file = round % 4 == 0 ? sample_dol() : sample_elf();
    for (int edits = random.between(1, 6); edits > 0; --edits) {
      const u32 offset = random.below(file.size() - 4);
      if (random.one_in(3)) {
        file.patch(offset & ~3U, random.pick<u32>({0, 1, 0x7FFF'FFFF, 0x8000'0000, 0xFFFF'FFFF}));
      } else {
        file[offset] = random.byte();
      }
    }
    if (random.one_in(10)) file.resize(random.below(file.size()));
    try {
      load_and_look_up(file);
      ++loaded;
    } catch (const Error&) {
      ++refused;
    }
  }
  CHECK(loaded > 100);
  CHECK(refused > 100);
}

}  // namespace
}  // namespace vaquita::test
