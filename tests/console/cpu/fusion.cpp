#include "bench.hpp"

namespace vaquita::test::ppc {
namespace {

/// One of the kinds that are fused, on r3 to r6, with r7 pointing at data.
u32 common_instruction(Random& random) {
  const auto any = [&] { return static_cast<u32>(random.between(3, 6)); };
  const int offset = random.between(0, 15);
  switch (random.between(0, 5)) {
    case 0:  // addi, cmplwi, cmpwi, rlwinm
      return d_form(random.pick({14U, 10U, 11U, 21U}), any(), any(), 2 * random.between(-999, 999));
    case 1:  // add, subf, addze, mullw, or, srawi, cmpw
      return op31(random.pick({266U, 40U, 202U, 235U, 444U, 824U, 0U}), any(), any(), any());
    case 2:  // lwz, lbz, stw, stb, lhz, lha, lfs, stfs
      return d_form(random.pick({32U, 34U, 36U, 38U, 40U, 42U, 48U, 52U}), any(), 7, offset);
    case 3:  // fmuls, fmadds
      return a_form(59, random.pick({25U, 29U}), any(), any(), any(), any());
    case 4:  // cmpwi, cmplwi, cmpw and cmplw, into the field that the branches test
      return random.pick({d_form(11, 0, any(), offset), d_form(10, 0, any(), offset),
                          op31(0, 0, any(), any()), op31(32, 0, any(), any())});
    default:
      return random.pick({beq(2), bne(2), bdnz(2)});
  }
}

TEST_CASE("Instructions do the same when they are fused as when they stand apart") {
  Random random(3);
  Bench together;
  Bench apart;
  together.cpu.gpr[7] = apart.cpu.gpr[7] = Bench::data;
  for (int trial = 0; trial < 1000; ++trial) {
    Words program;
    Words spaced;
    for (int count = 0; count < 12; ++count) {
      const u32 word = program.emplace_back(common_instruction(random));
      const bool skips_next = word >> 26 == 16;
      spaced.insert(spaced.end(), {skips_next ? word + 2 * 4 : word, nop});
    }
    program.push_back(nop);
    spaced.insert(spaced.end(), 2, nop);
    together.run(program);
    apart.run(spaced);
    // An instruction runs alone when it is first decoded, and fused only after that.
    for (Bench* bench : {&together, &apart}) {
      bench->cpu.pc = Bench::start;
      REQUIRE(bench->resume().empty());
    }
    REQUIRE(static_cast<IntegerState&>(together.cpu) == static_cast<IntegerState&>(apart.cpu));
    REQUIRE(together.word_at(Bench::data + 4) == apart.word_at(Bench::data + 4));
  }
}

TEST_CASE("A timer stops fused instructions at the very clock") {
  Bench bench;
  Timer timer(bench.board.clock, [&] { bench.cpu.stop(); });
  // mullw takes three clocks, so the ends of the first three come after 3, 4 and 5.
  bench.load({op31(235, 4, 3, 3), d_form(11, 0, 3, -1), beq(2), addi(3, 3, 1), b(-4)});
  constexpr std::array<u32, 7> next_instruction{0, 1, 1, 1, 2, 3, 4};
  constexpr std::array<u32, 7> clocks_run{0, 3, 3, 3, 4, 5, 6};
  for (Cycles delay = 70; delay < 84; ++delay) {
    const Cycles start = bench.now();
    bench.cpu.pc = Bench::start;
    timer.set_after(delay);
    bench.resume();
    CHECK(bench.cpu.pc == Bench::start + 4 * next_instruction[delay % 7]);
    CHECK(bench.now() - start == delay / 7 * 7 + clocks_run[delay % 7]);
  }
}

TEST_CASE("The last of three fused instructions can be replaced by itself") {
  Bench bench;
  const u32 third = Bench::start + Ram::line_size;
  bench.run({nop, nop, nop, nop, nop, nop, li(3, 5), d_form(11, 0, 3, 5), beq(2), li(3, 6)});
  bench.put(third, {addi(4, 3, 1)});
  bench.cpu.forget_line(third);
  bench.cpu.pc = Bench::start;
  bench.resume();
  CHECK((bench.cpu.gpr[3] == 6 && bench.cpu.gpr[4] == 6));
}

TEST_CASE("The second half of a pair can be replaced or watched by itself") {
  Bench bench;
  Core& cpu = bench.cpu;
  // The pair lies across two lines of the cache.
  const u32 second = Bench::start + Ram::line_size;
  bench.run({nop, nop, nop, nop, nop, nop, nop, li(3, 5), addi(3, 3, 1)});
  bench.put(second, {op31(266, 3, 3, 3)});
  cpu.forget_line(second);
  cpu.pc = Bench::start;
  bench.resume();
  CHECK(cpu.gpr[3] == 10);

  u32 seen = 0;
  cpu.watch(second, [&] { seen = cpu.gpr[3]; });
  cpu.pc = Bench::start;
  bench.resume();
  CHECK(seen == 5);
}

}  // namespace
}  // namespace vaquita::test::ppc
