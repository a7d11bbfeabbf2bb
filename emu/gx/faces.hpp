// Which vertices of a draw make each of its faces: its triangles, lines or points.
#pragma once

#include <algorithm>
#include <array>
#include <vaquita/registers/enums.hpp>

namespace vaquita {

constexpr u32 face_count(Primitive primitive, u32 vertices) {
  switch (primitive) {
    case Primitive::quads:
    case Primitive::quads2:
      // Three vertices left over still make a triangle.
      // Evidence: The Wind Waker relies on it.
      // Test: "Each primitive is the triangles or lines that it stands for".
      return vertices / 4 * 2 + (vertices % 4 == 3 ? 1 : 0);
    case Primitive::triangles:
      return vertices / 3;
    case Primitive::triangle_strip:
    case Primitive::triangle_fan:
      return std::max(vertices, 2U) - 2;
    case Primitive::lines:
      return vertices / 2;
    case Primitive::line_strip:
      return std::max(vertices, 1U) - 1;
    default:
      return vertices;
  }
}

/// The corners of face `n`. A line or a point repeats its last vertex.
constexpr std::array<u32, 3> face_corners(Primitive primitive, u32 n) {
  switch (primitive) {
    case Primitive::quads:
    case Primitive::quads2:
      return {n / 2 * 4, n / 2 * 4 + 1 + n % 2, n / 2 * 4 + 2 + n % 2};
    case Primitive::triangles:
      return {3 * n, 3 * n + 1, 3 * n + 2};
    case Primitive::triangle_strip:
      return {n, n + 1 + n % 2, n + 2 - n % 2};
    case Primitive::triangle_fan:
      return {0, n + 1, n + 2};
    case Primitive::lines:
      return {2 * n, 2 * n + 1, 2 * n + 1};
    case Primitive::line_strip:
      return {n, n + 1, n + 1};
    default:
      return {n, n, n};
  }
}

}  // namespace vaquita
