#include "console/devices/bench.hpp"
#include "support/random.hpp"

namespace vaquita::test {
namespace {

TEST_CASE("Random register accesses do no harm, and retraces keep their pace") {
  const u32 seed = GENERATE(1, 2, 3, 4);
  INFO("seed " << seed);
  Random random(seed);
  DeviceBench bench({.console = seed % 2 == 0 ? Console::wii : Console::gamecube});
  Cycles retraces = 0;
  bench.vi.on_retrace = [&] {
    const std::optional<ScanOut> picture = bench.vi.scan_out();
    if (++retraces % 16 == 0 && picture)
      CHECK(read_xfb(bench.board.ram.view(picture->address, picture->extent()), *picture)
                .pixels.size() <= 720 * 576);
  };
  bench.board.controllers[0].emplace();

  for (int access = 0; access < 40'000; ++access) {
    console::Device& device = *random.pick<console::Device*>(
        {&bench.vi, &bench.si, &bench.exi, &bench.ai, &bench.dsp, &bench.di});
    const auto width = static_cast<u32>(device.width);
    const u32 offset = random.below(random.pick<u32>({0x40, 0x40, 0x100, 0x400})) & ~(width - 1);
    if (random.one_in(3)) {
      device.read(offset);
      if (device.next_change(offset) <= bench.now()) FAIL("offset " << offset << " is stuck");
    } else {
      const u32 value = random.pick<u32>(
          {0, 0xFFFF'FFFF, random.word(), random.word() >> random.below(32), random.below(0x400)});
      device.write(offset, value & low_bits(static_cast<int>(8 * width)));
    }
    if (random.one_in(8)) bench.wait(random.below(bench.second() / 1000));
  }
  CHECK(retraces + 1 >= 20 * bench.now() / bench.second());
  CHECK(retraces <= 200 * bench.now() / bench.second() + 1);
}

}  // namespace
}  // namespace vaquita::test
