#include "gpu/raster/lookup_counter.hpp"

#include <utility>

#include "base/simd/rows.hpp"
#include "gpu/raster/interpolation.hpp"
#include "gpu/raster/raster_kernels.hpp"

HWY_BEFORE_NAMESPACE();
namespace vaquita::core::HWY_NAMESPACE {
namespace {

/// From this many pixels in its bounds, a triangle's texture tiles are sampled.
constexpr int least_sampled_area = 32 * 32;

/// Whether the address of some look-up depends on an indirect command.
bool has_indirect_lookups(const Program& program) {
  return program.indirect_stages != 0 ||
         std::ranges::any_of(program.instructions, [&](const Instruction& instruction) {
           return instruction.operation == TevOperation::texture &&
                  !program.stages[instruction.argument].direct;
         });
}

}  // namespace

void LookupCounter::add(const Triangle& triangle, std::span<const CoveredBlock> blocks) {
  // Draws are never mixed, so a draw's list is the same wherever the queue begins.
  if (waiting_ != 0 && blocks_[0].triangle->origin.draw != triangle.origin.draw) flush();
  const Rect bounds = triangle.bounds();
  const s32 sampled = bounds.width() * bounds.height() >= least_sampled_area ? 1 : 0;
  while (!blocks.empty()) {
    const auto taken = std::min<u32>(static_cast<u32>(blocks.size()), batch_slots - waiting_);
    for (u32 index = 0, slot = waiting_; index < taken; ++index, ++slot) {
      blocks_[slot] = blocks[index];
      lookups_.pixels[slot] = static_cast<s32>(pixel_bits(blocks[index].coverage()));
      lookups_.sampled[slot] = sampled;
    }
    blocks = blocks.subspan(taken);
    waiting_ += taken;
    if (waiting_ == batch_slots) flush();
  }
}

void LookupCounter::flush() {
  if (waiting_ == 0) return;
  lookups_.block_count = std::exchange(waiting_, 0);
  for (u32 slot = lookups_.block_count; slot % lanes != 0; ++slot) {
    blocks_[slot] = blocks_[0];
    lookups_.pixels[slot] = lookups_.sampled[slot] = 0;
  }

  const Program& program = *blocks_[0].triangle->state->program;
  if (has_indirect_lookups(program)) {
    Batch& batch = job_.scratch.batch;
    batch.begin(std::span(blocks_).first(lookups_.block_count));
    return count_lookups(batch, *this);
  }
  std::optional<u32> coord_at_hand;
  for (const Instruction& instruction : program.instructions) {
    if (instruction.operation != TevOperation::texture) continue;
    const StageLookup& lookup = program.stages[instruction.argument];
    if (!lookup.samples) continue;
    if (std::exchange(coord_at_hand, lookup.coord) != lookup.coord) interpolate(lookup.coord);
    count(lookup.map);
  }
}

/// Evaluates a coordinate only at the first pixel of each quad, and takes a block's slopes from the
/// steps between its quads.
void LookupCounter::interpolate(u32 coord) {
  const u32 row = blocks_[0].triangle->state->program->varyings.coord_row(coord);
  const Rect tile = screen_tile_area(job_.tile);
  for (u32 first = 0; first < lookups_.block_count; first += lanes) {
    const CoveredBlock* blocks = &blocks_[first];
    const auto of_planes = [&](Row AttributePlanes::*part) VAQUITA_INLINE {
      return gather(floats, [&](u32 lane) VAQUITA_INLINE {
        return &(blocks[lane].triangle->planes(row).*part);
      });
    };
    const Four<Floats> value = of_planes(&AttributePlanes::value);
    const Four<Floats> per_x = of_planes(&AttributePlanes::per_x);
    const Four<Floats> per_y = of_planes(&AttributePlanes::per_y);
    const Four<Floats> origin =
        gather(floats, [&](u32 lane) VAQUITA_INLINE { return &blocks[lane].triangle->depth; });
    // A block's number is at the top of the last word of its CoveredBlock.
    static_assert(sizeof(CoveredBlock) == sizeof(Row));
    const Words last_words = gather(words, [&](u32 lane) { return &blocks[lane]; })[3];
    const Words block = ShiftRight<CoveredBlock::block_shift - 32>(last_words);
    const Ints column = BitCast(ints, block & splat(blocks_across - 1));
    const Ints line = BitCast(ints, ShiftRight<std::countr_zero(blocks_across)>(block));
    const auto from_origin = [](Ints blocks_in, int start, Floats plane) VAQUITA_INLINE {
      return to_float(blocks_in * splat(block_side) + splat(start)) + splat(evaluation_point) -
             plane;
    };

    Four<Ints> u;
    Four<Ints> v;
    HWY_UNROLL(4)
    for (u32 quad = 0; quad < block_quads; ++quad) {
      const Floats x = from_origin(column, tile.left + lane_x(quad * quad_pixels), origin[0]);
      const Floats y = from_origin(line, tile.top + lane_y(quad * quad_pixels), origin[1]);
      const auto plane = [&](u32 which) VAQUITA_INLINE {
        return value[which] + per_y[which] * y + per_x[which] * x;
      };
      // This is the shader's division, with a different triangle in each lane.
      const Floats per_q = splat(1.0F) / IfThenElse(plane(2) == Zero(floats), plane(3), plane(2));
      u[quad] = sign_extend24(truncate(plane(0) * per_q));
      v[quad] = sign_extend24(truncate(plane(1) * per_q));
      store(u[quad], &lookups_.u[quad][first]);
      store(v[quad], &lookups_.v[quad][first]);
    }
    store(ShiftRight<1>(u[1] - u[0]), &lookups_.slopes.u_per_x[first]);
    store(ShiftRight<1>(v[1] - v[0]), &lookups_.slopes.v_per_x[first]);
    store(ShiftRight<1>(u[2] - u[0]), &lookups_.slopes.u_per_y[first]);
    store(ShiftRight<1>(v[2] - v[0]), &lookups_.slopes.v_per_y[first]);
  }
}

void LookupCounter::count(u32 map, const Coordinates& at, const Slopes& slopes) {
  for (u32 block = 0; block < lookups_.block_count || block % lanes != 0; ++block) {
    const u32 corner = block < lookups_.block_count ? block * block_pixels : 0;
    for (u32 quad = 0; quad < block_quads; ++quad) {
      lookups_.u[quad][block] = at.u[corner + quad * quad_pixels];
      lookups_.v[quad][block] = at.v[corner + quad * quad_pixels];
    }
    for (const auto slope :
         {&Slopes::u_per_x, &Slopes::v_per_x, &Slopes::u_per_y, &Slopes::v_per_y})
      (lookups_.slopes.*slope)[block] = (slopes.*slope)[corner];
  }
  count(map);
}

void LookupCounter::count(u32 map) {
  const Triangle& triangle = *blocks_[0].triangle;
  TexelReads reads;
  find_texel_reads(triangle.state->sampler(map), lookups_, reads);
  job_.counters->looked_up(triangle, map, reads);
}

}  // namespace vaquita::core::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
