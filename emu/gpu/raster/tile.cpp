// Draws one tile. Its triangles are first reduced to fragments, with depth tested where it can be.
// A pass backwards then removes what later opaque fragments cover, and only the rest is shaded.

#include <utility>

#include "gpu/pixel/copy_kernels.hpp"
#include "gpu/raster/coverage.hpp"
#include "gpu/raster/raster_kernels.hpp"

HWY_BEFORE_NAMESPACE();
namespace vaquita::core::HWY_NAMESPACE {
namespace {

class TileDrawer {
 public:
  explicit TileDrawer(TileJob& job)
      : job_(job),
        area_(tile_area(job.tile)),
        batch_(job.scratch.batch),
        fragments_(job.scratch.fragments) {
    batch_.tile = area_;
  }

  HWY_INLINE void draw(const Triangle& triangle) {
    if (HWY_UNLIKELY(job_.probed_pixel) && triangle.bounds().contains(*job_.probed_pixel))
      return draw_probed(triangle);
    enqueue(triangle);
  }

  void finish() {
    drain();
    extend_bounding_box();
  }

 private:
  /// A block's latest slot in the batch that is being filled.
  struct OpenSlot {
    u16 slot;
    u16 free_lanes;
  };

  HWY_NOINLINE void draw_probed(const Triangle& triangle) {
    drain();
    std::optional<FragmentTrace> trace = begin_trace(triangle, job_);
    enqueue(triangle);
    if (!trace) return;
    drain();
    end_trace(*trace, triangle, job_);
    job_.traces->push_back(std::move(*trace));
  }

  HWY_INLINE void enqueue(const Triangle& triangle) {
    const DrawState& state = *triangle.state;
    // An early depth test must not overtake a late one.
    if (count_ + tile_blocks >= fragments_.size() || (state.early_depth && late_depth_queued_))
      drain();
    late_depth_queued_ |= state.late_depth;
    opaque_queued_ |= state.opaque;
    if (state.engine->samples > 1) {
      state.early_depth ? rasterize<max_samples, true>(triangle)
                        : rasterize<max_samples, false>(triangle);
    } else {
      state.early_depth ? rasterize<1, true>(triangle) : rasterize<1, false>(triangle);
    }
  }

  template <u32 Samples, bool TestDepth>
  void rasterize(const Triangle& triangle) {
    job_.meter != nullptr ? rasterize<Samples, TestDepth, true>(triangle)
                          : rasterize<Samples, TestDepth, false>(triangle);
  }

  template <u32 Samples, bool TestDepth, bool Metered>
  HWY_NOINLINE void rasterize(const Triangle& triangle) {
    const u64 flags = (triangle.state->opaque ? Fragment::opaque : 0) |
                      (triangle.state->expendable ? Fragment::expendable : 0);
    Fragment* const first = &fragments_[count_];
    Fragment* next = first;
    QuadCensus covered_quads;
    cover<Samples, TestDepth>(
        triangle, triangle.bounds().intersect(area_), job_.efb, job_.tile, area_,
        [&](u32 block, Coverage covered, Coverage passed) VAQUITA_INLINE {
          *next = {&triangle, u64{block} << Fragment::block_shift | flags | passed};
          next += passed != 0 ? 1 : 0;
          if constexpr (Metered) {
            covered_quads.add(pixel_bits(covered));
            if (HWY_UNLIKELY(job_.meter->keeps_tallies()))
              job_.meter->tally_covered(triangle, block, pixel_bits(covered), pixel_bits(passed));
          }
        });
    count_ = static_cast<u32>(next - fragments_.data());
    if constexpr (Metered) meter_triangle(triangle, covered_quads, {first, next});
  }

