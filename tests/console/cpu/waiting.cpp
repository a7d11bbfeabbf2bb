#include "bench.hpp"

namespace vaquita::test::ppc {
namespace {

constexpr Cycles long_wait = 50'000'000;

void check_was_skipped(const Bench& bench, Cycles end, Cycles slack = 20) {
  CHECK(bench.now() >= end);
  CHECK(bench.now() <= end + slack);
  CHECK(bench.cpu.instructions() < 20'000);
  CHECK(bench.cpu.idle_cycles() > end - 20'000);
}

TEST_CASE("The idle thread sleeps until an interrupt") {
  Bench bench;
  bench.cpu.gpr[5] = bench.cpu.msr | msr::interrupts_enabled | GENERATE(0U, msr::power_saving);
  bench.put(0x500, {nop});
  bench.cpu.watch(0x500, [&] { bench.cpu.stop(); });
  bench.board.interrupts.mask = UINT32_MAX;
  Timer idle_event(bench.board.clock, [&] { CHECK(bench.now() == 1000); });
  Timer retrace(bench.board.clock, [&] { bench.board.interrupts.set(Interrupt::video, true); });
  idle_event.set_to(1000);
  retrace.set_to(long_wait);
  bench.run({mtmsr(5), b(0)});
  check_was_skipped(bench, long_wait, 0);
  CHECK(bench.cpu.spr[spr::srr0] == Bench::start + 4);
  CHECK(bench.cpu.msr == 0);
}

TEST_CASE("A loop on a flag in RAM is skipped to the timer that sets it") {
  Bench bench;
  bench.cpu.gpr[4] = Bench::data;
  Timer timer(bench.board.clock, [&] { bench.put(Bench::data, {1}); });
  timer.set_to(long_wait);
  u64 laps_seen = 0;
  const bool watched = GENERATE(false, true);
  if (watched) bench.cpu.watch(Bench::start, [&] { ++laps_seen; });
  bench.run({lwz(3, 0, 4), cmpwi(3, 0), beq(-2)});
  check_was_skipped(bench, long_wait);
  CHECK(bench.cpu.instructions() == 262);
  CHECK(laps_seen == (watched ? 87 : 0));
}

TEST_CASE("A loop on a device's register is skipped to its next change") {
  constexpr Cycles line = long_wait / 10;
  Bench bench;
  bench.cpu.gpr[4] = FakeDevices::base;
  bench.devices.on_access = [&] {
    bench.devices.value = static_cast<u32>(bench.now() / line);
    bench.devices.changes_at = (bench.devices.value + 1) * line;
  };
  bench.run({lwz(3, 0, 4), cmpwi(3, 10), bne(-2)});
  check_was_skipped(bench, long_wait);
  CHECK(bench.devices.accesses.size() == bench.cpu.instructions() / 3);
}

TEST_CASE("A loop on two registers is skipped too") {
  Bench bench;
  bench.cpu.gpr[4] = FakeDevices::base;
  bench.devices.changes_at = long_wait;
  bench.devices.on_access = [&] { bench.devices.value = bench.now() >= long_wait ? 1 : 0; };
  bench.run({lwz(5, 4, 4), lwz(3, 0, 4), cmpwi(3, 1), bne(-3)});
  check_was_skipped(bench, long_wait);
}

TEST_CASE("A delay on the time base is skipped, through calls and their stack frames") {
  const u32 delays = GENERATE(1, 5);
  Bench bench;
  bench.cpu.ctr = delays;
  bench.cpu.gpr[4] = static_cast<u32>(long_wait / delays / TimeBase::cycles_per_tick + 1);
  Timer timer(bench.board.clock, [&] { CHECK(bench.now() == 777'777); });
  timer.set_to(777'777);
  const Words elapsed{stwu(1, -16, 1), mftb(3),        stw(3, 8, 1), lwz(6, 8, 1),
                      subf(3, 5, 6),   addi(1, 1, 16), blr};
  bench.put(Bench::start - 4 * 10, elapsed);
  bench.run({mftb(5), b(-11) | lk, cmplw(3, 4), blt(-2), bdnz(-4)});
  check_was_skipped(bench, long_wait, 30 * delays);
}

TEST_CASE("A loop that gets anything done is not skipped") {
  const u32 work =
      GENERATE(addi(7, 7, 1), stw(3, 0, 8), stw(3, 0, 9), lwz(7, 0, 9), a_form(63, 21, 1, 1, 2, 0));
  Bench bench;
  bench.cpu.gpr[4] = 10'000;
  bench.cpu.gpr[8] = Bench::data;
  bench.cpu.gpr[9] = FakeDevices::base;
  bench.devices.on_access = [&] { ++bench.devices.value; };
  bench.run({work, mftb(3), cmplw(3, 4), blt(-3)});
  CHECK(bench.cpu.idle_cycles() == 0);
  CHECK(bench.cpu.instructions() == bench.now());
}

TEST_CASE("A count on the stack is not skipped, and rehearsing leaves it as it was") {
  Bench bench;
  bench.run({lwz(3, 8, 1), addi(3, 3, 1), stw(3, 8, 1), cmpwi(3, 10'000), li(3, 0), bne(-5)});
  CHECK(bench.cpu.idle_cycles() == 0);
  CHECK(bench.cpu.instructions() == 6 * 10'000 + 1);
}

}  // namespace
}  // namespace vaquita::test::ppc
