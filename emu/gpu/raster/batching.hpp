// From a screen tile's list of covered blocks to the batches that are shaded.
#pragma once

#include "base/simd/ops.hpp"
#include "gpu/raster/tile_job.hpp"

HWY_BEFORE_NAMESPACE();
namespace vaquita::core::HWY_NAMESPACE {

/// Takes out the samples that a later opaque block covers, and returns the blocks that have any
/// left. They gather, still in order, at the end of the list.
HWY_INLINE std::span<const CoveredBlock> drop_hidden(std::span<CoveredBlock> list) {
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

/// Fills the batch from the front of the list, until it is full or the PixelState changes, and
/// returns how many entries it took. With `share_slots`, an entry becomes a guest in its block's
/// latest slot if the pixels that it covers are free there.
HWY_INLINE u32 fill_batch(Batch& batch, std::span<const CoveredBlock> list, bool share_slots) {
  const PixelState* state = list[0].triangle->state;
  batch.state = state;
  // One triangle covers no block twice, so if it fills the batch there are no guests to look for.
  if (list.size() >= batch_slots && list[batch_slots - 1].triangle == list[0].triangle) {
    for (u32 slot = 0; slot < batch_slots; ++slot) batch.slots[slot] = list[slot];
    batch.guest_count = 0;
    return batch.slot_count = batch_slots;
  }

  // For each block: its latest slot in the high half, and the lanes that are taken in the low half.
  constexpr int slot_shift = 16;
  std::array<u32, screen_tile_blocks> latest;
  for (u32 block = 0; block < screen_tile_blocks; block += lanes)
    store(splat(all_lanes), &latest[block]);
  const u32 taken_in_new_slot = share_slots ? 0 : all_lanes;

  u32 slot_count = 0;
  u32 guest_count = 0;
  for (const CoveredBlock& entry : list.first(std::min<std::size_t>(list.size(), most_guests))) {
    if (slot_count == batch_slots || entry.triangle->state != state) break;
    const u32 block = entry.block();
    const u32 pixels = pixel_bits(entry.coverage());
    // Whether an entry is a guest cannot be predicted, so it is written both ways, and one is kept.
    const u32 before = latest[block];
    const u32 is_guest = (before & pixels) == 0 ? 1 : 0;
    batch.slots[slot_count] = batch.guests[guest_count] = entry;
    batch.guest_slots[guest_count] = before >> slot_shift;
    const u32 in_new_slot = slot_count << slot_shift | taken_in_new_slot;
    latest[block] = (in_new_slot ^ ((in_new_slot ^ before) & (0 - is_guest))) | pixels;
    guest_count += is_guest;
    slot_count += 1 - is_guest;
  }
  batch.slot_count = slot_count;
  batch.guest_count = guest_count;
  for (u32 guest = 0; guest < guest_count; ++guest)
    batch.slots[batch.guest_slots[guest]].bits |= batch.guests[guest].coverage();
  return slot_count + guest_count;
}

}  // namespace vaquita::core::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
