// Where a vertex's attributes come from: the stream, arrays in memory, or earlier vertices.
#pragma once

#include <vaquita/gx/memory.hpp>

#include "base/simd/block.hpp"
#include "gx/vertex_inputs.hpp"

namespace vaquita::core {

/// The attributes that the hardware remembers, and uses for vertices that lack them.
struct VertexInputs {
  std::array<std::array<float, 3>, 3> normals{};
  std::array<Argb, 2> colors{};
};

/// A vertex with no normal gets the last one sent, and one with no colour gets the colour of 16
/// coloured vertices ago. Evidence: console reports (dolphin-emu/dolphin pulls 9842 and 13074).
/// Test: "A vertex with no colour gets the one sent 16 colours ago".
class VertexHistory {
 public:
  static constexpr u32 color_depth = 16;

  VertexHistory();
  void remember_normals(const VertexInputs& vertex, u32 count);
  void remember_color(u32 input, Argb color);
  /// What a vertex gets now for the attributes that it lacks.
  VertexInputs remembered() const;

 private:
  std::array<std::array<float, 3>, 3> normals_{};
  std::array<std::array<Argb, color_depth>, 2> colors_{};
  std::array<u32, 2> oldest_{};
};

struct VertexArray {
  const u8* start = nullptr;
  u32 stride = 0;
  u32 room = 0;  ///< How many bytes of memory there are from `start` on.
};

struct FetchState {
  VertexLayout layout;
  std::array<VertexArray, attribute_count> arrays{};
  bool reads_memory = false;
  /// Whether some index, if it were large enough, would reach past the end of memory.
  bool can_overrun = false;

  FetchState(const VertexLayout& vertex_layout, const Registers& registers, const Memory& memory);
};

}  // namespace vaquita::core
