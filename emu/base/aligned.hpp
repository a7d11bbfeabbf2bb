// Large objects that start at a cache line, without the C library's aligned allocation.
//
// glibc's trims both ends off a larger block, and keeps the trimmings for small allocations. What
// is freed later is then too short for the same request, so a process that makes one Gpu after
// another would grow by megabytes with each. Plain blocks are used again.
#pragma once

#include <cstddef>
#include <cstdint>
#include <new>

namespace vaquita::core {

/// A base for classes whose alignment is at most 128.
struct AlignedByHand {
  static constexpr std::size_t alignment = 128;

  /// The byte before the object says how far into its block the object lies.
  static void* operator new(std::size_t size) {
    auto* block = static_cast<unsigned char*>(::operator new(size + alignment));
    const std::size_t gap = alignment - reinterpret_cast<std::uintptr_t>(block) % alignment;
    block[gap - 1] = static_cast<unsigned char>(gap);
    return block + gap;
  }
  static void operator delete(void* object) {
    auto* start = static_cast<unsigned char*>(object);
    if (start != nullptr) ::operator delete(start - start[-1]);
  }
};

/// The same for the elements of a container.
template <class T>
struct AlignedAllocator {
  static_assert(alignof(T) <= AlignedByHand::alignment);
  using value_type = T;

  T* allocate(std::size_t count) {
    return static_cast<T*>(AlignedByHand::operator new(count * sizeof(T)));
  }
  void deallocate(T* elements, std::size_t /*count*/) { AlignedByHand::operator delete(elements); }

  friend bool operator==(AlignedAllocator, AlignedAllocator) = default;
};

}  // namespace vaquita::core
