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
    put(changed);
    for (std::size_t word = 0; word < words.size(); ++word) {
      if (words[word] != pushed_[word]) put(fold_sign(words[word] - pushed_[word]));
    }
    pushed_ = words;
    ++size_;
  }

  Record pop_front() {
    const u64 changed = take();
    for (std::size_t word = 0; word < popped_.size(); ++word) {
      if ((changed >> word & 1) != 0) popped_[word] += unfold_sign(take());
    }
    --size_;
    return std::bit_cast<Record>(popped_);
  }

 private:
  using Words = std::array<u64, sizeof(Record) / sizeof(u64)>;
  static_assert(std::is_trivially_copyable_v<Record> && sizeof(Words) == sizeof(Record) &&
                std::tuple_size_v<Words> <= 64);
  static constexpr u8 more_follows = 0x80;

  // The sign goes to the lowest bit, so that a small step down is a small number too.
  static u64 fold_sign(u64 step) { return step << 1 ^ (0 - (step >> 63)); }
  static u64 unfold_sign(u64 folded) { return folded >> 1 ^ (0 - (folded & 1)); }

  void put(u64 number) {
    for (; number >= more_follows; number >>= 7)
      bytes_.push_back(static_cast<u8>(number | more_follows));
    bytes_.push_back(static_cast<u8>(number));
  }

  u64 take() {
    u64 number = 0;
    for (int shift = 0;; shift += 7) {
      const u8 byte = bytes_.front();
      bytes_.pop_front();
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
