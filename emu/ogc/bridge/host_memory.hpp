// What is known about the program's own memory, which is the host's and not the console's.
#pragma once

#include <array>
#include <unordered_map>
#include <unordered_set>
#include <vector>

#include "base/range_map.hpp"
#include "ogc/linux/process.hpp"

namespace vaquita::ogc {

inline ByteSpan host_bytes(const void* data, std::size_t size) {
  return {static_cast<const u8*>(data), size};
}

/// Values that belong to stretches of host memory.
template <class Value>
class HostRanges {
 public:
  void assign(ByteSpan range, Value value) {
    const auto start = reinterpret_cast<std::uintptr_t>(range.data());
    ranges_.assign(start, start + range.size(), value);
  }
  Value find(const void* byte, Value otherwise = {}) const {
    const auto address = reinterpret_cast<std::uintptr_t>(byte);
    ranges_.visit(address, address + 1, [&](u64, u64, Value value) { otherwise = value; });
    return otherwise;
  }

 private:
  RangeMap<Value> ranges_;
};

class HostMemory {
 public:
  /// Counts the program's initialised data as flushed, since a console's loader flushes it.
  HostMemory();

  /// A handle stands for a pointer wherever GX has room only for a physical address: in registers,
  /// display lists and texture objects. It is a multiple of 32, and 0 for the null pointer.
  u32 handle(const void* pointer);
  /// Null for a number that is no handle.
  u8* pointer(u64 handle) const;

  /// The data cache has written these bytes out, as whole lines.
  void flush(ByteSpan bytes);
  /// Something other than the CPU has written these bytes, straight to RAM.
  void wrote_through(ByteSpan bytes);
  /// The program writes to the buffer that starts here without the cache.
  void mark_uncached(const void* start) { uncached_.insert(start); }
  /// Whether a console's RAM would hold these bytes of `buffer`, as they are now.
  bool is_flushed(const void* buffer, ByteSpan bytes) const;

  /// Says that a range holds host-order words of `size` bytes, whatever its format suggests.
  void declare_words(ByteSpan range, u32 size) { words_.assign(range, size); }
  u32 word_size(const u8* data, u32 by_format) const { return words_.find(data, by_format); }

 private:
  static constexpr std::size_t page_size = 4096;
  using Page = std::array<u8, page_size>;

  std::vector<const void*> pointers_{nullptr};
  std::unordered_map<const void*, u32> handles_{{nullptr, 0}};
  std::unordered_map<std::uintptr_t, Page> flushed_;  ///< By page number; the rest is zeros.
  bool tracks_flushes_;                               ///< A sandbox may forbid copy_unowned.
  std::unordered_set<const void*> uncached_;
  HostRanges<u32> words_;
};

}  // namespace vaquita::ogc
