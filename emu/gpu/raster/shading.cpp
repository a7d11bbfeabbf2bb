// Runs a batch through its TEV program, interpolating attributes and looking up texels as the
// instructions call for them, and then through the alpha test, the z texture and fog.
#include <utility>

#include "base/simd/argb.hpp"
#include "gpu/raster/interpolation.hpp"
#include "gpu/raster/raster_kernels.hpp"
#include "gpu/tev/tev_kernels.hpp"
#include "gpu/texture/sampling.hpp"

HWY_BEFORE_NAMESPACE();
namespace vaquita::core::HWY_NAMESPACE {
namespace {

/// Calls `visit(triangle, block, put)` for each triangle of each slot. `put(values, array)` stores
/// the triangle's lanes of a Block of values in a PerPixel array.
template <class Visit>
HWY_INLINE void for_each_share(const Batch& batch, const Visit& visit) {
  std::size_t first = 0;
  for (const CoveredBlock& slot : batch.slots) {
    visit(*slot.triangle, slot.block(), [first](const auto& values, auto& array) VAQUITA_INLINE {
      store_block(values, &array[first]);
    });
    first += block_pixels;
  }
  for (const CoveredBlock& guest : batch.guests) {
    const u32 pixels = pixel_bits(guest.coverage());
    const Block<Choice> own =
        per_part([&](u32 lane) VAQUITA_INLINE { return lanes_of(pixels, lane); });
    first = std::size_t{guest.slot()} * block_pixels;
    visit(*guest.triangle, guest.block(), [&](const auto& values, auto& array) VAQUITA_INLINE {
      for (u32 part = 0; part < block_parts; ++part)
        store_where(own[part], values[part], &array[first + part * lanes]);
    });
  }
}

void interpolate_color(Batch& batch, u32 channel) {
  const u32 row = batch.state->program->varyings.color_row(channel);
  const TilePoints points(batch.tile);
  for_each_share(batch, [&](const Triangle& triangle, u32 block, const auto& put) VAQUITA_INLINE {
    if (const AttributePlanes& planes = triangle.planes(row); level_attributes(planes) == 0b1111) {
      const Ints color = truncate(LoadDup128(floats, planes.value.data()));
      return put(
          per_part([&](u32) VAQUITA_INLINE { return narrow_rows(color, color, color, color); }),
          batch.colors);
    }
    put(per_part([&](u32 lane) VAQUITA_INLINE {
          return bytes_at(triangle.planes(row),
                          points.from(DepthLanes(triangle.depth), block, lane));
        }),
        batch.colors);
  });
}

template <bool WithSlopes>
void interpolate_coordinates(Batch& batch, u32 coord) {
  const u32 row = batch.state->program->varyings.coord_row(coord);
  const TilePoints points(batch.tile);
  for_each_share(batch, [&](const Triangle& triangle, u32 block, const auto& put) VAQUITA_INLINE {
    // The planes are of s, t, q and 1, each divided by w.
    const auto plane = [&](u32 which, u32 lane) VAQUITA_INLINE {
      return value_at(triangle.planes(row), which,
                      points.from(DepthLanes(triangle.depth), block, lane));
    };
    Block<Floats> per_q;
    const AttributePlanes& planes = triangle.planes(row);
    if ((level_attributes(planes) & 0b100) != 0 && planes.value[2] != 0) {
      per_q = splat_block(1 / planes.value[2]);
    } else {
      per_q = per_part([&](u32 lane) VAQUITA_INLINE { return splat(1.0F) / plane(2, lane); });
      auto any_flat = plane(2, 0) == Zero(floats);
      for (u32 lane = lanes; lane < block_pixels; lane += lanes)
        any_flat = Or(any_flat, plane(2, lane) == Zero(floats));
      // With q = 0 only the perspective is undone.
      if (HWY_UNLIKELY(!AllFalse(floats, any_flat))) {
        per_q = per_part([&](u32 lane) VAQUITA_INLINE {
          return IfThenElse(plane(2, lane) == Zero(floats), splat(1.0F) / plane(3, lane),
                            per_q[lane / lanes]);
        });
      }
    }
    const auto coordinate = [&](u32 which) VAQUITA_INLINE {
      return truncate_to_24_bits(per_part(
          [&](u32 lane) VAQUITA_INLINE { return plane(which, lane) * per_q[lane / lanes]; }));
    };
    const Block<Ints> u = coordinate(0);
    const Block<Ints> v = coordinate(1);
    put(u, batch.coordinates.u);
    put(v, batch.coordinates.v);
    if constexpr (WithSlopes) put_slopes(u, v, batch.slopes, put);
  });
}

/// At a sample, or else at the evaluation point.
HWY_INLINE void interpolate_depth(Batch& batch, std::optional<u32> sample, PerPixel<s32>& depths) {
  const SetupState& setup = *batch.state->setup;
  const TilePoints points(batch.tile);
  for_each_share(batch, [&](const Triangle& triangle, u32 block, const auto& put) VAQUITA_INLINE {
    const DepthLanes plane(depth_plane_of(triangle, setup));
    put(per_part([&](u32 lane) VAQUITA_INLINE {
          const Position at = points.from(plane, block, lane);
          return depth_at(plane, sample ? at_sample(at, setup, *sample, lane) : at);
        }),
        depths);
  });
}

class Shader {
 public:
  explicit Shader(Batch& batch, const TraceTarget* traced = nullptr, s32* first_lods = nullptr)
      : batch_(batch),
        state_(*batch.state),
        program_(*state_.program),
        count_(batch.pixel_count()),
        traced_(traced),
        first_lods_(first_lods) {}

