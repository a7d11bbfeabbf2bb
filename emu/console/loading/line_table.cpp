#include "console/loading/line_table.hpp"

#include "base/format.hpp"
#include "console/loading/dwarf.hpp"

namespace vaquita::console {

LineTable::LineTable(std::span<const Elf::Section> sections) {
  // The largest real programs have a fraction of this.
  constexpr std::size_t most_rows = 2'000'000;
  std::size_t rows = 0;
  std::vector<Entry> sequence;
  read_dwarf_rows(sections, [&](const DwarfRow& row) {
    if (row.ends_sequence) {
      add_sequence(sequence, row.address);
      sequence.clear();
    } else {
      sequence.push_back({row.address, row.line, keep_file_name(row.file)});
    }
    return ++rows < most_rows;
  });
  // One sequence often begins where another ends, and then its first line must win over the gap.
  std::ranges::stable_sort(entries_, {}, [](const Entry& entry) {
    return std::pair(entry.address, entry.file != nullptr);
  });
}

const std::string* LineTable::keep_file_name(std::string_view name) {
  constexpr std::size_t most_files = 10'000;
  if (const auto known = file_names_.find(name); known != file_names_.end()) return &known->second;
  if (name.empty() || file_names_.size() == most_files) return nullptr;
  return &file_names_.emplace(name, printable(name)).first->second;
}

void LineTable::add_sequence(std::span<const Entry> rows, u32 end) {
  // The linker leaves the lines of the functions that it drops at address 0.
  if (rows.empty() || rows.front().address == 0) return;
  for (const Entry& row : rows) {
    if (row.address < end) entries_.push_back(row);
  }
  entries_.push_back({.address = end});
}

LineTable::Entry LineTable::find(u32 address) const {
  const auto after = std::ranges::upper_bound(entries_, address, {}, &Entry::address);
  return after == entries_.begin() ? Entry{} : after[-1];
}

}  // namespace vaquita::console
