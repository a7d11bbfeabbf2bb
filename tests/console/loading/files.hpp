// Small DOL and ELF files, built byte by byte.
#pragma once

#include <initializer_list>
#include <string>
#include <vector>

#include "console/loading/boot.hpp"
#include "console/loading/symbols.hpp"

namespace vaquita::test {

struct FileBytes : std::vector<u8> {
  FileBytes& bytes(std::initializer_list<u8> values) {
    for (const u8 value : values) push_back(value);
    return *this;
  }
  FileBytes& halves(std::initializer_list<u32> values) {
    for (const u32 value : values) bytes({static_cast<u8>(value >> 8), static_cast<u8>(value)});
    return *this;
  }
  FileBytes& words(std::initializer_list<u32> values) {
    for (const u32 value : values) halves({value >> 16, value});
    return *this;
  }
  FileBytes& text(std::string_view letters) {
    for (const char letter : letters) push_back(letter);
    return bytes({0});
  }
  FileBytes& append(const FileBytes& more) {
    for (const u8 value : more) push_back(value);
    return *this;
  }
  FileBytes& patch(std::size_t offset, u32 word) {
    for (u32 byte = 0; byte < 4; ++byte)
      at(offset + byte) = static_cast<u8>(word >> (24 - 8 * byte));
    return *this;
  }
  u32 length() const { return static_cast<u32>(size()); }
  SharedBytes shared() const { return SharedBytes(std::vector<u8>(*this)); }
};

inline constexpr u32 sample_entry = 0x8000'3100;
inline constexpr u32 sample_code_size = 0x80;
inline constexpr u32 sample_data_address = 0x8001'0000;

/// It begins with devkitPro's block for arguments.
inline FileBytes sample_code() {
  FileBytes code;
  code.words({0x4800'0020, 0x5F61'7267}).resize(sample_code_size);
  return code;
}

/// The code lies at 0x100 in the file, and five bytes of data at 0x180.
inline FileBytes sample_dol() {
  FileBytes file;
  file.resize(0x100);
  file.patch(0x00, 0x100).patch(0x48, sample_entry).patch(0x90, sample_code_size);
  file.patch(0x1C, 0x180).patch(0x64, sample_data_address).patch(0xAC, 5);
  file.patch(0xD8, 0x8000'8000).patch(0xDC, 0x1'0000).patch(0xE0, sample_entry);
  return file.append(sample_code()).bytes({1, 2, 3, 4, 5});
}

/// A table of DWARF 3 or 5 for 16 bytes of code in "src/`name`", which are two instructions of
/// `line` and two of the line after next. In DWARF 5, `name` is not used, and the file's name is
/// the first in .debug_line_str.
inline FileBytes line_table(u32 version, std::string_view name, u32 address, u8 line) {
  FileBytes header;
  header.bytes({1});
  if (version == 5) header.bytes({1});
  header.bytes({1, 0xFB, 14, 13, 0, 1, 1, 1, 1, 0, 0, 0, 1, 0, 0, 1});
  if (version == 5) {
    header.bytes({1, 1, 0x08, 1}).text("/src");  // Folders: a path, as a string.
    header.bytes({2, 1, 0x1F, 2, 0x0B, 2});      // Files: a path and a folder.
    header.words({0}).bytes({0}).words({0}).bytes({0});
  } else {
    header.text("src").bytes({0}).text(name).bytes({1, 0, 0, 0});
  }
  FileBytes table;
  table.words({0}).halves({version});
  if (version == 5) table.bytes({4, 0});
  table.words({header.length()}).append(header);
  table.bytes({0, 5, 2}).words({address});         // Set the address.
  table.bytes({3, static_cast<u8>(line - 1), 1});  // Advance the line, and make a row.
  table.bytes({2, 8, 3, 2, 1});                    // Advance both, and make a row.
  table.bytes({2, 8, 0, 1, 1});                    // Advance the address, and end the sequence.
  return table.patch(0, table.length() - 4);
}

inline FileBytes sample_lines() {
  return line_table(3, "main.c", sample_entry + 0x20, 10)
      .append(line_table(3, "dropped.c", 0, 1))
      .append(line_table(5, "", sample_entry + 0x30, 40));
}

/// The same program as the DOL. The header of its segment n is at 0x34 + 0x20 n: an empty one, the
/// code, the data with zeros after it, and zeros alone.
inline FileBytes sample_elf(const FileBytes& lines = sample_lines(),
                            std::string_view method = "_ZNK4Ship4drawEf") {
  FileBytes names;
  names.bytes({0});
  const auto name = [&](std::string_view letters) {
    const u32 offset = names.length();
    names.text(letters);
    return offset;
  };
  constexpr u8 global_label = 0x10;
  constexpr u8 global_object = 0x11;
  constexpr u8 global_function = 0x12;
  constexpr u8 static_function = 0x02;
  FileBytes symbols;
  symbols.resize(16);
  const auto symbol = [&](std::string_view letters, u32 offset, u32 size, u8 kind) {
    symbols.words({name(letters), sample_entry + offset, size}).bytes({kind, 0}).halves({1});
  };
  symbol("exit", 0x50, 8, static_function);
  symbol("main", 0x20, 0x10, global_function);
  symbol("alias", 0x20, 0, global_label);
  symbol("_start", 0, 0, global_label);
  symbol(method, 0x30, 0x10, global_function);
  symbol("table", 0x40, 0x10, global_object);
  symbol("exit", 0x60, 8, global_function);

  constexpr u32 code_offset = 0xB4;
  FileBytes file;
  file.words({0x7F45'4C46, 0x0102'0100, 0, 0}).halves({2, 20});
  file.words({1, sample_entry, 0x34, 0, 0}).halves({0x34, 0x20, 4, 0x28, 6, 5});
  const auto segment = [&](u32 offset, u32 address, u32 in_file, u32 in_memory, u32 flags) {
    file.words({1, offset, address, address, in_file, in_memory, flags, 4});
  };
  segment(0, 0, 0, 0, 0);
  segment(code_offset, sample_entry, sample_code_size, sample_code_size, 5);
  segment(code_offset + sample_code_size, sample_data_address, 5, 0x20, 6);
  segment(0xFFFF'FF00, 0x8002'0000, 0, 0x100, 6);
  file.append(sample_code()).bytes({1, 2, 3, 4, 5});

  FileBytes sections;
  sections.resize(0x28);
  sections.words({name(".text"), 1, 6, sample_entry, code_offset, sample_code_size, 0, 0, 4, 0});
  const auto section = [&](u32 name_offset, u32 type, u32 link, const FileBytes& contents) {
    sections.words({name_offset, type, 0, 0, file.length(), contents.length(), link, 0, 1, 0});
    file.append(contents);
  };
  section(name(".symtab"), 2, 5, symbols);
  section(name(".debug_line"), 1, 0, lines);
  section(name(".debug_line_str"), 1, 0, FileBytes().text("ship.cpp"));
  section(name(".strtab"), 3, 0, names);
  return file.patch(0x20, file.length()).append(sections);
}

/// Does everything that is ever done with an executable's file. It may throw Error.
inline void load_and_look_up(std::vector<u8> bytes) {
  const SharedBytes file(std::move(bytes));
  console::looks_like_dol(file);
  if (console::is_elf(file)) {
    const auto symbols = console::Symbols::read(file, "file");
    symbols.address_of("exit");
    for (u32 offset = 0; offset < sample_code_size; offset += 8)
      symbols.locate(sample_entry + offset);
  }
  const console::Executable program = console::read_executable(file, "file");
  console::Board board({.console = program.console});
  console::boot(board, program, std::vector<std::string>{"sd:/boot.dol"});
}

}  // namespace vaquita::test