  HWY_INLINE void meter_triangle(const Triangle& triangle, QuadCensus covered,
                                 std::span<const Fragment> fragments) {
    const DrawState& state = *triangle.state;
    const bool writes_now = !state.counted_when_shaded && state.engine->mode.color_write;
    QuadCensus shaded;
    for (const Fragment& fragment : fragments) {
      shaded.add(pixel_bits(fragment.coverage()));
      if (writes_now) note_writer(triangle.origin.draw, fragment.block(), fragment.coverage());
    }
    job_.meter->rasterized(triangle, covered, shaded);
    textured_queued_ |= state.program->maps != 0;
  }

  /// Some blocks are noted before earlier ones have been shaded, hence the maximum.
  HWY_INLINE void note_writer(u32 draw, u32 block, Coverage coverage) const {
    const Words writer = splat(job_.meter->writer_number(draw));
    u32* writers = job_.meter->last_writers(block);
    for (u32 lane = 0; lane < block_pixels; lane += lanes) {
      store(Max(load(writers + lane),
                choose(lanes_of(pixel_bits(coverage), lane), writer, Zero(words))),
            writers + lane);
    }
  }

  /// A console looks up textures for hidden fragments too.
  void meter_all_lookups() {
    for (std::span<const Fragment> rest = fragments_.first(count_); !rest.empty();) {
      if (rest[0].triangle->state->program->maps == 0) {
        rest = rest.subspan(1);
        continue;
      }
      rest = rest.subspan(fill_batch(rest, false));
      meter_lookups(batch_, *job_.meter);
    }
  }

  /// Returns the fragments that can still be seen.
  std::span<const Fragment> drop_hidden() const {
    std::array<Coverage, tile_blocks> hidden{};
    Fragment* const end = &fragments_[count_];
    Fragment* first_kept = end;
    for (const Fragment* next = end; next != fragments_.data();) {
      Fragment fragment = *--next;
      Coverage& in_front = hidden[fragment.block()];
      fragment.bits &= (fragment.bits & Fragment::expendable) != 0 ? ~in_front : ~u64{0};
      in_front |= (fragment.bits & Fragment::opaque) != 0 ? fragment.coverage() : 0;
      first_kept[-1] = fragment;
      first_kept -= fragment.coverage() != 0 ? 1 : 0;
    }
    return {first_kept, end};
  }

  /// Fills the batch from the first of the fragments, and returns how many it took.
  HWY_INLINE u32 fill_batch(std::span<const Fragment> fragments, bool merge) {
    const DrawState* state = fragments[0].triangle->state;
    const auto most = static_cast<u32>(std::min(fragments.size(), batch_.visits.size()));
    const u32 never_free = merge ? 0 : low_bits(block_pixels);
    Batch& batch = batch_;
    u32 slots = 0;
    u32 taken = 0;
    for (; taken < most && slots < batch_slots && fragments[taken].triangle->state == state;
         ++taken) {
      const Fragment fragment = fragments[taken];
      const u32 block = fragment.block();
      const u32 pixels = pixel_bits(fragment.coverage());
      // A slot's first triangle fills in every lane, so that none holds stale coordinates.
      OpenSlot& open = open_slots_[block];
      const bool joins = (open.free_lanes & pixels) == pixels;
      const u32 slot = joins ? open.slot : slots;
      batch.visits[taken] = {fragment.triangle, static_cast<u16>(block),
                             static_cast<u16>(slot * block_pixels),
                             static_cast<u16>(joins ? pixels : low_bits(block_pixels))};
      batch.slots[slot] = {
          (batch.slots[slot].coverage & (joins ? ~u64{0} : 0)) | fragment.coverage(), block,
          fragment.triangle->origin.draw};
      open = {static_cast<u16>(slot),
              static_cast<u16>((joins ? open.free_lanes : ~never_free) & ~pixels)};
      slots += joins ? 0 : 1;
    }
    batch.state = state;
    batch.slot_count = slots;
    batch.visit_count = taken;
    return taken;
  }

