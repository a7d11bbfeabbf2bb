// Runs a batch through its program.
#include <utility>

#include "base/simd/argb.hpp"
#include "gpu/raster/interpolation.hpp"
#include "gpu/raster/raster_kernels.hpp"
#include "gpu/tev/tev_kernels.hpp"
#include "gpu/texture/sampling.hpp"

HWY_BEFORE_NAMESPACE();
namespace vaquita::core::HWY_NAMESPACE {
namespace {

/// Calls `visitor(triangle, position, index, chosen)` for each vector of each triangle's share of
/// the batch. Positions are measured from the origin of `plane_of(triangle)`.
template <class PlaneOf, class Visitor>
HWY_INLINE void for_each_visit(const Batch& batch, const PlaneOf& plane_of,
                               const Visitor& visitor) {
  const TilePoints points(batch.tile);
  for (const Visit& shared : batch.used_visits()) {
    const Visit visit = shared;
    HWY_UNROLL(4)
    for (u32 lane = 0; lane < block_pixels; lane += lanes) {
      visitor(*visit.triangle, points.from(plane_of(*visit.triangle), visit.block, lane),
              visit.first_pixel + lane, lanes_of(visit.lanes, lane));
    }
  }
}

constexpr auto own_plane = [](const Triangle& triangle) -> const DepthPlane& {
  return triangle.depth;
};

void interpolate_color(Batch& batch, u32 channel) {
  const u32 row = batch.state->program->varyings.color_row(channel);
  for_each_visit(batch, own_plane,
                 [&](const Triangle& triangle, const Position& at, u32 index, Choice chosen)
                     VAQUITA_INLINE {
                       const auto level = [&](u32 which) VAQUITA_INLINE {
                         return truncate(value_at(triangle.planes(row), which, at));
                       };
                       store_where(chosen, pixels_of(level(0), level(1), level(2), level(3)),
                                   &batch.colors[index]);
                     });
}

template <bool WithSlopes>
void interpolate_coordinates(Batch& batch, u32 coord) {
  const u32 row = batch.state->program->varyings.coord_row(coord);
  for_each_visit(
      batch, own_plane,
      [&](const Triangle& triangle, const Position& at, u32 index, Choice chosen) VAQUITA_INLINE {
        const Planes& planes = triangle.planes(row);
        Floats q = value_at(planes, 2, at);
        // With q = 0 only the perspective is undone.
        if (const auto flat = q == Zero(floats); HWY_UNLIKELY(!AllFalse(floats, flat)))
          q = IfThenElse(flat, value_at(planes, 3, at), q);
        const Floats per_q = splat(1.0F) / q;
        const Ints u = sign_extend24(truncate(value_at(planes, 0, at) * per_q));
        const Ints v = sign_extend24(truncate(value_at(planes, 1, at) * per_q));
        store_where(chosen, u, &batch.coordinates.u[index]);
        store_where(chosen, v, &batch.coordinates.v[index]);
        if constexpr (WithSlopes) store_slopes(chosen, u, v, batch.slopes, index);
      });
}

/// At a sample, or else at the evaluation point.
void interpolate_depth(Batch& batch, std::optional<u32> sample, s32* depths) {
  for_each_visit(
      batch, depth_plane_of,
      [&](const Triangle& triangle, const Position& at, u32 index, Choice chosen) VAQUITA_INLINE {
        const Position point =
            sample ? at_sample(at, *batch.state->setup, *sample, index % block_pixels) : at;
        store_where(chosen, depth_at(depth_plane_of(triangle), point), depths + index);
      });
}

class Shader {
 public:
  explicit Shader(Batch& batch, const Probe* probe = nullptr, s32* first_lods = nullptr)
      : batch_(batch),
        state_(*batch.state),
        program_(*state_.program),
        count_(batch.pixel_count()),
        probe_(probe),
        first_lods_(first_lods) {}

  /// Goes only as far as the addresses of the look-ups.
  void meter_lookups(Meter& meter) {
    meter_ = &meter;
    look_up_indirect();
    for (const Step& step : program_.steps) {
      if (step.kind == StepKind::texture) look_up(step.argument);
    }
  }

  Argb* combine() {
    if (probe_ != nullptr) trace_varyings();
    look_up_indirect();
    Argb* source = nullptr;
    for (const Step& step : program_.steps) {
      if (step.kind == StepKind::color) {
        interpolate_color(batch_, step.argument);
        source = batch_.colors.data();
      } else if (step.kind == StepKind::texture) {
        look_up(step.argument);
        source = batch_.texels.data();
      } else if (step.kind == StepKind::bump) {
        const StageLookup& stage = program_.stages[step.argument];
        source = batch_.colors.data();
        extract_bump_alpha(stage.indirect.command, stage.normalized_bump, offsets_of(stage), count_,
                           source);
      } else {
        step.kind == StepKind::tap ? tap(step) : run_arithmetic(step, batch_);
        continue;
      }
      if ((step.out[0] | step.out[1] | step.out[2] | step.out[3]) != 0)
        split_into_planes(source, step.out, batch_);
    }
    if (program_.passes_through) return source;
    join_planes(program_.result, batch_, batch_.colors.data());
    return batch_.colors.data();
  }

