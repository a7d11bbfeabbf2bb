// Writes commands as bytes. It checks nothing and remembers nothing.
#pragma once

#include <bit>
#include <utility>
#include <vaquita/gx/commands.hpp>
#include <vector>

namespace vaquita {

class Encoder {
 public:
  /// Writes a register: `encoder.set(bp::ZMode{.test = true, .func = Compare::less})`.
  template <Register R>
  void set(R value, u32 index = 0) {
    load(R::slot.bus, R::slot.address(index), pack(value));
  }
  void load(Bus bus, u32 address, u32 value);
  void load_cp(u32 address, u32 value);
  void load_bp(u32 address, u32 value);
  /// Takes one command for every 16 words.
  void load_xf(u32 address, std::span<const u32> words);
  void load_xf(u32 address, std::span<const float> values);
  void load_indexed(command::LoadIndexed load);
  void call_list(u32 address, u32 size);
  void invalidate_vertex_cache() { put(Opcode::invalidate_vertex_cache); }
  /// Opens a draw. Its `count` vertices follow by `put`.
  void begin_draw(Primitive primitive, u32 vat, u16 count);
  /// Appends NOPs up to a multiple of 32 bytes, as a display list needs.
  void pad();

  /// Appends numbers, each as wide as its type, in the console's byte order.
  template <class... Numbers>
  void put(Numbers... numbers) {
    (put_one(numbers), ...);
  }
  void append(ByteSpan bytes) { bytes_.insert(bytes_.end(), bytes.begin(), bytes.end()); }
  /// Makes room for this many bytes in all.
  void reserve(std::size_t size) { bytes_.reserve(size); }

  ByteSpan bytes() const { return bytes_; }
  std::size_t size() const { return bytes_.size(); }
  void clear() { bytes_.clear(); }
  /// Hands over the bytes, and starts afresh.
  std::vector<u8> take() { return std::exchange(bytes_, {}); }

 private:
  template <class Number>
  void put_one(Number number) {
    static_assert(sizeof(Number) <= 4, "the stream holds nothing wider than 32 bits");
    if constexpr (std::is_same_v<Number, float>) {
      put_one(std::bit_cast<u32>(number));
    } else {
      for (int shift = 8 * (sizeof(Number) - 1); shift >= 0; shift -= 8) {
        bytes_.push_back(static_cast<u8>(static_cast<u32>(number) >> shift));
      }
    }
  }

  std::vector<u8> bytes_;
};

}  // namespace vaquita
