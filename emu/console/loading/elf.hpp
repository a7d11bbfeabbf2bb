// The tables of a 32-bit, big-endian PowerPC ELF file. Its segments say what to load, and its
// sections hold the symbols and the debugging information.
#pragma once

#include <vector>

#include "console/loading/binary_file.hpp"

namespace vaquita::console {

/// Every member throws Error if the part of the file that it reads is damaged.
class Elf {
 public:
  static constexpr u32 magic = 0x7F45'4C46;
  static constexpr u32 entry_field = 0x18;

  struct Segment {
    u64 header_offset = 0;
    u32 address = 0;
    u32 size = 0;  ///< In memory, where zeros follow the bytes.
    SharedBytes bytes;
    bool is_code = false;
  };
  struct Section {
    std::string_view name;
    u32 type = 0;
    u32 flags = 0;
    u32 address = 0;
    u32 size = 0;
    u32 link = 0;
    ByteSpan bytes;  ///< Empty if the file does not hold them.
  };
  struct Function {
    std::string_view name;
    u32 address = 0;
    u32 size = 0;  ///< Assembly code often leaves it 0.
    u32 section_end = 0;
    bool is_global = false;
  };

  /// Refuses any ELF but a linked PowerPC program.
  explicit Elf(BinaryFile file);

  u32 entry() const { return file_.read32(entry_field); }
  std::vector<Segment> loaded_segments() const;

  // What these two return points into the file's bytes.
  std::vector<Section> sections() const;
  std::vector<Function> functions() const;

 private:
  BinaryFile file_;
};

}  // namespace vaquita::console
