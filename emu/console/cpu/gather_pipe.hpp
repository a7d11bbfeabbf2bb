// The write-gather pipe, which joins the CPU's small stores into bursts for the GPU's FIFO.
#pragma once

#include <array>
#include <cstring>

#include "console/bus/io.hpp"
#include "console/cpu/byte_order.hpp"

namespace vaquita::console::gekko {

class GatherPipe {
 public:
  /// Stores anywhere in this physical page are gathered, whatever WPAR and HID2 say.
  static constexpr u32 address = 0x0C00'8000;
  static constexpr u32 page_size = 4096;

  using Listener = std::function<void(u32 bytes_before)>;

  GatherPipe(Io& io, const Listener& listener) : io_(io), listener_(listener) {}

  template <class T>
  void store(T value) {
    if (listener_) listener_(held_);
    append(value);
    if (held_ >= Io::burst_size) send_burst();
  }

  /// Whether nobody would hear of a store of this size, so that `append` is all that it needs.
  bool is_quiet_for(u32 size) const { return !listener_ && held_ + size < Io::burst_size; }
  template <class T>
  void append(T value) {
    store_big_endian(&bytes_[held_], value);
    held_ += sizeof(T);
  }

  /// Less than a burst waits for ever, unless a write to WPAR throws it away.
  void discard() { held_ = 0; }

 private:
  void send_burst() {
    // The pipe is put in order first, as the burst may throw.
    std::array<u8, Io::burst_size> burst;
    std::memcpy(burst.data(), bytes_.data(), burst.size());
    std::memcpy(bytes_.data(), &bytes_[Io::burst_size], sizeof(u64));
    held_ -= Io::burst_size;
    io_.burst(burst);
  }

  Io& io_;
  const Listener& listener_;
  u32 held_ = 0;
  std::array<u8, Io::burst_size + sizeof(u64)> bytes_{};
};

}  // namespace vaquita::console::gekko
