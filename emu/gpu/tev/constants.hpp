// The values that a TEV program reads but does not compute. They are a part of the PixelState of
// their own, because programs change colours far more often than they change stages.
#pragma once

#include <array>
#include <vaquita/gx/registers.hpp>

namespace vaquita::core {

struct TevConstants {
  // Where each kind starts in `values`.
  static constexpr u32 first_register = 0;  ///< RGBA of PREV, C0, C1 and C2 before the first stage.
  static constexpr u32 first_konst = 16;    ///< RGBA of K0 to K3.
  static constexpr u32 first_fraction = 32;  ///< 8/8 down to 0/8.
  static constexpr u32 count = first_fraction + 9;

  std::array<s16, count> values{};

  explicit TevConstants(const Registers& registers) {
    for (u32 index = 0; index < 4; ++index) {
      std::ranges::copy(registers.tev_color(static_cast<TevRegister>(index)),
                        &values[first_register + 4 * index]);
      std::ranges::copy(registers.tev_konst(index), &values[first_konst + 4 * index]);
    }
    // The fractions above a half are one less than a multiple of 32, and the others are not.
    // Evidence: a console test (hwtests, tev.cpp).
    // Test: "Every konst selector".
    constexpr std::array<s16, 9> fractions{255, 223, 191, 159, 128, 96, 64, 32, 0};
    std::ranges::copy(fractions, &values[first_fraction]);
  }
};

}  // namespace vaquita::core
