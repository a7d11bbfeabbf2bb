// libdwarf reaches a line table through the compilation unit that points at it. It is not shown the
// file's own units, but an empty one for each table, made here. So it never parses the bulk of an
// untrusted file, and no file can have it read one table a million times.
#include "console/loading/dwarf.hpp"

#include <dwarf.h>
#include <libdwarf.h>

#include <array>
#include <map>
#include <memory>
#include <optional>

namespace vaquita::console {
namespace {

struct DwarfSection {
  const char* name = "";
  std::vector<u8> bytes;
};
using DwarfSections = std::vector<DwarfSection>;

std::vector<u8> copy_of_section(std::span<const Elf::Section> sections, std::string_view name) {
  constexpr u32 shf_compressed = 0x800;
  constexpr std::size_t largest = 32 << 20;
  const auto section = std::ranges::find(sections, name, &Elf::Section::name);
  if (section == sections.end() || (section->flags & shf_compressed) != 0 ||
      section->bytes.size() > largest)
    return {};
  return {section->bytes.begin(), section->bytes.end()};
}

/// Whether a line table is of a kind that compilers write. DWARF 5 lets a table say what its lists
/// of folders and files hold, and the libdwarf of 2021 believes in billions of entries that hold
/// nothing.
bool is_usual_table(ByteSpan table) {
  constexpr std::size_t version = 4;
  constexpr std::size_t opcode_count = 17;
  if (table.size() <= opcode_count) return false;
  if (const u32 number = read_big_endian<2>(&table[version]); number != 5)
    return number >= 2 && number <= 4;

  std::size_t at = opcode_count + table[opcode_count];
  const auto next = [&]() -> u32 { return at < table.size() ? table[at++] : 0; };
  // A count has seven bits in each byte, and two bytes are plenty.
  const auto next_count = [&]() -> std::optional<u32> {
    const u32 low = next();
    const u32 high = low >= 0x80 ? next() : 0;
    return high < 0x80 ? std::optional(high << 7 | (low & 0x7F)) : std::nullopt;
  };

  // A folder has one field, its path.
  if (next() != 1 || next() != DW_LNCT_path) return false;
  const u32 form = next();
  const std::optional<u32> folders = next_count();
  if (!folders || (form != DW_FORM_string && form != DW_FORM_line_strp)) return false;
  for (u32 folder = 0; folder < *folders; ++folder) {
    if (form == DW_FORM_line_strp) at += 4;
    while (form == DW_FORM_string && next() != 0) continue;
  }

  // A file has some fields, each of which is described by two small numbers.
  const u32 fields = next();
  for (u32 number = 0; number < 2 * fields; ++number) {
    if (next() >= 0x80) return false;
  }
  return fields != 0 && next_count().has_value();
}

/// A unit for each of the tables in .debug_line, which all begin with their length.
std::vector<u8> units_for(ByteSpan tables) {
  // libdwarf needs a hundred bytes for a row, which can take one byte of a table.
  constexpr u32 largest_table = 1 << 20;
  constexpr u32 most_units = 20'000;
  // The length of the rest, DWARF 4, the abbreviations' offset, the size of an address, and the
  // number of the one abbreviation. Then comes the table's offset.
  constexpr std::array<u8, 12> start{0, 0, 0, 12, 0, 4, 0, 0, 0, 0, 4, 1};

  std::vector<u8> units;
  u64 offset = 0;
  for (u32 count = 0; count < most_units && offset + 4 <= tables.size(); ++count) {
    const u64 size = u64{4} + read_big_endian<4>(&tables[offset]);
    if (offset + size > tables.size()) break;
    if (size <= largest_table && is_usual_table(tables.subspan(offset, size))) {
      units.insert(units.end(), start.begin(), start.end());
      for (const int shift : {24, 16, 8, 0}) units.push_back(static_cast<u8>(offset >> shift));
    }
    offset += size;
  }
  return units;
}

DwarfSections sections_for_libdwarf(std::span<const Elf::Section> elf) {
  std::vector<u8> tables = copy_of_section(elf, ".debug_line");
  DwarfSections sections(1);  // As in an ELF, section 0 is empty.
  sections.push_back({".debug_info", units_for(tables)});
  sections.push_back(
      {".debug_abbrev",
       {1, DW_TAG_compile_unit, DW_CHILDREN_no, DW_AT_stmt_list, DW_FORM_sec_offset, 0, 0, 0}});
  sections.push_back({".debug_line", std::move(tables)});
  // DWARF 5 keeps the names of files apart from its tables.
  sections.push_back({".debug_line_str", copy_of_section(elf, ".debug_line_str")});
  return sections;
}

// The interface through which libdwarf reads from memory. Version 0.1 changed its types, and 0.9
// the type of an index, which the generic lambdas take whatever it is.

DwarfSections& sections_of(void* object) { return *static_cast<DwarfSections*>(object); }

constexpr auto section_bytes = [](void* object, auto index, Dwarf_Small** bytes, int* /*error*/) {
  *bytes = sections_of(object)[index].bytes.data();
  return DW_DLV_OK;
};
constexpr auto section_count = [](void* object) -> Dwarf_Unsigned {
  return sections_of(object).size();
};
constexpr auto word_size = [](void* /*object*/) -> Dwarf_Small { return 4; };

#ifdef DW_LIBDWARF_VERSION_MAJOR

using ObjectInterface = Dwarf_Obj_Access_Interface_a;

Dwarf_Obj_Access_Methods_a object_methods() {
  Dwarf_Obj_Access_Methods_a methods{};
  methods.om_get_section_info = [](void* object, auto index, auto* info, int* /*error*/) {
    *info = {};
    info->as_name = sections_of(object)[index].name;
    info->as_size = sections_of(object)[index].bytes.size();
    return DW_DLV_OK;
  };
  methods.om_get_byte_order = [](void* /*object*/) -> Dwarf_Small { return DW_END_big; };
  methods.om_get_length_size = word_size;
  methods.om_get_pointer_size = word_size;
  methods.om_get_filesize = [](void* object) {
    Dwarf_Unsigned size = 0;
    for (const DwarfSection& section : sections_of(object)) size += section.bytes.size();
    return size;
  };
  methods.om_get_section_count = section_count;
  methods.om_load_section = section_bytes;
  return methods;
}

void close_object(Dwarf_Debug debug) { dwarf_object_finish(debug); }

#else

using ObjectInterface = Dwarf_Obj_Access_Interface;

Dwarf_Obj_Access_Methods object_methods() {
  Dwarf_Obj_Access_Methods methods{};
  methods.get_section_info = [](void* object, auto index, auto* info, int* /*error*/) {
    *info = {};
    info->name = sections_of(object)[index].name;
    info->size = sections_of(object)[index].bytes.size();
    return DW_DLV_OK;
  };
  methods.get_byte_order = [](void* /*object*/) { return DW_OBJECT_MSB; };
  methods.get_length_size = word_size;
  methods.get_pointer_size = word_size;
  methods.get_section_count = section_count;
  methods.load_section = section_bytes;
  return methods;
}

void close_object(Dwarf_Debug debug) {
  Dwarf_Error error = nullptr;
  dwarf_object_finish(debug, &error);
}

#endif

/// Closing the Dwarf_Debug frees the errors and whatever else it has handed out.
class DwarfReader {
 public:
  DwarfReader(Dwarf_Debug debug, const std::function<bool(const DwarfRow&)>& visit)
      : debug_(debug, close_object), visit_(visit) {}

