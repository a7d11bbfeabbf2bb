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

/// Packs covered blocks into the slots of a batch.
class BatchFiller {
 public:
  /// Fills the batch from the front of the list, until it is full or the DrawState changes, and
  /// returns how many entries it took. With `share_slots`, an entry joins its block's latest slot
  /// if the pixels that it covers are free there, and close() must be called for each slot before
  /// the next fill.
  HWY_INLINE u32 fill(Batch& batch, std::span<const CoveredBlock> list, bool share_slots) {
    const DrawState* state = list[0].triangle->state;
    const auto most = static_cast<u32>(std::min(list.size(), batch.shares.size()));
    const u32 free_in_new_slot = share_slots ? all_lanes : 0;
    u32 slot_count = 0;
    u32 taken = 0;
    for (; taken < most && slot_count < batch_slots && list[taken].triangle->state == state;
         ++taken) {
      const CoveredBlock entry = list[taken];
      const u32 block = entry.block();
      const u32 pixels = pixel_bits(entry.coverage());
      OpenSlot& open = open_slots_[block];

      // Whether an entry joins cannot be predicted, so both cases run the same code.
      const bool joins = (open.free_lanes & pixels) == pixels;
      const u32 slot = joins ? open.slot : slot_count;
      batch.shares[taken] = {entry.triangle, static_cast<u16>(block),
                             static_cast<u16>(slot * block_pixels),
                             static_cast<u16>(joins ? pixels : all_lanes)};
      batch.slots[slot] = {(batch.slots[slot].coverage & (joins ? ~u64{0} : 0)) | entry.coverage(),
                           block, entry.triangle->origin.draw};
      open = {static_cast<u16>(slot),
              static_cast<u16>((joins ? open.free_lanes : free_in_new_slot) & ~pixels)};
      slot_count += joins ? 0 : 1;
    }
    batch.state = state;
    batch.slot_count = slot_count;
    batch.share_count = taken;
    return taken;
  }

  void close(const BlockSlot& slot) { open_slots_[slot.block] = {}; }

 private:
  /// A block's latest slot in the batch. A block that has none has no free lanes.
  struct OpenSlot {
    u16 slot;
    u16 free_lanes;
  };

  std::array<OpenSlot, screen_tile_blocks> open_slots_{};
};

}  // namespace vaquita::core::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
