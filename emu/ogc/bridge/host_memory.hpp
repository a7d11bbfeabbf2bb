// What is known about the program's own memory, which is the host's and not the console's: where
// each buffer ends, what a console's data cache would hold, and in which order the bytes are.
#pragma once

#include <optional>

#include "base/range_map.hpp"
#include "ogc/bridge/addresses.hpp"
#include "ogc/bridge/page_copies.hpp"
#include "ogc/linux/process.hpp"

namespace vaquita::ogc {

/// Values that belong to stretches of host memory.
template <class Value>
class HostRanges {
 public:
  void assign(ByteSpan range, Value value) {
    const u64 start = address_of(range.data());
    ranges_.assign(start, start + range.size(), value);
  }
  /// Gives a range the default value, at no cost in memory if none of it had another.
  void reset(ByteSpan range) {
    const u64 start = address_of(range.data());
    bool has_value = false;
    ranges_.visit(start, start + range.size(), [&](u64, u64, Value) { has_value = true; });
    if (has_value) assign(range, {});
  }
  Value find(const void* byte) const {
    Value found{};
    ranges_.visit(address_of(byte), address_of(byte) + 1,
                  [&](u64, u64, Value value) { found = value; });
    return found;
  }

 private:
  RangeMap<Value> ranges_;
};

/// A heap block or a static variable.
struct HostBuffer {
  ByteSpan bytes;
  ByteSpan owned;  ///< With its padding.
  bool on_heap = false;
  /// It starts on a line here and on a console, and every change to it is the program's own.
  bool is_for_gpu = false;

  /// How many of its bytes lie at or after this one.
  std::size_t room_from(const u8* byte) const {
    return std::max<std::ptrdiff_t>(bytes.data() + bytes.size() - byte, 0);
  }
};

/// Nothing for the stack and for containers, say, whose bounds are unknown.
std::optional<HostBuffer> find_buffer(const void* byte);

class HostMemory {
 public:
  /// Counts the program's initialised data as flushed, since a console's loader flushes it.
  HostMemory();
  HostMemory(const HostMemory&) = delete;
  HostMemory& operator=(const HostMemory&) = delete;
  ~HostMemory();

  // See Addresses.
  u32 handle(const void* pointer) { return addresses_.handle(pointer); }
  u32 plain_handle(const void* value) { return addresses_.plain_handle(value); }
  u32 physical(const void* pointer);
  u8* pointer(u64 address) const { return addresses_.pointer(address); }
  const Addresses& addresses() const { return addresses_; }

  /// Notes a buffer that this library has made in place of one that a console's would have aligned,
  /// and filled in the console's order.
  void provide(ByteSpan buffer);
  /// The buffer from `provide` that holds a byte, if one does.
  ByteSpan provided_buffer(const void* byte) const { return provided_.find(byte); }
  /// How many of these bytes exist at all, for memory that is in no known buffer.
  std::size_t readable_length(ByteSpan bytes) const;

  // The data cache.

  /// It has written these bytes out, as whole lines.
  void flush(ByteSpan bytes);
  /// It has dropped them without writing them out.
  void invalidate(ByteSpan bytes);
  /// Something other than the CPU has written these bytes straight to RAM, in the console's order.
  void wrote_through(ByteSpan bytes);
  /// The program uses the buffer from here on without the cache.
  void mark_uncached(const void* start);
  bool is_uncached(const void* byte);
  /// Whether a console's RAM would hold these bytes of `buffer`, as they are now.
  bool is_flushed(const void* buffer, ByteSpan bytes);
  /// Whether the cache would still have to write out any of these whole lines.
  bool is_dirty(ByteSpan bytes);

  // Byte order.

  /// Says that a range holds host-order words of `size` bytes, whatever its format suggests.
  void declare_words(ByteSpan range, u32 size);
  std::optional<u32> declared_word(const void* byte);
  /// These bytes are in the console's order, for as long as they stay as they are.
  void note_console_order(ByteSpan bytes) { console_order_.store(bytes); }
  bool is_in_console_order(ByteSpan bytes) const;

 private:
  void adopt_new_blocks();

  Addresses addresses_;
  bool can_read_unowned_ = false;  ///< A sandbox may forbid copy_unowned.
  PageCopies flushed_;             ///< What a console's RAM would hold.
  PageCopies invalidated_;         ///< What each line held when it was last invalidated.
  PageCopies console_order_;
  HostRanges<ByteSpan> provided_;
  HostRanges<bool> uncached_;
  HostRanges<std::optional<u32>> words_;
};

}  // namespace vaquita::ogc