  void read_tables() {
    while (wants_more_ && next_unit()) {
      Dwarf_Die unit = nullptr;
      if (dwarf_siblingof_b(debug_.get(), nullptr, true, &unit, &error_) != DW_DLV_OK) return;
      Dwarf_Unsigned version = 0;
      Dwarf_Small table_count = 0;
      Dwarf_Line_Context table = nullptr;
      if (dwarf_srclines_b(unit, &version, &table_count, &table, &error_) != DW_DLV_OK) continue;
      read_table(table, version);
      dwarf_srclines_dealloc_b(table);
    }
  }

 private:
  bool next_unit() {
    Dwarf_Unsigned next_offset = 0;
    return dwarf_next_cu_header_d(debug_.get(), true, nullptr, nullptr, nullptr, nullptr, nullptr,
                                  nullptr, nullptr, nullptr, &next_offset, nullptr,
                                  &error_) == DW_DLV_OK;
  }

  void read_table(Dwarf_Line_Context table, Dwarf_Unsigned version) {
    Dwarf_Line* rows = nullptr;
    Dwarf_Signed count = 0;
    if (dwarf_srclines_from_linecontext(table, &rows, &count, &error_) != DW_DLV_OK) return;
    file_names_.clear();
    for (Dwarf_Line row : std::span(rows, count)) {
      Dwarf_Addr address = 0;
      Dwarf_Unsigned line = 0;
      Dwarf_Bool ends_sequence = false;
      if (dwarf_lineaddr(row, &address, &error_) != DW_DLV_OK ||
          dwarf_lineno(row, &line, &error_) != DW_DLV_OK ||
          dwarf_lineendsequence(row, &ends_sequence, &error_) != DW_DLV_OK)
        return;
      wants_more_ = visit_({.address = static_cast<u32>(address),
                            .line = line <= INT32_MAX ? static_cast<int>(line) : 0,
                            .file = file_of(row, table, version),
                            .ends_sequence = ends_sequence != 0});
      if (!wants_more_) return;
    }
  }

