// What the test programs share. Each holds several cases, and its first argument names one.
#pragma once

#include "runtime/runtime.hpp"

using namespace hardware;

inline constexpr Rgba8 red{255, 0, 0};
inline constexpr Rgba8 green{0, 255, 0};
inline constexpr Rgba8 blue{0, 0, 255};

struct Case {
  std::string_view name;
  void (*run)();
};

/// The case that the first argument names. It ends the program with 99 if there is none.
void (*choose(std::initializer_list<Case> cases))();

/// Through a USB Gecko in the second slot.
void print(std::string_view text);
/// A line such as "size 96".
void report(std::string_view name, u32 value);

void push_corners(Rect rect, Rgba8 color, float depth = 0.5F);
void draw_rect(Rect rect, Rgba8 color, float depth = 0.5F);

/// Takes external interrupts from these causes. The handler counts them, notes their causes and
/// masks them all again.
void take_interrupts(u32 causes);
u32 interrupt_count();
u32 interrupt_causes();

inline u32 time_base() {
  u32 ticks = 0;
  asm volatile("mftb %0" : "=r"(ticks));
  return ticks;
}
