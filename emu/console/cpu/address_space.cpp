#include "console/cpu/address_space.hpp"

#include <fmt/format.h>

namespace vaquita::console::gekko {
namespace {

constexpr u32 segment_size = 0x1000'0000;
constexpr const char* a_load = "a load from";
constexpr const char* a_store = "a store to";

[[noreturn]] void crash_unmapped(const char* access, u32 address) {
  throw Crash{fmt::format("{} 0x{:08X}, where nothing is mapped (DSI)", access, address)};
}

[[noreturn]] void crash_vacant(const char* access, u32 address) {
  throw Crash{fmt::format("{} 0x{:08X}, where there is no memory or device", access, address)};
}

}  // namespace

AddressSpace::AddressSpace(Board& board, Io& io, const GatherPipe::Listener& on_pipe_store)
    : pipe(io, on_pipe_store),
      ram_(board.ram),
      io_(io),
      is_wii_(board.setup.console == Console::wii),
      bytes_(ram_.bytes()) {
  watch_loads_from(UINT32_MAX);
}

void AddressSpace::watch_loads_from(u32 physical) {
  const auto quick_limit = [&](u32 bank, u32 size) {
    const u32 unwatched = std::clamp(physical, bank, bank + size) - bank;
    return unwatched - std::min(unwatched, longest_access);
  };
  watched_from_ = physical;
  mem1_limit_ = quick_limit(0, mem1_size);
  translated_mem1_limit_ = ram_base_ != 0 ? mem1_limit_ : 0;
  mem2_limit_ = quick_limit(Memory::mem2_address, is_wii_ ? MemorySize{}.mem2 : 0);
}

std::optional<u32> AddressSpace::translate(u32 address, bool translated) const {
  const u32 mapped_size = is_wii_ ? 2 * segment_size : segment_size;
  if (!translated || address - locked_cache_base < locked_cache_size) return address;
  if (address - uncached_base < mapped_size) return address - uncached_base;
  if (address - cached_base < mapped_size) return address - cached_base;
  return std::nullopt;
}

u8* AddressSpace::find_locked(u32 physical, u32 size) {
  const u32 offset = physical - locked_cache_base;
  return offset <= locked_cache_size - size ? &locked_cache_[offset] : nullptr;
}

template <class T>
T AddressSpace::read(u32 address) {
  const std::optional<u32> physical = translate(address);
  if (!physical) crash_unmapped(a_load, address);
  if (const u8* locked = find_locked(*physical, sizeof(T))) return load_big_endian<T>(locked);
  if (const std::size_t index = ram_.index_of(*physical, sizeof(T)); index != Ram::outside) {
    if (*physical >= watched_from_) on_watched_load(*physical, address < uncached_base);
    return read_ram<T>(index);
  }

  if constexpr (sizeof(T) == 8) {
    const u64 high = read_device(address, *physical, 4);
    return high << 32 | read_device(address + 4, *physical + 4, 4);
  } else {
    return static_cast<T>(read_device(address, *physical, sizeof(T)));
  }
}

template <class T>
void AddressSpace::write(u32 address, T value) {
  const std::optional<u32> physical = translate(address);
  if (!physical) crash_unmapped(a_store, address);
  if (*physical - GatherPipe::address < GatherPipe::page_size) return pipe.store(value);
  if (u8* locked = find_locked(*physical, sizeof(T))) return store_big_endian(locked, value);
  if (const std::size_t index = ram_.index_of(*physical, sizeof(T)); index != Ram::outside)
    return write_ram(index, value, address >= uncached_base ? Ram::changed : cached_mark);

  if constexpr (sizeof(T) == 8) {
    write_device(address, *physical, 4, static_cast<u32>(value >> 32));
    write_device(address + 4, *physical + 4, 4, static_cast<u32>(value));
  } else {
    write_device(address, *physical, sizeof(T), value);
  }
}

template u8 AddressSpace::read(u32);
template u16 AddressSpace::read(u32);
template u32 AddressSpace::read(u32);
template u64 AddressSpace::read(u32);
template void AddressSpace::write(u32, u8);
template void AddressSpace::write(u32, u16);
template void AddressSpace::write(u32, u32);
template void AddressSpace::write(u32, u64);

u32 AddressSpace::read_device(u32 address, u32 physical, u32 size) {
  const std::optional<u32> value = io_.read(physical, size);
  if (!value) crash_vacant(a_load, address);
  return *value;
}

void AddressSpace::write_device(u32 address, u32 physical, u32 size, u32 value) {
  if (!io_.write(physical, size, value)) crash_vacant(a_store, address);
}

u32 AddressSpace::locate_code(u32 address, bool translated) const {
  const std::optional<u32> physical = translate(address, translated);
  if (!physical)
    throw Crash{fmt::format("a jump to 0x{:08X}, where nothing is mapped (ISI)", address)};
  if (!ram_.contains(*physical, 4))
    throw Crash{fmt::format("a jump to 0x{:08X}, where there is no memory", address)};
  return *physical;
}

void AddressSpace::release_line(u32 address, bool written_back) {
  std::size_t index = 0;
  if (!find_cached_ram(address, index)) {
    const std::optional<u32> physical = translate(address);
    index = physical ? ram_.index_of(*physical, 1) : Ram::outside;
  }
  if (index == Ram::outside) return;
  u8& mark = ram_.line_marks()[index / Ram::line_size];
  if (!written_back && (mark & Ram::unflushed) != 0) mark |= Ram::discarded;
  mark &= Ram::changed | Ram::discarded;
}

void AddressSpace::copy_locked_lines(u32 cache_address, u32 ram_address, u32 lines,
                                     bool into_cache) {
  const u32 size = lines * Ram::line_size;
  u8* locked = find_locked(cache_address, size);
  if (locked == nullptr || !ram_.contains(ram_address, size)) {
    throw Crash{fmt::format(
        "a DMA of {} bytes between the locked cache at 0x{:08X} and RAM at 0x{:08X}, which does "
        "not fit one of them",
        size, cache_address, ram_address)};
  }
  if (into_cache) {
    std::memcpy(locked, ram_.view(ram_address, size).data(), size);
  } else {
    std::memcpy(ram_.edit(ram_address, size).data(), locked, size);
  }
}

}  // namespace vaquita::console::gekko
