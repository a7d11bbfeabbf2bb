// The numbers that stand for host pointers wherever GX has room only for a physical address.
//
// A pointer that is given to a GX function gets a handle, which only the bridge ever reads back. A
// program that asks for a physical address may also add to it, so it gets one in a window: a
// stretch of numbers that maps onto a stretch of host memory. Windows lie where a Wii has MEM2.
#pragma once

#include <unordered_map>
#include <vaquita/base/types.hpp>
#include <vector>

namespace vaquita::ogc {

class Addresses {
 public:
  /// A multiple of 32, and 0 for the null pointer. Like libogc, it takes a physical address too.
  u32 handle(const void* pointer);
  /// The same for a value that may be no address at all, and must come back as it is.
  u32 plain_handle(const void* value);
  /// It has the pointer's alignment, and counts on through at least the next `size` bytes.
  u32 physical(const void* pointer, std::size_t size);
  /// Null for a number that is neither.
  u8* pointer(u64 address) const;

  /// Whether a pointer's value is a physical address that the program has been given.
  bool is_physical(const void* pointer) const;
  /// Whether a pointer lay in a heap block when the program last gave it to GX.
  bool was_on_heap(const void* pointer) const;

 private:
  struct Given {
    u32 handle = 0;
    bool on_heap = false;
  };
  struct Window {
    u32 address = 0;
    ByteSpan bytes;
  };

  std::vector<const void*> pointers_{nullptr};  ///< In the order of their handles.
  std::unordered_map<const void*, Given> given_;
  std::vector<Window> windows_;  ///< In the order of their addresses.
};

}  // namespace vaquita::ogc
