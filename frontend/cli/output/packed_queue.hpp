#pragma once

#include <array>
#include <bit>
#include <cstring>
#include <deque>
#include <type_traits>
#include <vaquita/base/types.hpp>

namespace vaquita::cli {

/// A queue of large records of numbers, most of which are close to those of the record before.
///
/// A record is kept as a mask of the words that have changed, and then by how much each has. All of
/// these take seven bits to a byte, with the top bit set where another byte follows.
template <class Record>
class PackedQueue {
 public:
  std::size_t size() const { return size_; }

  void push_back(const Record& record) {
    Words words{};
    std::memcpy(words.data(), &record, sizeof record);
    u64 changed = 0;
    for (std::size_t word = 0; word < words.size(); ++word)
      changed |= u64{words[word] != pushed_[word]} << word;
    std::array<u8, (std::tuple_size_v<Words> + 1) * longest_number> packed;
    u8* end = put(changed, packed.data());
    for (; changed != 0; changed &= changed - 1) {
      const int word = std::countr_zero(changed);
      end = put(fold_sign(words[word] - pushed_[word]), end);
    }
    bytes_.insert(bytes_.end(), packed.data(), end);
    pushed_ = words;
    ++size_;
  }

  Record pop_front() {
    auto next = bytes_.cbegin();
    for (u64 changed = take(next); changed != 0; changed &= changed - 1)
      popped_[std::countr_zero(changed)] += unfold_sign(take(next));
    bytes_.erase(bytes_.cbegin(), next);
    --size_;
    return std::bit_cast<Record>(popped_);
  }

 private:
  using Words = std::array<u64, sizeof(Record) / sizeof(u64)>;
  static_assert(std::is_trivially_copyable_v<Record> && sizeof(Words) == sizeof(Record) &&
                std::tuple_size_v<Words> <= 64);
  static constexpr u8 more_follows = 0x80;
  static constexpr std::size_t longest_number = 10;  ///< In bytes.

  // The sign goes to the lowest bit, so that a small step down is a small number too.
  static u64 fold_sign(u64 step) { return step << 1 ^ (0 - (step >> 63)); }
  static u64 unfold_sign(u64 folded) { return folded >> 1 ^ (0 - (folded & 1)); }

  static u8* put(u64 number, u8* next) {
    for (; number >= more_follows; number >>= 7) *next++ = static_cast<u8>(number | more_follows);
    *next++ = static_cast<u8>(number);
    return next;
  }

  static u64 take(std::deque<u8>::const_iterator& next) {
    u64 number = 0;
    for (int shift = 0;; shift += 7) {
      const u8 byte = *next++;
      number |= u64{byte} % more_follows << shift;
      if (byte < more_follows) return number;
    }
  }

  std::deque<u8> bytes_;
  // The latest record at each end.
  Words pushed_{};
  Words popped_{};
  std::size_t size_ = 0;
};

}  // namespace vaquita::cli
