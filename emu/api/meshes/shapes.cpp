#include <vaquita/api/shapes.hpp>

#include "base/require.hpp"

namespace vaquita::shapes {
namespace {

/// Once round the y axis as u goes from 0 to 1, with the seam at the back.
Vec3 outward(float u) { return {-sine(360 * u), 0, -cosine(360 * u)}; }

}  // namespace

Geometry surface(int columns, int rows, const std::function<SurfacePoint(Vec2)>& point_at) {
  require(columns > 0 && rows > 0, "a shape cannot have {} by {} cells", columns, rows);
  Geometry geometry;
  const auto row_length = static_cast<u32>(columns + 1);
  for (int row = 0; row <= rows; ++row) {
    for (int column = 0; column <= columns; ++column) {
      const Vec2 uv{static_cast<float>(column) / static_cast<float>(columns),
                    static_cast<float>(row) / static_cast<float>(rows)};
      const SurfacePoint point = point_at(uv);
      const auto here = static_cast<u32>(geometry.positions.size());
      geometry.positions.push_back(point.position);
      geometry.normals.push_back(point.normal);
      geometry.uvs.push_back(uv);
      if (row == 0 || column == 0) continue;
      const u32 above = here - row_length;
      geometry.indices.insert(geometry.indices.end(),
                              {above - 1, here - 1, here, above - 1, here, above});
    }
  }
  return geometry;
}

Geometry square(int divisions) {
  return surface(divisions, divisions, [](Vec2 uv) {
    return SurfacePoint{{2 * uv.x - 1, 1 - 2 * uv.y, 0}, {0, 0, 1}};
  });
}

Geometry plane(int divisions) { return transformed(square(divisions), rotate_x(-90)); }

Geometry cube(int divisions) {
  const Geometry front = transformed(square(divisions), translate({0, 0, 1}));
  std::vector<Geometry> faces;
  for (const Matrix& turn :
       {Matrix{}, rotate_y(90), rotate_y(180), rotate_y(270), rotate_x(90), rotate_x(-90)}) {
    faces.push_back(transformed(front, turn));
  }
  return merged(faces);
}

Geometry sphere(int segments) {
  return surface(segments, (segments + 1) / 2, [](Vec2 uv) {
    const Vec3 point = outward(uv.x) * sine(180 * uv.y) + Vec3{0, cosine(180 * uv.y), 0};
    return SurfacePoint{point, point};
  });
}

Geometry cylinder(int segments, int rings) {
  const Geometry side = surface(segments, rings, [](Vec2 uv) {
    return SurfacePoint{outward(uv.x) + Vec3{0, 1 - 2 * uv.y, 0}, outward(uv.x)};
  });
  const Geometry cap = surface(segments, 1, [](Vec2 uv) {
    return SurfacePoint{outward(uv.x) * uv.y + Vec3{0, 1, 0}, {0, 1, 0}};
  });
  return merged({side, cap, transformed(cap, scale({1, -1, 1}))});
}

Geometry torus(float thickness, int segments) {
  return surface(segments, (segments + 1) / 2, [thickness](Vec2 uv) {
    const Vec3 normal = outward(uv.x) * -cosine(360 * uv.y) + Vec3{0, sine(360 * uv.y), 0};
    return SurfacePoint{outward(uv.x) + normal * thickness, normal};
  });
}

}  // namespace vaquita::shapes
