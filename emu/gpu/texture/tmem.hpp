#pragma once

#include <memory>
#include <vaquita/gx/memory.hpp>
#include <vaquita/gx/texture_layout.hpp>

namespace vaquita::core {

/// A stretch of main memory that a command reads or writes.
struct MemoryRange {
  u32 address = 0;
  u32 size = 0;
};

/// Texture memory, as far as programs can see it: palettes and preloaded textures. Copies of a Tmem
/// share their bytes until one is written.
class Tmem {
 public:
  explicit Tmem(ByteSpan image = {});

  ByteSpan bytes() const { return *bytes_; }

  // The two kinds of load, as the registers describe them. Each returns what it read.
  MemoryRange load_palette(const Registers& registers, const Memory& memory);
  MemoryRange preload(const Registers& registers, const Memory& memory);

  PaletteView palette(const Registers& registers, u32 map) const;
  /// A preloaded texture, laid out as it would be in main memory.
  void gather(const Registers& registers, u32 map, std::vector<u8>& chain) const;

 private:
  /// Line numbers wrap at the end of TMEM.
  static std::size_t offset_of(u32 line) { return line * line_size % tmem_size; }
  std::span<u8> edit_line(u32 line);

  std::shared_ptr<std::vector<u8>> bytes_;
};

}  // namespace vaquita::core
