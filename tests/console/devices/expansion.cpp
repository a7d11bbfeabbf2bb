#include <vaquita/base/files.hpp>

#include "console/devices/bench.hpp"

namespace vaquita::test {
namespace {

struct ExpansionBench : DeviceBench {
  using DeviceBench::DeviceBench;
  enum Direction : u8 { reading, writing, both };

  void select(u32 channel, u32 device) {
    base = 0x14 * channel;
    exi.write(base, 0);
    exi.write(base, 0x80 << device);
  }
  u32 immediate(Direction direction, u32 size, u32 data = 0) {
    exi.write(base + 0x10, data);
    exi.write(base + 0x0C, (size - 1) << 4 | direction << 2 | 1);
    CHECK((exi.read(base + 0x0C) & 1) == 0);
    return exi.read(base + 0x10);
  }
  void dma(Direction direction, u32 address, u32 size) {
    exi.write(base + 0x04, address);
    exi.write(base + 0x08, size);
    exi.write(base + 0x0C, direction << 2 | 3);
  }
  void command(u32 word) {
    select(0, 1);
    immediate(writing, 4, word);
  }

  u32 base = 0;
};

TEST_CASE_METHOD(ExpansionBench, "The clock shows the date plus the console's time") {
  constexpr u32 year_2010 = (10 * 365 + 3) * 86'400;
  command(0x2000'0000);
  CHECK(immediate(reading, 4) == year_2010);
  wait(3 * second());
  command(0x2000'0000);
  CHECK(immediate(reading, 4) == year_2010 + 3);
}

TEST_CASE_METHOD(ExpansionBench, "SRAM is read by DMA, and keeps what is written") {
  command(0x2000'0100);
  dma(reading, 0x8000'4000, 64);
  CHECK(board.ram.read32(0x4000) == 0x002C'FFD0);
  CHECK(board.ram.read32(0x4010) == 0x0000'002C);
  command(0xA000'0100 + (0x14 << 6));
  immediate(writing, 2, 0x1234'5678);
  command(0x2000'0100 + (0x13 << 6));
  CHECK(immediate(reading, 4) == 0x2C12'3400);
}

TEST_CASE("SRAM holds the television's standard") {
  ExpansionBench bench({.television = Television::pal});
  bench.command(0x2000'0100);
  bench.dma(ExpansionBench::reading, 0x4000, 64);
  CHECK(bench.board.ram.read32(0x4000) == 0x002D'FFCF);
  CHECK(bench.board.ram.read32(0x4010) == 0x0000'002D);
}

TEST_CASE_METHOD(ExpansionBench, "The ROM reads as zeros, with a warning for its fonts") {
  command(0);
  CHECK(immediate(reading, 4) == 0);
  CHECK(warning.empty());
  board.ram.write32(0x4000, 1);
  command(0x1F'CF00 << 6);
  dma(reading, 0x4000, 0x100);
  CHECK(board.ram.read32(0x4000) == 0);
  CHECK_THAT(warning, ContainsSubstring("font"));
}

TEST_CASE_METHOD(ExpansionBench, "The UART prints, with line feeds") {
  command(0x2001'0000);
  CHECK(immediate(reading, 1) == 0);
  command(0xA001'0000);
  immediate(writing, 4, 0x4869'2C20);
  immediate(writing, 3, 0x4758'0D58);
  CHECK(printed == "Hi, GX\n");
}

TEST_CASE_METHOD(ExpansionBench, "Slot B holds a USB Gecko, and slot A nothing") {
  CHECK((exi.read(0x00) & 0x1000) == 0);
  CHECK((exi.read(0x14) & 0x1000) != 0);
  select(0, 0);
  CHECK(immediate(both, 4, 0xFFFF'FFFF) == 0);

  select(1, 0);
  immediate(writing, 2, 0);
  CHECK(immediate(reading, 4) == 0);
  CHECK(immediate(both, 2, 0x9000'0000) == 0x0470'0000);
  CHECK(immediate(both, 2, 0xC000'0000) == 0x0400'0000);
  CHECK(immediate(both, 2, 0xD000'0000) == 0);
  for (const u32 letter : as_bytes("ok\r\n"))
    CHECK(immediate(both, 2, 0xB000'0000 | letter << 20) == 0x0400'0000);
  CHECK(printed == "ok\n");
}

TEST_CASE_METHOD(ExpansionBench, "A card sees its selection and its bytes") {
  struct Card final : console::ExiDevice {
    explicit Card(std::string& into) : log(into) {}
    void select() override { log += '['; }
    void deselect() override { log += ']'; }
    u8 exchange(u8 sent) override {
      log += fmt::format("{:02x}", sent);
      return sent + 1;
    }
    std::string& log;
  };
  std::string log;
  exi.insert(0, std::make_unique<Card>(log));
  CHECK((exi.read(0x00) & 0x1000) != 0);
  select(0, 0);
  CHECK(immediate(both, 2, 0x1020'3040) == 0x1121'0000);
  exi.write(0x00, 0x8C);
  immediate(reading, 1);
  board.ram.write16(0x4000, 0xABCD);
  dma(writing, 0x4000, 2);
  dma(writing, 0x017F'FFE0, 64);  // It runs off the end of RAM.
  select(0, 1);
  CHECK(log == "[1020ffabcd]");
}

TEST_CASE_METHOD(ExpansionBench, "The end of a transfer interrupts while it is unmasked") {
  select(2, 0);
  immediate(writing, 1);
  CHECK_FALSE(is_up(Interrupt::expansion));
  exi.write(base, 0x04);
  CHECK(is_up(Interrupt::expansion));
  exi.write(base, 0x0C);
  CHECK_FALSE(is_up(Interrupt::expansion));
}

TEST_CASE_METHOD(ExpansionBench, "Only a huge DMA takes time") {
  exi.write(0x00, 0x04);
  dma(writing, 0, 0x1'0000);
  CHECK(is_up(Interrupt::expansion));
  exi.write(0x00, 0x0C);
  dma(writing, 0, 0x20'0000);
  CHECK((exi.read(0x0C) & 1) == 1);
  CHECK(wait_for(Interrupt::expansion) > second() / 20);
  CHECK((exi.read(0x0C) & 1) == 0);
}

}  // namespace
}  // namespace vaquita::test
