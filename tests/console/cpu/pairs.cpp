#include "bench.hpp"

namespace vaquita::test::ppc {
namespace {

/// One of the kinds that are run in pairs, on r3 to r6, with r7 pointing at data.
u32 common_instruction(Random& random) {
  const auto any = [&] { return static_cast<u32>(random.between(3, 6)); };
  const int offset = random.between(0, 15);
  switch (random.between(0, 4)) {
    case 0:  // addi, cmplwi, cmpwi, rlwinm
      return d_form(random.pick({14U, 10U, 11U, 21U}), any(), any(), 2 * random.between(-999, 999));
    case 1:  // add, subf, addze, mullw, or, srawi, cmpw
      return op31(random.pick({266U, 40U, 202U, 235U, 444U, 824U, 0U}), any(), any(), any());
    case 2:  // lwz, lbz, stw, stb, lhz, lha, lfs, stfs
      return d_form(random.pick({32U, 34U, 36U, 38U, 40U, 42U, 48U, 52U}), any(), 7, offset);
    case 3:  // fmuls, fmadds
      return a_form(59, random.pick({25U, 29U}), any(), any(), any(), any());
    default:
      return random.pick({beq(2), bne(2), bdnz(2)});
  }
}

TEST_CASE("Instructions do the same in pairs as when they stand apart") {
  Random random(3);
  Bench together;
  Bench apart;
  together.cpu.gpr[7] = apart.cpu.gpr[7] = Bench::data;
  for (int trial = 0; trial < 400; ++trial) {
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
    REQUIRE(static_cast<IntegerState&>(together.cpu) == static_cast<IntegerState&>(apart.cpu));
    REQUIRE(together.word_at(Bench::data + 4) == apart.word_at(Bench::data + 4));
  }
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
