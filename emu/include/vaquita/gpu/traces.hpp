// What the pipeline can tell an observer about its work. The real kernels fill these in.
#pragma once

#include <array>
#include <optional>
#include <vaquita/gx/registers.hpp>
#include <vector>

namespace vaquita {

/// One tile of a texture (two TMEM lines for RGBA8, else one), counted in tiles of its level.
struct TextureTile {
  u8 map = 0;
  u8 level = 0;
  u8 x = 0;
  u8 y = 0;
  /// How many tiles it stands for, from `x` to the right. A large triangle's tiles are sampled: one
  /// of every four is watched, and all four are reported if that one is touched.
  u8 width = 1;

  friend constexpr bool operator==(TextureTile, TextureTile) = default;
};

/// The work that one draw command gave each of the console's units. Lines and points count as two
/// triangles each. A quad is 2x2 pixels, and passes a test if any of its pixels does.
struct DrawActivity {
  u64 draw = 0;
  u32 vertices = 0;  ///< Without the skipped ones.

  u32 triangles = 0;
  u32 rejected = 0;   ///< Wholly outside one plane of the view volume.
  u32 culled = 0;     ///< By facing, or for having no area.
  u32 clipped = 0;    ///< Cut at the guard band or a z plane. Neither rejected nor culled.
  u32 scissored = 0;  ///< Of the rest: wholly outside the scissor box.
  u32 planes_crossed = 0;
  u32 clipped_vertices = 0;  ///< Corners of clipped triangles that were cut away.

  std::array<u64, 4> quads_by_coverage{};  ///< With 1, 2, 3 and 4 pixels covered.
  u64 quads_shaded = 0;                    ///< Those that early z, if it is on, lets through.
  u64 quads_past_alpha = 0;
  u64 quads_written = 0;  ///< Those that late z, if it is on, lets through as well.
  u64 pixels_shaded = 0;
  u64 pixels_past_alpha = 0;
  u64 pixels_written = 0;
  // These two need Watch::layers, and are among the pixels written.
  u64 pixels_transparent = 0;  ///< Blended with an alpha that leaves the colour as it was.
  u64 pixels_unlisted = 0;     ///< Blended into a pixel whose PixelLayers were full.

  u64 lookups = 0;        ///< Texture look-ups, one for a whole quad; indirect ones too.
  u64 filter_passes = 0;  ///< Anisotropic probes, doubled where RGBA8 blends two levels.
  std::array<u64, 8> lookups_by_lines{};  ///< Look-ups that touched 1 to 8 (or more) lines.
};

/// What has happened to one EFB pixel since Gpu::reset_tallies.
struct PixelTally {
  u32 fragments = 0;
  u32 depth_failures = 0;
  u32 stages = 0;  ///< TEV stages run for it.
  s32 lod = -1;    ///< Of the first look-up of the last fragment written, in 1/16; -1 for none.
};

/// The draws that an EFB pixel's colour is made of: the last that replaced it, and then those that
/// were blended over that. Each is numbered as in Gpu::last_writers, and the unused places are 0.
using PixelLayers = std::array<u32, 8>;

enum class ClipClass : u8 { inside, guard_band, clipped, rejected };

/// How far a triangle, line or point gets. The order is that of the pipeline.
enum class TriangleFate : u8 {
  not_finite,  ///< A corner's position is NaN or infinite.
  behind_camera,
  too_near,
  too_far,
  left_of_view,
  right_of_view,
  above_view,
  below_view,
  clipped_away,  ///< No one plane rejects it, but cutting leaves nothing.
  no_area,
  culled,
  scissored,
  too_small,  ///< It falls between the pixels' samples.
  rasterized,
};

struct TriangleTrace {
  u64 draw = 0;
  u32 number = 0;  ///< Of its primitive in the draw, where a quad counts as two.
  ClipClass clip_class{};
  bool culled = false;
  std::array<std::array<float, 4>, 3> clip{};  ///< x, y, z and w of each corner.
  /// Its outline in EFB coordinates, after clipping. For a rejected triangle, the corners that lie
  /// in front of the eye.
  std::vector<std::array<float, 2>> outline{};
  TriangleFate fate{};
  bool nan_normal = false;     ///< A corner is lit with a normal that is NaN.
  bool nan_tex_coord = false;  ///< A corner gets a texture coordinate that is NaN.
  /// It lies over Watch::pixel, but is rejected or culled, or the scissor keeps it from that pixel.
  bool misses_pixel = false;
};

/// A side of the outline of a triangle, line or point that is not culled.
struct OutlineEdge {
  std::array<float, 2> from{};
  std::array<float, 2> to{};
  ClipClass clip_class{};
  bool of_line_or_point = false;
};

struct LookupTrace {
  u32 map = 0;
  s32 u = 0;  ///< In 1/128 of a texel, after any indirect offset.
  s32 v = 0;
  s32 lod = 0;  ///< In 1/16 of a level, after clamping.
  Rgba8 texel;  ///< Filtered, before the swap table.
};

struct StageTrace {
  std::optional<LookupTrace> lookup;
  TevValue a{};  ///< RGB from the colour combiner's input, alpha from the alpha combiner's.
  TevValue b{};
  TevValue c{};
  TevValue d{};
  TevValue result{};
};

enum class FragmentFate : u8 { written, failed_early_z, failed_alpha_test, failed_late_z };

/// What one triangle does to one pixel. With antialiasing, `samples` says which samples it covers,
/// and the depths and framebuffer colours are those of the first.
struct FragmentTrace {
  u64 draw = 0;
  u32 triangle = 0;  ///< As TriangleTrace::number.
  u8 samples = 1;
  FragmentFate fate{};

  // Shading. A fragment that fails early z is shaded all the same, to show what was hidden.
  std::array<Rgba8, 2> colors{};
  std::vector<std::array<float, 2>> tex_coords;  ///< In texels.
  std::vector<LookupTrace> indirect_lookups;
  std::vector<StageTrace> stages;
  Rgba8 combined;  ///< What the TEV gave.
  u32 fog = 0;     ///< In 1/256.
  Rgba8 fogged;

  u32 depth = 0;  ///< All 24 bits, after any z texture.
  u32 depth_before = 0;
  u32 depth_after = 0;
  Rgba8 color_before;
  Rgba8 color_after;
};

struct LightTrace {
  u32 control = 0;  ///< The number of the xf::ChannelControl that uses the light.
  u32 light = 0;
  float attenuation = 0;
  float diffuse = 0;
  std::array<float, 4> term{};  ///< What it adds to R, G, B and A, on a scale of 255.
};

struct TexGenTrace {
  std::array<float, 3> source{};
  std::array<float, 3> transformed{};  ///< Before the post-transform.
  std::array<float, 3> result{};       ///< s, t and q.
};

struct VertexTrace {
  std::array<float, 3> position{};
  std::array<float, 3> normal{};
  std::array<Rgba8, 2> colors{};
  std::array<std::array<float, 2>, 8> tex_coords{};
  u32 matrix_row = 0;

  std::array<float, 3> eye{};
  std::array<float, 3> eye_normal{};
  std::array<float, 4> clip{};
  std::array<float, 3> screen{};
  std::vector<LightTrace> lights;
  std::array<Rgba8, 2> lit_colors{};
  std::vector<TexGenTrace> texgens;
};

}  // namespace vaquita
