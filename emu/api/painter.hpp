// The working side of a Canvas: one stream, from its first frame on.
#pragma once

#include "api/commands/pixels.hpp"
#include "api/commands/stages.hpp"

namespace vaquita::api {

class Painter {
 public:
  explicit Painter(const Target& target) : band_{target} {}

  Frame paint_frame(const Drawing& drawing);

  const Target& target() const { return band_.target; }
  Scene& scene() { return scene_; }
  CommandWriter& writer() { return out_; }

  void aim(const Camera& camera, Rect viewport);
  void clear(Color color);
  void draw(const Geometry& geometry, const Material& material, const Pose& pose);
  void draw(const Mesh& mesh, const Material& material, const Pose& pose);
  Texture render_to_texture(const Target& inner, const Drawing& drawing,
                            const CopyOptions& options);
  Texture copy_to_texture(const CopyOptions& options);

 private:
  void paint_pass(const Band& band, const Drawing& drawing);
  void display(int top, int bottom);
  void use_band(const Band& band, bool cleared);
  void hand_out(const Drawing& drawing);
  void prepare(const DrawCall& call, AttributeMode mode);
  Texture copy_out(Rect area, const CopyOptions& options, std::optional<Color> clear);

  CommandWriter out_;
  Heap heap_{out_};
  TextureUnits units_{out_, heap_};
  Band band_;
  Scene scene_;
  bool blank_ = true;  ///< The framebuffer holds nothing but the background.
  u32 xfb_ = 0;
};

}  // namespace vaquita::api
