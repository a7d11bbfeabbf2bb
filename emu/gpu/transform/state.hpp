// The geometry stage's parts of a DrawState.
#pragma once

#include <optional>
#include <vaquita/gx/memory.hpp>
#include <vaquita/gx/vertex_layout.hpp>

#include "gpu/handoff/triangle.hpp"
#include "gpu/handoff/varyings.hpp"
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

/// Where a draw's attributes come from.
struct FetchState {
  VertexLayout layout;
  std::array<VertexArray, attribute_count> arrays{};
  bool reads_memory = false;
  /// Whether some index, if it were large enough, would reach past the end of memory.
  bool can_overrun = false;

  FetchState(const VertexLayout& vertex_layout, const Registers& registers, const Memory& memory);
};

struct ChannelState {
  std::array<xf::ChannelControl, 2> controls;  ///< For RGB, and for alpha.
  Argb material = 0;
  Argb ambient = 0;
  bool alike = false;  ///< The two controls give each light the same weight.
};

struct TexGenState {
  xf::TexGen generator;
  xf::PostTexGen post;
  u32 row = 0;
  std::array<float, 2> scale{};  ///< From 0..1 to sampler units.
};

/// How a vertex gets its colours and texture coordinates.
struct TransformState {
  Varyings varyings;
  /// What has to be computed: the varyings, and whatever those are generated from.
  Varyings needed;
  u32 channel_count = 0;
  u32 position_row = 0;
  bool post_transform = false;
  bool uses_normal = false;
  u32 normals_read = 0;  ///< 0, 1 or 3.
  u8 colors_read = 0;    ///< A bit for each of the vertex's colour inputs.
  std::array<ChannelState, 2> channels{};
  std::array<TexGenState, 8> texgens{};
  /// For each coordinate, a bit that says whether the feature applies to it.
  u8 line_offsets = 0;
  u8 point_offsets = 0;
  std::array<u8, 2> cylindrical{};
  VertexInputs remembered;

  TransformState(const Registers& registers, Varyings wanted, const VertexInputs& from_history);
};

/// One of the three matrix memories. A new version shares with the old every group of rows that has
/// not changed, so a program can load a matrix before each draw at little cost.
struct Matrices {
  static constexpr u32 group_rows = 4;
  using Group = std::array<Row, group_rows>;

  /// Which memory: where it starts, how many rows it has, and how many words each has.
  struct Bank {
    u32 address = 0;
    u32 rows = 0;
    u32 columns = 0;
  };
  static constexpr Bank general{xf::matrices, 64, 4};
  static constexpr Bank normal{xf::normal_matrices, 32, 3};
  static constexpr Bank post{xf::post_matrices, 64, 4};

  std::array<const Group*, 16> groups{};  ///< Null where a group is out of date.

  /// Row numbers wrap at the end of the memory.
  const Row& operator[](u32 row) const {
    return (*groups[row / group_rows % groups.size()])[row % group_rows];
  }

  /// Marks as out of date the groups that hold any of `count` words from `address`, and says
  /// whether there were any.
  bool forget(Bank bank, u32 address, u32 count);
  /// Copies the groups that are out of date from the registers.
  void refresh(Bank bank, const Registers& registers, Arena& arena);
};

struct Light {
  Row color;  ///< From 0 to 255.
  std::array<float, 3> angle_attenuation;
  std::array<float, 3> distance_attenuation;
  std::array<float, 3> position;
  std::array<float, 3> direction;
};

struct Lights {
  std::array<Light, 8> lights;

  explicit Lights(const Registers& registers);
};

/// A part of the scissor box that lands inside the EFB. The scissor offset wraps at 1024, so a box
/// can have several.
/// Evidence: a console test (hwtests).
/// Test: "The scissor offset wraps, and the box does not".
struct ScissorPart {
  Rect box;      ///< On the screen.
  Point offset;  ///< What to subtract to reach the EFB.
};

/// Everything from the projection to the sample positions.
struct SetupState {
  std::array<float, 6> projection{};
  bool orthographic = false;
  std::array<float, 3> viewport_scale{};
  std::array<float, 3> viewport_offset{};
  xf::ClipDisable clip_disable;
  Cull cull{};
  bp::LinePoint line_point;

  Point scissor_offset;
  Rect bounds;  ///< Round all the scissor_parts.
  u32 scissor_part_count = 0;
  std::array<ScissorPart, 9> scissor_parts{};

  u32 samples = 1;
  /// From a block's corner to each of its samples, in twelfths of a pixel.
  std::array<PerLane<u8>, max_samples> sample_x{};
  std::array<PerLane<u8>, max_samples> sample_y{};
  static constexpr std::array<PerLane<u8>, 2> pixel_centers{
      per_lane<u8>([](u32 lane) { return subpixels * lane_x(lane) + subpixels / 2; }),
      per_lane<u8>([](u32 lane) { return subpixels * lane_y(lane) + subpixels / 2; })};
  u32 writable_lanes = 0;  ///< Those of the rows that the field mask lets through.
  /// Neither the scissor nor the field mask divides a block.
  bool whole_blocks = false;
  std::optional<DepthPlane> frozen_depth;  ///< Set under z-freeze.

  SetupState(const Registers& registers, const DepthPlane& last_plane);

  /// From the screen to the EFB, for what needs one answer however many parts the scissor has.
  Point main_offset() const {
    return scissor_part_count > 0 ? scissor_parts[0].offset : scissor_offset;
  }
};

}  // namespace vaquita::core
