#include "console/devices/system_chip.hpp"

#include "console/devices/bits.hpp"

namespace vaquita::console {
namespace {

/// Evidence: libogc's system.c.
namespace system_chip {
constexpr u32 command_size = 4;
constexpr Bits address{6, 25};
constexpr Bits is_write{31};

constexpr u32 fonts = 0x1A'FF00;
constexpr u32 rom_end = 0x20'0000;
constexpr u32 clock = 0x80'0000;
constexpr u32 sram = 0x80'0004;
constexpr u32 uart = 0x80'0400;
}  // namespace system_chip

/// English, stereo, and the television's standard.
std::array<u8, 64> default_sram(Television television) {
  constexpr u32 settings = 0x0C;
  constexpr u32 flags = 0x13;
  constexpr u32 settings_end = 0x14;
  constexpr u8 usual_flags = 0x2C;
  constexpr u8 pal = 0x01;
  constexpr u8 progressive = 0x80;

  std::array<u8, 64> sram{};
  sram[flags] = usual_flags;
  if (television == Television::pal) sram[flags] |= pal;
  if (television == Television::progressive) sram[flags] |= progressive;

  // It begins with two checksums of the settings.
  u32 sum = 0;
  u32 inverse_sum = 0;
  for (u32 offset = settings; offset < settings_end; offset += 2) {
    sum += read_big_endian<2>(&sram[offset]);
    inverse_sum += ~read_big_endian<2>(&sram[offset]);
  }
  sram[0] = static_cast<u8>(sum >> 8);
  sram[1] = static_cast<u8>(sum);
  sram[2] = static_cast<u8>(inverse_sum >> 8);
  sram[3] = static_cast<u8>(inverse_sum);
  return sram;
}

u32 seconds_since_2000(const Board& board) {
  constexpr u64 year_2000 = 946'684'800;
  return static_cast<u32>(std::max(board.setup.date, year_2000) - year_2000 +
                          board.clock.now() / board.clock.hz());
}

}  // namespace

SystemChip::SystemChip(Board& board) : board_(board), sram_(default_sram(board.setup.television)) {}

u8 SystemChip::exchange(u8 sent) {
  if (command_bytes_ < system_chip::command_size) {
    command_ = command_ << 8 | sent;
    if (++command_bytes_ == system_chip::command_size) begin_command();
    return 0;
  }
  const u32 address = address_;
  if (address != system_chip::uart) ++address_;
  if (!system_chip::is_write.is_set(command_)) return read(address);
  write(address, sent);
  return 0;
}

void SystemChip::begin_command() {
  address_ = system_chip::address.of(command_);
  seconds_ = seconds_since_2000(board_);
  if (address_ >= system_chip::fonts && address_ < system_chip::rom_end) {
    board_.warn(
        "the program reads the font in the console's ROM, which Vaquita does not have, so text in "
        "that font will be missing");
  }
}

/// The UART reads as 0 too, which says that its queue is empty.
u8 SystemChip::read(u32 address) const {
  if (const u32 byte = address - system_chip::clock; byte < sizeof seconds_)
    return static_cast<u8>(seconds_ >> (24 - 8 * byte));
  if (const u32 byte = address - system_chip::sram; byte < sram_.size()) return sram_[byte];
  return 0;
}

void SystemChip::write(u32 address, u8 value) {
  if (const u32 byte = address - system_chip::sram; byte < sram_.size()) sram_[byte] = value;
  if (address == system_chip::uart && value != 0) {
    // libogc turns each line feed into a carriage return for this port.
    const char letter = value == '\r' ? '\n' : static_cast<char>(value);
    board_.print({&letter, 1});
  }
}

}  // namespace vaquita::console
