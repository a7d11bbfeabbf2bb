// Draws one tile. Its triangles are first reduced to fragments, with depth tested where it can be.
// A pass backwards then removes what later opaque fragments cover, and only the rest is shaded.
#include "framebuffer/blending.hpp"
#include "framebuffer/copy_kernels.hpp"
#include "raster/coverage.hpp"
#include "raster/raster_kernels.hpp"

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
    Fragment* next = &fragments_[count_];
    cover<Samples, TestDepth>(triangle, triangle.bounds().intersect(area_), job_.efb, job_.tile,
                              [&](u32 block, Coverage covered, Coverage passed) VAQUITA_INLINE {
                                *next = {&triangle, u64{block} << Fragment::block_shift | passed};
                                next += passed != 0 ? 1 : 0;
                                if (Metered && covered != 0)
                                  job_.meter->covered(triangle, block, pixel_bits(covered),
                                                      pixel_bits(passed));
                              });
    count_ = static_cast<u32>(next - fragments_.data());
  }

  /// Returns the fragments that can still be seen.
  std::span<const Fragment> drop_hidden() {
    std::array<Coverage, tile_blocks> hidden{};
    u32 first_kept = count_;
    for (u32 i = count_; i-- > 0;) {
      Fragment fragment = fragments_[i];
      const DrawState& state = *fragment.triangle->state;
      Coverage& in_front = hidden[fragment.block()];
      fragment.block_and_coverage &= ~(state.expendable ? in_front : 0);
      in_front |= state.opaque ? fragment.coverage() : 0;
      fragments_[first_kept - 1] = fragment;
      first_kept -= fragment.coverage() != 0 ? 1 : 0;
    }
    return fragments_.subspan(first_kept, count_ - first_kept);
  }

  HWY_NOINLINE void drain() {
    std::array<u8, tile_blocks> latest_slot{};
    for (const Fragment& fragment : drop_hidden()) {
      const DrawState* state = fragment.triangle->state;
      if (state != batch_.state || batch_.slot_count == batch_.slots.size() ||
          batch_.visit_count == batch_.visits.size()) {
        run_batch();
        batch_.state = state;
      }
      const u32 block = fragment.block();
      const u32 latest = latest_slot[block];
      const Slot& slot = batch_.slots[latest];
      const bool joins =
          static_cast<int>(state->mergeable) & static_cast<int>(latest < batch_.slot_count) &
          static_cast<int>(slot.block == block) &
          static_cast<int>((pixel_bits(slot.coverage) & pixel_bits(fragment.coverage())) == 0);
      latest_slot[block] = static_cast<u8>(joins ? latest : batch_.slot_count);
      batch_.add(*fragment.triangle, block, fragment.coverage(), latest_slot[block]);
    }
    run_batch();
    count_ = 0;
    late_depth_queued_ = false;
  }

  void run_batch() {
    if (batch_.slot_count == 0) return;
    Meter* meter = batch_.state->counted_when_shaded ? job_.meter : nullptr;
    if (meter != nullptr) meter->begin_batch();
    const Argb* colors = shade(batch_, meter, nullptr);
    batch_.state->engine->samples > 1 ? write_batch<max_samples>(colors, meter)
                                      : write_batch<1>(colors, meter);
    batch_.slot_count = batch_.visit_count = 0;
  }

  /// The late depth test and blending, slot by slot in the order of submission.
  template <u32 Samples>
  void write_batch(const Argb* colors, Meter* meter) {
    const PixelEngine engine = *batch_.state->engine;
    const bool late_depth = batch_.state->late_depth;
    for (u32 index = 0, count = batch_.slot_count; index < count; ++index) {
      const Slot slot = batch_.slots[index];
      u32 written = 0;
      for (u32 sample = 0; sample < Samples; ++sample) {
        TileSamples& stored = job_.efb.at(job_.tile, sample);
        const PerPixel<s32>& depths = Samples > 1 ? batch_.sample_depths[sample] : batch_.depths;
        HWY_UNROLL(4)
        for (u32 lane = 0; lane < block_pixels; lane += lanes) {
          const u32 from = index * block_pixels + lane;
          const u32 to = slot.block * block_pixels + lane;
          Choice chosen = lanes_of(sample_bits(slot.coverage, sample), lane);
          if (late_depth)
            chosen = test_depth(engine, chosen, load(&depths[from]), &stored.depth[to]);
          write_color(engine, chosen, load(colors + from), lane, &stored.color[to]);
          written |= bits_of(chosen) << lane;
        }
      }
      written_[slot.block] |= static_cast<u16>(written);
      if (meter != nullptr) {
        meter->select_slot(index);
        meter->finished(*batch_.state, slot.draw, slot.block, pixel_bits(slot.coverage), written);
      }
    }
  }

  /// A fragment that was dropped as hidden lay under one that is counted here.
  void extend_bounding_box() {
    BoundingBox& box = job_.scratch.drawn;
    if (box.left <= area_.left && box.top <= area_.top && box.right + 1 >= area_.right &&
        box.bottom + 1 >= area_.bottom)
      return;
    for (u32 block = 0; block < tile_blocks; ++block) {
      const u32 pixels = written_[block];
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
  std::array<u16, tile_blocks> written_{};
};

}  // namespace

void draw_tile(TileJob& job) {
  if (job.meter != nullptr) job.meter->begin_tile(job.tile, job.clear);
  if (job.clear != nullptr) clear_tile(job.efb, job.tile, *job.clear);
  TileDrawer drawer(job);
  for (const auto& geometry : job.geometry) {
    for (const u32 handle : geometry->bins.in_tile(job.tile))
      drawer.draw(geometry->bins.triangle(handle));
  }
  drawer.finish();
}

}  // namespace vaquita::core::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
