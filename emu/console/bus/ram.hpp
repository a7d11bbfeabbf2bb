// Main memory as the CPU and the devices see it, in the console's byte order.
//
// The GPU has a Memory of its own, which is brought up to date just before a command reads it. That
// is what lets a run be recorded. So RAM keeps marks for each line of 32 bytes: whether it has
// changed since the GPU last got it, and whether a console would still hold it in the CPU's data
// cache.
#pragma once

#include <memory>
#include <vaquita/gx/memory.hpp>

namespace vaquita::console {

class Ram {
 public:
  static constexpr u32 line_size = 32;
  static constexpr u32 page_size = 4096;
  static constexpr std::size_t lines_per_page = page_size / line_size;

  /// Bits of a line's mark.
  static constexpr u8 changed = 1;
  static constexpr u8 unflushed = 2;
  static constexpr u8 discarded = 4;  ///< It was invalidated while it was unflushed.
  static constexpr u8 loaded = 8;     ///< A watched load has brought it into the cache.

  explicit Ram(Console console);

  // Addresses are physical: MEM1 starts at 0, and a Wii's MEM2 at Memory::mem2_address.

  bool contains(u32 address, u64 size) const { return index_of(address, size) != outside; }
  /// Empty unless the whole range lies in RAM.
  ByteSpan view(u32 address, u64 size) const;
  /// The same for a device's write, which marks the lines as changed and goes round the cache.
  std::span<u8> edit(u32 address, u64 size);

  /// Whether any whole line of the range is marked as changed. False unless it all lies in RAM.
  bool has_changed(u32 address, u64 size) const;

  // A read outside RAM gives 0, and a write there is dropped.
  u32 read32(u32 address) const;
  u16 read16(u32 address) const;
  void write32(u32 address, u32 value);
  void write16(u32 address, u16 value);

  // For the CPU's loads and stores and for the GPU's uploads. Both banks lie in one array, MEM1
  // first.

  static constexpr std::size_t outside = SIZE_MAX;
  std::size_t index_of(u32 address, u64 size) const;
  u8* bytes() { return storage_.get(); }
  /// The marks lie at fixed distances after `bytes()`, so that a store needs only one pointer.
  static constexpr std::size_t line_marks_offset = MemorySize{}.mem1 + MemorySize{}.mem2;
  static constexpr std::size_t page_marks_offset =
      line_marks_offset + line_marks_offset / line_size;
  /// A byte of marks for each line. A store through the cache sets it to `changed | unflushed`, and
  /// one that goes round the cache to `changed`. dcbf, dcbst and dcbi clear `unflushed` and
  /// `loaded`.
  u8* line_marks() { return bytes() + line_marks_offset; }
  /// A byte for each page, which every write sets to a value other than 0. It saves the GPU's
  /// uploads from looking at the lines of a large texture for each draw.
  u8* page_marks() { return bytes() + page_marks_offset; }

 private:
  MemorySize size_;
  /// From calloc, so that the host pays only for the pages that are used.
  std::unique_ptr<u8, void (*)(void*)> storage_;
};

}  // namespace vaquita::console