  HWY_NOINLINE void drain() {
    if (std::exchange(textured_queued_, false)) meter_all_lookups();
    std::span<const Fragment> visible = opaque_queued_ ? drop_hidden() : fragments_.first(count_);
    while (!visible.empty()) {
      const DrawState& state = *visible[0].triangle->state;
      visible = visible.subspan(fill_batch(visible, state.mergeable));
      run_batch(state.counted_when_shaded ? job_.meter : nullptr);
    }
    count_ = 0;
    late_depth_queued_ = opaque_queued_ = false;
  }

  void run_batch(Meter* meter) {
    const Argb* colors =
        shade(batch_, nullptr, meter != nullptr ? meter->lods_to_tally() : nullptr);
    if (meter != nullptr) meter->past_alpha(batch_);
    write_batch(batch_, colors, job_.efb, job_.tile);
    for (const BlockSlot& slot : batch_.used_slots()) {
      open_slots_[slot.block] = {};
      written_[slot.block] |= slot.coverage;
    }
    if (meter == nullptr) return;
    meter->written(batch_);
    for (const BlockSlot& slot : batch_.used_slots()) {
      if (batch_.state->engine->mode.color_write) note_writer(slot.draw, slot.block, slot.coverage);
    }
  }

  /// A fragment that was dropped as hidden lay under one that is counted here.
  void extend_bounding_box() {
    BoundingBox& box = job_.scratch.drawn;
    if (box.left <= area_.left && box.top <= area_.top && box.right + 1 >= area_.right &&
        box.bottom + 1 >= area_.bottom)
      return;
    for (u32 block = 0; block < tile_blocks; ++block) {
      const u32 pixels = pixel_bits(written_[block]);
      if (pixels == 0) continue;
      const Point corner = block_corner(area_, block);
      box.left = std::min(box.left, static_cast<u16>(corner.x + ((pixels & 0x0F0F) != 0 ? 0 : 2)));
      box.right =
          std::max(box.right, static_cast<u16>(corner.x + ((pixels & 0xF0F0) != 0 ? 3 : 1)));
      box.top = std::min(box.top, static_cast<u16>(corner.y + ((pixels & 0x00FF) != 0 ? 0 : 2)));
      box.bottom =
          std::max(box.bottom, static_cast<u16>(corner.y + ((pixels & 0xFF00) != 0 ? 3 : 1)));
    }
  }

  TileJob& job_;
  Rect area_;
  Batch& batch_;
  std::span<Fragment> fragments_;
  u32 count_ = 0;
  bool late_depth_queued_ = false;
  bool opaque_queued_ = false;
  bool textured_queued_ = false;  ///< Kept only for a meter.
  std::array<OpenSlot, tile_blocks> open_slots_{};
  std::array<Coverage, tile_blocks> written_{};
};

}  // namespace

void draw_tile(TileJob& job) {
  Buffer<const Triangle*>& triangles = job.scratch.triangles;
  triangles.clear();
  for (const auto& geometry : job.geometry) {
    const std::span<const u32> handles = geometry->bins.in_tile(job.tile);
    std::ranges::transform(handles, triangles.extend(handles.size()),
                           [&](u32 handle) { return &geometry->bins.triangle(handle); });
  }
  // Another core may have set a triangle up, so it is sent for well before its turn.
  constexpr u32 lookahead = 12;
  const auto send_for = [&](u32 index) { prefetch<Intent::read>(triangles[index], 0, 192); };
  for (u32 index = 0; index < lookahead && triangles.size() > 0; ++index) send_for(index);

  if (job.meter != nullptr) job.meter->begin_tile(job.tile, job.clear);
  if (job.clear != nullptr) clear_tile(job.efb, job.tile, *job.clear);
  TileDrawer drawer(job);
  for (u32 index = 0; index < triangles.size(); ++index) {
    send_for(index + lookahead);
    if (index + 4 < triangles.size() &&
        triangles[index + 4]->state != triangles[index + 3]->state) {
      triangles[index + 4]->state->prefetch_with_parts(64);
    }
    drawer.draw(*triangles[index]);
  }
  drawer.finish();
}

}  // namespace vaquita::core::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
