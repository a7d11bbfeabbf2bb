// Primitive assembly: a draw's vertices become a list of faces.
#include <cstring>

#include "base/quick_hash.hpp"
#include "gpu/transform/scratch.hpp"
#include "gx/faces.hpp"

namespace vaquita::core {
namespace {

/// For each vertex of a run, its number in the scratch space.
using VertexNumbers = std::array<u32, VertexRun::most_vertices>;

/// Calls `take(vertex, its bytes)` for each vertex of the run.
void for_each_vertex(const VertexRun& run, u32 size, const auto& take) {
  const u8* bytes = run.primitive == Primitive::triangle_fan ? run.hub : run.vertices;
  const u8* next = run.vertices + size;
  for (u32 vertex = 0, count = run.count; vertex < count; ++vertex, bytes = next, next += size)
    take(vertex, bytes);
}

void add_every_vertex(const VertexRun& run, u32 size, GeometryScratch& scratch,
                      VertexNumbers& numbers) {
  const u32 first = scratch.sources.size();
  const u8** sources = scratch.sources.extend(run.count);
  for_each_vertex(run, size, [&](u32 vertex, const u8* bytes) {
    sources[vertex] = bytes;
    numbers[vertex] = first + vertex;
  });
}

/// An indexed mesh sends most of its vertices between two and six times. The same bytes under the
/// same state give the same result, so one that is found again is transformed only once.
void add_new_vertices(const VertexRun& run, u32 size, GeometryScratch& scratch,
                      VertexNumbers& numbers) {
  static_assert(std::endian::native == std::endian::little);
  const auto first_bytes = [](u32 count) {
    return count >= 8 ? ~u64{0} : (u64{1} << 8 * count) - 1;
  };
  const u64 low_mask = first_bytes(size);
  const u64 high_mask = first_bytes(size - std::min(size, 8U));

  const u32 first = scratch.clip.size();  // Those before it had another state.
  u32 count = scratch.sources.size();
  const u8** sources = scratch.sources.extend(run.count) - count;
  if (!scratch.seen) scratch.seen = std::make_unique<SeenVertices>();
  SeenVertices& seen = *scratch.seen;
  for_each_vertex(run, size, [&](u32 vertex, const u8* bytes) {
    u64 low = 0;
    u64 high = 0;
    std::memcpy(&low, bytes, sizeof low);
    std::memcpy(&high, bytes + sizeof low, sizeof high);
    low &= low_mask;
    high &= high_mask;
    u16& latest = seen.latest[quick_hash(std::array{low + high}, seen.latest.size())];
    if (latest - first >= count - first || seen.low[latest] != low || seen.high[latest] != high) {
      sources[count] = bytes;
      seen.low[count] = low;
      seen.high[count] = high;
      latest = static_cast<u16>(count++);
    }
    numbers[vertex] = latest;
  });
  scratch.sources.drop_back(scratch.sources.size() - count);
}

/// The primitive is a constant, so that the loop has no choice to make.
template <Primitive Kind>
void add_faces(const VertexRun& run, const VertexNumbers& numbers, GeometryScratch& scratch) {
  const u32 faces = face_count(Kind, run.count);
  const Origin first = run.origin;
  Face* face = scratch.faces.extend(faces);
  const auto add = [&](u32 number) {
    const std::array<u32, 3> v = face_corners(Kind, number);
    face[number] = {{numbers[v[0]], numbers[v[1]], numbers[v[2]]},
                    {first.draw, static_cast<u16>(first.primitive + number)}};
  };
  // Strips and quads alternate between two patterns.
  for (u32 pair = 0; pair < faces / 2; ++pair) {
    add(2 * pair);
    add(2 * pair + 1);
  }
  if (faces % 2 != 0) add(faces - 1);
}

}  // namespace

void assemble(const VertexRun& run, GeometryScratch& scratch) {
  const VertexLayout& layout = run.state->fetch->layout;
  VertexNumbers numbers;
  if (layout[Attribute::position].indexed() && layout.size <= SeenVertices::longest_vertex) {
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
