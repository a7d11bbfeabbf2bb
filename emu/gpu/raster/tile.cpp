// Draws one screen tile, in three steps:
//   1. Each triangle is rasterised into a list of covered blocks, with depth tested if it is early.
//   2. A pass backwards over the list drops what later opaque blocks hide.
//   3. The rest is packed into batches, shaded and written, in the order of submission.
// Steps 2 and 3 run when the list is full or the tile ends, and wherever order would otherwise be
// lost.
#include <utility>

#include "gpu/pixel/copy_kernels.hpp"
#include "gpu/raster/batching.hpp"
#include "gpu/raster/bounding_box.hpp"
#include "gpu/raster/counting.hpp"
#include "gpu/raster/coverage.hpp"
#include "gpu/raster/raster_kernels.hpp"

HWY_BEFORE_NAMESPACE();
namespace vaquita::core::HWY_NAMESPACE {

namespace {

using Triangles = std::span<const Triangle* const>;

// A triangle and its PixelState are probably in the cache of the core that made them, so they are
// prefetched this many triangles before their turn. The state's address is read from the triangle,
// so it comes second.
constexpr u32 triangle_lookahead = 12;
constexpr u32 state_lookahead = 4;
static_assert(triangle_lookahead <= Buffer<const Triangle*>::slack,
              "prefetching reads past the end of the list");

/// Three cache lines hold a triangle and its first two varyings.
HWY_INLINE void prefetch_triangle(const Triangle* triangle) {
  prefetch<Intent::read>(triangle, 0, 3 * cache_line_size);
}

class TileDrawer {
 public:
  explicit TileDrawer(TileJob& job)
      : job_(job),
        area_(screen_tile_area(job.tile)),
        batch_(job.scratch.batch),
        list_(job.scratch.covered_blocks),
        depth_bounds_(job.efb.at(job.tile, 0)),
        may_grow_box_(!holds(job.scratch.drawn, area_)),
        lookups_(job) {
    batch_.tile = area_;
  }

  /// Draws the first of the triangles, and perhaps more that have its state. Returns how many.
  HWY_INLINE std::size_t draw(Triangles triangles) {
    if (HWY_LIKELY(!job_.traced_pixel)) return add_to_list(triangles);
    if (!triangles[0]->bounds().contains(*job_.traced_pixel))
      return add_to_list(triangles.first(1));
    draw_traced(triangles.first(1));
    return 1;
  }

  /// Whether the observers must take the list of texture tiles before any more is drawn.
  bool must_pause() const { return must_pause_; }

  void finish() {
    lookups_.flush();
    shade_list();
    // Pixels that were dropped as hidden lay under ones that were written, so the box has them too.
    if (may_grow_box_) extend_bounding_box(job_.scratch.drawn, area_, written_);
  }

 private:
  /// A trace shows the pixel before and after, so the triangle is drawn by itself.
  HWY_NOINLINE void draw_traced(Triangles one) {
    shade_list();
    std::optional<FragmentTrace> trace = begin_trace(*one[0], job_);
    add_to_list(one);
    if (!trace) return;
    shade_list();
    end_trace(*trace, *one[0], job_);
    job_.traces->push_back(std::move(*trace));
  }

  /// Past this many entries, the list may have no room for another triangle.
  std::size_t most_listed() const { return list_.size() - screen_tile_blocks - 1; }

  HWY_INLINE std::size_t add_to_list(Triangles triangles) {
    const PixelState& state = *triangles[0]->state;
    // An early depth test must not overtake a late one.
    if (count_ > most_listed() || (state.early_depth && has_late_depth_)) shade_list();
    has_late_depth_ |= state.late_depth;
    has_opaque_ |= state.opaque;
    if (state.late_depth && state.engine->depth.write) depth_bounds_.forget();
    if (job_.counters != nullptr) return rasterize_as<true>(state, triangles);
    return rasterize_as<false>(state, triangles);
  }

