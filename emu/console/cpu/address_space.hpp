// What the CPU finds at each address.
//
// The map is the one that libogc's BAT registers describe, and it is fixed: there is no page table,
// and writing the BATs changes nothing. With translation off, an address is physical.
//
//   effective    physical
//   0x80000000   0x00000000  through the data cache: MEM1
//   0x90000000   0x10000000  likewise MEM2, on a Wii
//   0xC0000000   0x00000000  round the cache: MEM1, the EFB, the gather pipe and the devices
//   0xD0000000   0x10000000  likewise MEM2, on a Wii
//   0xE0000000   0xE0000000  the 16 KiB of the locked cache
//
// The data cache itself is not modelled. Stores reach RAM at once, and only mark their lines.
#pragma once

#include "console/cpu/gather_pipe.hpp"
#include "console/cpu/state.hpp"

namespace vaquita::console::gekko {

class AddressSpace {
 public:
  static constexpr u32 cached_base = 0x8000'0000;
  static constexpr u32 uncached_base = 0xC000'0000;
  static constexpr u32 locked_cache_base = 0xE000'0000;
  static constexpr u32 locked_cache_size = 16 * 1024;
  /// The most that one instruction moves.
  static constexpr u32 longest_access = 128;
  static constexpr u8 cached_mark = Ram::changed | Ram::unflushed;

  AddressSpace(Board& board, Io& io, const GatherPipe::Listener& on_pipe_store);

  /// Must be called when MSR[DR] may have changed.
  void follow(u32 machine_state) {
    ram_base_ = (machine_state & msr::translate_data) != 0 ? cached_base : 0;
    translated_mem1_limit_ = ram_base_ != 0 ? mem1_limit_ : 0;
  }

  // The quick way, for the accesses that make up nearly all of a program.

  /// Sets `index` to a place in RAM's array if the address is a cached one, and even the longest
  /// access would stay in RAM and below any that is watched.
  bool find_cached_ram(u32 address, std::size_t& index) const {
    const u32 physical = address - ram_base_;
    index = physical;
    if (physical < mem1_limit_) return true;
    const u32 offset = physical - Memory::mem2_address;
    index = std::size_t{mem1_size} + offset;
    return offset < mem2_limit_;
  }
  /// The same for its commonest case alone, which is MEM1 with translation on.
  bool find_cached_mem1(u32 address, std::size_t& index) const {
    index = address - cached_base;
    return address - cached_base < translated_mem1_limit_;
  }
  /// Whether this is the address by which programs usually reach the gather pipe.
  bool is_pipe(u32 address) const {
    return address == uncached_base + GatherPipe::address && ram_base_ != 0;
  }
  template <class T>
  T read_ram(std::size_t index) const {
    return load_big_endian<T>(bytes_ + index);
  }
  template <class T>
  void write_ram(std::size_t index, T value, u8 mark) {
    u8* const bytes = bytes_;  // The compiler would otherwise load it again after each store.
    const auto mark_line = [&](std::size_t place) {
      u8& line = bytes[Ram::line_marks_offset + place / Ram::line_size];
      // The page of a changed line is marked already.
      if (line == mark) [[likely]]
        return;
      line = mark;
      bytes[Ram::page_marks_offset + place / Ram::page_size] = mark;
    };
    store_big_endian(bytes + index, value);
    mark_line(index);
    if (index % sizeof(T) != 0) [[unlikely]]
      mark_line(index + sizeof(T) - 1);
  }

  // The general way, for u8, u16, u32 and u64. These may call Io, and throw a Crash.

  template <class T>
  T read(u32 address);
  template <class T>
  void write(u32 address, T value);

  /// The place in RAM of an instruction's address. Throws a Crash if there is none.
  u32 locate_code(u32 address, bool translated) const;
  /// The physical address, if anything is mapped at this effective one.
  std::optional<u32> translate(u32 address) const { return translate(address, ram_base_ != 0); }

  /// Notes that the data cache no longer holds back the line at this address. Unless it is
  /// `written_back`, a console loses what the CPU stored there.
  void release_line(u32 address, bool written_back);
  /// The locked cache's DMA. Throws a Crash if either end is out of bounds.
  void copy_locked_lines(u32 cache_address, u32 ram_address, u32 lines, bool into_cache);

  /// Sends accesses from this physical address up the general way, which tells `on_watched_load` of
  /// each load from RAM there. UINT32_MAX ends that.
  void watch_loads_from(u32 physical);
  u32 watched_from() const { return watched_from_; }

  GatherPipe pipe;
  std::function<void(u32 physical, bool through_cache)> on_watched_load;

 private:
  static constexpr u32 mem1_size = MemorySize{}.mem1;

  std::optional<u32> translate(u32 address, bool translated) const;
  u8* find_locked(u32 physical, u32 size);
  u32 read_device(u32 address, u32 physical, u32 size);
  void write_device(u32 address, u32 physical, u32 size, u32 value);

  Ram& ram_;
  Io& io_;
  bool is_wii_;
  u32 ram_base_ = cached_base;
  u32 watched_from_ = UINT32_MAX;
  u32 mem1_limit_ = 0;
  u32 mem2_limit_ = 0;
  u32 translated_mem1_limit_ = 0;  ///< 0 while translation is off.
  u8* bytes_;                      ///< A copy of Ram's pointer, which saves each access a step.
  std::array<u8, locked_cache_size> locked_cache_{};
};

}  // namespace vaquita::console::gekko
