// Evidence for this file: what libogc writes, and what it waits to read back.
#include "console/cpu/special_registers.hpp"

#include <fmt/format.h>

namespace vaquita::console::gekko {
namespace {

// The bits that start something, or report on it. All of it is done at once here, so they read 0.
constexpr u32 hid0_invalidate_code = 1U << 11;
constexpr u32 hid0_invalidate_data = 1U << 10;
constexpr u32 hid2_dma_status = 0x0FF0'0000;
constexpr u32 l2cr_invalidating = 1;
constexpr u32 wpar_not_empty = 1;
constexpr u32 dma_start = 2;
constexpr u32 dma_flush = 1;

void require_register(const Core& core, u32 number) {
  if (number == spr::hid4 && core.board.setup.console != Console::wii) {
    throw Crash{fmt::format("a use of HID4 at 0x{:08X}, which only a Wii has (program exception)",
                            core.pc)};
  }
}

void run_locked_cache_dma(AddressSpace& memory, u32 upper, u32 lower) {
  constexpr u32 within_line = Ram::line_size - 1;
  constexpr u32 into_cache = 1U << 4;
  constexpr u32 most_lines = 128;
  const u32 lines = (upper & within_line) << 2 | (lower >> 2 & 3);
  // libogc passes on some of the top bits of an effective address, which the bus does not decode.
  constexpr u32 physical_mask = 0x1FFF'FFFF;
  memory.copy_locked_lines(lower & ~within_line, upper & physical_mask & ~within_line,
                           lines == 0 ? most_lines : lines, (lower & into_cache) != 0);
}

}  // namespace

void reset_special_registers(State& state, Console console) {
  const auto set_bat = [&state](u32 number, u32 effective, bool cached) {
    constexpr u32 whole_segment = 0x1FFF;
    constexpr u32 writable = 0x02;
    constexpr u32 uncached_and_guarded = 0x28;
    state.spr[number] = effective | whole_segment;
    state.spr[number + 1] =
        (effective & Memory::mem2_address) | writable | (cached ? 0 : uncached_and_guarded);
  };
  const bool wii = console == Console::wii;
  state.spr[spr::pvr] = wii ? 0x0008'7102 : 0x0008'3214;
  state.spr[spr::hid0] = 0x0011'C264;
  state.spr[spr::hid1] = wii ? 0x3000'0000 : 0x8000'0000;
  state.spr[spr::hid2] = 0xE000'0000;
  state.spr[spr::l2cr] = 0x8000'0000;
  state.spr[spr::wpar] = GatherPipe::address;
  set_bat(spr::ibat0, AddressSpace::cached_base, true);
  set_bat(spr::dbat0, AddressSpace::cached_base, true);
  set_bat(spr::dbat1, AddressSpace::uncached_base, false);
  if (wii) {
    state.spr[spr::hid4] = 0x8390'0000;
    set_bat(spr::ibat4, AddressSpace::cached_base + Memory::mem2_address, true);
    set_bat(spr::dbat4, AddressSpace::cached_base + Memory::mem2_address, true);
    set_bat(spr::dbat5, AddressSpace::uncached_base + Memory::mem2_address, false);
  }
}

u32 read_special_register(const Core& core, u32 number) {
  require_register(core, number);
  switch (number) {
    case spr::decrementer:
      return core.time_base.decrementer();
    case spr::read_time_low:
      return static_cast<u32>(core.time_base.time());
    case spr::read_time_high:
      return static_cast<u32>(core.time_base.time() >> 32);
    default:
      const u32 original = number + (spr::mmcr0 - spr::ummcr0);
      return core.spr[original >= spr::mmcr0 && original <= spr::pmc4 ? original : number];
  }
}

void write_special_register(Core& core, u32 number, u32 value) {
  require_register(core, number);
  TimeBase& time_base = core.time_base;
  switch (number) {
    case spr::pvr:
    case spr::hid1:
      return;
    case spr::decrementer:
      return time_base.set_decrementer(value);
    case spr::write_time_low:
      return time_base.set_time(time_base.time() >> 32 << 32 | value);
    case spr::write_time_high:
      return time_base.set_time(u64{value} << 32 | static_cast<u32>(time_base.time()));
    case spr::hid0:
      if ((value & hid0_invalidate_code) != 0) {
        core.code.clear();
        core.leave();
      }
      value &= ~(hid0_invalidate_code | hid0_invalidate_data);
      break;
    case spr::hid2:
      value &= ~hid2_dma_status;
      break;
    case spr::l2cr:
      value &= ~l2cr_invalidating;
      break;
    case spr::wpar:
      core.memory.pipe.discard();
      value &= ~wpar_not_empty;
      break;
    case spr::dma_lower:
      if ((value & dma_start) != 0)
        run_locked_cache_dma(core.memory, core.spr[spr::dma_upper], value);
      value &= ~(dma_start | dma_flush);
      break;
    default:
      break;
  }
  core.spr[number] = value;
}

}  // namespace vaquita::console::gekko
