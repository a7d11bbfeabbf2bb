// The top of the transform unit: from a vertex's bytes to its place in eye space, its colours and
// its texture coordinates.
#include "gpu/transform/fetch.hpp"
#include "gpu/transform/geometry_kernels.hpp"
#include "gpu/transform/lighting.hpp"

HWY_BEFORE_NAMESPACE();
namespace vaquita::core::HWY_NAMESPACE {
namespace {

/// Works on one vector of vertices.
class Transformer {
 public:
  Transformer(const DrawState& draw, const u8* const* vertices, VertexTrace* trace)
      : draw_(draw), state_(*draw.transform), fetch_(*draw.fetch, vertices), trace_(trace) {}

  HWY_INLINE void run(Row* eye, Row* varyings, u32 stride) {
    position_ = fetch_.numbers(Attribute::position);
    surface_.position = transform(*draw_.matrices, 0, state_.position_row, position_, 3);
    surface_.normal = state_.uses_normal ? normalized(transform_normal(normal(0))) : splat3({});
    scatter(Four<Floats>{surface_.position.x, surface_.position.y, surface_.position.z,
                         surface_.normal.x},
            [eye](u32 lane) { return eye + lane; });

    const auto emit = [&](const Four<Floats>& values) VAQUITA_INLINE {
      scatter(values, [varyings, stride](u32 lane) { return varyings + lane * stride; });
      ++varyings;
    };
    const Floats zero = Zero(floats);
    for (u32 channel = 0; channel < 2; ++channel) {
      if ((state_.needed.colors >> channel & 1) != 0) {
        lit_[channel] = light_channel(state_.channels[channel], channel, draw_, surface_,
                                      color(channel), trace_);
      }
      if ((state_.varyings.colors >> channel & 1) != 0) {
        const Four<Floats>& rgba = lit_[channel];
        emit(channel < state_.channel_count ? Four<Floats>{rgba[2], rgba[1], rgba[0], rgba[3]}
                                            : Four<Floats>{zero, zero, zero, zero});
      }
    }
    for (u32 remaining = state_.needed.coords; remaining != 0; remaining &= remaining - 1) {
      const u32 coord = std::countr_zero(remaining);
      if (trace_ != nullptr) trace_->texgens.emplace_back();
      const Vector3 stq = coords_[coord] = generate(coord);
      if (trace_ != nullptr) trace_->texgens.back().result = first_lane(stq);
      const std::array<float, 2> scale = draw_.constants->scale(coord);
      if ((state_.varyings.coords >> coord & 1) != 0)
        emit({stq.x * splat(scale[0]), stq.y * splat(scale[1]), stq.z, splat(1.0F)});
    }
  }

  /// Adds to the trace what run() does not note as it goes.
  void finish_trace() {
    const auto first_color = [](const Four<Ints>& c) VAQUITA_INLINE {
      return to_rgba(GetLane(pixels_of(c[0], c[1], c[2], c[3])));
    };
    const std::optional<u32> row_offset = fetch_.matrix_index_offset(0);
    trace_->position = first_lane(position_);
    trace_->normal = first_lane(normal(0));
    trace_->matrix_row = row_offset ? fetch_.matrix_index(0, *row_offset) : state_.position_row;
    trace_->eye = first_lane(surface_.position);
    if (trace_->normal != std::array<float, 3>{})
      trace_->eye_normal = first_lane(normalized(transform_normal(normal(0))));
    for (u32 channel = 0; channel < 2; ++channel) {
      trace_->colors[channel] = first_color(vertex_color(channel));
      if ((state_.needed.colors >> channel & 1) == 0) continue;
      const Four<Floats>& lit = lit_[channel];
      trace_->lit_colors[channel] =
          first_color({truncate(lit[0]), truncate(lit[1]), truncate(lit[2]), truncate(lit[3])});
    }
    for (u32 coord = 0; coord < 8; ++coord) {
      const Vector3 st = input_coordinate(coord);
      trace_->tex_coords[coord] = {GetLane(st.x), GetLane(st.y)};
    }
  }

 private:
  Vector3 normal(u32 which) const {
    return which < normal_count(draw_.fetch->layout) ? fetch_.numbers(Attribute::normal, which)
                                                     : splat3(state_.remembered.normals[which]);
  }

  Four<Ints> vertex_color(u32 input) const {
    const std::optional<Attribute> attribute = color_attribute(draw_.fetch->layout, input);
    return attribute ? fetch_.color(*attribute)
                     : channels_of(splat(state_.remembered.colors[input]));
  }

  HWY_INLINE Four<Ints> color(u32 input) const {
    return (state_.colors_read >> input & 1) != 0 ? vertex_color(input) : channels_of(Zero(words));
  }

  Vector3 input_coordinate(u32 number) const {
    return fetch_.numbers(static_cast<Attribute>(static_cast<u32>(Attribute::tex0) + number));
  }

  /// Multiplies by the `count` rows that the vertex's matrix index `which` names, or else by those
  /// from `row`. A third component that gets no row is 1.
  template <bool Translate = true>
  HWY_INLINE Vector3 transform(const Matrices& rows, u32 which, u32 row, const Vector3& v,
                               u32 count) const {
    const std::optional<u32> offset = fetch_.matrix_index_offset(which);
    const auto component = [&](u32 i) VAQUITA_INLINE {
      const Row& shared = rows[row + i];
      const Four<Floats> m = offset ? gather_rows(rows, *offset, i)
                                    : Four<Floats>{splat(shared[0]), splat(shared[1]),
                                                   splat(shared[2]), splat(shared[3])};
      const Floats product = dot({m[0], m[1], m[2]}, v);
      return Translate ? product + m[3] : product;
    };
    return {component(0), component(1), count == 3 ? component(2) : splat(1.0F)};
  }

