// A program as it is shipped: a DOL, which is Nintendo's format, or the ELF that it was made from.
#pragma once

#include <string>
#include <vaquita/base/shared_bytes.hpp>
#include <vector>

namespace vaquita::console {

/// Programs name RAM by its cached addresses, from 0x80000000, or its uncached ones, from
/// 0xC0000000. This gives the address at which the devices see it.
constexpr u32 physical_address(u32 address) { return address & 0x1FFF'FFFF; }

/// A range of memory, by the addresses that the program uses.
struct AddressRange {
  u32 address = 0;
  u32 size = 0;

  constexpr bool overlaps(AddressRange other) const {
    const u64 start = physical_address(address);
    const u64 other_start = physical_address(other.address);
    return std::max(start, other_start) < std::min(start + size, other_start + other.size);
  }
};

struct Executable {
  struct Section {
    AddressRange range;
    SharedBytes bytes;  ///< Zeros fill whatever they leave of the range.
    bool is_code = false;
  };

  u32 entry = 0;
  /// Neither format says which console it is for, so this is inferred from the code.
  Console console{};
  std::vector<Section> sections;
  /// A DOL's zeroed variables. The range may cover sections, so a loader must not clear it.
  AddressRange bss;
};

bool is_elf(ByteSpan file);
/// A DOL has no magic number. This says whether the file's header would make sense as one.
bool looks_like_dol(ByteSpan file);

/// Reads an ELF, or failing its magic number a DOL. Throws Error, with `name` and an offset, for a
/// damaged or foreign file.
Executable read_executable(const SharedBytes& file, const std::string& name);

}  // namespace vaquita::console
