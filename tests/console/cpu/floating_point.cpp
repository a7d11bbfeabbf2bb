#ifdef __MINGW32__
#include <immintrin.h>
#endif

#include <cfenv>
#include <cmath>

#include "bench.hpp"

namespace vaquita::test::ppc {
namespace {

constexpr double infinity = from_bits(infinity_bits);
constexpr double quiet_nan = from_bits(default_nan_bits);
constexpr double signalling_nan = from_bits(0x7FF4'0000'0000'0001);
constexpr u32 inexact = fpscr::fi | fpscr::xx;

/// With f1 as the target, and f2, f3 and f4 as frA, frB and frC.
constexpr u32 arithmetic(u32 opcode, u32 extended) { return a_form(opcode, extended, 1, 2, 3, 4); }
constexpr u32 unary(u32 opcode, u32 extended) { return x_form(opcode, extended, 1, 0, 3); }

struct FloatBench : Bench {
  /// Gives ps0 of the target.
  double calculate(u32 word, Operands in, u32 status = 0) {
    cpu.fpr[1] = {99, 99};
    cpu.fpr[2][0] = in.a;
    cpu.fpr[3][0] = in.b;
    cpu.fpr[4][0] = in.c;
    cpu.fpscr.write(status);
    run({word});
    return cpu.fpr[1][0];
  }
  u32 flags() { return cpu.fpscr.read() & (fpscr::exceptions | fpscr::fi); }
  u32 result_class() { return (cpu.fpscr.read() & fpscr::fprf) >> fpscr::fprf_shift; }
};

/// Favours short fractions, which make ties, and exponents near 1 and near the ends of the range.
template <class Real>
Real tricky_real(Random& random) {
  using Limits = std::numeric_limits<Real>;
  if (random.one_in(12)) return random.pick<Real>({0, -Real{0}, Limits::infinity(), Limits::max()});
  const u64 bits = u64{random.word()} << 32 | random.word();
  const int width = random.one_in(2) ? Limits::digits : random.between(1, Limits::digits);
  const u64 digits = random.one_in(4) ? u64{1} << (width - 1) | 1 : bits >> (64 - width);
  const int exponent = random.pick({0, 0, 0, 0, -25, Limits::min_exponent, Limits::min_exponent / 2,
                                    Limits::max_exponent / 2}) +
                       random.between(-3, 3);
  return std::ldexp(static_cast<Real>(digits), exponent - width) * random.pick<Real>({1, -1});
}

#ifdef __MINGW32__
// Its std::fma rounds more than once, so the processor is asked instead.
[[gnu::target("fma")]] double fma(double x, double y, double z) {
  return _mm_fmadd_sd(_mm_set_sd(x), _mm_set_sd(y), _mm_set_sd(z))[0];
}
[[gnu::target("fma")]] float fma(float x, float y, float z) {
  return _mm_fmadd_ss(_mm_set_ss(x), _mm_set_ss(y), _mm_set_ss(z))[0];
}
#else
using std::fma;
#endif

/// The host's IEEE arithmetic in one of its rounding modes. The volatile values keep the compiler
/// from moving the operation out from between the changes of mode.
template <class Real>
Outcome host_outcome(u32 extended, const Operands& in, u32 rounding) {
  const volatile auto x = static_cast<Real>(in.a);
  const volatile auto y = static_cast<Real>(in.b);
  const volatile auto z = static_cast<Real>(in.c);
  std::fesetround(std::array{FE_TONEAREST, FE_TOWARDZERO, FE_UPWARD, FE_DOWNWARD}[rounding]);
  std::feclearexcept(FE_ALL_EXCEPT);
  volatile Real result = 0;
  if (extended == 18) result = x / y;
  if (extended == 20) result = x - y;
  if (extended == 21) result = x + y;
  if (extended == 25) result = x * z;
  if (extended >= 28) result = fma(x, z, extended % 2 == 0 ? -y : y);
  const u32 flags = (std::fetestexcept(FE_INEXACT) != 0 ? fpscr::fi : 0) |
                    (std::fetestexcept(FE_OVERFLOW) != 0 ? fpscr::ox : 0) |
                    (std::fetestexcept(FE_DIVBYZERO) != 0 ? fpscr::zx : 0);
  std::fesetround(FE_TONEAREST);
  if (std::isnan(result)) return {quiet_nan, flags};
  return {extended >= 30 ? -result : result, flags};
}

TEMPLATE_TEST_CASE("Arithmetic is that of IEEE 754 in each rounding mode", "", float, double) {
  constexpr bool single = std::is_same_v<TestType, float>;
  const u32 extended = GENERATE(18, 20, 21, 25, 28, 29, 30, 31);
  FloatBench bench;
  Random random(extended);
  for (int round = 0; round < 4000; ++round) {
    Operands in{tricky_real<TestType>(random), tricky_real<TestType>(random),
                tricky_real<TestType>(random)};
    if (random.one_in(8) && std::abs(in.a * in.c) < 1e30) in.b = static_cast<TestType>(in.a * in.c);
    const u32 rounding = random.below(4);
    const Outcome expected = host_outcome<TestType>(extended, in, rounding);
    const double result = bench.calculate(arithmetic(single ? 59 : 63, extended), in, rounding);
    CAPTURE(extended, rounding, bits_of(in.a), bits_of(in.b), bits_of(in.c));
    REQUIRE(bits_of(result) == bits_of(expected.value));
    REQUIRE((bench.flags() & (fpscr::fi | fpscr::ox | fpscr::zx)) == expected.flags);
    REQUIRE(bits_of(bench.cpu.fpr[1][1]) == bits_of(single ? result : 99));
  }
}

TEST_CASE("The shortcut gives the same bits and flags as the exact way") {
  // An instruction with Rc never takes the shortcut, and reads FPSCR at once.
  FloatBench bench;
  Core& cpu = bench.cpu;
  Random random(8);
  for (int round = 0; round < 40'000; ++round) {
    std::array<Fpr, 32> before{};
    for (int number = 1; number <= 4; ++number) {
      before[number] = {random.one_in(6) ? tricky_real<double>(random) : tricky_real<float>(random),
                        tricky_real<float>(random)};
    }
    const u32 word =
        random.pick({arithmetic(random.pick({4, 59, 63}), random.pick({18, 20, 21, 25})),
                     arithmetic(random.pick({4, 59, 63}), random.between(28, 31)),
                     arithmetic(4, random.between(10, 15)), unary(63, 12)});
    const u32 after = random.pick(
        {nop, nop, x_form(63, 0, 0, 2, 3), x_form(63, 15, 5, 0, 3), a_form(63, 18, 5, 0, 0, 0)});
    const u32 status =
        fpscr::xx | (random.word() & (fpscr::ni | fpscr::ve | fpscr::fi | fpscr::fprf));
    const auto outcome = [&](u32 option) {
      cpu.fpr = before;
      cpu.fpscr.write(status);
      bench.run({word | option, after});
      return std::array<u64, 3>{bits_of(cpu.fpr[1][0]), bits_of(cpu.fpr[1][1]), cpu.fpscr.read()};
    };
    CAPTURE(round, word, after);
    REQUIRE(outcome(0) == outcome(rc));
  }
}

TEST_CASE("Single precision rounds once, but rounds frC to 25 bits first") {
  FloatBench bench;
  const u32 status = GENERATE(0U, fpscr::xx);
  CHECK(bench.calculate(arithmetic(59, 21), {1 + 0x1p-24, 0x1p-80}, status) == 1 + 0x1p-23);
  CHECK(bench.calculate(arithmetic(59, 29), {1 + 0x1p-12, 0x1p-80, 1 + 0x1p-12}, status) ==
        1 + 0x1p-11 + 0x1p-23);
  CHECK(bench.calculate(arithmetic(59, 28), {1, 1, 1 + 0x1p-25}, status) == 0x1p-24);
  CHECK(bench.calculate(arithmetic(59, 28), {1, 1, 1 + 0x1p-26}, status) == 0);
  CHECK(bench.calculate(arithmetic(59, 28), {1 + 0x1p-26, 1, 1}, status) == 0x1p-26);
  CHECK(bench.calculate(unary(63, 12), {.b = 0.1}, status) == double{0.1F});
}

TEST_CASE("Special values raise their exceptions") {
  constexpr double other_nan = from_bits(0xFFFC'0000'0000'0000);
  const auto [word, in, result, flags, result_class] =
      GENERATE_COPY(table<u32, Operands, double, u32, u32>({
          {arithmetic(63, 20), {infinity, infinity}, quiet_nan, fpscr::vxisi, 17},
          {arithmetic(63, 18), {infinity, infinity}, quiet_nan, fpscr::vxidi, 17},
          {arithmetic(63, 18), {0, 0}, quiet_nan, fpscr::vxzdz, 17},
          {arithmetic(63, 18), {-1, 0}, -infinity, fpscr::zx, 9},
          {arithmetic(63, 31), {0, 1, infinity}, quiet_nan, fpscr::vximz, 17},
          {arithmetic(63, 31), {1, other_nan, signalling_nan}, other_nan, fpscr::vxsnan, 17},
          {arithmetic(59, 29),
           {0, signalling_nan, infinity},
           from_bits(0x7FFC'0000'0000'0000),
           fpscr::vxsnan | fpscr::vximz,
           17},
          {arithmetic(63, 25), {2, signalling_nan, -3}, -6, 0, 8},
          {arithmetic(63, 25), {0, 0, -3}, -0.0, 0, 18},
          {arithmetic(59, 25), {0x1p-100, 0, 0x1p-40}, 0x1p-140, 0, 20},
          {unary(63, 12), {0, 0x1.FFFFFFFp-127}, 0x1p-126, fpscr::ux | inexact, 4},
          {unary(63, 12), {0, 0x1p128}, infinity, fpscr::ox | inexact, 5},
          {unary(59, 24), {0, 1}, widen(0x3F7F'F800), 0, 4},
          {unary(59, 24), {0, 1 + 0x1p-15}, widen(0x3F7F'F60F), fpscr::fi, 4},
          {unary(59, 24), {0, -0.0}, -infinity, fpscr::zx, 9},
          {unary(59, 24), {0, infinity}, 0, 0, 2},
          {unary(59, 24), {0, 0x1p-129}, 0x1.FFFFFEp127, fpscr::ox | fpscr::fi, 4},
          {unary(59, 24), {0, 0x1p140}, widen(0x1FF), fpscr::ux | fpscr::fi, 20},
          {unary(63, 26), {0, 1}, from_bits(0x3FEF'FE80'0000'0000), 0, 4},
          {unary(63, 26), {0, 0}, infinity, fpscr::zx, 5},
          {unary(63, 26), {0, -1}, quiet_nan, fpscr::vxsqrt, 17},
      }));
  FloatBench bench;
  CAPTURE(word, in.a, in.b, in.c);
  CHECK(bits_of(bench.calculate(word | rc, in)) == bits_of(result));
  CHECK(bench.flags() == flags);
  CHECK(bench.result_class() == result_class);
  CHECK(bench.cpu.cr[1] == bench.cpu.fpscr.read() >> 28);
  CHECK(((bench.cpu.fpscr.read() & fpscr::fx) != 0) == ((flags & fpscr::exceptions) != 0));

  const bool suppressed = (flags & (fpscr::invalid | fpscr::zx)) != 0;
  CHECK((bench.calculate(word, in, fpscr::ve | fpscr::ze) == 99) == suppressed);
  CHECK(((bench.cpu.fpscr.read() & fpscr::fex) != 0) == suppressed);
}

TEST_CASE("The estimates are good to one part in 3000") {
  FloatBench bench;
  for (int step = 0; step < 1500; ++step) {
    const double value = 0.25 + step / 400.0;
    REQUIRE(std::abs(bench.calculate(unary(59, 24), {.b = value}) * value - 1) < 1 / 3000.0);
    REQUIRE(std::abs(bench.calculate(unary(63, 26), {.b = value}) * std::sqrt(value) - 1) <
            1 / 3000.0);
  }
}

TEST_CASE("In non-IEEE mode a tiny result becomes zero") {
  FloatBench bench;
  CHECK(bits_of(bench.calculate(unary(63, 12), {.b = -0x1.FFFFFFFp-127}, fpscr::ni)) == sign_bit);
  CHECK(bench.calculate(arithmetic(63, 25), {0x1p-1000, 0, 0x1p-30}, fpscr::ni) == 0);
  CHECK(bench.calculate(arithmetic(63, 25), {0x1p-1030, 0, 0x1p30}, fpscr::ni) == 0x1p-1000);
}

TEST_CASE("Conversion to an integer rounds and saturates") {
  const auto [value, rounding, result, flags] = GENERATE(table<double, u32, u64, u32>({
      {2.5, 0, 2, inexact},
      {-3.5, 0, 0xFFFF'FFFC, inexact},
      {2.9, 1, 2, inexact},
      {2.1, 2, 3, inexact},
      {-2.1, 2, 0xFFFF'FFFE, inexact},
      {-2.1, 3, 0xFFFF'FFFD, inexact},
      {-0.0, 0, 0x1'0000'0000, 0},
      {-0x1p31, 0, 0x8000'0000, 0},
      {0x1p31 - 0.5, 0, 0x7FFF'FFFF, fpscr::vxcvi},
      {-1e300, 0, 0x8000'0000, fpscr::vxcvi},
      {signalling_nan, 0, 0x8000'0000, fpscr::vxcvi | fpscr::vxsnan},
  }));
  FloatBench bench;
  CHECK(bits_of(bench.calculate(unary(63, 14), {.b = value}, rounding)) ==
        (0xFFF8'0000'0000'0000 | result));
  CHECK(bench.flags() == flags);
  CHECK(bits_of(bench.calculate(unary(63, 15), {.b = 7.9}, rounding)) == 0xFFF8'0000'0000'0007);
}

TEST_CASE("Comparisons set a field of CR and of FPSCR") {
  const auto [opcode, extended, slot] = GENERATE(table<u32, u32, int>(
      {{63, 0, 0}, {63, 32, 0}, {4, 0, 0}, {4, 32, 0}, {4, 64, 1}, {4, 96, 1}}));
  const auto [value, field] =
      GENERATE(table<double, u8>({{-1, 8}, {1, 4}, {-0.0, 2}, {quiet_nan, 1}}));
  FloatBench bench;
  bench.cpu.fpr[2][slot] = value;
  bench.run({x_form(opcode, extended, 4 * 5, 2, 3)});
  CHECK(bench.cpu.cr[5] == field);
  CHECK(bench.result_class() == field);
  CHECK(bench.flags() == (field == 1 && (extended & 32) != 0 ? fpscr::vxvc : 0));
}

TEST_CASE("Paired instructions and moves route their slots") {
  const auto [word, first, second] = GENERATE(table<u32, double, double>({
      {arithmetic(4, 10), 7, 7},
      {arithmetic(4, 11), 5, 7},
      {arithmetic(4, 12), 15, -10},
      {arithmetic(4, 13), 21, -14},
      {arithmetic(4, 14), 7, -6},
      {arithmetic(4, 15), 13, -10},
      {arithmetic(4, 18), -0.375, -0.5},
      {arithmetic(4, 20), 11, -6},
      {arithmetic(4, 21), -5, 2},
      {arithmetic(4, 23), 5, 4},
      {arithmetic(4, 25), 15, -14},
      {arithmetic(4, 28), 23, -18},
      {arithmetic(4, 29), 7, -10},
      {arithmetic(4, 30), -23, 18},
      {arithmetic(4, 31), -7, 10},
      {unary(4, 24), -0x1.FFFp-4, 0x1.FFFp-3},
      {unary(4, 40), 8, -4},
      {unary(4, 72), -8, 4},
      {unary(4, 136), -8, -4},
      {unary(4, 264), 8, 4},
      {x_form(4, 528, 1, 2, 3), 3, -8},
      {x_form(4, 560, 1, 2, 3), 3, 4},
      {x_form(4, 592, 1, 2, 3), -2, -8},
      {x_form(4, 624, 1, 2, 3), -2, 4},
      {x_form(4, 26, 1, 0, 5), 0x1.FFE8p-1, 0x1.FFE8p-2},
      {unary(63, 40), 8, 0},
      {unary(63, 72), -8, 0},
      {unary(63, 136), -8, 0},
      {unary(63, 264), 8, 0},
      {arithmetic(63, 23), 5, 0},
      // A double is rounded on its way into ps0, and cut short on its way into ps1.
      {x_form(4, 528, 1, 6, 6), 2, 0x1.FFFFFEp0},
  }));
  Bench bench;
  bench.cpu.fpr = {{{}, {}, {3, -2}, {-8, 4}, {5, 7}, {1, 4}, {0x1.FFFFFFFp0, 0}}};
  bench.run({word});
  CAPTURE(word);
  CHECK(bench.cpu.fpr[1] == Fpr{first, second});
}

TEST_CASE("Software reads and writes FPSCR") {
  Bench bench;
  Core& cpu = bench.cpu;
  const auto after = [&](u32 word) {
    bench.run({word, x_form(63, 583, 1, 0, 0)});
    CHECK(bits_of(cpu.fpr[1][0]) >> 32 == 0xFFF8'0000);
    return static_cast<u32>(bits_of(cpu.fpr[1][0]));
  };
  CHECK(after(x_form(63, 38, 29, 0, 0)) == fpscr::ni);                                   // mtfsb1
  CHECK(after(x_form(63, 38, 7, 0, 0)) == (fpscr::fx | fpscr::vx | fpscr::vxsnan | 4));  // mtfsb1
  CHECK(after(x_form(63, 64, 4 * 3, 4 * 1, 0)) == (fpscr::fx | fpscr::ni));              // mcrfs
  CHECK(cpu.cr[3] == 1);
  CHECK(after(x_form(63, 70, 0, 0, 0)) == fpscr::ni);           // mtfsb0
  CHECK(after(x_form(63, 134, 4 * 7, 0, 2 * 3)) == fpscr::rn);  // mtfsfi
  cpu.fpr[2][0] = from_bits(0x7FFF'FFF0);
  CHECK(after(x_form(63, 711, 0, 0, 2) | 0x81 << 17) == fpscr::ox);  // mtfsf
}

}  // namespace
}  // namespace vaquita::test::ppc
