#include "ogc/linux/variables.hpp"

#include <fcntl.h>
#include <link.h>
#include <sys/auxv.h>
#include <unistd.h>

#include <algorithm>
#include <vector>

#include "ogc/linux/process.hpp"

// The linker defines these if the program has the section.
[[gnu::weak]] extern const vaquita::u8 embedded_start[] asm("__start_vaquita_files");
[[gnu::weak]] extern const vaquita::u8 embedded_end[] asm("__stop_vaquita_files");

namespace vaquita::ogc {
namespace {

/// Empty if the file does not hold them.
template <class Record>
std::vector<Record> read_records(int file, u64 offset, std::size_t count) {
  std::vector<Record> records(count);
  const std::size_t size = count * sizeof(Record);
  if (pread(file, records.data(), size, static_cast<off_t>(offset)) != static_cast<ssize_t>(size))
    records.clear();
  return records;
}

/// In the order of their addresses.
std::vector<ByteSpan> read_variables(int file) {
  std::vector<ByteSpan> variables;
  const auto header = read_records<ElfW(Ehdr)>(file, 0, 1);
  if (header.empty()) return variables;
  const u64 load_offset = getauxval(AT_ENTRY) - header[0].e_entry;
  for (const auto& section : read_records<ElfW(Shdr)>(file, header[0].e_shoff, header[0].e_shnum)) {
    if (section.sh_type != SHT_SYMTAB) continue;
    using Symbol = ElfW(Sym);
    for (const Symbol& symbol :
         read_records<Symbol>(file, section.sh_offset, section.sh_size / sizeof(Symbol))) {
      if (ELF64_ST_TYPE(symbol.st_info) == STT_OBJECT && symbol.st_size > 0 &&
          symbol.st_shndx != SHN_UNDEF)
        variables.push_back(bytes_at(load_offset + symbol.st_value, symbol.st_size));
    }
  }
  std::ranges::sort(variables, {}, [](ByteSpan one) { return std::pair(one.data(), one.size()); });
  return variables;
}

}  // namespace

ByteSpan find_variable(const void* byte) {
  // It is never deleted, since the program's own destructors may draw.
  static const auto* const variables = [] {
    const int file = open("/proc/self/exe", O_RDONLY | O_CLOEXEC);
    auto* found = new std::vector(read_variables(file));
    close(file);
    return found;
  }();
  const auto after = std::ranges::upper_bound(*variables, static_cast<const u8*>(byte), {},
                                              [](ByteSpan one) { return one.data(); });
  const bool is_held = after != variables->begin() && contains(after[-1], host_bytes(byte, 1));
  return is_held ? after[-1] : ByteSpan();
}

ByteSpan embedded_files() { return {&embedded_start[0], &embedded_end[0]}; }

}  // namespace vaquita::ogc
