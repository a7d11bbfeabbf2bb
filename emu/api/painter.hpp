// The implementation behind Canvas. A Canvas lives only for one call of the user's function, but a
// Painter lasts for the whole stream, and so remembers what the GPU and its memory already hold.
#pragma once

#include "api/commands/pixels.hpp"
#include "api/commands/stages.hpp"

namespace vaquita::api {

class Painter {
 public:
  Painter(const Target& target, Controls& controls) : controls_(controls), band_{target} {}

  Frame paint_frame(const Drawing& drawing);

  const Target& target() const { return band_.target; }
  Controls& controls() { return controls_; }
  Scene& scene() { return scene_; }
  CommandWriter& writer() { return out_; }

  void set_view(const Camera& camera, Rect viewport);
  void clear(Color color);
  void draw(const Geometry& geometry, const Material& material, const Pose& pose);
  void draw(const Mesh& mesh, const Material& material, const Pose& pose);
  Texture render_to_texture(const Target& inner, const Drawing& drawing,
                            const CopyOptions& options);
  Texture copy_to_texture(const CopyOptions& options);

 private:
  void paint_pass(const Band& band, const Drawing& drawing);
  void copy_to_xfb(int top, int bottom);
  void use_band(const Band& band, bool cleared);
  void run_drawing(const Drawing& drawing);
  JointCoords set_draw_state(DrawCall call, std::span<const u8> palette, AttributeMode mode);
  Texture copy_area_to_texture(Rect area, const CopyOptions& options, std::optional<Color> clear);

  Controls& controls_;
  CommandWriter out_;
  Heap heap_{out_};
  TextureUnits units_{out_, heap_};
  Band band_;
  Scene scene_;
  bool blank_ = true;  ///< The framebuffer holds nothing but the background.
  u32 xfb_ = 0;        ///< Which of the two external framebuffers the next frame goes to.
};

}  // namespace vaquita::api
