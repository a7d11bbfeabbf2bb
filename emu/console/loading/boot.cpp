#include "console/loading/boot.hpp"

#include <fmt/format.h>

#include <vaquita/base/error.hpp>
#include <vaquita/base/files.hpp>

namespace vaquita::console {
namespace {

constexpr u32 cached_base = 0x8000'0000;
constexpr u32 first_stack = 0x816F'FFF0;

/// The words at the bottom of memory from which a runtime learns about its console. Evidence:
/// WiiBrew's memory map, and the code of libogc and libogc2 that reads them.
void write_globals(Board& board) {
  constexpr MemorySize memory;
  const bool is_wii = board.setup.console == Console::wii;
  const auto core_clock = static_cast<u32>(board.clock.hz());
  Ram& ram = board.ram;

  ram.write32(0x20, 0x0D15'EA5E);  // The mark of a normal boot, and its version.
  ram.write32(0x24, 1);
  ram.write32(0x28, memory.mem1);
  // libogc2 sends its reports to the UART only on a development console, so both claim to be one:
  // a GameCube by the top digit of its board's type, and a Wii by its device code below.
  ram.write32(0x2C, is_wii ? 0x0000'0023 : 0x1000'0006);
  ram.write32(0x34, 0x817F'E8C0);  // The end of free memory, where some programs put their stack.
  ram.write32(0xCC, board.setup.television == Television::pal ? 1 : 0);
  ram.write32(0xF0, memory.mem1);
  ram.write32(0xF8, core_clock / 3);  // The bus's clock.
  ram.write32(0xFC, core_clock);
  if (!is_wii) return;

  constexpr u32 mem1_end = cached_base + memory.mem1;
  constexpr u32 mem2_free = 0x9000'0800;
  constexpr u32 ipc_heap = 0x933E'0000;
  constexpr u32 ios_memory = 0x9340'0000;
  ram.write16(0x30E6, 0x8201);  // The device code.
  // For each bank: its real and its simulated size, its usable end, and the range that is free.
  ram.write32(0x3100, memory.mem1);
  ram.write32(0x3104, memory.mem1);
  ram.write32(0x3108, mem1_end);
  ram.write32(0x310C, 0);
  ram.write32(0x3110, mem1_end);
  ram.write32(0x3118, memory.mem2);
  ram.write32(0x311C, memory.mem2);
  ram.write32(0x3120, ios_memory);
  ram.write32(0x3124, mem2_free);
  ram.write32(0x3128, ipc_heap);
  ram.write32(0x3130, ipc_heap);  // The range for messages to IOS.
  ram.write32(0x3134, ios_memory);
  ram.write32(0x3138, 0x11);         // The revision of the Hollywood chip.
  ram.write32(0x3140, 0x003A'1820);  // IOS 58, and its revision.
}

void write_bytes(Ram& ram, u32 address, ByteSpan bytes) {
  std::ranges::copy(bytes, ram.edit(physical_address(address), bytes.size()).begin());
}

/// The stub is a branch to itself, and then the mark by which libogc knows that it is there.
AddressRange write_reload_stub(Ram& ram) {
  constexpr u32 branch_to_itself = 0x4800'0000;
  constexpr std::string_view mark = "STUBHAXX";
  ram.write32(physical_address(reload_stub), branch_to_itself);
  write_bytes(ram, reload_stub + 4, as_bytes(mark));
  return {reload_stub, 4 + mark.size()};
}

void load_section(Ram& ram, const Executable::Section& section) {
  const AddressRange range = section.range;
  if (!ram.contains(physical_address(range.address), range.size)) {
    throw Error(fmt::format("a section of {} bytes at {:#010x} lies outside this console's memory",
                            range.size, range.address));
  }
  const std::span<u8> target = ram.edit(physical_address(range.address), range.size);
  const auto loaded_end = std::ranges::copy(section.bytes.span(), target.begin()).out;
  std::fill(loaded_end, target.end(), 0);
}

bool is_loaded_over(const Executable& program, AddressRange range) {
  return std::ranges::any_of(program.sections, [&](const Executable::Section& section) {
    return section.range.overlaps(range);
  });
}

/// The start-up code copies its arguments before it uses any memory, so they can lie wherever the
/// program does not. This looks for such a place from near the top downwards.
u32 place_for_arguments(const Board& board, const Executable& program, std::size_t size) {
  constexpr u32 step = 0x1'0000;
  if (size > step) throw Error(fmt::format("the program's arguments are over {} bytes long", step));
  const u32 top = board.setup.console == Console::wii ? 0x9321'0000 : 0x817F'E000;
  for (u32 address = top - step; board.ram.contains(physical_address(address), step);
       address -= step) {
    const AddressRange range{address, static_cast<u32>(size)};
    if (!is_loaded_over(program, range) && !program.bss.overlaps(range)) return address;
  }
  throw Error("the program leaves no memory for its arguments");
}

/// devkitPro's start-up code begins with a branch over a block that the loader fills in.
void pass_arguments(Board& board, const Executable& program,
                    std::span<const std::string> arguments) {
  constexpr u32 magic = 0x5F61'7267;  // "_arg"
  constexpr u32 program_magic = 4;
  constexpr u32 loader_magic = 8;
  constexpr u32 text_address = 12;
  constexpr u32 text_size = 16;

  Ram& ram = board.ram;
  const u32 entry = physical_address(program.entry);
  if (arguments.empty() || ram.read32(entry + program_magic) != magic) return;
  std::string text;
  for (const std::string& argument : arguments) text.append(argument).push_back('\0');
  const u32 address = place_for_arguments(board, program, text.size());
  write_bytes(ram, address, as_bytes(text));
  ram.write32(entry + loader_magic, magic);
  ram.write32(entry + text_address, address);
  ram.write32(entry + text_size, static_cast<u32>(text.size()));
}

}  // namespace

BootState boot(Board& board, const Executable& program, std::span<const std::string> arguments) {
  // The program comes last, because it may lie over the globals or the stub.
  write_globals(board);
  const AddressRange stub = write_reload_stub(board.ram);
  for (const Executable::Section& section : program.sections) load_section(board.ram, section);
  pass_arguments(board, program, arguments);
  // The CPU starts with address translation on, so a physical entry point needs its cached address.
  // The link register makes a plain return from there an exit.
  return {.pc = program.entry | cached_base,
          .stack = first_stack,
          .lr = reload_stub,
          .has_reload_stub = !is_loaded_over(program, stub)};
}

}  // namespace vaquita::console
