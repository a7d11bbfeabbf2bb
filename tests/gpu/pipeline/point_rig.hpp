// Shows what the transform unit makes of single vertices.
#pragma once

#include "support/gpu_test.hpp"

namespace vaquita::test {

using Vector = std::array<float, 3>;

inline float dot(Vector a, Vector b) { return a[0] * b[0] + a[1] * b[1] + a[2] * b[2]; }
inline Vector minus(Vector a, Vector b) { return {a[0] - b[0], a[1] - b[1], a[2] - b[2]}; }
inline Vector unit(Vector v) {
  const float length = std::sqrt(dot(v, v));
  return {v[0] / length, v[1] / length, v[2] / length};
}
inline Vector random_vector(Random& random, float least = -1, float most = 1) {
  return {random.real(least, most), random.real(least, most), random.real(least, most)};
}

/// Three rows of XF memory. A normal matrix uses the first three columns.
struct Matrix {
  std::array<Vector, 3> rows{};
  Vector translation{};

  explicit Matrix(Random& random)
      : rows{random_vector(random), random_vector(random), random_vector(random)},
        translation(random_vector(random)) {}

  Vector rotate(Vector v) const { return {dot(rows[0], v), dot(rows[1], v), dot(rows[2], v)}; }
  Vector apply(Vector v) const { return minus(rotate(v), minus({}, translation)); }

  void load(Script& script, u32 address) const {
    const bool normal = address >= xf::normal_matrices && address < xf::post_matrices;
    for (u32 row = 0; row < 3; ++row) {
      script.load_xf(address + row * (normal ? 3 : 4), rows[row]);
      if (!normal) script.load_floats(address + 4 * row + 3, {translation[row]});
    }
  }
};

/// Draws every point, wherever it is, on one pixel, and keeps the trace of each vertex.
class PointRig : public Rig, Observer {
 public:
  static constexpr Rect spot{8, 8, 9, 9};

  PointRig() {
    projection(ProjectionKind::orthographic, {0, -1 + 8 / 512.0F, 0, 1 - 8 / 512.0F, 0, -0.5F});
    set(bp::LinePoint{.point_size = 24});
    observing_ = gpu().observe(*this);
  }

  void put_vector(Vector v) { put(v[0], v[1], v[2]); }
  void put_color(Rgba8 color) { put(color.r, color.g, color.b, color.a); }
  Rgba8 shown() { return pixel(spot.left, spot.top); }
  /// Of the latest draw.
  const std::vector<VertexTrace>& traces() {
    gpu();
    return traces_;
  }

 private:
  void on_command(const CommandEvent& event) override {
    const auto* draw = event.command.as<command::Draw>();
    if (draw == nullptr) return;
    traces_.clear();
    for (u32 vertex = 0; vertex < draw->count; ++vertex)
      traces_.push_back(gpu().trace_vertex(*draw, vertex));
  }

  std::vector<VertexTrace> traces_;
  ObserverHandle observing_;
};

}  // namespace vaquita::test
