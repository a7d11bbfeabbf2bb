#include "bench.hpp"

namespace vaquita::test::ppc {
namespace {

constexpr int rounds = 200;

s64 as_signed(u32 value) { return static_cast<s32>(value); }

u8 order_of(s64 left, s64 right, bool summary_overflow) {
  return (left < right ? 8 : left > right ? 4 : 2) | (summary_overflow ? 1 : 0);
}

/// Random r4, r5 and XER, as the sources of an instruction whose target is r3.
struct Sources {
  Sources(Core& cpu, Random& random)
      : a(tricky_word(random)), b(tricky_word(random)), old(random.word()) {
    cpu.gpr[3] = old;
    cpu.gpr[4] = a;
    cpu.gpr[5] = b;
    cpu.xer.write(random.word());
    cpu.cr[0] = 0xF;
    xer = cpu.xer;
  }

  u32 a;
  u32 b;
  u32 old;
  Xer xer;
};

TEST_CASE("Sums set the carry, the overflow and CR0 as their bits ask") {
  enum Term : u8 { rb, zero, minus_one };
  enum CarryUse : u8 { none, out, in_and_out };
  struct Sum {
    u32 extended;
    bool subtracts;
    Term term;
    CarryUse carry;
  };
  const auto sum = GENERATE(values<Sum>({
      {266, false, rb, none},
      {10, false, rb, out},
      {138, false, rb, in_and_out},
      {202, false, zero, in_and_out},
      {234, false, minus_one, in_and_out},
      {40, true, rb, none},
      {8, true, rb, out},
      {136, true, rb, in_and_out},
      {200, true, zero, in_and_out},
      {232, true, minus_one, in_and_out},
      {104, true, zero, none},
  }));
  Bench bench;
  Random random(1);
  for (int round = 0; round < rounds; ++round) {
    const Sources in(bench.cpu, random);
    const u32 options = random.pick({0U, rc, oe, oe | rc});
    CAPTURE(sum.extended, options, in.a, in.b);
    bench.run({op31(sum.extended, 3, 4, 5) | options});

    const u32 term = sum.term == rb ? in.b : sum.term == zero ? 0 : UINT32_MAX;
    const int extra = sum.carry == in_and_out ? in.xer.carry - sum.subtracts : 0;
    const s64 exact = as_signed(term) + (sum.subtracts ? -1 : 1) * as_signed(in.a) + extra;
    const s64 natural = s64{term} + (sum.subtracts ? -1 : 1) * s64{in.a} + extra;
    Xer xer = in.xer;
    if (sum.carry != none) xer.carry = sum.subtracts ? natural >= 0 : natural > UINT32_MAX;
    if ((options & oe) != 0) {
      xer.overflow = exact != static_cast<s32>(exact);
      xer.summary_overflow |= xer.overflow;
    }
    REQUIRE(bench.cpu.gpr[3] == static_cast<u32>(exact));
    REQUIRE(bench.cpu.xer.read() == xer.read());
    const u8 order = order_of(static_cast<s32>(exact), 0, xer.summary_overflow);
    REQUIRE(bench.cpu.cr[0] == ((options & rc) != 0 ? order : 0xF));
  }
}

TEST_CASE("Products, logic and shifts follow their formulas") {
  struct Case {
    u32 word;
    u32 (*formula)(u32 a, u32 b);
  };
  // clang-format off
  const auto tested = GENERATE(values<Case>({
      {op31(235, 3, 4, 5), [](u32 x, u32 y) { return x * y; }},
      {op31(75, 3, 4, 5),  [](u32 x, u32 y) { return static_cast<u32>(as_signed(x) * as_signed(y) >> 32); }},
      {op31(11, 3, 4, 5),  [](u32 x, u32 y) { return static_cast<u32>(u64{x} * y >> 32); }},
      {op31(459, 3, 4, 5), [](u32 x, u32 y) { return y == 0 ? 0 : x / y; }},
      {op31(28, 4, 3, 5),  [](u32 x, u32 y) { return x & y; }},
      {op31(60, 4, 3, 5),  [](u32 x, u32 y) { return x & ~y; }},
      {op31(476, 4, 3, 5), [](u32 x, u32 y) { return ~(x & y); }},
      {op31(444, 4, 3, 5), [](u32 x, u32 y) { return x | y; }},
      {op31(444, 4, 3, 4), [](u32 x, u32) { return x; }},
      {op31(412, 4, 3, 5), [](u32 x, u32 y) { return x | ~y; }},
      {op31(124, 4, 3, 5), [](u32 x, u32 y) { return ~(x | y); }},
      {op31(316, 4, 3, 5), [](u32 x, u32 y) { return x ^ y; }},
      {op31(284, 4, 3, 5), [](u32 x, u32 y) { return ~(x ^ y); }},
      {op31(954, 4, 3, 0), [](u32 x, u32) { return (x & 0x7F) - (x & 0x80); }},
      {op31(922, 4, 3, 0), [](u32 x, u32) { return (x & 0x7FFF) - (x & 0x8000); }},
      {op31(26, 4, 3, 0),  [](u32 x, u32) { return static_cast<u32>(32 - std::bit_width(x)); }},
      {op31(24, 4, 3, 5),  [](u32 x, u32 y) { return (y & 32) != 0 ? 0 : x << y % 32; }},
      {op31(536, 4, 3, 5), [](u32 x, u32 y) { return (y & 32) != 0 ? 0 : x >> y % 32; }},
  }));
  // clang-format on
  Bench bench;
  Random random(2);
  for (int round = 0; round < rounds; ++round) {
    const Sources in(bench.cpu, random);
    const bool records = random.one_in(2);
    CAPTURE(tested.word, in.a, in.b);
    bench.run({tested.word | (records ? rc : 0)});
    const u32 expected = tested.formula(in.a, in.b);
    REQUIRE(bench.cpu.gpr[3] == expected);
    REQUIRE(bench.cpu.xer == in.xer);
    REQUIRE(bench.cpu.cr[0] ==
            (records ? order_of(as_signed(expected), 0, in.xer.summary_overflow) : 0xF));
  }
}

TEST_CASE("Immediates are extended as each instruction says") {
  Bench bench;
  Core& cpu = bench.cpu;
  Random random(3);
  for (int round = 0; round < rounds; ++round) {
    const Sources in(cpu, random);
    cpu.gpr[0] = random.word();
    const int number = static_cast<s16>(tricky_word(random));
    const u32 wide = number;
    const u32 low = wide & 0xFFFF;
    const auto result = [&](u32 opcode, u32 d, u32 a) {
      bench.run({d_form(opcode, d, a, number)});
      return cpu.gpr[3];
    };
    const auto order = [&](s64 x, s64 y) { return order_of(x, y, in.xer.summary_overflow); };
    CAPTURE(in.a, in.b, number);
    REQUIRE(result(14, 3, 4) == in.a + wide);
    REQUIRE(result(14, 3, 0) == wide);
    REQUIRE(result(15, 3, 4) == in.a + (low << 16));
    REQUIRE(result(15, 3, 0) == low << 16);
    REQUIRE(result(7, 3, 4) == in.a * wide);
    REQUIRE(result(8, 3, 4) == wide - in.a);
    REQUIRE(cpu.xer.carry == (wide >= in.a));
    REQUIRE(result(12, 3, 4) == in.a + wide);
    REQUIRE(cpu.xer.carry == (in.a + wide < in.a));
    REQUIRE(result(24, 4, 3) == (in.a | low));
    REQUIRE(result(25, 4, 3) == (in.a | low << 16));
    REQUIRE(result(26, 4, 3) == (in.a ^ low));
    REQUIRE(result(27, 4, 3) == (in.a ^ low << 16));
    REQUIRE(cpu.cr[0] == 0xF);
    REQUIRE(result(13, 3, 4) == in.a + wide);
    REQUIRE(cpu.cr[0] == order(as_signed(cpu.gpr[3]), 0));
    REQUIRE(result(28, 4, 3) == (in.a & low));
    REQUIRE(cpu.cr[0] == order(as_signed(cpu.gpr[3]), 0));
    REQUIRE(result(29, 4, 3) == (in.a & low << 16));
    REQUIRE(cpu.cr[0] == order(as_signed(cpu.gpr[3]), 0));

    bench.run({d_form(11, 4 * 1, 4, number), d_form(10, 4 * 2, 4, number), op31(0, 4 * 6, 4, 5),
               op31(32, 4 * 7, 4, 5)});
    REQUIRE(cpu.cr[1] == order(as_signed(in.a), number));
    REQUIRE(cpu.cr[2] == order(in.a, low));
    REQUIRE(cpu.cr[6] == order(as_signed(in.a), as_signed(in.b)));
    REQUIRE(cpu.cr[7] == order(in.a, in.b));
  }
}

TEST_CASE("Algebraic shifts round down, and carry if a negative number loses a 1") {
  Bench bench;
  Random random(4);
  for (int round = 0; round < rounds; ++round) {
    const Sources in(bench.cpu, random);
    const bool is_immediate = random.one_in(2);
    const u32 count = in.b % (is_immediate ? 32 : 64);
    bench.run({is_immediate ? op31(824, 4, 3, count) : op31(792, 4, 3, 5)});
    const s64 divisor = s64{1} << std::min(count, 32U);
    const bool carries = as_signed(in.a) % divisor < 0;
    REQUIRE(as_signed(bench.cpu.gpr[3]) == as_signed(in.a) / divisor - carries);
    REQUIRE(bench.cpu.xer.carry == carries);
  }
}

TEST_CASE("Rotations use a mask that may wrap round") {
  Bench bench;
  Random random(5);
  for (int round = 0; round < 5 * rounds; ++round) {
    const Sources in(bench.cpu, random);
    const u32 opcode = random.pick({20, 21, 23});
    const u32 count = in.b % 32;
    const u32 begin = random.below(32);
    const u32 end = random.below(32);
    u32 mask = 0x8000'0000 >> end;
    for (u32 bit = begin; bit != end; bit = (bit + 1) % 32) mask |= 0x8000'0000 >> bit;
    bench.run({a_form(opcode, end, 4, 3, opcode == 23 ? 5 : count, begin)});
    const u32 kept = opcode == 20 ? in.old & ~mask : 0;
    REQUIRE(bench.cpu.gpr[3] == ((std::rotl(in.a, static_cast<int>(count)) & mask) | kept));
  }
}

TEST_CASE("Division and multiplication overflow as on a console") {
  const auto [extended, x, y, result, overflow] = GENERATE(table<u32, s32, s32, s32, bool>({
      {491, -7, 2, -3, false},
      {491, 7, -2, -3, false},
      {491, 7, 0, 0, true},
      {491, -7, 0, -1, true},
      {491, INT32_MIN, -1, -1, true},
      {459, -7, 0, 0, true},
      {235, 0x10000, 0x8000, INT32_MIN, true},
      {235, 0x10000, -0x8000, INT32_MIN, false},
      {75, INT32_MIN, 4, -2, false},
  }));
  Bench bench;
  bench.cpu.gpr[4] = x;
  bench.cpu.gpr[5] = y;
  bench.run({op31(extended, 3, 4, 5) | oe});
  CHECK(as_signed(bench.cpu.gpr[3]) == result);
  CHECK(bench.cpu.xer.overflow == overflow);
}

}  // namespace
}  // namespace vaquita::test::ppc
