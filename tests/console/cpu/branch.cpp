#include "bench.hpp"

namespace vaquita::test::ppc {
namespace {

void set_cr(Bench& bench, u32 value) {
  bench.cpu.gpr[9] = value;
  bench.run({op31(144, 9, 0, 0) | 0xFF << 12});
}

bool cr_bit(u32 cr, u32 number) { return (cr << number & 0x8000'0000) != 0; }

TEST_CASE("A conditional branch follows BO, whatever its target") {
  enum Target : u8 { near, other_page, through_lr, through_ctr };
  const Target target = GENERATE(near, other_page, through_lr, through_ctr);
  Bench bench;
  Core& cpu = bench.cpu;
  Random random(6);
  constexpr u32 far = Bench::start + 0x4000;
  bench.put(far, {b(2 - 0x1000)});
  for (int round = 0; round < 500; ++round) {
    const u32 bo = random.below(32) | (target == through_ctr ? 4 : 0);
    const u32 bi = random.below(32);
    const u32 cr = random.word();
    const u32 link = random.below(2);
    const u32 counter = target == through_ctr ? far + 3 : random.below(3);
    set_cr(bench, cr);
    cpu.ctr = counter;
    cpu.lr = far + 1;
    cpu.gpr[3] = 1;
    const std::array words{bc(bo, bi, 2), bc(bo, bi, 0x1000), x_form(19, 16, bo, bi, 0),
                           x_form(19, 528, bo, bi, 0)};
    bench.run({words[target] | link, li(3, 0)});

    const bool counts = (bo & 4) == 0;
    const bool counter_agrees = !counts || (counter == 1) == ((bo & 2) != 0);
    const bool bit_agrees = (bo & 16) != 0 || cr_bit(cr, bi) == ((bo & 8) != 0);
    CAPTURE(target, bo, bi, cr, counter);
    REQUIRE(cpu.gpr[3] == (counter_agrees && bit_agrees));
    REQUIRE(cpu.ctr == counter - counts);
    REQUIRE(cpu.lr == (link != 0 ? Bench::start + 4 : far + 1));
  }
}

TEST_CASE("An absolute branch goes to its own number") {
  Bench bench;
  CHECK_THAT(bench.attempt({b(0x40) | 2 | lk}), ContainsSubstring("0x00000100"));
  CHECK(bench.cpu.lr == Bench::start + 4);
  CHECK_THAT(bench.attempt({bc(20, 0, -1) | 2}), ContainsSubstring("0xFFFFFFFC"));
}

TEST_CASE("Code runs on from one page into the next") {
  Bench bench;
  bench.run(Words(3000, addi(3, 3, 1)));
  CHECK(bench.cpu.gpr[3] == 3000);
  CHECK(bench.cpu.instructions() == 3001);
}

TEST_CASE("The logic of the condition register changes one bit") {
  Bench bench;
  Random random(7);
  for (int round = 0; round < 100; ++round) {
    const u32 cr = random.word();
    const u32 d = random.below(32);
    const u32 first = random.below(32);
    const u32 second = random.below(32);
    const bool x = cr_bit(cr, first);
    const bool y = cr_bit(cr, second);
    for (const auto& [extended, result] :
         std::initializer_list<std::pair<u32, bool>>{{257, x && y},
                                                     {129, x && !y},
                                                     {289, x == y},
                                                     {225, !(x && y)},
                                                     {33, !(x || y)},
                                                     {449, x || y},
                                                     {417, x || !y},
                                                     {193, x != y}}) {
      set_cr(bench, cr);
      bench.run({x_form(19, extended, d, first, second), op31(19, 3, 0, 0)});
      const u32 bit = 0x8000'0000 >> d;
      REQUIRE(bench.cpu.gpr[3] == (result ? cr | bit : cr & ~bit));
    }
  }
}

TEST_CASE("Fields move between CR, XER and the general registers") {
  Bench bench;
  Core& cpu = bench.cpu;
  set_cr(bench, 0x1234'5678);
  cpu.gpr[4] = UINT32_MAX;
  bench.run({op31(144, 4, 0, 0) | 0x41 << 12, x_form(19, 0, 4 * 0, 4 * 3, 0)});
  CHECK(cpu.read_cr() == 0x4F34'567F);

  bench.run({mtspr(spr::xer, 4), mfspr(5, spr::xer), op31(512, 4 * 2, 0, 0), mfspr(6, spr::xer)});
  CHECK(cpu.gpr[5] == 0xE000'FF7F);
  CHECK(cpu.cr[2] == 0xE);
  CHECK(cpu.gpr[6] == 0xFF7F);

  bench.run({mtspr(spr::lr, 5), mtspr(spr::ctr, 6), mfspr(7, spr::lr), mfspr(8, spr::ctr)});
  CHECK(cpu.gpr[7] == cpu.gpr[5]);
  CHECK(cpu.gpr[8] == cpu.gpr[6]);
}

}  // namespace
}  // namespace vaquita::test::ppc
