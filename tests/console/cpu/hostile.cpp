#include "bench.hpp"

namespace vaquita::test::ppc {
namespace {

u32 random_instruction(Random& random) {
  const u32 operands = random.word() & 0x03FF'FFFF;
  switch (random.below(8)) {
    case 0:
      return mtspr(random.pick({spr::decrementer, spr::srr0, spr::srr1, spr::gqr0, spr::wpar,
                                spr::dma_upper, spr::dma_lower, spr::hid0, spr::xer}),
                   random.below(32));
    case 1:
      return bc(random.below(32), random.below(32), random.between(-4, 20));
    case 2:
      return d_form(random.between(32, 61), random.below(32), random.below(32),
                    random.between(-8, 8));
    case 3:
    case 4:
      return random.pick({4U, 19U, 31U, 31U, 59U, 63U}) << 26 | operands;
    default:
      return random.word();
  }
}

/// Near the edges of everything that is mapped.
u32 edge_address(Random& random) {
  return random.pick({0x0000'0000U, 0x0180'0000U, 0x8000'0000U, Bench::start, 0x8180'0000U,
                      0x9000'0000U, 0x9400'0000U, 0xC180'0000U, 0xCC00'8000U, 0xD400'0000U,
                      0xE000'0000U, 0xE000'4000U}) +
         random.between(-140, 40);
}

/// Runs nonsense, starting afresh after each crash, and gives a hash of all that came of it.
u64 run_nonsense(Console console, u32 seed, bool watched) {
  constexpr u32 length = 3000;
  Bench bench(console);
  Core& cpu = bench.cpu;
  Random random(seed);
  Words code(length);
  for (u32& word : code) word = random_instruction(random);
  bench.put(0x100, code);
  bench.put(Bench::start, code);
  for (u32 index = 0; watched && index < length; index += 3)
    cpu.watch(Bench::start + 4 * index, [] {});
  Timer limit(bench.board.clock, [&] { cpu.stop(); });

  u64 hash = 0;
  for (int round = 0; round < 4000; ++round) {
    for (u32& value : cpu.gpr)
      value = random.one_in(4) ? tricky_word(random) : edge_address(random);
    for (Fpr& value : cpu.fpr)
      value = {from_bits(u64{tricky_word(random)} << 32 | random.word()), widen(random.word())};
    cpu.msr = random.one_in(4) ? random.word() : 0x2032;
    cpu.pc = (cpu.has(msr::translate_code) ? Bench::start : 0x100) + 4 * random.below(length);
    limit.set_after(1000);
    bench.resume();
    for (const u64 value : {u64{cpu.pc}, u64{cpu.gpr[round % 32]}, bench.now()})
      hash = hash * 31 + value;
  }
  CHECK(cpu.instructions() > 4000);
  return hash;
}

TEST_CASE("Random instructions harm nothing, and do the same whether or not they are watched") {
  const Console console = GENERATE(Console::gamecube, Console::wii);
  const u32 seed = GENERATE(1, 2, 3);
  CHECK(run_nonsense(console, seed, false) == run_nonsense(console, seed, true));
}

}  // namespace
}  // namespace vaquita::test::ppc
