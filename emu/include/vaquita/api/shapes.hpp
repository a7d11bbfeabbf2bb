// Indexed triangles with normals and texture coordinates, centred on the origin.
#pragma once

#include <vaquita/api/geometry.hpp>

namespace vaquita::shapes {

struct SurfacePoint {
  Vec3 position{};
  Vec3 normal{};
};

/// A grid of cells bent by a function of (u, v). From the front, u runs right and v runs down.
Geometry surface(int columns, int rows, const std::function<SurfacePoint(Vec2)>& point_at);

/// From -1 to 1 in x and y, facing +z.
Geometry square(int divisions = 1);
/// From -1 to 1 in x and z, facing up.
Geometry plane(int divisions = 1);
/// From -1 to 1. Each face shows the whole texture.
Geometry cube(int divisions = 1);
/// Of radius 1.
Geometry sphere(int segments = 32);
/// Of radius 1, from -1 to 1 in y, with caps.
Geometry cylinder(int segments = 32, int rings = 1);
/// A tube of radius `thickness`, bent round the y axis in a ring of radius 1.
Geometry torus(float thickness = 0.4F, int segments = 48);

}  // namespace vaquita::shapes