  /// Goes only as far as the addresses of the stages' look-ups. Indirect texels are fetched, since
  /// the addresses depend on them.
  void count_lookups(LookupCounter& counters) {
    counters_ = &counters;
    look_up_indirect();
    for (const Instruction& instruction : program_.instructions) {
      if (instruction.operation == TevOperation::texture) look_up(instruction.argument);
    }
  }

  Argb* run_program() {
    if (traced_ != nullptr) trace_varyings();
    look_up_indirect();
    Argb* source = nullptr;
    for (const Instruction& instruction : program_.instructions) {
      if (instruction.operation == TevOperation::color) {
        interpolate_color(batch_, instruction.argument);
        source = batch_.colors.data();
      } else if (instruction.operation == TevOperation::texture) {
        look_up(instruction.argument);
        source = batch_.texels.data();
      } else if (instruction.operation == TevOperation::modulate) {
        modulate(batch_, static_cast<Weight>(instruction.argument));
        source = batch_.colors.data();
      } else if (instruction.operation == TevOperation::bump) {
        const StageLookup& stage = program_.stages[instruction.argument];
        source = batch_.colors.data();
        extract_bump_alpha(stage.indirect.command, stage.normalized_bump, offsets_of(stage), count_,
                           source);
      } else {
        instruction.operation == TevOperation::trace ? trace_operands(instruction)
                                                     : run_arithmetic(instruction, batch_);
        continue;
      }
      // A texel that only a z texture reads, or a colour that passes through, needs no temporaries.
      if ((instruction.out[0] | instruction.out[1] | instruction.out[2] | instruction.out[3]) != 0)
        split_components(source, instruction.out, batch_);
    }
    if (program_.passes_through) return source;
    join_components(program_.result, batch_, batch_.colors.data());
    return batch_.colors.data();
  }

  void run_post_tev(Argb* colors) {
    const PostTevState& post_tev = *state_.post_tev;
    const bool foggy = post_tev.fog.curve != FogCurve::off;
    if (post_tev.can_discard) test_alpha(colors, batch_);
    if (foggy || state_.late_depth || traced_ != nullptr) {
      interpolate_depth(batch_, std::nullopt, batch_.depths);
      for (u32 sample = 0; sample < max_samples && state_.depth_per_sample; ++sample) {
        interpolate_depth(batch_, sample, batch_.sample_depths[sample]);
      }
      if (post_tev.replaces_depth()) apply_depth_texture(batch_);
    }
    if (traced_ == nullptr) {
      if (foggy) apply_fog(colors, batch_, nullptr);
      return;
    }
    PerPixel<s32> amounts{};
    traced_->trace.combined = to_rgba(colors[traced_->pixel]);
    if (foggy) apply_fog(colors, batch_, amounts.data());
    traced_->trace.fog = amounts[traced_->pixel];
    traced_->trace.fogged = to_rgba(colors[traced_->pixel]);
  }

 private:
  const Argb* offsets_of(const StageLookup& stage) const {
    return batch_.indirect_texels[stage.indirect.command.stage].data();
  }
  bool wants_slopes(u32 map) const {
    return state_.sampler(map).needs_lod() || counters_ != nullptr || traced_ != nullptr ||
           first_lods_ != nullptr;
  }

  /// Successive look-ups often share their coordinates.
  void need_coordinates(u32 coord, bool with_slopes) {
    if (coord == coord_at_hand_ && (slopes_at_hand_ || !with_slopes)) return;
    with_slopes ? interpolate_coordinates<true>(batch_, coord)
                : interpolate_coordinates<false>(batch_, coord);
    coord_at_hand_ = coord;
    slopes_at_hand_ = with_slopes;
  }

  void look_up_indirect() {
    for (u32 stages = program_.indirect_stages; stages != 0; stages &= stages - 1)
      look_up_indirect(std::countr_zero(stages));
  }

