#include "support.hpp"

// These run with address translation off, from copies at the exceptions' vectors.
asm(R"(
  .section .rodata
  .balign 4
external_handler:
  mtsprg 0, 3
  mtsprg 1, 4
  lis 4, 0x0C00
  lwz 3, 0x3000(4)
  stw 3, 0x2F04(0)
  li 3, 0
  stw 3, 0x3004(4)
  lwz 3, 0x2F00(0)
  addi 3, 3, 1
  stw 3, 0x2F00(0)
  mfsprg 3, 0
  mfsprg 4, 1
empty_handler:
  rfi
handlers_end:
  .text
)");
extern "C" const u32 external_handler[], empty_handler[], handlers_end[];

extern "C" int memcmp(const void* a, const void* b, std::size_t size) noexcept {
  for (std::size_t at = 0; at < size; ++at) {
    const int difference = static_cast<const u8*>(a)[at] - static_cast<const u8*>(b)[at];
    if (difference != 0) return difference;
  }
  return 0;
}

extern "C" std::size_t strlen(const char* text) noexcept {
  std::size_t size = 0;
  while (text[size] != '\0') ++size;
  return size;
}

namespace {

void install(u32 vector, const u32* code) {
  for (u32 address = 0x8000'0000 + vector; code != handlers_end; address += 4) {
    io<u32>(address) = *code++;
    asm volatile("dcbf 0, %0; sync; icbi 0, %0; isync" : : "r"(address));
  }
}

}  // namespace

void (*choose(std::initializer_list<Case> cases))() {
  const std::string_view own_name = arguments().data();
  const std::string_view wanted = arguments().data() + own_name.size() + 1;
  for (const Case& candidate : cases) {
    if (candidate.name == wanted) return candidate.run;
  }
  exit(99);
}

void print(std::string_view text) {
  constexpr u32 status = 0xCC00'6814;
  constexpr u32 control = 0xCC00'6820;
  constexpr u32 data = 0xCC00'6824;
  constexpr u32 select_card = 0xD0;
  constexpr u32 send_letter = 0xB000'0000;
  constexpr u32 exchange_two_bytes = 0x19;
  for (const u8 letter : text) {
    io<u32>(status) = select_card;
    io<u32>(data) = send_letter | letter << 20;
    io<u32>(control) = exchange_two_bytes;
    while (io<u32>(control) % 2 != 0) continue;
    io<u32>(status) = 0;
  }
}

void report(std::string_view name, u32 value) {
  char digits[12];
  char* first = std::end(digits);
  *--first = '\n';
  do {
    *--first = static_cast<char>('0' + value % 10);
  } while ((value /= 10) != 0);
  *--first = ' ';
  print(name);
  print({first, std::end(digits)});
}

void push_corners(Rect rect, Rgba8 color, float depth) {
  for (const Point corner : {Point{rect.left, rect.top}, Point{rect.right, rect.top},
                             Point{rect.right, rect.bottom}, Point{rect.left, rect.bottom}})
    push(static_cast<float>(corner.x), static_cast<float>(corner.y), depth, to_word(color));
}

void draw_rect(Rect rect, Rgba8 color, float depth) {
  GX_Begin(Primitive::quads, 4);
  push_corners(rect, color, depth);
}

void take_interrupts(u32 causes) {
  constexpr u32 interrupts_enabled = 1 << 15;
  install(0x500, external_handler);
  install(0x900, empty_handler);
  io<u32>(pi_mask) = causes;
  u32 msr = 0;
  asm volatile("mfmsr %0" : "=r"(msr));
  asm volatile("mtmsr %0" : : "r"(msr | interrupts_enabled));
}

u32 interrupt_count() { return io<u32>(0x8000'2F00); }
u32 interrupt_causes() { return io<u32>(0x8000'2F04); }
