#include <bit>
#include <random>

#include "base/simd/ops.hpp"
#include "support/catch.hpp"

HWY_BEFORE_NAMESPACE();
namespace vaquita::core::HWY_NAMESPACE {
namespace {

using Inputs = std::array<std::array<u32, lanes>, 4>;

/// A bit for each operation whose two forms differ.
u32 disagreements(const Inputs& inputs) {
  const Words a = load(inputs[0].data());
  const Words b = load(inputs[1].data());
  const auto number = [&](u32 which) VAQUITA_INLINE {
    return ShiftRightSame(BitCast(ints, load(inputs[which].data())),
                          static_cast<int>(inputs[0][which] % 32));
  };
  const auto differ = [](auto x, auto y) VAQUITA_INLINE {
    return AllTrue(DFromV<decltype(x)>(), x == y) ? 0U : 1U;
  };
  return differ(truncate(BitCast(floats, a)), portable::truncate(BitCast(floats, a))) |
         differ(dot_halves(a, b), portable::dot_halves(a, b)) << 1 |
         differ(narrow_rows(number(0), number(1), number(2), number(3)),
                portable::narrow_rows(number(0), number(1), number(2), number(3)))
             << 2;
}

}  // namespace
}  // namespace vaquita::core::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

TEST_CASE("The x86 instructions give what the portable forms define") {
  using namespace vaquita::core::HWY_NAMESPACE;
  std::mt19937 random(1);
  for (int round = 0; round < 20'000; ++round) {
    Inputs inputs;
    for (auto& vector : inputs)
      std::ranges::generate(vector, [&] { return static_cast<vaquita::u32>(random()); });
    REQUIRE(disagreements(inputs) == 0);
  }
}
