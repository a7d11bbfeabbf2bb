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

class TileDrawer {
 public:
  explicit TileDrawer(TileJob& job)
      : job_(job),
        area_(screen_tile_area(job.tile)),
        batch_(job.scratch.batch),
        list_(job.scratch.covered_blocks) {
    batch_.tile = area_;
  }

  HWY_INLINE void draw(const Triangle& triangle) {
    if (HWY_UNLIKELY(job_.traced_pixel) && triangle.bounds().contains(*job_.traced_pixel))
      return draw_traced(triangle);
    add_to_list(triangle);
  }

  /// Whether the observers must take the list of texture tiles before any more is drawn.
  bool must_pause() const { return must_pause_; }

  void finish() {
    shade_list();
    // Pixels that were dropped as hidden lay under ones that were written, so the box has them too.
    extend_bounding_box(job_.scratch.drawn, area_, written_);
  }

 private:
  /// A trace shows the pixel before and after, so the triangle is drawn by itself.
  HWY_NOINLINE void draw_traced(const Triangle& triangle) {
    shade_list();
    std::optional<FragmentTrace> trace = begin_trace(triangle, job_);
    add_to_list(triangle);
    if (!trace) return;
    shade_list();
    end_trace(*trace, triangle, job_);
    job_.traces->push_back(std::move(*trace));
  }

  HWY_INLINE void add_to_list(const Triangle& triangle) {
    const DrawState& state = *triangle.state;
    const bool may_overflow = count_ + screen_tile_blocks >= list_.size();
    // An early depth test must not overtake a late one.
    if (may_overflow || (state.early_depth && has_late_depth_)) shade_list();
    has_late_depth_ |= state.late_depth;
    has_opaque_ |= state.opaque;
    if (state.engine->samples > 1) {
      state.early_depth ? rasterize<max_samples, true>(triangle)
                        : rasterize<max_samples, false>(triangle);
    } else {
      state.early_depth ? rasterize<1, true>(triangle) : rasterize<1, false>(triangle);
    }
  }

  template <u32 Samples, bool TestDepth>
  void rasterize(const Triangle& triangle) {
    job_.counters != nullptr ? rasterize<Samples, TestDepth, true>(triangle)
                             : rasterize<Samples, TestDepth, false>(triangle);
  }

  template <u32 Samples, bool TestDepth, bool Counted>
  HWY_NOINLINE void rasterize(const Triangle& triangle) {
    const u64 flags = (triangle.state->opaque ? CoveredBlock::opaque : 0) |
                      (triangle.state->skip_if_hidden ? CoveredBlock::skip_if_hidden : 0);
    CoveredBlock* const first = &list_[count_];
    CoveredBlock* next = first;
    QuadHistogram covered_quads;
    cover<Samples, TestDepth>(
        triangle, triangle.bounds().intersect(area_), job_.efb, job_.tile, area_,
        [&](u32 block, Coverage covered, Coverage passed) VAQUITA_INLINE {
          // An empty block is written too, and then overwritten, which saves a branch.
          *next = {&triangle, u64{block} << CoveredBlock::block_shift | flags | passed};
          next += passed != 0 ? 1 : 0;
          if constexpr (Counted) {
            covered_quads.add(pixel_bits(covered));
            if (HWY_UNLIKELY(job_.counters->keeps_tallies()))
              job_.counters->tally_covered(triangle, block, pixel_bits(covered),
                                           pixel_bits(passed));
          }
        });
    count_ = static_cast<u32>(next - list_.data());
    if constexpr (Counted) {
      count_triangle(*job_.counters, triangle, covered_quads, {first, next});
      const Program& program = *triangle.state->program;
      if (program.maps.any()) note_lookups(program, static_cast<u32>(next - first));
    }
  }

  /// Look-ups are counted when the list is shaded, unless too many have gathered before then.
  void note_lookups(const Program& program, u32 blocks) {
    uncounted_lookups_ += blocks * (program.stage_count + std::popcount(program.indirect_stages));
    has_lookups_to_count_ = true;
    const TextureTileLog& log = job_.counters->texture_tiles();
    if (!log.may_overflow(uncounted_lookups_)) return;
    count_new_lookups(true);
    must_pause_ = log.is_full();
  }

  void count_new_lookups(bool list_may_grow) {
    counted_ += count_listed_lookups(*job_.counters, list_.first(count_).subspan(counted_),
                                     list_may_grow, filler_, batch_);
    uncounted_lookups_ = 0;
  }

  /// Shades and writes what is listed, and empties the list.
  HWY_NOINLINE void shade_list() {
    const std::span<CoveredBlock> list = list_.first(count_);
    if (has_lookups_to_count_) count_new_lookups(false);
    std::span<const CoveredBlock> visible = has_opaque_ ? drop_hidden(list) : list;
    while (!visible.empty()) {
      const DrawState& state = *visible[0].triangle->state;
      visible = visible.subspan(filler_.fill(batch_, visible, state.shares_slots));
      run_batch(state.counted_when_shaded ? job_.counters : nullptr);
    }
    count_ = counted_ = 0;
    has_late_depth_ = has_opaque_ = has_lookups_to_count_ = false;
  }

  void run_batch(RasterCounters* counters) {
    const Argb* colors =
        shade(batch_, nullptr, counters != nullptr ? counters->lods_to_tally() : nullptr);
    if (counters != nullptr) counters->past_alpha(batch_);
    write_batch(batch_, colors, job_.efb, job_.tile);
    for (const BlockSlot& slot : batch_.used_slots()) {
      filler_.close(slot);
      written_[slot.block] |= slot.coverage;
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
  bool has_lookups_to_count_ = false;
  u32 counted_ = 0;            ///< How many of its entries have had their look-ups counted.
  u32 uncounted_lookups_ = 0;  ///< At most, for a block each, in the entries since the last count.
  bool must_pause_ = false;
  BatchFiller filler_;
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

// A triangle and its DrawState are probably in the cache of the core that made them, so they are
// prefetched this many triangles before their turn. The state's address is read from the triangle,
// so it comes second.
constexpr u32 triangle_lookahead = 12;
constexpr u32 state_lookahead = 4;
static_assert(triangle_lookahead <= Buffer<const Triangle*>::slack,
              "prefetching reads past the end of the list");

/// Three cache lines hold a triangle and its first two varyings.
void prefetch_triangle(const Triangle* triangle) {
  prefetch<Intent::read>(triangle, 0, 3 * cache_line_size);
}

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
  for (; index < end && !drawer.must_pause(); ++index) {
    prefetch_triangle(triangles[index + triangle_lookahead]);
    const u32 ahead = index + state_lookahead;
    if (ahead < triangles.size() && triangles[ahead]->state != triangles[ahead - 1]->state)
      triangles[ahead]->state->prefetch_with_parts(cache_line_size);
    drawer.draw(*triangles[index]);
  }
  drawer.finish();
  job.progress.triangles_drawn += index;
  job.progress.paused = index < triangles.size();
  if (job.progress.paused) job.progress.next_draw = triangles[index]->origin.draw;
}

}  // namespace vaquita::core::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