  template <bool Counted>
  HWY_INLINE std::size_t rasterize_as(const PixelState& state, Triangles triangles) {
    if (state.engine->samples > 1)
      return rasterize_as<max_samples, false, Counted>(state, triangles);
    if (state.setup->whole_blocks && !state.engine->depth.narrow)
      return rasterize_as<1, true, Counted>(state, triangles);
    return rasterize_as<1, false, Counted>(state, triangles);
  }

  /// The timing model's texture cache depends on the order of the blocks that are counted.
  template <u32 Samples, bool Plain, bool Counted>
  HWY_INLINE std::size_t rasterize_as(const PixelState& state, Triangles triangles) {
    return state.early_depth
               ? rasterize<RasterKind{Samples, true, Plain, Counted}>(state, triangles)
               : rasterize<RasterKind{Samples, false, Plain, Counted}>(state, triangles);
  }

  template <RasterKind Kind>
  HWY_NOINLINE std::size_t rasterize(const PixelState& state, Triangles triangles) {
    const u64 flags = (state.opaque ? CoveredBlock::opaque : 0) |
                      (state.skip_if_hidden ? CoveredBlock::skip_if_hidden : 0);
    // It is not const, because GCC 12 would then keep it in memory, and forget its constants.
    Rasterizer<Kind> rasterizer(state, job_.efb, job_.tile, depth_bounds_);
    CoveredBlock* next = &list_[count_];
    const CoveredBlock* const full = &list_[most_listed()];
    std::array<TestedBlock, Kind.counted ? screen_tile_blocks : 0> tested;
    std::size_t done = 0;
    do {
      prefetch_triangle(triangles.data()[done + triangle_lookahead]);
      const Triangle& triangle = *triangles[done++];
      CoveredBlock* const first = next;
      [[maybe_unused]] u32 tested_count = 0;
      rasterizer.cover(
          triangle, triangle.bounds().intersect(area_),
          [&](u32 block, Coverage covered, Coverage passed) VAQUITA_INLINE {
            // An empty block is written too, and then overwritten, which saves a branch.
            *next = {&triangle, u64{block} << CoveredBlock::block_shift | flags | passed};
            next += passed != 0 ? 1 : 0;
            if constexpr (Kind.counted) {
              tested[tested_count++] = {static_cast<u16>(pixel_bits(covered)),
                                        static_cast<u16>(pixel_bits(passed)), block};
            }
          });
      if constexpr (Kind.counted) {
        const std::span blocks = std::span(tested).first(tested_count);
        job_.counters->rasterized(triangle, blocks);
        if (job_.counters->keeps_tallies()) tally_fragments(*job_.counters, triangle, blocks);
        if (next != first && state.program->maps.any() && job_.counters->counts_lookups())
          lookups_.add(triangle, {first, next});
        must_pause_ = job_.counters->texture_tiles().is_full();
        if (must_pause_) break;
      }
    } while (done < triangles.size() && triangles[done]->state == &state && next <= full);
    count_ = static_cast<u32>(next - list_.data());
    return done;
  }

  /// Shades and writes what is listed, and empties the list.
  HWY_NOINLINE void shade_list() {
    const std::span<CoveredBlock> list = list_.first(count_);
    std::span<CoveredBlock> visible = has_opaque_ ? drop_hidden(list) : list;
    while (!visible.empty()) {
      const bool may_have_guests =
          visible[0].triangle->state->shares_slots && !begins_with_one_triangle(visible);
      const std::size_t taken = may_have_guests ? shade_packed(visible) : shade_unpacked(visible);
      if (job_.counters != nullptr) record_sure_writers(*job_.counters, visible.first(taken));
      visible = visible.subspan(taken);
    }
    count_ = 0;
    has_late_depth_ = has_opaque_ = false;
  }

