#include "console/loading/elf.hpp"

#include <vaquita/base/files.hpp>

namespace vaquita::console {
namespace {

// The offsets of fields, and their values, under the names that the ELF standard gives them.

namespace file_header {
constexpr u32 ei_class = 0x04;
constexpr u32 ei_data = 0x05;
constexpr u32 e_type = 0x10;
constexpr u32 e_machine = 0x12;
constexpr u32 e_phoff = 0x1C;
constexpr u32 e_shoff = 0x20;
constexpr u32 e_phentsize = 0x2A;
constexpr u32 e_phnum = 0x2C;
constexpr u32 e_shentsize = 0x2E;
constexpr u32 e_shnum = 0x30;
constexpr u32 e_shstrndx = 0x32;
constexpr u32 size = 0x34;

constexpr u8 elfclass32 = 1;
constexpr u8 elfdata2msb = 2;
constexpr u16 et_exec = 2;
constexpr u16 em_ppc = 20;
}  // namespace file_header

namespace program_header {
constexpr u32 p_type = 0x00;
constexpr u32 p_offset = 0x04;
constexpr u32 p_vaddr = 0x08;
constexpr u32 p_filesz = 0x10;
constexpr u32 p_memsz = 0x14;
constexpr u32 p_flags = 0x18;
constexpr u32 size = 0x20;

constexpr u32 pt_load = 1;
constexpr u32 pf_x = 1;
}  // namespace program_header

namespace section_header {
constexpr u32 sh_name = 0x00;
constexpr u32 sh_type = 0x04;
constexpr u32 sh_flags = 0x08;
constexpr u32 sh_addr = 0x0C;
constexpr u32 sh_offset = 0x10;
constexpr u32 sh_size = 0x14;
constexpr u32 sh_link = 0x18;
constexpr u32 size = 0x28;

constexpr u32 sht_symtab = 2;
constexpr u32 sht_nobits = 8;
constexpr u32 shf_execinstr = 4;
}  // namespace section_header

namespace symbol_entry {
constexpr u32 st_name = 0x00;
constexpr u32 st_value = 0x04;
constexpr u32 st_size = 0x08;
constexpr u32 st_info = 0x0C;
constexpr u32 st_shndx = 0x0E;
constexpr u32 size = 0x10;

constexpr u32 stt_notype = 0;
constexpr u32 stt_func = 2;
constexpr u32 stb_local = 0;
}  // namespace symbol_entry

/// The offset of each entry of a table that the file's header describes in these three fields.
std::vector<u64> table_entries(const BinaryFile& file, u32 offset_field, u32 count_field,
                               u32 size_field, u32 entry_size, std::string_view what) {
  const u64 start = file.read32(offset_field);
  const u64 count = file.read16(count_field);
  if (count == 0) return {};
  if (file.read16(size_field) != entry_size)
    file.fail(size_field, fmt::format("the entries of {} are not {} bytes long", what, entry_size));
  file.require(start, count * entry_size, what);
  std::vector<u64> entries;
  for (u64 index = 0; index < count; ++index) entries.push_back(start + index * entry_size);
  return entries;
}

/// A string of a string table. It is cut short if it is absurdly long, and empty if it lies
/// outside.
std::string_view string_at(ByteSpan table, u32 offset) {
  constexpr std::size_t longest = 1024;
  if (offset >= table.size()) return {};
  const std::string_view rest = as_text(table).substr(offset, longest);
  return rest.substr(0, rest.find('\0'));
}

}  // namespace

Elf::Elf(BinaryFile file) : file_(std::move(file)) {
  using namespace file_header;
  file_.require(0, size, "the header of an ELF");
  if (file_.read32(0) != magic) file_.fail(0, "this is not an ELF file");
  const auto require_powerpc = [&](bool holds, u32 field, std::string_view difference) {
    if (!holds) {
      file_.fail(field,
                 fmt::format("this is not a PowerPC program for the GameCube or Wii: it is {}",
                             difference));
    }
  };
  require_powerpc(file_.read8(ei_class) == elfclass32, ei_class, "not 32-bit");
  require_powerpc(file_.read8(ei_data) == elfdata2msb, ei_data, "not big-endian");
  require_powerpc(file_.read16(e_machine) == em_ppc, e_machine, "for another processor");
  if (file_.read16(e_type) != et_exec)
    file_.fail(e_type, "this is an object file or a library, and not a linked program");
}

std::vector<Elf::Segment> Elf::loaded_segments() const {
  using namespace program_header;
  std::vector<Segment> segments;
  for (const u64 header : table_entries(file_, file_header::e_phoff, file_header::e_phnum,
                                        file_header::e_phentsize, size, "the segment table")) {
    const u32 memory_size = file_.read32(header + p_memsz);
    const u32 file_size = file_.read32(header + p_filesz);
    // devkitPro's linker scripts begin with an empty segment at address 0.
    if (file_.read32(header + p_type) != pt_load || memory_size == 0) continue;
    if (file_size > memory_size)
      file_.fail(header + p_filesz, "a segment has more bytes in the file than in memory");
    // The offset of a segment that is all zeros means nothing.
    const u32 offset = file_size == 0 ? 0 : file_.read32(header + p_offset);
    segments.push_back({.header_offset = header,
                        .address = file_.read32(header + p_vaddr),
                        .size = memory_size,
                        .bytes = file_.slice(offset, file_size, "a segment"),
                        .is_code = (file_.read32(header + p_flags) & pf_x) != 0});
  }
  return segments;
}

std::vector<Elf::Section> Elf::sections() const {
  using namespace section_header;
  const std::vector<u64> headers =
      table_entries(file_, file_header::e_shoff, file_header::e_shnum, file_header::e_shentsize,
                    size, "the section table");
  const auto bytes_of = [&](u64 header) {
    const u32 offset = file_.read32(header + sh_offset);
    const u32 count = file_.read32(header + sh_size);
    if (file_.read32(header + sh_type) == sht_nobits || !file_.contains(offset, count))
      return ByteSpan();
    const SharedBytes bytes = file_.slice(offset, count, "a section");
    return bytes.span();
  };
  const u16 names_index = file_.read16(file_header::e_shstrndx);
  const ByteSpan names = names_index < headers.size() ? bytes_of(headers[names_index]) : ByteSpan();

  std::vector<Section> sections;
  sections.reserve(headers.size());
  for (const u64 header : headers) {
    sections.push_back({.name = string_at(names, file_.read32(header + sh_name)),
                        .type = file_.read32(header + sh_type),
                        .flags = file_.read32(header + sh_flags),
                        .address = file_.read32(header + sh_addr),
                        .size = file_.read32(header + sh_size),
                        .link = file_.read32(header + sh_link),
                        .bytes = bytes_of(header)});
  }
  return sections;
}

std::vector<Elf::Function> Elf::functions() const {
  using namespace symbol_entry;
  // The largest real programs have a tenth of this.
  constexpr std::size_t most_functions = 500'000;

  const std::vector<Section> all = sections();
  const auto table = std::ranges::find(all, section_header::sht_symtab, &Section::type);
  if (table == all.end() || table->link >= all.size()) return {};
  const ByteSpan names = all[table->link].bytes;

  std::vector<Function> functions;
  for (ByteSpan rest = table->bytes; rest.size() >= size && functions.size() < most_functions;
       rest = rest.subspan(size)) {
    const u32 section_index = read_big_endian<2>(&rest[st_shndx]);
    if (section_index >= all.size()) continue;
    const Section& section = all[section_index];
    const u32 type = rest[st_info] & 0xF;
    const bool is_global = rest[st_info] >> 4 != stb_local;
    // Functions that are written in assembly often have no type.
    const bool is_function = type == stt_func || (type == stt_notype && is_global);
    const u32 address = read_big_endian<4>(&rest[st_value]);
    if (!is_function || (section.flags & section_header::shf_execinstr) == 0 ||
        address - section.address >= section.size)
      continue;
    const std::string_view name = string_at(names, read_big_endian<4>(&rest[st_name]));
    if (name.empty()) continue;
    functions.push_back({.name = name,
                         .address = address,
                         .size = read_big_endian<4>(&rest[st_size]),
                         .section_end = section.address + section.size,
                         .is_global = is_global});
  }
  return functions;
}

}  // namespace vaquita::console
