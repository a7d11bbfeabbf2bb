// The cases of machine/system.cpp. A comment in brackets marks a line that a test looks for.
#include "support.hpp"

/// Stands for newlib's function, which everything that printf prints goes through.
extern "C" [[gnu::noipa]] void _write_r(void*, int, const char*, u32) {}

[[gnu::noipa]] void store_at(u32 address) {
  io<u32>(address) = 1;  // [store]
}

[[gnu::noipa]] void crash() {
  store_at(0);  // [call]
}

[[gnu::noipa]] void hang() {
  for (u32 count = 0;; ++count) {
    io<u32>(0x8010'0000) = count;
    wait_for_retrace();
  }
}

namespace {

void echo_arguments() {
  for (const char letter : arguments()) print(letter == '\0' ? "|" : std::string_view(&letter, 1));
}

/// As SYS_Report does, through the UART beside the clock.
void print_to_uart() {
  constexpr u32 status = 0xCC00'6800;
  constexpr u32 control = 0xCC00'680C;
  constexpr u32 data = 0xCC00'6810;
  constexpr u32 select_system_chip = 0x130;
  constexpr u32 write_to_uart = 0xA001'0000;
  constexpr u32 write_four_bytes = 0x35;
  io<u32>(status) = select_system_chip;
  for (const u32 word : {write_to_uart, u32{'U' << 24 | 'A' << 16 | 'R' << 8 | 'T'}}) {
    io<u32>(data) = word;
    io<u32>(control) = write_four_bytes;
    while (io<u32>(control) % 2 != 0) continue;
  }
  io<u32>(status) = 0;
}

void print_formatted() {
  _write_r(nullptr, 1, "out\n", 4);
  _write_r(nullptr, 3, "file\n", 5);
  _write_r(nullptr, 2, "echoed\n", 7);
  print("echoed\n");
  print("gecko\n");
}

void print_for_ever() {
  while (true) _write_r(nullptr, 1, reinterpret_cast<const char*>(xfbs), sizeof xfbs);
}

void read_fifo_from_nowhere() {
  GX_Init();
  write_pair(cp_read_pointer, 0x0300'0000);
  GX_Flush();
}

/// The GPU comes to the end of memory only when it goes on after a display copy.
void read_fifo_past_a_copy() {
  constexpr u32 last_burst = 0xC17F'FFE0;
  GX_Init();
  io<u32>(last_burst) = 0x61;
  io<u32>(last_burst + 4) = bp::Copy::slot.base << 24 | pack(bp::Copy{.to_xfb = true});
  write_pair(cp_read_pointer, last_burst);
  write_pair(cp_distance, 2 * burst_size);
}

/// The FIFO becomes a ring of empty commands.
void read_fifo_for_ever() {
  constexpr u32 ring = 0x0100'0000;
  GX_Init();
  write_pair(cp_fifo_base, ring);
  write_pair(cp_fifo_end, ring + 1020);
  write_pair(cp_read_pointer, ring);
  while (true) write_pair(cp_distance, 0x00FF'0000);
}

void send_unknown_command() {
  GX_Init();
  push(u8{0x77});
  GX_DrawDone();
}

}  // namespace

int main() {
  const auto run = choose({{"return", [] {}},
                           {"exit", [] { exit(42); }},
                           {"arguments", echo_arguments},
                           {"gecko", [] { print("Hello\r\n"); }},
                           {"uart", print_to_uart},
                           {"printf", print_formatted},
                           {"endless_output", print_for_ever},
                           {"crash", crash},
                           {"hang", hang},
                           {"spin", [] { asm volatile("b ."); }},
                           {"wild_store", [] { store_at(0x8300'0000); }},
                           {"wild_jump", [] { reinterpret_cast<void (*)()>(0x1234'5678)(); }},
                           {"illegal", [] { asm volatile(".long 0"); }},
                           {"wild_fifo", read_fifo_from_nowhere},
                           {"wild_fifo_after_copy", read_fifo_past_a_copy},
                           {"endless_fifo", read_fifo_for_ever},
                           {"unknown_command", send_unknown_command}});
  run();  // [main]
  return 7;
}
