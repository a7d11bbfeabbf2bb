// From a screen tile's list of covered blocks to the batches that are shaded.
#pragma once

#include "base/simd/ops.hpp"
#include "gpu/raster/packed_batches.hpp"

HWY_BEFORE_NAMESPACE();
namespace vaquita::core::HWY_NAMESPACE {

/// Takes out the samples that a later opaque block covers, and returns the blocks that have any
/// left. They gather, still in order, at the end of the list.
HWY_INLINE std::span<CoveredBlock> drop_hidden(std::span<CoveredBlock> list) {
  std::array<Coverage, screen_tile_blocks> covered_later{};
  CoveredBlock* const end = list.data() + list.size();
  CoveredBlock* first_kept = end;
  for (const CoveredBlock* next = end; next != list.data();) {
    CoveredBlock entry = *--next;
    Coverage& in_front = covered_later[entry.block()];
    entry.bits &= (entry.bits & CoveredBlock::skip_if_hidden) != 0 ? ~in_front : ~u64{0};
    in_front |= (entry.bits & CoveredBlock::opaque) != 0 ? entry.coverage() : 0;
    // Every entry is written, and only some are kept, which saves an unpredictable branch.
    first_kept[-1] = entry;
    first_kept -= entry.coverage() != 0 ? 1 : 0;
  }
  return {first_kept, end};
}

/// Whether the list begins with a whole batch of one triangle. That covers no block twice, so there
/// are no guests to look for.
HWY_INLINE bool begins_with_one_triangle(std::span<const CoveredBlock> list) {
  return list.size() >= batch_slots && list[batch_slots - 1].triangle == list[0].triangle;
}

/// The entries at the front of the list that make a batch as they stand, one to a slot.
HWY_INLINE std::span<CoveredBlock> first_batch(std::span<CoveredBlock> list) {
  if (begins_with_one_triangle(list)) return list.first(batch_slots);
  const std::size_t most = std::min<std::size_t>(list.size(), batch_slots);
  std::size_t count = 1;
  while (count < most && list[count].triangle->state == list[0].triangle->state) ++count;
  return list.first(count);
}

/// Packs entries from the front of the list, until there is no more room or the PixelState changes,
/// and returns how many it took. An entry becomes a guest in its block's latest slot if the pixels
/// that it covers are free there.
template <bool Antialiased>
HWY_NOINLINE std::size_t pack_batches(PackedBatches& packed, std::span<const CoveredBlock> list) {
  // For each block: its latest slot in the high half, and the lanes that are taken in the low half.
  constexpr int high_half = 16;
  std::array<u32, screen_tile_blocks> latest;
  for (u32 block = 0; block < screen_tile_blocks; block += lanes)
    store(splat(all_lanes), &latest[block]);

  struct Guest {
    const CoveredBlock* entry;
    u32 latest;  ///< What `latest` held for its block when it came.
  };
  constexpr std::size_t most_entries = 1024;  // It keeps `guests` small enough for the stack.
  std::array<Guest, most_entries> guests;
  Guest* next_guest = guests.data();

  const PixelState* state = list[0].triangle->state;
  const CoveredBlock* entry = list.data();
  const CoveredBlock* const end = entry + std::min(list.size(), most_entries);
  std::size_t slot_count = 0;
  for (std::size_t room = batch_slots; entry != end && entry->triangle->state == state; ++entry) {
    // Room is given a batch at a time, so that a large triangle can start unpacked batches instead.
    if (HWY_UNLIKELY(slot_count == room)) {
      if (room == packed.slots.size() || begins_with_one_triangle({entry, end})) break;
      room += batch_slots;
    }
    const u32 block = entry->block();
    // With one sample, there is no need to merge the coverage of three.
    const u32 pixels =
        Antialiased ? pixel_bits(entry->coverage()) : sample_bits(entry->coverage(), 0);
    // Whether an entry is a guest cannot be predicted, so it is written both ways, and one is kept.
    const u32 before = latest[block];
    const u32 needs_slot = (before & pixels) != 0 ? 1 : 0;
    packed.slots[slot_count] = *entry;
    *next_guest = {entry, before};
    const auto new_slot = static_cast<u32>(slot_count << high_half);
    // This is `needs_slot ? new_slot : before`, with no branch.
    const u32 chosen = before ^ ((before ^ new_slot) & (0 - needs_slot));
    latest[block] = chosen | pixels;
    next_guest += needs_slot ^ 1;
    slot_count += needs_slot;
  }

  packed.slot_count = static_cast<u32>(slot_count);
  packed.guest_counts = {};
  for (const Guest& guest : std::span(guests.data(), next_guest))
    packed.add_guest(*guest.entry, guest.latest >> high_half);
  return static_cast<std::size_t>(entry - list.data());
}

}  // namespace vaquita::core::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
