#pragma once

#include "gpu/handoff/batch.hpp"

namespace vaquita::core {

/// The slots and guests of several batches that share a PixelState. They are packed together,
/// because the triangle that covers the rest of a block may come many blocks later.
struct PackedBatches {
  static constexpr u32 most_batches = 8;
  /// Each guest covers a pixel at least, and so does the first triangle in its slot.
  static constexpr u32 most_guests_in_batch = batch_slots * (block_pixels - 1);

  u32 slot_count = 0;  ///< Of all the batches. Each but the last is full.
  std::array<u32, most_batches> guest_counts;
  std::array<CoveredBlock, std::size_t{most_batches} * batch_slots> slots;
  std::array<std::array<CoveredBlock, most_guests_in_batch>, most_batches> guests;

  /// `host` is an index into `slots`.
  void add_guest(CoveredBlock guest, u32 host) {
    slots[host].bits |= guest.coverage();
    const u32 batch = host / batch_slots;
    guest.bits |= u64{host % batch_slots} << CoveredBlock::slot_shift;
    guests[batch][guest_counts[batch]++] = guest;
  }

  u32 batch_count() const { return (slot_count + batch_slots - 1) / batch_slots; }
  std::span<CoveredBlock> slots_of(u32 batch) {
    const u32 first = batch * batch_slots;
    return {&slots[first], std::min(batch_slots, slot_count - first)};
  }
  std::span<const CoveredBlock> guests_of(u32 batch) const {
    return std::span(guests[batch]).first(guest_counts[batch]);
  }
};

}  // namespace vaquita::core
