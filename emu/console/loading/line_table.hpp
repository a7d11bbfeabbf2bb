#pragma once

#include <map>
#include <span>

#include "console/loading/elf.hpp"

namespace vaquita::console {

/// The line of source that each address of a program came from, by its DWARF.
class LineTable {
 public:
  /// The code from `address` up to the next entry's. A gap in the code has no file.
  struct Entry {
    u32 address = 0;
    int line = 0;
    const std::string* file = nullptr;
  };

  explicit LineTable(std::span<const Elf::Section> sections);
  LineTable(const LineTable&) = delete;
  LineTable& operator=(const LineTable&) = delete;

  Entry find(u32 address) const;

 private:
  const std::string* keep_file_name(std::string_view name);
  void add_sequence(std::span<const Entry> rows, u32 end);

  std::vector<Entry> entries_;  ///< By address. Of several for one address, the last counts.
  /// Each name as the file has it, and as it is shown.
  std::map<std::string, std::string, std::less<>> file_names_;
};

}  // namespace vaquita::console