  void finish(Argb* colors) {
    const Finishing& finishing = *state_.finishing;
    const bool foggy = finishing.fog.curve != FogCurve::off;
    if (finishing.can_discard) test_alpha(colors, batch_);
    if (foggy || state_.late_depth || probe_ != nullptr) {
      interpolate_depth(batch_, std::nullopt, batch_.depths.data());
      for (u32 sample = 0; sample < max_samples && has_sample_depths(batch_); ++sample) {
        interpolate_depth(batch_, sample, batch_.sample_depths[sample].data());
      }
      if (finishing.replaces_depth()) apply_depth_texture(batch_);
    }
    if (probe_ == nullptr) {
      if (foggy) apply_fog(colors, batch_, nullptr);
      return;
    }
    PerPixel<s32> amounts{};
    probe_->trace.combined = to_rgba(colors[probe_->pixel]);
    if (foggy) apply_fog(colors, batch_, amounts.data());
    probe_->trace.fog = amounts[probe_->pixel];
    probe_->trace.fogged = to_rgba(colors[probe_->pixel]);
  }

 private:
  const Argb* offsets_of(const StageLookup& stage) const {
    return batch_.indirect_texels[stage.indirect.command.stage].data();
  }
  bool wants_slopes(u32 map) const {
    return state_.samplers[map]->needs_lod() || meter_ != nullptr || probe_ != nullptr ||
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
    if (trace) probe_->trace.indirect_lookups.push_back(*trace);
  }

  void look_up(u32 stage) {
    const StageLookup& lookup = program_.stages[stage];
    const bool with_slopes = lookup.samples && wants_slopes(lookup.map);
    need_coordinates(lookup.coord, with_slopes && !lookup.lod_follows_offset);
    Coordinates& at = lookup.direct ? batch_.coordinates : batch_.offset_coordinates;
    if (!lookup.direct)
      offset_coordinates(lookup.indirect, offsets_of(lookup), batch_.coordinates, count_, at);
    if (with_slopes && lookup.lod_follows_offset) {
      for (u32 i = 0; i < count_; i += lanes)
        store_slopes(FirstN(ints, lanes), load(&at.u[i]), load(&at.v[i]), batch_.slopes, i);
      slopes_at_hand_ = false;
    }
    if (!lookup.samples) return;
    const std::optional<LookupTrace> trace =
        sample_map(lookup.map, at, meter_ == nullptr ? batch_.texels.data() : nullptr);
    if (trace) probe_->trace.stages[stage].lookup = trace;
  }

  std::optional<LookupTrace> sample_map(u32 map, const Coordinates& at, Argb* texels) {
    const Sampler& sampler = *state_.samplers[map];
    if (texels != nullptr) sample(sampler, at, batch_.slopes, count_, texels);
    if (meter_ != nullptr) {
      QuadDemands demands;
      find_demands(sampler, at, batch_.slopes, count_, demands);
      meter_->looked_up(batch_, map, demands);
    }
    if (first_lods_ != nullptr)
      find_lods(sampler, batch_.slopes, count_, std::exchange(first_lods_, nullptr));
    if (probe_ == nullptr || texels == nullptr) return {};
    PerPixel<s32> lods{};
    find_lods(sampler, batch_.slopes, count_, lods.data());
    const u32 pixel = probe_->pixel;
    return LookupTrace{map, at.u[pixel], at.v[pixel], lods[pixel], to_rgba(texels[pixel])};
  }

  void trace_varyings() {
    FragmentTrace& trace = probe_->trace;
    trace.stages.resize(program_.stage_count);
    for (u32 channel = 0; channel < 2; ++channel) {
      interpolate_color(batch_, channel);
      trace.colors[channel] = to_rgba(batch_.colors[probe_->pixel]);
    }
    for (u32 coord = 0; (program_.varyings.coords >> coord) != 0; ++coord) {
      need_coordinates(coord, false);
      trace.tex_coords.push_back(
          {static_cast<float>(batch_.coordinates.u[probe_->pixel]) / texel_unit,
           static_cast<float>(batch_.coordinates.v[probe_->pixel]) / texel_unit});
    }
  }

  void tap(const Step& step) const {
    if (probe_ == nullptr) return;
    StageTrace& stage = probe_->trace.stages[step.argument / 5];
    TevValue& value =
        *std::array{&stage.a, &stage.b, &stage.c, &stage.d, &stage.result}[step.argument % 5];
    for (u32 i = 0; i < 4; ++i)
      value[i] = static_cast<s16>(batch_.planes[step.in[i]][place_in_plane(probe_->pixel)]);
  }

  Batch& batch_;
  const DrawState& state_;
  const Program& program_;
  u32 count_;
  const Probe* probe_;
  s32* first_lods_;
  Meter* meter_ = nullptr;
  std::optional<u32> coord_at_hand_;
  bool slopes_at_hand_ = false;
};

}  // namespace

void meter_lookups(Batch& batch, Meter& meter) { Shader(batch).meter_lookups(meter); }

const Argb* shade(Batch& batch, const Probe* probe, s32* first_lods) {
  Shader shader(batch, probe, first_lods);
  Argb* colors = shader.combine();
  shader.finish(colors);
  return colors;
}

}  // namespace vaquita::core::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
