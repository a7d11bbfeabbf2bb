#pragma once

#include <array>
#include <vector>

#include "base/quick_hash.hpp"

namespace vaquita::core {

/// Remembers the values that were lately found for keys of a few words. Programs go back and forth
/// between a few settings, so most look-ups cost one hash and one comparison. Any value may be
/// forgotten at any time.
template <std::size_t Words, class Value>
class Recent {
 public:
  using Key = std::array<u64, Words>;

  /// `make()` gives the value, unless it is known.
  [[gnu::always_inline]] Value find(const Key& key, const auto& make) {
    Entry& entry = entries_[quick_hash(key, capacity)];
    // Comparing word by word lets the key stay in registers.
    u64 differences = entry.generation ^ generation_;
    for (std::size_t word = 0; word < Words; ++word) differences |= entry.key[word] ^ key[word];
    if (differences != 0) entry = {key, make(), generation_};
    return entry.value;
  }
  void clear() { ++generation_; }

 private:
  static constexpr std::size_t capacity = 256;

  struct Entry {
    Key key{};
    Value value{};
    u64 generation = 0;
  };

  std::vector<Entry> entries_{capacity};
  u64 generation_ = 1;
};

/// A pointer as a word of a key.
inline u64 key_word(const void* pointer) { return reinterpret_cast<std::uintptr_t>(pointer); }

}  // namespace vaquita::core