  // These two shade entries from the front of the list, and return how many.
  std::size_t shade_packed(std::span<const CoveredBlock> list) {
    PackedBatches& packed = job_.scratch.packed;
    const bool antialiased = list[0].triangle->state->engine->samples > 1;
    const std::size_t taken =
        antialiased ? pack_batches<true>(packed, list) : pack_batches<false>(packed, list);
    for (u32 batch = 0; batch < packed.batch_count(); ++batch)
      run_batch(packed.slots_of(batch), packed.guests_of(batch));
    return taken;
  }

  std::size_t shade_unpacked(std::span<CoveredBlock> list) {
    const std::span<CoveredBlock> slots = first_batch(list);
    run_batch(slots, {});
    return slots.size();
  }

  void run_batch(std::span<CoveredBlock> slots, std::span<const CoveredBlock> guests) {
    batch_.begin(slots, guests);
    RasterCounters* counters = batch_.state->counted_when_shaded ? job_.counters : nullptr;
    const Argb* colors =
        shade(batch_, nullptr, counters != nullptr ? counters->lods_to_tally() : nullptr);
    if (counters != nullptr) counters->past_alpha(batch_);
    write_batch(batch_, colors, job_.efb, job_.tile);
    if (may_grow_box_) {
      for (const CoveredBlock& slot : batch_.slots) written_[slot.block()] |= slot.coverage();
    }
    if (counters != nullptr) count_written(*counters, batch_, colors);
  }

  TileJob& job_;
  Rect area_;
  Batch& batch_;
  std::span<CoveredBlock> list_;
  u32 count_ = 0;
  // What the list holds.
  bool has_late_depth_ = false;
  bool has_opaque_ = false;
  bool must_pause_ = false;
  DepthBounds depth_bounds_;
  bool may_grow_box_;
  LookupCounter lookups_;
  std::array<Coverage, screen_tile_blocks> written_{};
};

/// Gathers up to `most` of the triangles that the tile has yet to draw, from all the geometry jobs,
/// in the order of submission.
const Buffer<const Triangle*>& gather_triangles(TileJob& job, std::size_t most) {
  Buffer<const Triangle*>& triangles = job.scratch.triangles;
  triangles.clear();
  std::size_t to_skip = job.progress.triangles_drawn;
  for (const auto& geometry : job.geometry) {
    std::span<const u32> handles = geometry->bins.in_tile(job.tile);
    const std::size_t skipped = std::min(to_skip, handles.size());
    to_skip -= skipped;
    handles = handles.subspan(skipped, std::min(handles.size() - skipped, most - triangles.size()));
    std::ranges::transform(handles, triangles.extend(handles.size()),
                           [&](u32 handle) { return &geometry->bins.triangle(handle); });
  }
  return triangles;
}

/// A tile that has paused is likely to again, and must not gather all its triangles each time.
constexpr std::size_t most_triangles_after_pause = 1024;

}  // namespace

void draw_tile(TileJob& job) {
  const std::size_t most = job.progress.paused ? most_triangles_after_pause : SIZE_MAX;
  const Buffer<const Triangle*>& triangles = gather_triangles(job, most);
  for (u32 index = 0; index < triangle_lookahead && triangles.size() > 0; ++index)
    prefetch_triangle(triangles[index]);

  if (job.counters != nullptr) job.counters->begin_tile(job.tile, job.clear);
  if (job.clear != nullptr) clear_tile(job.efb, job.tile, *job.clear);
  TileDrawer drawer(job);
  // Pausing takes the next triangle's draw, so the last of a part is left for the next part.
  const u32 end = triangles.size() - (triangles.size() == most ? 1 : 0);
  u32 index = 0;
  while (index < end && !drawer.must_pause()) {
    const u32 ahead = index + state_lookahead;
    if (ahead < triangles.size()) prefetch_with_parts(triangles[ahead]->state, cache_line_size);
    index += static_cast<u32>(drawer.draw({&triangles[index], end - index}));
  }
  drawer.finish();
  job.progress.triangles_drawn += index;
  job.progress.paused = index < triangles.size();
  if (job.progress.paused) job.progress.next_draw = triangles[index]->origin.draw;
}

}  // namespace vaquita::core::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
