// Primitive assembly: a draw's vertices become a list of faces.
#include <cstring>
#include <numeric>

#include "gpu/transform/scratch.hpp"
#include "gx/faces.hpp"

namespace vaquita::core {
namespace {

/// For each vertex of a run, its number in the scratch space.
using VertexNumbers = std::array<u32, VertexRun::most_vertices>;

const u8* vertex_of(const VertexRun& run, u32 vertex, u32 size) {
  return vertex == 0 && run.primitive == Primitive::triangle_fan ? run.hub
                                                                 : run.vertices + vertex * size;
}

void add_every_vertex(const VertexRun& run, u32 size, GeometryScratch& scratch,
                      VertexNumbers& numbers) {
  std::iota(numbers.begin(), numbers.begin() + run.count, scratch.sources.size());
  const u8** sources = scratch.sources.extend(run.count);
  for (u32 vertex = 0; vertex < run.count; ++vertex) sources[vertex] = vertex_of(run, vertex, size);
}

/// An indexed mesh sends most of its vertices between two and six times. The same bytes under the
/// same state give the same result, so one that is found again is transformed only once.
void add_new_vertices(const VertexRun run, u32 size, GeometryScratch& scratch,
                      VertexNumbers& numbers) {
  std::array<u8, sizeof(VertexKey)> own_bytes{};
  std::fill_n(own_bytes.begin(), size, 0xFF);
  const auto mask = std::bit_cast<VertexKey>(own_bytes);

  u32 count = scratch.sources.size();
  const u8** sources = scratch.sources.extend(run.count) - count;
  if (!scratch.seen) scratch.seen = std::make_unique<SeenVertices>();
  SeenVertices& seen = *scratch.seen;
  for (u32 vertex = 0; vertex < run.count; ++vertex) {
    const u8* bytes = vertex_of(run, vertex, size);
    VertexKey key;
    std::memcpy(&key, bytes, sizeof key);
    key = {key[0] & mask[0], key[1] & mask[1]};
    // The vertex is written as a new one in any case, which saves an unpredictable branch.
    u16& latest = seen.latest[SeenVertices::hash(key)];
    const u32 candidate = latest;
    const VertexKey known = seen.keys[candidate];
    const bool is_new =
        ((known[0] ^ key[0]) | (known[1] ^ key[1]) | (candidate >= count ? 1 : 0)) != 0;
    sources[count] = bytes;
    seen.keys[count] = key;
    numbers[vertex] = candidate + ((count - candidate) & (is_new ? ~0U : 0));
    latest = static_cast<u16>(numbers[vertex]);
    count += is_new ? 1 : 0;
  }
  scratch.sources.drop_back(scratch.sources.size() - count);
}

/// The primitive is a constant, so that the loop has no choice to make.
template <Primitive Kind>
void add_faces(const VertexRun& run, const VertexNumbers& numbers, GeometryScratch& scratch) {
  const u32 faces = face_count(Kind, run.count);
  const Origin first = run.origin;
  Face* face = scratch.faces.extend(faces);
  for (u32 number = 0; number < faces; ++number) {
    const std::array<u32, 3> v = face_corners(Kind, number);
    face[number] = {{numbers[v[0]], numbers[v[1]], numbers[v[2]]},
                    {first.draw, static_cast<u16>(first.primitive + number)}};
  }
}

}  // namespace

void assemble(const VertexRun& run, GeometryScratch& scratch) {
  const VertexLayout& layout = run.state->fetch->layout;
  VertexNumbers numbers;
  if (layout[Attribute::position].indexed() && layout.size <= sizeof(VertexKey)) {
    add_new_vertices(run, layout.size, scratch, numbers);
  } else {
    add_every_vertex(run, layout.size, scratch, numbers);
  }

  switch (run.primitive) {
    case Primitive::quads:
    case Primitive::quads2:
      return add_faces<Primitive::quads>(run, numbers, scratch);
    case Primitive::triangles:
      return add_faces<Primitive::triangles>(run, numbers, scratch);
    case Primitive::triangle_strip:
      return add_faces<Primitive::triangle_strip>(run, numbers, scratch);
    case Primitive::triangle_fan:
      return add_faces<Primitive::triangle_fan>(run, numbers, scratch);
    case Primitive::lines:
      return add_faces<Primitive::lines>(run, numbers, scratch);
    case Primitive::line_strip:
      return add_faces<Primitive::line_strip>(run, numbers, scratch);
    case Primitive::points:
      return add_faces<Primitive::points>(run, numbers, scratch);
  }
}

}  // namespace vaquita::core
