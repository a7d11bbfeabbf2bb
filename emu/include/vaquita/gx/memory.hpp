// The console's main memory, as the GPU sees it.
#pragma once

#include <memory>
#include <vaquita/base/types.hpp>
#include <vector>

namespace vaquita {

struct MemorySize {
  u32 mem1 = 0x0180'0000;
  u32 mem2 = 0x0400'0000;  ///< Only a Wii has it.

  friend constexpr bool operator==(MemorySize, MemorySize) = default;
};

/// Starts as zeros, and costs the host only the pages that have been written.
class Memory {
 public:
  static constexpr u32 mem2_address = 0x1000'0000;
  static constexpr u32 largest_bank = 0x1000'0000;

  /// The contents at one moment. Snapshots share the pages that they have in common.
  class Snapshot {
    friend Memory;
    std::vector<std::shared_ptr<const std::vector<u8>>> pages_;
  };

  explicit Memory(Console console = Console::gamecube, MemorySize size = {});

  Console console() const { return console_; }
  MemorySize size() const { return size_; }

  /// Drops the high bits of an address, which the GPU ignores.
  u32 physical(u32 address) const {
    return address & (console_ == Console::wii ? 0x1FFF'FFFF : 0x03FF'FFFF);
  }
  /// The bytes from `address` to the end of its bank; none if there is no memory there.
  ByteSpan from(u32 address) const;
  bool contains(u32 address, std::size_t size) const { return from(address).size() >= size; }
  /// Copies out, giving zeros for whatever lies outside memory.
  void read(u32 address, std::span<u8> bytes) const;
  /// Copies in. Throws Error if the bytes do not all lie inside memory.
  void write(u32 address, ByteSpan bytes);
  /// Marks a range as written, and returns the part of it that lies inside memory to be filled.
  std::span<u8> edit(u32 address, std::size_t size);

  /// A number that rises with every write.
  u64 version() const { return version_; }
  /// Whether a range may have changed since version() gave `version`. It goes by whole pages.
  bool changed_since(u64 version, u32 address, std::size_t size) const;
  /// Whether `bytes`, which lay at `address` when version() gave `version`, lie there still. Only
  /// the pages that have been written since are compared.
  bool still_holds(u64 version, u32 address, ByteSpan bytes) const;

  Snapshot snapshot();
  void restore(const Snapshot& snapshot);

 private:
  struct Page {
    u64 version = 0;
    std::shared_ptr<const std::vector<u8>> saved;  ///< Its contents, if a snapshot holds them.
  };
  static constexpr std::size_t page_size = 0x4000;

  std::size_t offset_of(ByteSpan bytes) const;

  Console console_;
  MemorySize size_;
  std::unique_ptr<u8, void (*)(void*)> bytes_;
  std::vector<Page> pages_;
  u64 version_ = 0;
};

}  // namespace vaquita
