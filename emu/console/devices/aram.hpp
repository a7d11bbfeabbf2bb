#pragma once

#include <vaquita/base/types.hpp>
#include <vector>

namespace vaquita::console {

/// The GameCube's auxiliary RAM (ARAM), which programs reach only by DMA. It is meant for sound,
/// but they keep anything there. Past its end, writes are dropped and reads give zeros, from which
/// libogc learns that there is no expansion.
class Aram {
 public:
  explicit Aram(Console console) : size_(console == Console::gamecube ? 16 << 20 : 0) {}

  void write(u32 address, ByteSpan bytes) {
    if (address >= size_) return;
    const std::size_t count = std::min(bytes.size(), size_ - address);
    // Reserving costs the host nothing until the pages are used, and saves it from moving them.
    used_.reserve(size_);
    if (address + count > used_.size()) used_.resize(address + count);
    std::copy_n(bytes.begin(), count, used_.begin() + address);
  }

  void read(u32 address, std::span<u8> bytes) const {
    std::ranges::fill(bytes, 0);
    if (address >= used_.size()) return;
    std::copy_n(used_.begin() + address, std::min(bytes.size(), used_.size() - address),
                bytes.begin());
  }

 private:
  std::size_t size_;
  std::vector<u8> used_;  ///< Up to the highest byte that has been written.
};

}  // namespace vaquita::console
