// What follows from the alpha test's register.
#pragma once

#include <array>
#include <vaquita/registers/bp_tev.hpp>

namespace vaquita {

/// Joins the verdicts of the two comparisons, bit by bit.
constexpr u32 join_verdicts(AlphaLogic logic, u32 first, u32 second) {
  return std::array{first & second, first | second, first ^ second,
                    ~(first ^ second)}[static_cast<u32>(logic)];
}

/// One comparison of the alpha test. The number of a compare function has one bit for each outcome
/// that it accepts: less, equal and greater.
constexpr bool passes(Compare function, int alpha, int reference) {
  const int outcome = (alpha >= reference ? 1 : 0) + (alpha > reference ? 1 : 0);
  return (static_cast<u32>(function) >> outcome & 1) != 0;
}

/// Whether the test fails any alpha from `least` to 255.
constexpr bool can_discard(bp::AlphaTest test, int least = 0) {
  // The verdict can change only at a reference or just after one, so these values speak for all.
  for (const int alpha : {least, int{test.ref0}, test.ref0 + 1, int{test.ref1}, test.ref1 + 1}) {
    const u32 verdict = join_verdicts(test.logic, passes(test.func0, alpha, test.ref0),
                                      passes(test.func1, alpha, test.ref1));
    if (alpha >= least && alpha <= 255 && (verdict & 1) == 0) return true;
  }
  return false;
}

}  // namespace vaquita
