// The sample counter, ARAM and the audio DMA.
#include "console/devices/bench.hpp"

namespace vaquita::test {
namespace {

struct AudioBench : DeviceBench {
  using DeviceBench::DeviceBench;
  static constexpr u32 towards_ram = 0x8000'0000;

  void aram_dma(u32 ram_address, u32 aram_address, u32 control) {
    write_pair(dsp, 0x20, ram_address);
    write_pair(dsp, 0x24, aram_address);
    write_pair(dsp, 0x28, control);
  }
  /// Writes a word to ARAM and reads it back.
  u32 through_aram(u32 aram_address) {
    board.ram.write32(0x4000, 0xDEAD'BEEF);
    board.ram.write32(0x5000, 1);
    aram_dma(0x4000, aram_address, 32);
    aram_dma(0x5000, aram_address, towards_ram | 32);
    return board.ram.read32(0x5000);
  }
};

TEST_CASE_METHOD(AudioBench, "The sample counter runs at its rate") {
  wait(second());
  CHECK(ai.read(0x08) == 0);
  CHECK(ai.next_change(0x08) == console::never);
  ai.write(0x00, 0x01);
  for (u32 count = 0; count < 3; ++count) {
    wait(ai.next_change(0x08) - now() - 1);
    CHECK(ai.read(0x08) == count);
    wait(1);
    CHECK(ai.read(0x08) == count + 1);
  }
  ai.write(0x00, 0x21);
  CHECK(ai.read(0x00) == 0x01);
  wait(second());
  CHECK(ai.read(0x08) == 32'000);
  ai.write(0x00, 0x03);
  wait(second());
  ai.write(0x00, 0x02);
  wait(second());
  CHECK(ai.read(0x08) == 80'000);
}

TEST_CASE_METHOD(AudioBench, "ARAM keeps 16 MiB, on a GameCube") {
  CHECK((dsp.read(0x16) & 1) == 1);
  CHECK(through_aram(0x4000) == 0xDEAD'BEEF);
  CHECK((dsp.read(0x0A) & 0x0620) == 0x0020);
  CHECK(through_aram(0x00FF'FFE0) == 0xDEAD'BEEF);
  CHECK(through_aram(0x0100'0000) == 0);
  CHECK(AudioBench({.console = Console::wii}).through_aram(0x4000) == 0);
}

TEST_CASE_METHOD(AudioBench, "Only a huge ARAM DMA takes time") {
  dsp.write(0x0A, 0x0844);
  aram_dma(0, 0, 0x80'0000);
  CHECK((dsp.read(0x0A) & 0x0220) == 0x0200);
  CHECK(wait_for(Interrupt::dsp) > second() / 50);
  CHECK((dsp.read(0x0A) & 0x0220) == 0x0020);
}

TEST_CASE("The audio DMA interrupts as each buffer starts") {
  AudioBench bench({.console = GENERATE(Console::gamecube, Console::wii)});
  const auto next_interrupt = [&] {
    bench.dsp.write(0x0A, 0x081C);
    return bench.wait_for(Interrupt::dsp);
  };
  bench.dsp.write(0x0A, 0x0814);
  bench.dsp.write(0x36, 0x8000 | 120);
  CHECK(bench.is_up(Interrupt::dsp));
  CHECK(bench.dsp.read(0x3A) == 119);
  bench.dsp.write(0x36, 0x8000 | 60);
  CHECK(next_interrupt() == bench.second() / 50);
  bench.ai.write(0x00, 0x40);
  CHECK(next_interrupt() == bench.second() / 100);
  bench.dsp.write(0x36, 0x8000);
  CHECK(next_interrupt() == bench.second() * 60 * 8 / 32'000);
  CHECK(next_interrupt() == bench.second() * 8 / 32'000);
  bench.dsp.write(0x36, 0);
  CHECK(next_interrupt() >= bench.second());
}

TEST_CASE_METHOD(AudioBench, "The count of blocks left says when it will change") {
  dsp.write(0x36, 0x8003);
  for (const u32 left : {2, 1}) {
    wait(dsp.next_change(0x3A) - now() - 1);
    CHECK(dsp.read(0x3A) == left);
    wait(1);
    CHECK(dsp.read(0x3A) == left - 1);
  }
}

}  // namespace
}  // namespace vaquita::test
