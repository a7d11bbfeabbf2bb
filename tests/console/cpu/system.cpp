#include <vaquita/base/error.hpp>

#include "bench.hpp"

namespace vaquita::test::ppc {
namespace {

constexpr u32 entry_msr = 0x2032;

/// A handler that saves SRR0, SRR1 and MSR in r20 to r22, and counts its calls in r23.
Words noting_handler() {
  return {mfspr(20, spr::srr0), mfspr(21, spr::srr1), op31(83, 22, 0, 0), addi(23, 23, 1), rfi};
}

TEST_CASE("The CPU starts as a loader leaves it") {
  Board board({.console = Console::gamecube});
  FakeDevices devices;
  Cpu cpu(board, devices);
  CHECK(cpu.registers().msr == entry_msr);
  const Words program{mfspr(3, spr::pvr), mfspr(4, spr::hid2), mfspr(5, spr::dbat1),
                      mfspr(6, spr::dbat1 + 1), mfspr(7, spr::hid4)};
  for (u32 index = 0; index < program.size(); ++index) board.ram.write32(4 * index, program[index]);
  cpu.registers().pc = 0x8000'0000;
  CHECK_THAT(cpu.run().value_or(Crash{}).cause, ContainsSubstring("HID4 at 0x80000010"));
  const auto& gpr = cpu.registers().gpr;
  CHECK(Words(&gpr[3], &gpr[7]) == Words{0x0008'3214, 0xE000'0000, 0xC000'1FFF, 0x2A});
  CHECK(cpu.instructions() == 4);
}

TEST_CASE("Special registers keep what is written, but for their bits of status") {
  const auto [written, read, value] = GENERATE(table<u32, u32, u32>({
      {272, 272, 0xFFFF'FFFF},
      {spr::hid4, spr::hid4, 0xFFFF'FFFF},
      {spr::pvr, spr::pvr, 0x0008'7102},
      {spr::hid0, spr::hid0, 0xFFFF'F3FF},
      {spr::hid2, spr::hid2, 0xF00F'FFFF},
      {spr::l2cr, spr::l2cr, 0xFFFF'FFFE},
      {spr::wpar, spr::wpar, 0xFFFF'FFFE},
      {spr::mmcr0, spr::ummcr0, 0xFFFF'FFFF},
  }));
  Bench bench;
  bench.run({li(3, -1), mtspr(written, 3), mfspr(4, read)});
  CHECK(bench.cpu.gpr[4] == value);
}

TEST_CASE("Segment registers keep what is written") {
  Bench bench;
  bench.run({li(3, -7), li(4, 9), op31(210, 3, 0, 0), op31(242, 4, 0, 3), op31(306, 0, 0, 3),
             op31(566, 0, 0, 0), op31(595, 5, 15, 0), op31(659, 6, 0, 4)});
  CHECK(bench.cpu.gpr[5] == 9);
  CHECK(bench.cpu.gpr[6] == bench.cpu.gpr[3]);
}

TEST_CASE("sc runs its handler in real mode, and comes back to the next instruction") {
  Bench bench;
  Core& cpu = bench.cpu;
  CHECK(bench.attempt({nop, sc}) == "a system call, for which there is no handler at 0x00000C00");
  CHECK(cpu.pc == Bench::start + 4);
  bench.put(0xC00, noting_handler());
  bench.run({nop, sc});
  CHECK(Words(&cpu.gpr[20], &cpu.gpr[24]) == Words{Bench::start + 8, entry_msr, 0, 1});
  CHECK(cpu.msr == entry_msr);
}

TEST_CASE("With the FPU off, an instruction of it runs again after the handler") {
  const u32 word = GENERATE(a_form(63, 21, 1, 2, 2, 0), a_form(4, 21, 1, 2, 2, 0) | rc,
                            x_form(63, 72, 1, 0, 3), lfd(1, 0, 4), d_form(56, 1, 4, 8));
  Bench bench;
  Core& cpu = bench.cpu;
  bench.put(0x800, {mfspr(20, spr::srr0), mtspr(spr::srr1, 5), rfi});
  bench.put(Bench::data, {0x4000'0000, 0, 0x4000'0000});
  cpu.gpr[4] = Bench::data;
  cpu.gpr[5] = entry_msr;
  cpu.fpr[2] = {1, 1};
  cpu.fpr[3] = {2, 2};
  cpu.fpscr.write(fpscr::xx);
  cpu.msr &= ~msr::float_available;
  bench.run({nop, word});
  CHECK(cpu.gpr[20] == Bench::start + 4);
  CHECK(cpu.fpr[1][0] == 2);
}

TEST_CASE("An external interrupt comes as soon as it is both raised and enabled") {
  Bench bench;
  Core& cpu = bench.cpu;
  InterruptLines& lines = bench.board.interrupts;
  lines.mask = UINT32_MAX;
  bench.put(0x500, noting_handler());
  cpu.watch(0x500, [&] { lines.set(Interrupt::video, false); });
  const auto raise = [&] { lines.set(Interrupt::video, true); };
  cpu.gpr[4] = FakeDevices::base;
  cpu.gpr[5] = entry_msr | msr::interrupts_enabled;
  Timer timer(bench.board.clock, raise);
  bench.devices.on_access = raise;

  SECTION("by mtmsr") { bench.run({lwz(3, 0, 4), nop, mtmsr(5), nop, nop}); }
  SECTION("by a device's register") { bench.run({mtmsr(5), nop, stw(3, 0, 4), nop, nop}); }
  SECTION("by a timer") {
    timer.set_to(3);
    bench.run({mtmsr(5), nop, nop, nop, nop});
  }
  SECTION("by a timer that a device has just set") {
    bench.devices.on_access = [&] { timer.set_after(2); };
    bench.run({mtmsr(5), stw(3, 0, 4), nop, nop, nop});
  }
  CHECK(Words(&cpu.gpr[20], &cpu.gpr[24]) == Words{Bench::start + 12, cpu.gpr[5], 0, 1});
}

TEST_CASE("The decrementer interrupts when it turns negative") {
  Bench bench;
  Core& cpu = bench.cpu;
  bench.put(0x900, {mfspr(20, spr::decrementer), addi(23, 23, 1), rfi});
  Cycles taken_at = 0;
  cpu.watch(0x900, [&] { taken_at = bench.now(); });
  cpu.gpr[5] = entry_msr | msr::interrupts_enabled;
  cpu.ctr = 2000;

  SECTION("by counting") {
    bench.run({mtmsr(5), li(3, 99), mtspr(spr::decrementer, 3), bdnz(0)});
    CHECK(taken_at == 100 * 12);
    CHECK(cpu.gpr[20] == UINT32_MAX);
  }
  SECTION("and waits for interrupts to be enabled") {
    bench.run({mtspr(spr::decrementer, 3), bdnz(0), mtmsr(5)});
    CHECK(taken_at == 2002);
  }
  SECTION("by a write") {
    bench.run({mtmsr(5), li(3, 99), mtspr(spr::decrementer, 3), mtspr(spr::decrementer, 1)});
    CHECK(taken_at == 4);
  }
  CHECK(cpu.gpr[23] == 1);
}

TEST_CASE("The time base counts a twelfth of the clocks, in 64 bits") {
  Bench bench;
  bench.cpu.ctr = 120;
  bench.run({li(3, -4), li(4, 7), mtspr(spr::write_time_low, 3), mtspr(spr::write_time_high, 4),
             bdnz(0), mftb(5), mftb(6, spr::read_time_high)});
  CHECK(bench.cpu.gpr[5] == 6);
  CHECK(bench.cpu.gpr[6] == 8);
}

TEST_CASE("Instructions are charged their clocks, scaled by the option") {
  const u32 halves = GENERATE(1, 2, 3, 8);
  const auto [word, clocks] = GENERATE(table<u32, u32>({
      {nop, 1},
      {op31(235, 3, 3, 3), 3},
      {op31(491, 3, 3, 3), 19},
      {d_form(46, 28, 1, 0), 6},
      {op31(725, 3, 1, 5), 4},
      {op31(1014, 0, 0, 1), 6},
      {a_form(59, 29, 0, 0, 0, 0), 1},
      {a_form(63, 29, 0, 0, 0, 0), 2},
      {a_form(4, 18, 0, 0, 0, 0), 17},
      {a_form(63, 18, 0, 0, 0, 0), 31},
      {a_form(59, 24, 0, 0, 0, 0), 10},
  }));
  Bench bench(Console::gamecube, {.half_cycles_per_cycle = halves});
  Cycles fired_at = 0;
  Timer timer(bench.board.clock, [&] { fired_at = bench.now(); });
  timer.set_to(41);
  bench.run(Words(100, word));
  CHECK(bench.now() == (100 * clocks + 1) * halves / 2);
  CHECK(bench.cpu.instructions() == 101);
  // A timer waits only for the instruction that is under way.
  CHECK(fired_at - 41 <= (clocks * halves - 1) / 2);
}

TEST_CASE("Program exceptions, wild jumps and hangs are crashes") {
  const auto [word, cause] = GENERATE(table<u32, std::string>({
      {0, "an illegal instruction, 0x00000000, at 0x80003008 (program exception)"},
      {a_form(63, 22, 1, 0, 1, 0),
       "an illegal instruction, 0xFC20082C, at 0x80003008 (program exception)"},
      {op31(4, 31, 0, 0), "a trap at 0x80003008 (program exception)"},
      {d_form(3, 8, 3, -1), "a trap at 0x80003008 (program exception)"},
      {b(0), "an endless wait at 0x80003008, with interrupts off"},
      {mtmsr(3), "an endless sleep at 0x80003008, with interrupts off"},
  }));
  Bench bench;
  bench.cpu.gpr[3] = entry_msr | msr::power_saving;
  CHECK(bench.attempt({op31(4, 27, 3, 3), d_form(3, 1, 3, -1), word}) == cause);
  CHECK(bench.cpu.pc == Bench::start + 8);

  CHECK(bench.attempt({blr}) == "a jump to 0x00000000, where nothing is mapped (ISI)");
  bench.cpu.lr = 0x8200'0000;
  CHECK(bench.attempt({blr}) == "a jump to 0x82000000, where there is no memory");
  bench.cpu.msr |= msr::user_mode;
  CHECK_THAT(bench.attempt({mftb(3), rfi}),
             ContainsSubstring("privileged instruction at 0x80003004"));
}

TEST_CASE("Changed code takes effect once the instruction cache is told") {
  const auto [invalidation, result] =
      GENERATE(table<u32, u32>({{nop, 1}, {icbi(4), 2}, {icbi(6), 2}, {mtspr(spr::hid0, 7), 2}}));
  Bench bench;
  Core& cpu = bench.cpu;
  cpu.gpr[4] = Bench::start;
  cpu.gpr[5] = li(3, 2);
  cpu.gpr[6] = Bench::start + 0x4000'001C;
  cpu.gpr[7] = 1 << 11;
  cpu.ctr = 2;
  bench.run({li(3, 1), stw(5, 0, 4), invalidation, bdnz(-3)});
  CHECK(cpu.gpr[3] == result);
}

TEST_CASE("A program may have more code than the cache holds") {
  constexpr u32 pages = CodeCache::page_limit + 10;
  Bench bench;
  for (u32 page = 0; page < pages; ++page)
    bench.put(Bench::data + page * 4096, {addi(3, 3, 1), page + 1 == pages ? blr : b(1023)});
  bench.cpu.ctr = Bench::data;
  bench.run({bctr | lk});
  CHECK(bench.cpu.gpr[3] == pages);
}

TEST_CASE("A watch is called before its instruction, and may stop the run there") {
  Bench bench;
  Core& cpu = bench.cpu;
  const Words program{nop, addi(3, 3, 1), bdnz(-2)};
  cpu.ctr = 1;
  bench.run(program);

  const bool stops = GENERATE(false, true);
  const Cycles began = bench.now();
  Words seen;
  cpu.watch(Bench::start + 4, [&] {
    CHECK(cpu.pc == Bench::start + 4);
    CHECK(bench.now() == began + 1 + 3 * seen.size());
    seen.push_back(cpu.gpr[3]);
    if (stops) cpu.stop();
  });
  cpu.ctr = 3;
  cpu.pc = Bench::start;
  for (u32 stop = 1; stops && stop <= 3; ++stop) {
    CHECK(bench.resume().empty());
    CHECK(cpu.gpr[3] == stop);
  }
  CHECK(bench.resume().empty());
  CHECK(cpu.pc == Bench::exit);
  CHECK(seen == Words{1, 2, 3});
}

TEST_CASE("A device may stop the run after its instruction, or throw from within it") {
  Bench bench;
  bench.cpu.gpr[4] = FakeDevices::base;
  bench.load({nop, stw(3, 0, 4), nop});
  bench.devices.on_access = [] { throw Error("refused"); };
  CHECK_THROWS_AS(bench.resume(), Error);
  CHECK(bench.cpu.pc == Bench::start + 4);

  bench.devices.on_access = [&] { bench.cpu.stop(); };
  CHECK(bench.resume().empty());
  CHECK(bench.cpu.pc == Bench::start + 8);
  CHECK(bench.now() == 2);
}

}  // namespace
}  // namespace vaquita::test::ppc
