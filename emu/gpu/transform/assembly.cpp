// Primitive assembly: a draw's vertices become a list of faces.
#include "gpu/transform/scratch.hpp"
#include "gx/faces.hpp"

namespace vaquita::core {
namespace {

/// The primitive is a constant, so that the loop has no choice to make.
template <Primitive Kind>
void add_faces(const VertexRun& run, u32 first, GeometryScratch& scratch) {
  const u32 faces = face_count(Kind, run.count);
  Face* face = scratch.faces.extend(faces);
  for (u32 number = 0; number < faces; ++number) {
    const std::array<u32, 3> v = face_corners(Kind, number);
    face[number] = {{first + v[0], first + v[1], first + v[2]},
                    {run.origin.draw, static_cast<u16>(run.origin.primitive + number)}};
  }
}

}  // namespace

void assemble(const VertexRun& run, GeometryScratch& scratch) {
  const u32 first = scratch.sources.size();
  const u32 count = run.count;
  const u32 size = run.state->fetch->layout.size;
  const u8** sources = scratch.sources.extend(count);
  for (u32 vertex = 0; vertex < count; ++vertex) sources[vertex] = run.vertices + vertex * size;

  switch (run.primitive) {
    case Primitive::quads:
    case Primitive::quads2:
      return add_faces<Primitive::quads>(run, first, scratch);
    case Primitive::triangles:
      return add_faces<Primitive::triangles>(run, first, scratch);
    case Primitive::triangle_strip:
      return add_faces<Primitive::triangle_strip>(run, first, scratch);
    case Primitive::triangle_fan:
      sources[0] = run.hub;
      return add_faces<Primitive::triangle_fan>(run, first, scratch);
    case Primitive::lines:
      return add_faces<Primitive::lines>(run, first, scratch);
    case Primitive::line_strip:
      return add_faces<Primitive::line_strip>(run, first, scratch);
    case Primitive::points:
      return add_faces<Primitive::points>(run, first, scratch);
  }
}

}  // namespace vaquita::core
