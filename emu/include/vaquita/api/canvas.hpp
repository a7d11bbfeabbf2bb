// What a program draws on. A Canvas renders nothing: it writes the commands, and the changes to
// memory, that a console would need.
#pragma once

#include <string_view>
#include <vaquita/api/controls.hpp>
#include <vaquita/api/geometry.hpp>
#include <vaquita/api/lights.hpp>
#include <vaquita/api/material.hpp>
#include <vaquita/api/sprites.hpp>

namespace vaquita {

class Canvas;
using Drawing = std::function<void(Canvas&)>;

/// The framebuffer to draw in. Console programs use 16-bit depth only together with antialiasing,
/// so for a real console either set `antialias` or choose another format.
struct Target {
  int width = 640;  ///< Both are even, and at most 640x528.
  int height = 480;
  PixelFormat format = PixelFormat::rgb565_z16;       ///< Or rgb8_z24, or rgba6_z24.
  DepthEncoding depth_encoding = DepthEncoding::mid;  ///< Applies only to 16-bit depth.
  /// Three samples a pixel, in rgb565_z16. Only 264 such lines fit, so a picture of more is drawn
  /// in two passes, and the function that draws it is called twice.
  bool antialias = false;
  bool dither = true;
  Color background = black;
};

/// How the framebuffer becomes a texture.
struct CopyOptions {
  TextureFormat format = TextureFormat::rgba8;  ///< Neither CMPR nor one with a palette.
  bool halve = false;                           ///< Averages each 2x2 pixels into a texel.
  /// Copies depth in place of colour. `rgba8` holds its high, middle and low bytes as red, green
  /// and blue; `ia8` its high and middle bytes as intensity and alpha; `i8` and `i4` its top bits.
  bool depth = false;
};

/// A shadow map. Whatever is farther from `camera` than `depth` says is in shadow.
struct Shadow {
  Texture depth;  ///< A depth copy of what the camera saw.
  Camera camera{};
  /// How far a surface counts as nearer than it is, so that it does not shadow itself. The unit is
  /// the width of a texel at the camera's target.
  float bias = 4;
  std::vector<u32> lights{};  ///< The numbers of the lights that it blocks. If empty, it is all.
};

/// Where a draw goes in the world: one matrix, or a palette for the joints to choose from.
class Pose {
 public:
  Pose() = default;
  Pose(const Matrix& matrix) : single_(matrix) {}
  Pose(std::vector<Matrix> palette) : palette_(std::move(palette)) {}

  std::span<const Matrix> matrices() const {
    return palette_.empty() ? std::span(&single_, 1) : std::span(palette_);
  }

 private:
  Matrix single_;
  std::vector<Matrix> palette_;
};

/// Each frame starts cleared, with the whole target as its viewport, a default Camera, and no
/// lights, fog or shadow. Misuse throws Error at the call. `animate` and `render` hand out
/// canvases.
class Canvas {
 public:
  explicit Canvas(api::Painter& painter) : painter_(painter) {}
  Canvas(const Canvas&) = delete;
  Canvas& operator=(const Canvas&) = delete;

  /// What the user may change, the keys and the pad, and the explanation beside the picture.
  Controls& controls();

  const Target& target() const;
  Rect viewport() const;
  const Camera& camera() const;
  /// Chooses the area that the camera's view fills, and sets the scissor to the same area.
  void set_viewport(Rect area);
  void set_scissor(Rect area);
  void set_camera(const Camera& camera);

  /// Returns the light's number.
  u32 add_light(const Light& light);
  void set_ambient(Color color);
  /// Removes the ambient light too.
  void clear_lights();
  void set_fog(const std::optional<Fog>& fog);
  /// Lit surfaces are then drawn twice: the pixels in shadow, and the pixels in the light.
  void set_shadow(const std::optional<Shadow>& shadow);

  /// Fills the colour and resets the depth inside the scissor, whose edges must be even.
  void clear(Color color);
  void draw(const Geometry& geometry, const Material& material = {}, const Pose& pose = {});
  void draw(const Mesh& mesh, const Material& material = {}, const Pose& pose = {});
  void draw_sprite(const Sprite& sprite);
  /// `position` is at the top of the first line, and at the side of it that `align` names.
  void draw_text(std::string_view text, Point position, const TextStyle& style = {});

  /// Draws a picture of its own, starting from this canvas's camera, lights and fog. GX has only
  /// one framebuffer, so this must come before the frame's first draw.
  Texture render_to_texture(const Target& target, const Drawing& drawing,
                            const CopyOptions& options = {});
  /// Renders the depth of `casters` as a camera at the light sees them, to a square of `size`
  /// texels. Nothing outside that view is in shadow. This too must come before the first draw.
  Shadow render_shadow(const Camera& camera, const Drawing& casters, int size = 512);
  /// Makes a texture of what has been drawn inside the scissor so far.
  Texture copy_to_texture(const CopyOptions& options = {});

  /// Writes a register as it is, and keeps the canvas from changing it until release_registers or
  /// the end of the frame: `canvas.set_register(bp::ConstantAlpha{.alpha = 128, .enable = true})`.
  template <Register R>
  void set_register(R value, u32 index = 0) {
    pin_register(R::slot, index, pack(value));
  }
  void release_registers();

 private:
  void pin_register(const Slot& slot, u32 index, u32 word);

  api::Painter& painter_;
};

}  // namespace vaquita
