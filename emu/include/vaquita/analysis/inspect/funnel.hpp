// Why is it missing? How much of each draw gets through each stage of the pipeline.
#pragma once

#include <vaquita/analysis/inspect/inspector.hpp>

namespace vaquita::inspect {

/// Where the last of a draw was lost, in the order of the pipeline, or else where it can be seen.
enum class DrawOutcome : u8 {
  empty,  ///< It has too few vertices for one primitive.
  not_finite,
  behind_camera,
  out_of_view,
  culled,
  scissored,
  too_small,
  failed_depth,
  failed_alpha,
  color_masked,
  transparent,
  covered,
  not_copied,  ///< It stays in a part of the EFB that no copy reads.
  in_texture,
  visible,
};

/// A sign that a draw looks wrong, although it may well be visible.
struct DrawWarning {
  enum class Kind : u8 { nan_position, nan_normal, nan_tex_coord, texture_format, inside_out };

  Kind kind{};
  std::string text;

  bool is_nan() const { return kind <= Kind::nan_tex_coord; }
};

/// One step of a funnel, for showing.
struct FunnelRow {
  enum class Kind : u8 {
    total,   ///< What there is at this point. The rows that follow are parts of it.
    lost,    ///< A part that goes no further.
    detail,  ///< A part that goes on.
  };

  Kind kind{};
  std::string label;
  u64 count = 0;
  u64 whole = 0;  ///< All the draw's vertices, primitives or fragments, whichever the row counts.
};

struct DrawFunnel {
  Primitive primitive{};
  u32 vertices = 0;  ///< Without the skipped ones.

  u32 primitives = 0;  ///< Triangles, of which a quad has two, or lines, or points.
  u32 clipped = 0;     ///< Those that were cut, whatever their fate.
  std::array<u32, static_cast<u32>(TriangleFate::rasterized) + 1> fates{};

  u64 fragments = 0;
  bool early_z = false;  ///< The depth test comes before the alpha test.
  u64 failed_depth = 0;
  u64 failed_alpha = 0;
  u64 written = 0;      ///< The fragments that passed both tests.
  u64 transparent = 0;  ///< Those of them that blending gave no weight.
  // A pixel lasts until it is replaced or cleared. One that is only blended over still counts.
  u64 in_textures = 0;  ///< The pixels that lasted until a copy to a texture.
  u64 visible = 0;     ///< Those that lasted until a display copy, or the end of a frame with none.
  u64 not_copied = 0;  ///< Those that lasted to the end, where no copy read them.

  DrawOutcome outcome{};
  std::string verdict;  ///< "all 412 triangles are behind the camera"
  std::vector<DrawWarning> warnings;

  u32 count(TriangleFate fate) const { return fates[static_cast<u32>(fate)]; }
  /// The primitives that lie outside the view volume.
  u32 rejected() const;
  bool left_nothing() const { return outcome < DrawOutcome::in_texture; }
  /// From the vertices to the visible pixels, without the parts that are empty.
  std::vector<FunnelRow> rows() const;
};

/// Draws that have a warning in common, or that left nothing for the same reason.
struct Suspects {
  std::string text;
  bool is_warning = false;
  std::vector<u32> draws;
  u32 largest = 0;  ///< The draw with the most primitives and fragments.

  /// "draw 3", "draws 3-8, 12", or for a long list its start and how many more there are.
  std::string list_draws() const;
};

struct Funnel {
  std::vector<DrawFunnel> draws;  ///< As Listing::draws.
  /// The warnings come first, and then the losses that are least likely to be intended.
  std::vector<Suspects> suspects;
};

/// Runs the frame once or twice, however many draws it has.
Funnel make_funnel(Inspector& inspector);

}  // namespace vaquita::inspect
