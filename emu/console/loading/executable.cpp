#include "console/loading/executable.hpp"

#include <vaquita/gx/memory.hpp>

#include "console/loading/elf.hpp"

namespace vaquita::console {
namespace {

constexpr MemorySize wii_memory;

bool lies_in_ram(AddressRange range) {
  const u64 start = physical_address(range.address);
  const u64 end = start + range.size;
  return end <= wii_memory.mem1 ||
         (start >= Memory::mem2_address && end <= Memory::mem2_address + wii_memory.mem2);
}

// The `field` of these two checks is the offset in the file of the address that they check.

void check_range(const BinaryFile& file, u64 field, AddressRange range) {
  if (!lies_in_ram(range)) {
    file.fail(field, fmt::format("a section of {} bytes at {:#010x} lies outside the memory of a "
                                 "GameCube or Wii",
                                 range.size, range.address));
  }
}

void check_entry(const BinaryFile& file, u64 field, const Executable& program) {
  if (program.entry % 4 != 0)
    file.fail(field, fmt::format("the entry point {:#010x} is not aligned", program.entry));
  const auto holds_entry = [&](const Executable::Section& section) {
    return section.range.overlaps({program.entry, 1});
  };
  if (std::ranges::none_of(program.sections, holds_entry))
    file.fail(field, fmt::format("the entry point {:#010x} lies in no section", program.entry));
}

Executable read_dol(const BinaryFile& file) {
  // The header is three tables, each with a word for every section, and then three more words.
  constexpr u32 code_sections = 7;
  constexpr u32 all_sections = 18;
  constexpr u32 offset_table = 0x00;
  constexpr u32 address_table = 0x48;
  constexpr u32 size_table = 0x90;
  constexpr u32 bss_address = 0xD8;
  constexpr u32 bss_size = 0xDC;
  constexpr u32 entry_point = 0xE0;
  constexpr u32 header_size = 0x100;
  // Some tools round a size up to 32 bytes, and do not pad the file to match.
  constexpr u32 forgiven_bytes = 31;

  file.require(0, header_size, "the header of a DOL");
  Executable program;
  program.entry = file.read32(entry_point);
  program.bss = {file.read32(bss_address), file.read32(bss_size)};
  for (u32 index = 0; index < all_sections; ++index) {
    const u32 column = 4 * index;
    const AddressRange range{file.read32(address_table + column), file.read32(size_table + column)};
    if (range.size == 0) continue;
    const u64 offset = file.read32(offset_table + column);
    if (offset < header_size || offset > file.size() ||
        offset + range.size > file.size() + forgiven_bytes) {
      file.fail(offset_table + column,
                fmt::format("a section of {} bytes at offset {:#x} lies outside the file's "
                            "contents, so this is a damaged DOL or no DOL at all",
                            range.size, offset));
    }
    check_range(file, address_table + column, range);
    const u64 present = std::min<u64>(range.size, file.size() - offset);
    program.sections.push_back(
        {range, file.slice(offset, present, "a section"), index < code_sections});
  }
  check_entry(file, entry_point, program);
  return program;
}

Executable read_elf(const BinaryFile& file) {
  const Elf elf(file);
  Executable program;
  program.entry = elf.entry();
  u64 total_size = 0;
  for (const Elf::Segment& segment : elf.loaded_segments()) {
    const AddressRange range{segment.address, segment.size};
    check_range(file, segment.header_offset, range);
    // Segments may overlap, so without this a small file could take hours to load.
    total_size += range.size;
    if (total_size > wii_memory.mem1 + wii_memory.mem2)
      file.fail(segment.header_offset, "the sections together are larger than a Wii's memory");
    program.sections.push_back({range, segment.bytes, segment.is_code});
  }
  check_entry(file, Elf::entry_field, program);
  return program;
}

/// Only the Wii's CPU has the register HID4, and the start-up code of every runtime writes it.
/// Evidence: this tells the consoles apart in all of 132 public executables.
bool writes_hid4(ByteSpan code) {
  constexpr u32 mtspr_hid4 = 0x7C13'FBA6;
  constexpr u32 source_register = 0x03E0'0000;
  for (std::size_t offset = 0; offset + 4 <= code.size(); offset += 4) {
    if ((read_big_endian<4>(&code[offset]) & ~source_register) == mtspr_hid4) return true;
  }
  return false;
}

/// Where the first instructions of a program call to.
std::vector<u32> start_up_calls(const Executable& program) {
  constexpr u32 start_up_size = 256;
  constexpr u32 bl = 0x4800'0001;
  constexpr u32 distance_field = 0x03FF'FFFC;
  const auto section = std::ranges::find_if(program.sections, [&](const Executable::Section& each) {
    return each.range.overlaps({program.entry, 1});
  });
  if (section == program.sections.end()) return {};
  const ByteSpan code = section->bytes;
  const u32 first = physical_address(program.entry) - physical_address(section->range.address);
  std::vector<u32> targets;
  for (u32 offset = 0; offset < start_up_size && first + offset + 4 <= code.size(); offset += 4) {
    const u32 word = read_big_endian<4>(&code[first + offset]);
    const s32 distance = static_cast<s32>((word & distance_field) << 6) >> 6;
    if ((word & ~distance_field) == bl) targets.push_back(program.entry + offset + distance);
  }
  return targets;
}

bool needs_wii(const Executable& program) {
  const std::vector<u32> calls = start_up_calls(program);
  return std::ranges::any_of(program.sections, [&](const Executable::Section& section) {
    // Hand-written start-up code can end up among the data, and the console runs it all the same.
    const bool runs = section.is_code || std::ranges::any_of(calls, [&](u32 target) {
                        return section.range.overlaps({target, 1});
                      });
    return physical_address(section.range.address) >= Memory::mem2_address ||
           (runs && writes_hid4(section.bytes));
  });
}

}  // namespace

bool is_elf(ByteSpan file) {
  return file.size() >= 4 && read_big_endian<4>(file.data()) == Elf::magic;
}

bool looks_like_dol(ByteSpan file) {
  try {
    read_dol(BinaryFile(SharedBytes(file, nullptr), ""));
    return true;
  } catch (const Error&) {
    return false;
  }
}

Executable read_executable(const SharedBytes& file, const std::string& name) {
  const BinaryFile binary(file, name);
  Executable program = is_elf(file) ? read_elf(binary) : read_dol(binary);
  program.console = needs_wii(program) ? Console::wii : Console::gamecube;
  return program;
}

}  // namespace vaquita::console