  void look_up_indirect(u32 stage) {
    const IndirectLookup& lookup = program_.indirect_lookups[stage];
    const bool with_slopes = wants_slopes(lookup.map);
    need_coordinates(lookup.coord, with_slopes);
    if (lookup.shift[0] != 0 || lookup.shift[1] != 0) {
      const auto shift = [&](PerPixel<s32>& values, u32 axis) VAQUITA_INLINE {
        for (u32 i = 0; i < count_; i += lanes)
          store(ShiftRightSame(load(&values[i]), lookup.shift[axis]), &values[i]);
      };
      shift(batch_.coordinates.u, 0);
      shift(batch_.coordinates.v, 1);
      if (with_slopes) {
        shift(batch_.slopes.u_per_x, 0);
        shift(batch_.slopes.u_per_y, 0);
        shift(batch_.slopes.v_per_x, 1);
        shift(batch_.slopes.v_per_y, 1);
      }
      coord_at_hand_.reset();
    }
    const std::optional<LookupTrace> trace =
        sample_map(lookup.map, batch_.coordinates, batch_.indirect_texels[stage].data());
    if (trace) traced_->trace.indirect_lookups.push_back(*trace);
  }

  void look_up(u32 stage) {
    const StageLookup& lookup = program_.stages[stage];
    const bool with_slopes = lookup.samples && wants_slopes(lookup.map);
    need_coordinates(lookup.coord, with_slopes && !lookup.lod_follows_offset);
    Coordinates& at = lookup.direct ? batch_.coordinates : batch_.offset_coordinates;
    if (!lookup.direct)
      offset_coordinates(lookup.indirect, offsets_of(lookup), batch_.coordinates, count_, at);
    if (with_slopes && lookup.lod_follows_offset) {
      for (u32 first = 0; first < count_; first += block_pixels) {
        put_slopes(load_block(&at.u[first]), load_block(&at.v[first]), batch_.slopes,
                   [first](const Block<Ints>& values, PerPixel<s32>& array)
                       VAQUITA_INLINE { store_block(values, &array[first]); });
      }
      slopes_at_hand_ = false;
    }
    if (!lookup.samples) return;
    const std::optional<LookupTrace> trace =
        sample_map(lookup.map, at, counters_ == nullptr ? batch_.texels.data() : nullptr);
    if (trace) traced_->trace.stages[stage].lookup = trace;
  }

  /// Makes one look-up, or with null `texels` only counts it. Returns a trace if one is wanted.
  std::optional<LookupTrace> sample_map(u32 map, const Coordinates& at, Argb* texels) {
    const Sampler& sampler = state_.sampler(map);
    if (texels != nullptr) sample(sampler, at, batch_.slopes, count_, texels);
    if (counters_ != nullptr) counters_->count(map, at, batch_.slopes);
    if (first_lods_ != nullptr)
      find_lods(sampler, batch_.slopes, count_, std::exchange(first_lods_, nullptr));
    if (traced_ == nullptr || texels == nullptr) return {};
    PerPixel<s32> lods{};
    find_lods(sampler, batch_.slopes, count_, lods.data());
    const u32 pixel = traced_->pixel;
    return LookupTrace{map, at.u[pixel], at.v[pixel], lods[pixel], to_rgba(texels[pixel])};
  }

  void trace_varyings() {
    FragmentTrace& trace = traced_->trace;
    trace.stages.resize(program_.stage_count);
    for (u32 channel = 0; channel < 2; ++channel) {
      interpolate_color(batch_, channel);
      trace.colors[channel] = to_rgba(batch_.colors[traced_->pixel]);
    }
    for (u32 coord = 0; (program_.varyings.coords >> coord) != 0; ++coord) {
      need_coordinates(coord, false);
      trace.tex_coords.push_back(
          {static_cast<float>(batch_.coordinates.u[traced_->pixel]) / texel_unit,
           static_cast<float>(batch_.coordinates.v[traced_->pixel]) / texel_unit});
    }
  }

  void trace_operands(const Instruction& instruction) const {
    if (traced_ == nullptr) return;
    StageTrace& stage = traced_->trace.stages[instruction.argument / traced_colors_per_stage];
    TevValue& value = *std::array{&stage.a, &stage.b, &stage.c, &stage.d,
                                  &stage.result}[instruction.argument % traced_colors_per_stage];
    for (u32 i = 0; i < 4; ++i)
      value[i] = static_cast<s16>(
          batch_.temporaries[instruction.in[i]][place_in_temporary(traced_->pixel)]);
  }

  Batch& batch_;
  const PixelState& state_;
  const Program& program_;
  u32 count_;
  const TraceTarget* traced_;
  s32* first_lods_;
  LookupCounter* counters_ = nullptr;
  std::optional<u32> coord_at_hand_;
  bool slopes_at_hand_ = false;
};

}  // namespace

void count_lookups(Batch& batch, LookupCounter& counters) { Shader(batch).count_lookups(counters); }

const Argb* shade(Batch& batch, const TraceTarget* traced, s32* first_lods) {
  Shader shader(batch, traced, first_lods);
  Argb* colors = shader.run_program();
  shader.run_post_tev(colors);
  return colors;
}

}  // namespace vaquita::core::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
