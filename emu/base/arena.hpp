// Storage that is filled many times a frame, and so keeps its memory between uses.
#pragma once

#include <memory>
#include <type_traits>
#include <vaquita/base/types.hpp>
#include <vector>

namespace vaquita::core {

inline constexpr std::size_t cache_line_size = 64;

enum class Intent : u8 { read, write };

/// Asks for the `size` bytes that lie `ahead` of an address to be brought into the cache. They need
/// not exist. It must be inlined, as GCC drops calls to a function that does nothing else.
template <Intent Use>
[[gnu::always_inline]] inline void prefetch(const void* address, std::ptrdiff_t ahead,
                                            std::size_t size) {
  const std::uintptr_t start = reinterpret_cast<std::uintptr_t>(address) + ahead;
  for (std::size_t offset = 0; offset < size; offset += cache_line_size) {
    // NOLINTNEXTLINE(performance-no-int-to-ptr): pointer arithmetic may not leave its array.
    __builtin_prefetch(reinterpret_cast<const void*>(start + offset), Use == Intent::write);
  }
}

/// Hands out memory that stays where it is until everything is released at once.
class Arena {
 public:
  /// Uninitialised bytes, after which it is safe to read 16 more.
  u8* allocate(std::size_t size) {
    size = (size + alignment - 1) / alignment * alignment;
    used_ += size;
    if (size > free_.size()) open_chunk(size);
    u8* bytes = free_.data();
    free_ = free_.subspan(size);
    // Other cores have read this memory since it was last filled, and it takes time to get back.
    prefetch<Intent::write>(bytes, lookahead, std::min(size, lookahead));
    return bytes;
  }

  template <class T, class... Arguments>
  T* make(Arguments&&... arguments) {
    static_assert(std::is_trivially_destructible_v<T> && alignof(T) <= alignment);
    return new (allocate(sizeof(T))) T(std::forward<Arguments>(arguments)...);
  }

  template <class T>
  std::span<T> make_array(std::size_t count) {
    static_assert(std::is_trivially_destructible_v<T> && alignof(T) <= alignment);
    T* start = reinterpret_cast<T*>(allocate(count * sizeof(T)));
    return {start, std::uninitialized_value_construct_n(start, count)};
  }

  template <class T>
  std::span<const T> copy(std::span<const T> values) {
    T* start = reinterpret_cast<T*>(allocate(values.size_bytes()));
    return {start, std::uninitialized_copy(values.begin(), values.end(), start)};
  }

  std::size_t used() const { return used_; }

  /// Ends the life of everything handed out. Chunks of the ordinary size are kept for the next use.
  void release() {
    std::erase_if(chunks_, [](const auto& chunk) { return chunk.size() > chunk_size + alignment; });
    next_chunk_ = used_ = 0;
    free_ = {};
  }

 private:
  static constexpr std::size_t alignment = 16;
  static constexpr std::size_t lookahead = 2048;
  static constexpr std::size_t chunk_size = 256 << 10;

  void open_chunk(std::size_t size) {
    if (next_chunk_ == chunks_.size() || size > chunk_size) {
      chunks_.emplace(chunks_.begin() + static_cast<s64>(next_chunk_),
                      std::max(size, chunk_size) + alignment);
    }
    std::vector<u8>& chunk = chunks_[next_chunk_++];
    free_ = std::span(chunk).first(chunk.size() - alignment);
  }

  std::vector<std::vector<u8>> chunks_;
  std::size_t next_chunk_ = 0;
  std::span<u8> free_;
  std::size_t used_ = 0;
};

/// A vector that does not initialise what it grows by, and has room past its end for a whole SIMD
/// vector of elements. Elements there hold stale values.
template <class T>
class Buffer {
 public:
  static constexpr u32 slack = 16;

  /// Adds `count` elements, and returns the first.
  T* extend(std::size_t count) {
    if (size_ + count + slack > storage_.size()) [[unlikely]]
      grow(size_ + count);
    size_ += count;
    return storage_.data() + size_ - count;
  }
  void push_back(T value) { *extend(1) = value; }
  void drop_back(std::size_t count) { size_ -= count; }
  void clear() { size_ = 0; }

  u32 size() const { return static_cast<u32>(size_); }
  T& operator[](std::size_t index) { return storage_[index]; }
  const T& operator[](std::size_t index) const { return storage_[index]; }
  const T* begin() const { return storage_.data(); }
  const T* end() const { return storage_.data() + size_; }

 private:
  [[gnu::noinline]] void grow(std::size_t needed) { storage_.resize(needed * 3 / 2 + slack); }

  std::vector<T> storage_;
  std::size_t size_ = 0;
};

}  // namespace vaquita::core
