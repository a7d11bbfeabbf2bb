// How a vertex's colours and normals reach the transform unit.
#pragma once

#include <optional>
#include <vaquita/gx/vertex_layout.hpp>

namespace vaquita {

/// Whether a channel's colour or alpha depends on the vertex's colour.
constexpr bool reads_vertex_color(xf::ChannelControl control) {
  return control.material == ColorSource::vertex ||
         (control.lighting && control.ambient == ColorSource::vertex);
}

/// A bit for each light that shines on a channel's colour or alpha.
constexpr u32 active_lights(xf::ChannelControl control) {
  return control.lighting ? control.lights() : 0;
}

/// The attribute that feeds colour input 0 or 1, if any does. A lone colour goes to input 0,
/// whichever attribute it is.
inline std::optional<Attribute> color_attribute(const VertexLayout& layout, u32 input) {
  const bool first = layout[Attribute::color0].present();
  if (input == 0 && first) return Attribute::color0;
  if (layout[Attribute::color1].present() && input == (first ? 1 : 0)) return Attribute::color1;
  return {};
}

/// 0, 1, or 3 if the vertex has a binormal and a tangent too.
inline u32 normal_count(const VertexLayout& layout) {
  const AttributeLayout& normal = layout[Attribute::normal];
  return normal.present() ? normal.components / 3 : 0;
}

}  // namespace vaquita
