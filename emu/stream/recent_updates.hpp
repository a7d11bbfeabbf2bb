// A stream that loops makes the same memory updates again. Memory::write would find that they
// change nothing, but only by reading megabytes, which also pushes the textures out of the cache.
#pragma once

#include <algorithm>
#include <array>
#include <vaquita/base/shared_bytes.hpp>
#include <vaquita/gx/memory.hpp>

namespace vaquita {

/// Remembers the latest large updates to one Memory.
class RecentUpdates {
 public:
  /// As Memory::write.
  void write(Memory& memory, u32 address, const SharedBytes& data) {
    if (data.size() < least_size) return memory.write(address, data);
    // Shared bytes never change, so those at the same place are the same.
    const auto is_repeated = [&](const Update& earlier) {
      return earlier.address == address && earlier.data.span().data() == data.span().data() &&
             earlier.data.size() == data.size() &&
             memory.still_holds(earlier.version, address, data);
    };
    if (std::ranges::any_of(updates_, is_repeated)) return;
    memory.write(address, data);
    updates_[oldest_] = {address, data, memory.version()};
    oldest_ = (oldest_ + 1) % updates_.size();
  }

 private:
  static constexpr std::size_t least_size = 256 << 10;

  struct Update {
    u32 address = 0;
    SharedBytes data;
    u64 version = 0;  ///< Of the memory, just after it.
  };

  std::array<Update, 8> updates_;
  std::size_t oldest_ = 0;
};

}  // namespace vaquita
