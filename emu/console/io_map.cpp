#include "console/io_map.hpp"

#include "console/card/sd_gecko.hpp"

namespace vaquita::console {
namespace {

constexpr u32 efb_window = 0x0800'0000;
constexpr u32 flipper_registers = 0x0C00'0000;
constexpr u32 hollywood_registers = 0x0D00'0000;
/// With this bit set, an address of Hollywood's is the same register as IOS sees it.
constexpr u32 ios_view = 0x0080'0000;
constexpr u32 block_size = 0x400;

constexpr bool is_in_efb_window(u32 address) {
  return address >= efb_window && address < flipper_registers;
}

/// How far the `size` bytes at `address` lie from the low end of the big-endian word of `width`
/// bytes that holds them, in bits.
constexpr u32 shift_in_word(u32 address, u32 size, u32 width) {
  return 8 * (width - size - (address % width & ~(size - 1)));
}

u32 read_device(Device& device, u32 offset, u32 size) {
  const auto width = static_cast<u32>(device.width);
  const u32 first = offset - offset % width;
  if (size > width) {
    const u32 high = device.read(first);
    return high << 16 | device.read((first + width) % block_size);
  }
  return device.read(first) >> shift_in_word(offset, size, width) &
         low_bits(8 * static_cast<int>(size));
}

void write_device(Device& device, u32 offset, u32 size, u32 value) {
  const auto width = static_cast<u32>(device.width);
  const u32 first = offset - offset % width;
  if (size > width) {
    device.write(first, value >> 16);
    device.write((first + width) % block_size, value & 0xFFFF);
    return;
  }
  const u32 shift = shift_in_word(offset, size, width);
  const u32 mask = low_bits(8 * static_cast<int>(size)) << shift;
  device.write(first, (size < width ? device.read(first) & ~mask : 0) | (value << shift & mask));
}

}  // namespace

IoMap::IoMap(Board& board, GpuLink& link, SdCard* card)
    : fifo(board, link),
      processor(board, fifo),
      pixel_engine(board, link),
      video(board),
      serial(board),
      expansion(board),
      audio(board),
      dsp(board, audio),
      drive(board) {
  if (board.setup.console == Console::wii) {
    hollywood.emplace(board, card);
  } else if (card != nullptr) {
    expansion.insert(0, make_sd_gecko(*card));
  }
}

Device* IoMap::device_at(u32 address) {
  const bool is_hollywoods = hollywood && (address & ~ios_view) >> 20 == hollywood_registers >> 20;
  if (!is_hollywoods && address >> 16 != flipper_registers >> 16) return nullptr;
  const u32 block = address % ios_view / block_size * block_size;
  // A Wii has these four in both ranges.
  switch (block) {
    case 0x6000:
      return &drive;
    case 0x6400:
      return &serial;
    case 0x6800:
      return &expansion;
    case 0x6C00:
      return &audio;
    default:
      break;
  }
  if (is_hollywoods) return block == 0 ? static_cast<Device*>(&*hollywood) : &others_;
  switch (block) {
    case 0x0000:
      return &fifo;
    case 0x1000:
      return &pixel_engine;
    case 0x2000:
      return &video;
    case 0x3000:
      return &processor;
    case 0x4000:
      return &memory_controller_;
    case 0x5000:
      return &dsp;
    default:
      return nullptr;
  }
}

std::optional<u32> IoMap::read(u32 address, u32 size) {
  if (is_in_efb_window(address))
    return pixel_engine.peek(address - efb_window) >> shift_in_word(address, size, 4) &
           low_bits(8 * static_cast<int>(size));
  Device* device = device_at(address);
  if (device == nullptr) return {};
  return read_device(*device, address % block_size, size);
}

bool IoMap::write(u32 address, u32 size, u32 value) {
  if (is_in_efb_window(address)) {
    pixel_engine.poke(address - efb_window, value);
    return true;
  }
  Device* device = device_at(address);
  if (device != nullptr) write_device(*device, address % block_size, size, value);
  return device != nullptr;
}

Cycles IoMap::next_change(u32 address) {
  Device* device = device_at(address);
  if (device == nullptr) return never;
  // A read of 32 bits may span two registers.
  const auto width = static_cast<u32>(device->width);
  const u32 word = address % block_size / 4 * 4;
  return std::min(device->next_change(word), device->next_change(word + 4 - width));
}

void IoMap::burst(std::span<const u8, burst_size> bytes) {
  if (before_burst_to_gpu) {
    if (const std::optional<u64> offset = fifo.offset_of_next_burst()) before_burst_to_gpu(*offset);
  }
  processor.burst(bytes);
}

}  // namespace vaquita::console
