#include "console/devices/bench.hpp"
#include "console/devices/plain_registers.hpp"

namespace vaquita::test {
namespace {

TEST_CASE_METHOD(DeviceBench, "The drive ends each command at once, and has no disc") {
  constexpr u32 failed = 0x04;
  constexpr u32 done = 0x10;
  const auto run = [&](u32 command) {
    di.write(0x00, 0x3E);
    CHECK_FALSE(is_up(Interrupt::drive));
    di.write(0x08, command);
    di.write(0x1C, 1);
    CHECK(di.read(0x1C) == 0);
    CHECK(is_up(Interrupt::drive));
    return di.read(0x00) & (failed | done);
  };
  CHECK(run(0xE000'0000) == done);
  CHECK(di.read(0x20) == 0x0302'3A00);
  CHECK(run(0x1200'0000) == done);
  CHECK(run(0xA800'0040) == failed);
  CHECK(run(0xE000'0000) == done);
  CHECK(di.read(0x20) == 0x0002'0400);
}

TEST_CASE("Plain registers keep what is written") {
  console::PlainRegisters registers(console::Device::Width::bits16);
  registers.write(0x3FE, 0x1234);
  CHECK(registers.read(0x3FE) == 0x1234);
  CHECK(registers.read(0x3FC) == 0);
}

}  // namespace
}  // namespace vaquita::test
