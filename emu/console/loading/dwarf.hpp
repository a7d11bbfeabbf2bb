// The one place that calls libdwarf.
#pragma once

#include <functional>
#include <span>

#include "console/loading/elf.hpp"

namespace vaquita::console {

/// The code from `address` up to the next row's came from this line.
struct DwarfRow {
  u32 address = 0;
  int line = 0;
  std::string_view file;
  /// The row only marks where a run of code ends.
  bool ends_sequence = false;
};

/// Gives each row of an ELF's line tables, in the order of the file, until `visit` returns false. A
/// row's file name lasts only for the call. A table that is damaged or compressed is left out.
void read_dwarf_rows(std::span<const Elf::Section> sections,
                     const std::function<bool(const DwarfRow&)>& visit);

}  // namespace vaquita::console
