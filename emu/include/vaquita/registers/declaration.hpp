// How a register is declared. Each is a plain struct with a `slot`, which says where it lives, and
// a `fields` function, which says where its members lie in the word:
//
//   struct ZMode {
//     static constexpr Slot slot{Bus::bp, "z_mode", 0x40};
//     bool test{};
//     Compare func{};
//     constexpr void fields(auto&& field) {
//       field("test", test, 0, 1);  // Name, member, lowest bit, width.
//       field("func", func, 1, 3);
//     }
//   };
//
// That one declaration feeds the encoder, the pipeline, the text form and the debugger.
#pragma once

#include <array>
#include <bit>
#include <string_view>
#include <type_traits>
#include <vaquita/base/types.hpp>

namespace vaquita {

/// The three register files: that of the command processor (CP), that of the transform unit (XF),
/// and that of every later stage (BP), whose writes bypass the transform unit.
enum class Bus : u8 { cp, xf, bp };

/// Where a register, or a numbered family of them, lives.
struct Slot {
  Bus bus{};
  std::string_view name;
  u32 base = 0;
  u32 count = 1;
  u32 stride = 1;
  u32 gap_after_four = 0;  ///< Texture maps 4 to 7 lie apart from maps 0 to 3.

  constexpr u32 address(u32 index = 0) const {
    return base + index * stride + (index >= 4 ? gap_after_four : 0);
  }
};

template <class T>
concept Register = std::is_same_v<decltype(T::slot), const Slot>;

/// Every address that these registers take up.
template <Register... All>
constexpr auto addresses_of() {
  std::array<u32, (All::slot.count + ...)> addresses{};
  u32 next = 0;
  for (const Slot& slot : {All::slot...}) {
    for (u32 index = 0; index < slot.count; ++index) addresses[next++] = slot.address(index);
  }
  return addresses;
}

constexpr u32 low_bits(int width) { return width >= 32 ? ~0U : (1U << width) - 1; }

constexpr s32 sign_extend(u32 bits, int width) {
  return static_cast<s32>(bits << (32 - width)) >> (32 - width);
}

/// Splits a word into fields. A float narrower than 32 bits holds the top of a binary32.
template <Register R>
constexpr R unpack(u32 word) {
  R value;
  value.fields([word]<class T>(std::string_view, T& member, int shift, int width) {
    const u32 bits = word >> shift & low_bits(width);
    if constexpr (std::is_same_v<T, float>) {
      member = std::bit_cast<float>(bits << (32 - width));
    } else if constexpr (std::is_signed_v<T>) {
      member = static_cast<T>(sign_extend(bits, width));
    } else {
      member = static_cast<T>(bits);
    }
  });
  return value;
}

/// Joins fields into a word, keeping of each the bits that fit.
template <Register R>
constexpr u32 pack(R value) {
  u32 word = 0;
  value.fields([&word]<class T>(std::string_view, const T& member, int shift, int width) {
    if constexpr (std::is_same_v<T, float>) {
      word |= std::bit_cast<u32>(member) >> (32 - width) << shift;
    } else {
      word |= (static_cast<u32>(member) & low_bits(width)) << shift;
    }
  });
  return word;
}

}  // namespace vaquita
