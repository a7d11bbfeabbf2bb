#include "console/loading/files.hpp"
#include "support/catch.hpp"
#include "support/random.hpp"

namespace vaquita::test {
namespace {

using console::Symbols;

Symbols symbols_of(const FileBytes& file) { return Symbols::read(file.shared(), "game.elf"); }

std::string place_of(const Symbols& symbols, u32 offset) {
  const Symbols::Location location = symbols.locate(sample_entry + offset);
  return fmt::format("{} {}:{}", location.function, location.file, location.line);
}

TEST_CASE("No symbols know nothing") {
  const Symbols symbols;
  CHECK(symbols.empty());
  CHECK_FALSE(symbols.address_of("main"));
  CHECK(place_of(symbols, 0) == " :0");
}

TEST_CASE("Functions are found by name") {
  const Symbols symbols = symbols_of(sample_elf());
  CHECK_FALSE(symbols.empty());
  CHECK(symbols.address_of("main") == sample_entry + 0x20);
  CHECK(symbols.address_of("_start") == sample_entry);
  CHECK(symbols.address_of("exit") == sample_entry + 0x60);  // The global one.
  CHECK_FALSE(symbols.address_of("table"));
  CHECK_FALSE(symbols.address_of("mai"));
}

TEST_CASE("An address gives its function, file and line") {
  const Symbols symbols = symbols_of(sample_elf());
  CHECK(place_of(symbols, 0x1C) == "_start :0");
  CHECK(place_of(symbols, 0x20) == "main src/main.c:10");
  CHECK(place_of(symbols, 0x24) == "main src/main.c:10");
  CHECK(place_of(symbols, 0x2C) == "main src/main.c:12");
  CHECK(place_of(symbols, 0x30) == "Ship::draw /src/ship.cpp:40");
  CHECK(place_of(symbols, 0x3C) == "Ship::draw /src/ship.cpp:42");
  CHECK(place_of(symbols, 0x40) == " :0");
  CHECK(symbols.locate(4).line == 0);  // The linker dropped that function.
  CHECK(symbols.locate(0xFFFF'FFFF).function.empty());
}

TEST_CASE("A name loses the suffix of a compiler's copy, and keeps other dots") {
  CHECK(place_of(symbols_of(sample_elf({}, "draw.isra.0.cold")), 0x30) == "draw :0");
  CHECK(place_of(symbols_of(sample_elf({}, "ship.draw")), 0x30) == "ship.draw :0");
}

TEST_CASE("Names cannot steer a terminal or fill memory") {
  const FileBytes lines = line_table(3, "\x1B.c", sample_entry + 0x30, 1);
  CHECK(place_of(symbols_of(sample_elf(lines, "a\nb")), 0x30) == "a\\x0ab src/\\x1b.c:1");

  // Each parameter is a pair of the one before, so the last has a thousand million parts.
  std::string bomb = "_Z1f1PIiiE";
  for (const char previous : std::string_view("0123456789ABCDEFGHIJKLMNOPQRST"))
    bomb += fmt::format("S_IS{0}_S{0}_E", previous);
  CHECK(place_of(symbols_of(sample_elf({}, bomb)), 0x30) == bomb + " :0");
}

TEST_CASE("A damaged table of sections only means no symbols") {
  CHECK(symbols_of(sample_elf().patch(0x20, 0x7FFF'0000)).empty());
  CHECK(symbols_of(sample_elf().patch(0x30, 0)).empty());
  CHECK_THROWS_WITH(symbols_of(sample_dol()), ContainsSubstring("game.elf: offset 0x0"));
}

TEST_CASE("Damaged DWARF only means no lines") {
  CHECK(place_of(symbols_of(sample_elf({})), 0x20) == "main :0");
  const Symbols unknown_version = symbols_of(sample_elf(sample_lines().patch(4, 0x0063'0000)));
  CHECK(place_of(unknown_version, 0x20) == "main :0");
  CHECK(place_of(unknown_version, 0x30) == "Ship::draw /src/ship.cpp:40");

  // Two faults that an old libdwarf does not survive: a file in the folder after the last, and a
  // list of billions of files that have no fields.
  const FileBytes sound = line_table(5, "", sample_entry + 0x20, 1);
  constexpr std::size_t file_fields = 39;
  FileBytes lost_folder = sound;
  lost_folder[file_fields + 10] = lost_folder[file_fields + 15] = 1;
  FileBytes endless_files = sound;
  endless_files.patch(file_fields, 0x00FF'FFFF).patch(file_fields + 4, 0xFFFF'0F00);
  CHECK(place_of(symbols_of(sample_elf(sound)), 0x20) == "main /src/ship.cpp:1");
  CHECK(place_of(symbols_of(sample_elf(lost_folder)), 0x20) == "main :0");
  CHECK(place_of(symbols_of(sample_elf(endless_files)), 0x20) == "main :0");

  Random random(3);
  for (int round = 0; round < 2000; ++round) {
    FileBytes lines = sample_lines();
    for (int edits = random.between(1, 4); edits > 0; --edits)
      lines[random.below(lines.size())] = random.byte();
    REQUIRE(symbols_of(sample_elf(lines)).locate(sample_entry + 0x20).function == "main");
  }
}

}  // namespace
}  // namespace vaquita::test
