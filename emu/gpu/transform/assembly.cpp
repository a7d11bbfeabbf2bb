// Primitive assembly: which vertices make each triangle, line or point.
#include "gpu/transform/scratch.hpp"

namespace vaquita::core {

void assemble(const VertexRun& run, GeometryScratch& scratch) {
  const u32 first = scratch.sources.size();
  const u32 count = run.count;
  const u32 size = run.state->fetch->layout.size;
  const u8** sources = scratch.sources.extend(count);
  for (u32 vertex = 0; vertex < count; ++vertex) sources[vertex] = run.vertices + vertex * size;

  const auto add = [&](u32 faces, auto vertices_of) {
    Face* face = scratch.faces.extend(faces);
    for (u32 number = 0; number < faces; ++number) {
      const std::array<u32, 3> v = vertices_of(number);
      face[number] = {{first + v[0], first + v[1], first + v[2]},
                      {run.origin.draw, static_cast<u16>(run.origin.primitive + number)}};
    }
  };
  switch (run.primitive) {
    case Primitive::quads:
    case Primitive::quads2:
      // Three vertices left over still make a triangle.
      // Evidence: The Wind Waker relies on it.
      // Test: "Each primitive is the triangles or lines that it stands for".
      return add(count / 4 * 2 + (count % 4 == 3 ? 1 : 0), [](u32 n) {
        return std::array{n / 2 * 4, n / 2 * 4 + 1 + n % 2, n / 2 * 4 + 2 + n % 2};
      });
    case Primitive::triangles:
      return add(count / 3, [](u32 n) { return std::array{3 * n, 3 * n + 1, 3 * n + 2}; });
    case Primitive::triangle_strip:
      return add(std::max(count, 2U) - 2, [](u32 n) {
        return std::array{n, n + 1 + n % 2, n + 2 - n % 2};
      });
    case Primitive::triangle_fan:
      sources[0] = run.hub;
      return add(std::max(count, 2U) - 2, [](u32 n) { return std::array{0U, n + 1, n + 2}; });
    case Primitive::lines:
      return add(count / 2, [](u32 n) { return std::array{2 * n, 2 * n + 1, 2 * n + 1}; });
    case Primitive::line_strip:
      return add(count - 1, [](u32 n) { return std::array{n, n + 1, n + 1}; });
    case Primitive::points:
      return add(count, [](u32 n) { return std::array{n, n, n}; });
  }
}

}  // namespace vaquita::core