  /// The libdwarf of 2021 crashes on a file of DWARF 5 whose folder is one past the last.
  bool is_sound_file(Dwarf_Unsigned number, Dwarf_Line_Context table, Dwarf_Unsigned version) {
    const char* name = nullptr;
    Dwarf_Unsigned folder = 0;
    Dwarf_Signed folders = 0;
    if (dwarf_srclines_files_data_b(table, static_cast<Dwarf_Signed>(number), &name, &folder,
                                    nullptr, nullptr, nullptr, &error_) != DW_DLV_OK ||
        dwarf_srclines_include_dir_count(table, &folders, &error_) != DW_DLV_OK)
      return false;
    // Before DWARF 5, folder 0 is the compiler's own, and is not in the list.
    return name != nullptr && folder < static_cast<Dwarf_Unsigned>(folders) + (version < 5 ? 1 : 0);
  }

  /// Empty if it is not known.
  std::string_view file_of(Dwarf_Line row, Dwarf_Line_Context table, Dwarf_Unsigned version) {
    constexpr std::size_t most_files = 4096;
    constexpr std::size_t longest_name = 1024;
    Dwarf_Unsigned number = 0;
    if (dwarf_line_srcfileno(row, &number, &error_) != DW_DLV_OK || number > most_files) return {};
    const auto [entry, is_new] = file_names_.try_emplace(number);
    char* name = nullptr;
    if (is_new && is_sound_file(number, table, version) &&
        dwarf_linesrc(row, &name, &error_) == DW_DLV_OK) {
      entry->second = std::string_view(name).substr(0, longest_name);
      dwarf_dealloc(debug_.get(), name, DW_DLA_STRING);
    }
    return entry->second;
  }

  std::unique_ptr<Dwarf_Debug_s, void (*)(Dwarf_Debug)> debug_;
  const std::function<bool(const DwarfRow&)>& visit_;
  bool wants_more_ = true;
  /// Old versions abort the process on an error if they have nowhere to put it.
  Dwarf_Error error_ = nullptr;
  std::map<Dwarf_Unsigned, std::string> file_names_;  ///< Of the current table.
};

}  // namespace

void read_dwarf_rows(std::span<const Elf::Section> sections,
                     const std::function<bool(const DwarfRow&)>& visit) {
  DwarfSections shown = sections_for_libdwarf(sections);
  const auto methods = object_methods();
  ObjectInterface object{&shown, &methods};
  Dwarf_Debug debug = nullptr;
  Dwarf_Error error = nullptr;
  const int result =
      dwarf_object_init_b(&object, nullptr, nullptr, DW_GROUPNUMBER_ANY, &debug, &error);
  if (result == DW_DLV_ERROR) dwarf_dealloc_error(nullptr, error);
  if (result == DW_DLV_OK) DwarfReader(debug, visit).read_tables();
}

}  // namespace vaquita::console