  HWY_NOINLINE Four<Floats> gather_rows(const Matrices& rows, u32 index_offset, u32 row) const {
    return gather(floats, [&](u32 lane) VAQUITA_INLINE {
      return &rows[fetch_.matrix_index(lane, index_offset) + row];
    });
  }

  HWY_INLINE Vector3 transform_normal(const Vector3& direction) const {
    return transform<false>(*draw_.normal_matrices, 0, state_.position_row, direction, 3);
  }

  HWY_INLINE Vector3 source_of(xf::TexGen generator) const {
    const Floats one = splat(1.0F);
    Vector3 v = splat3({0, 0, 1});
    if (generator.source == TexGenSource::position) {
      v = position_;
    } else if (generator.source == TexGenSource::normal) {
      v = normal(0);
    } else if (generator.source == TexGenSource::binormal ||
               generator.source == TexGenSource::tangent) {
      v = normal(generator.source == TexGenSource::binormal ? 1 : 2);
    } else if (generator.source >= TexGenSource::tex0 && generator.source <= TexGenSource::tex7) {
      v = input_coordinate(static_cast<u32>(generator.source) -
                           static_cast<u32>(TexGenSource::tex0));
      v.z = one;
    }
    // A NaN acts as 1.
    // Evidence: a shipped game relies on it.
    // Test: "A NaN in a texgen's source counts as one".
    const auto number = [one](Floats value)
                            VAQUITA_INLINE { return IfThenElse(IsNaN(value), one, value); };
    return {number(v.x), number(v.y), generator.input == TexGenInput::abc1 ? number(v.z) : one};
  }

  HWY_INLINE Vector3 generate_by_matrix(u32 coord) const {
    // A vertex has matrix indices 0 to 8, and none for a post-transform.
    constexpr u32 no_vertex_index = 9;
    const TexGenState& texgen = state_.texgens[coord];
    const Vector3 source = source_of(texgen.generator);
    Vector3 v = transform(*draw_.matrices, coord + 1, texgen.row, source,
                          texgen.generator.output == TexGenOutput::stq ? 3 : 2);
    if (trace_ != nullptr) trace_->texgens.back() = {first_lane(source), first_lane(v)};
    if (state_.post_transform) {
      v = transform(*draw_.post_matrices, no_vertex_index, texgen.post.row,
                    texgen.post.normalize ? normalized(v) : v, 3);
    }
    // With q = 0 there is no division, and s and t are halved and clamped.
    // Evidence: inferred from games.
    // Test: "Where q is zero, s and t are halved and clamped".
    const auto flat = v.z == Zero(floats);
    const auto limited = [&](Floats value) VAQUITA_INLINE {
      return IfThenElse(flat, clamp(value * splat(0.5F), -1.0F, 1.0F), value);
    };
    return {limited(v.x), limited(v.y), v.z};
  }

  HWY_INLINE Vector3 generate(u32 coord) const {
    const xf::TexGen generator = state_.texgens[coord].generator;
    if (generator.type == TexGenType::emboss) {
      const Vector3 base =
          generator.emboss_source < coord ? coords_[generator.emboss_source] : splat3({0, 0, 1});
      const Vector3 toward =
          ray_to(draw_.lights->lights[generator.emboss_light], surface_.position).direction;
      return {base.x + dot(toward, transform_normal(normal(1))),
              base.y + dot(toward, transform_normal(normal(2))), base.z};
    }
    if (generator.type == TexGenType::color0 || generator.type == TexGenType::color1) {
      const Four<Floats>& lit = lit_[generator.type == TexGenType::color0 ? 0 : 1];
      return {lit[0] / splat(255.0F), lit[1] / splat(255.0F), splat(1.0F)};
    }
    return generate_by_matrix(coord);
  }

  const DrawState& draw_;
  const TransformState& state_;
  Fetcher fetch_;
  VertexTrace* trace_;
  Vector3 position_;
  Surface surface_;
  std::array<Four<Floats>, 2> lit_;
  std::array<Vector3, 8> coords_;
};

}  // namespace

void transform_vertices(GeometryScratch& scratch, const DrawState& state, VertexTrace* trace) {
  const u32 end = scratch.sources.size();
  const u32 start = scratch.add_vertices(end - scratch.clip.size());
  // The spare lanes of the last vector read a real vertex.
  std::fill_n(&scratch.sources[end], lanes, scratch.sources[start]);
  for (u32 first = start; first < end; first += lanes) {
    Transformer transformer(state, &scratch.sources[first], trace);
    transformer.run(&scratch.clip[first], scratch.varyings_of(first), scratch.varying_count);
    if (trace != nullptr) transformer.finish_trace();
  }
}

VertexInputs fetch_vertex(const FetchState& fetch, const u8* vertex) {
  std::array<const u8*, lanes> vertices;
  vertices.fill(vertex);
  const Fetcher fetcher(fetch, vertices.data());
  VertexInputs inputs;
  for (u32 which = 0; which < normal_count(fetch.layout); ++which) {
    inputs.normals[which] = first_lane(fetcher.numbers(Attribute::normal, which));
  }
  for (u32 input = 0; input < 2; ++input) {
    if (const std::optional<Attribute> attribute = color_attribute(fetch.layout, input)) {
      const Four<Ints> color = fetcher.color(*attribute);
      inputs.colors[input] = GetLane(pixels_of(color[0], color[1], color[2], color[3]));
    }
  }
  return inputs;
}

}  // namespace vaquita::core::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
