#pragma once

#include <array>
#include <cstring>
#include <string>
#include <vaquita/base/types.hpp>
#include <vector>

#include "base/quick_hash.hpp"

namespace vaquita::text {

/// The most bytes that a RecentText can tell apart: those of three floats.
inline constexpr std::size_t most_remembered_bytes = 12;

/// Remembers the text that was lately made of some bytes. A stream repeats most of its register
/// writes and its vertices, and finding their text is many times quicker than printing it again.
/// It has room for `Count` texts of up to `Length` characters.
template <std::size_t Count, std::size_t Length>
class RecentText {
 public:
  /// `print(text)` is called to append the text, unless it is known. That must follow from `bytes`,
  /// which are not empty, and `kind` alone. The result lasts until the next call.
  std::string_view of(ByteSpan bytes, u16 kind, auto&& print) {
    const Key key = key_of(bytes, kind);
    Entry& entry = entry_for(key);
    if (entry.key == key) return {entry.text.data(), entry.size};
    printed_.clear();
    print(printed_);
    if (printed_.size() <= Length) {
      entry.key = key;
      entry.size = static_cast<u16>(printed_.copy(entry.text.data(), Length));
    }
    return printed_;
  }

  /// Writes the same text, and returns its end. `out` needs room for `Length` characters at least,
  /// since copying that many is quicker than copying only the text's.
  char* put(char* out, ByteSpan bytes, u16 kind, auto&& print) {
    const Key key = key_of(bytes, kind);
    if (const Entry& entry = entry_for(key); entry.key == key) {
      std::memcpy(out, entry.text.data(), Length);
      return out + entry.size;
    }
    return out + of(bytes, kind, print).copy(out, std::string_view::npos);
  }

 private:
  using Key = std::pair<u64, u64>;
  struct alignas(64) Entry {
    Key key{};
    u16 size = 0;
    std::array<char, Length> text{};
  };

  static Key key_of(ByteSpan bytes, u16 kind) {
    // Three pieces that overlap as far as they must hold every byte, and take no loop to read.
    const std::size_t size = bytes.size();
    const std::size_t width = size < sizeof(u32) ? 1 : sizeof(u32);
    const auto piece_at = [&](std::size_t at) -> u64 {
      return width == 1 ? bytes[at] : read_big_endian<4>(&bytes[at]);
    };
    return {piece_at(0) << 32 | piece_at(size - width),
            piece_at((size - width) / 2) << 32 | size << 16 | kind};
  }

  Entry& entry_for(Key key) {
    return entries_[core::quick_hash(std::array{key.first, key.second}, Count)];
  }

  std::vector<Entry> entries_ = std::vector<Entry>(Count);
  std::string printed_;
};

}  // namespace vaquita::text
