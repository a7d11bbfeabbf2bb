#include "api/painter.hpp"

#include "api/commands/lighting.hpp"
#include "api/commands/shadow.hpp"
#include "api/commands/transform.hpp"
#include "base/require.hpp"
#include "gx/lines.hpp"

namespace vaquita::api {
namespace {

constexpr u32 xfb_bytes_per_pixel = 2;

/// The API's front is anticlockwise and GX's is clockwise. A model matrix that mirrors swaps the
/// two sides once more.
Cull cull_mode(Faces visible, const Matrix& model) {
  if (visible == Faces::both) return Cull::none;
  return (visible == Faces::front) == (model.determinant() >= 0) ? Cull::front : Cull::back;
}

/// Calls `draw` for each time that GX must go over the geometry: for each side of a two-sided
/// surface, and for each side of a shadow.
void for_each_side(DrawCall call, auto&& draw) {
  const auto draw_faces = [&] {
    const Scene& scene = call.scene;
    if (!scene.shadow || !call.lit()) return draw(call);
    const Scene shaded = in_shadow(scene, *scene.shadow);
    draw(DrawCall{shaded, call.format, call.material, call.pose, call.faces, call.reversed_normals,
                  ShadowSide::shaded});
    call.shadow_side = ShadowSide::lit;
    draw(call);
  };
  require(call.pose.size() >= call.format.matrices, "joint {} is out of range: the palette has {}",
          call.format.matrices - 1, call.pose.size());
  if (call.faces != Faces::two_sided) return draw_faces();
  if (call.format.has_faces) {
    call.faces = Faces::back;
    call.reversed_normals = true;
    draw_faces();
  }
  call.faces = Faces::front;
  call.reversed_normals = false;
  draw_faces();
}

bool takes_two_passes(const Target& target) {
  return target.antialias && target.height > antialiased_lines;
}

/// Whether clearing the framebuffer for `outer` leaves it ready for `inner` too, which saves a
/// clear.
bool clear_alike(const Band& outer, const Target& inner) {
  const Target& target = outer.target;
  return std::tie(inner.format, inner.depth_encoding, inner.antialias, inner.background) ==
             std::tie(target.format, target.depth_encoding, target.antialias, target.background) &&
         inner.width <= target.width && inner.height <= outer.area().height();
}

}  // namespace

Frame Painter::paint_frame(const Drawing& drawing) {
  controls_.begin_frame();
  out_.set_defaults<cp::VatB, xf::ClipDisable, xf::PostTransform, bp::ConstantAlpha, bp::FieldMask,
                    bp::FieldMode, bp::DepthTexture, bp::FogRange, bp::CopyYScale>();
  const Target screen = target();
  if (takes_two_passes(screen)) {
    const int middle = screen.height / 4 * 2;
    paint_pass({screen, 0, middle + pass_overlap}, drawing);
    copy_to_xfb(0, middle);
    paint_pass({screen, middle - pass_overlap}, drawing);
    copy_to_xfb(middle, screen.height);
  } else {
    paint_pass({screen}, drawing);
    copy_to_xfb(0, screen.height);
  }
  xfb_ ^= 1;
  heap_.end_frame();
  controls_.end_frame();
  return out_.take_frame();
}

void Painter::paint_pass(const Band& band, const Drawing& drawing) {
  scene_ = {};
  out_.release_pins();
  // A display copy can clear only the lines that it copies, and two passes draw more than those.
  use_band(band, band.whole());
  run_drawing(drawing);
}

void Painter::use_band(const Band& band, bool cleared) {
  band_ = band;
  set_band(out_, band);
  if (!cleared) clear_efb(out_, band.target, band.in_efb(band.area()), band.target.background);
  out_.restore_pins();
  blank_ = true;
}

void Painter::run_drawing(const Drawing& drawing) {
  Canvas canvas(*this);
  canvas.set_viewport({0, 0, target().width, target().height});
  drawing(canvas);
}

void Painter::copy_to_xfb(int top, int bottom) {
  const Target& screen = target();
  const u32 stride = round_up_to_lines(xfb_bytes_per_pixel * screen.width);
  copy_efb(
      out_, screen,
      {.area = band_.in_efb({0, top, screen.width, bottom}),
       .address = xfb_addresses[xfb_] + top * stride,
       .stride = stride,
       .control = {.clamp_top = top == 0, .clamp_bottom = bottom == screen.height, .to_xfb = true},
       .clear = band_.whole() ? std::optional(screen.background) : std::nullopt});
}

void Painter::set_view(const Camera& camera, Rect viewport) {
  const Matrix view = camera.view();
  scene_.projection = camera.projection_terms(static_cast<float>(viewport.width()) /
                                              static_cast<float>(viewport.height()));
  scene_.view = view;
  scene_.camera = camera;
  scene_.viewport = viewport;
}

void Painter::clear(Color color) {
  clear_efb(out_, target(), band_.in_efb(scene_.scissor.intersect(band_.area())), color);
  out_.restore_pins();
  blank_ = false;
}

/// Narrows the call's pose to the joints in `palette`.
JointCoords Painter::set_draw_state(DrawCall call, std::span<const u8> palette,
                                    AttributeMode mode) {
  std::vector<Matrix> matrices;
  for (const u8 joint : palette) matrices.push_back(call.pose[joint]);
  call.pose = palette.empty() ? call.pose.first(1) : matrices;
  const Material& material = call.material;
  require(material.thickness >= 0 && material.thickness <= 42.5F,
          "lines and points are 0 to 42.5 pixels thick, not {}", material.thickness);
  set_projection(out_, scene_);
  set_scissor(out_, scene_.scissor.intersect(band_.area()));
  set_channels(out_, call);
  StageSummary stages = set_stages(out_, units_, call);
  call.format.set_registers(out_, mode, stages.joint_coords);
  set_pose(out_, call, stages.emboss_depth);
  stages.gen_mode.multisample = target().antialias;
  stages.gen_mode.cull = cull_mode(call.faces, call.pose[0]);
  out_.set(stages.gen_mode);
  const auto sixths = static_cast<u32>(material.thickness * bp::LinePoint::steps_per_pixel);
  out_.set(bp::LinePoint{.line_width = sixths, .point_size = sixths});
  set_pixel_state(out_, target(), call);
  blank_ = false;
  return stages.joint_coords;
}

void Painter::draw(const Geometry& geometry, const Material& material, const Pose& pose) {
  const std::vector<Run> runs = split_into_draws(geometry);
  const VertexFormat format(geometry);
  const EncodedVertices vertices(geometry, format);
  for_each_side({scene_, format, material, pose.matrices()}, [&](const DrawCall& call) {
    for (const Run& run : runs) {
      const JointCoords coords = set_draw_state(call, run.palette, AttributeMode::direct);
      heap_.flush_caches();
      vertices.write_draw(out_.encoder(), run, coords);
      heap_.end_draw();
    }
  });
}

void Painter::draw(const Mesh& mesh, const Material& material, const Pose& pose) {
  const MeshData& data = *mesh.data_;
  for_each_side({scene_, data.format, material, pose.matrices()}, [&](const DrawCall& call) {
    // Each part is a draw of its own to the heap, so a mesh may be larger than memory.
    for (const MeshData::Part& part : data.parts) {
      const JointCoords coords = set_draw_state(call, part.palette, AttributeMode::index16);
      data.format.set_arrays(out_, heap_.place(part.vertices));
      const std::shared_ptr<const Block> commands = data.commands_of(part, coords);
      const u32 list = data.display_list ? heap_.place(commands) : 0;
      heap_.flush_caches();
      if (data.display_list) {
        out_.encoder().call_list(list, static_cast<u32>(commands->data.size()));
      } else {
        out_.encoder().append(commands->data);
      }
      heap_.end_draw();
    }
  });
}

Texture Painter::copy_area_to_texture(Rect area, const CopyOptions& options,
                                      std::optional<Color> clear) {
  if (options.depth) check_depth_copy(target(), options);
  const TextureShape shape = shape_of_copy(area, options);
  const auto texels = std::make_shared<Texels>(Texels{shape, Block::of({}, UpdateKind::texture)});
  EfbCopy copy = texture_copy(area, shape, options);
  copy.address = heap_.reserve(texels->image, shape.size());
  copy.clear = clear;
  copy_efb(out_, target(), copy);
  out_.repeat<bp::PixelControl>();  // Makes later draws wait until the copy has reached memory.
  out_.restore_pins();
  heap_.end_draw();
  // A filter would blend each byte of a depth on its own.
  return {texels,
          {.wrap = Wrap::clamp, .filter = options.depth ? Filter::nearest : Filter::linear}};
}

Texture Painter::copy_to_texture(const CopyOptions& options) {
  require(band_.whole(),
          "an antialiased picture of more than {} lines cannot be copied to a texture",
          antialiased_lines);
  return copy_area_to_texture(scene_.scissor.intersect(band_.area()), options, {});
}

Texture Painter::render_to_texture(const Target& inner, const Drawing& drawing,
                                   const CopyOptions& options) {
  check_target(inner);
  require(!takes_two_passes(inner), "an antialiased texture has at most {} lines",
          antialiased_lines);
  require(blank_,
          "render_to_texture must come before the first draw or clear, which it would destroy");
  const Band outer = band_;
  const Scene outer_scene = scene_;
  const Rect area = Band{inner}.area();
  const bool alike = clear_alike(outer, inner);
  const auto come_back = [&](bool cleared) {
    use_band(outer, cleared);
    scene_ = outer_scene;
  };
  try {
    use_band({inner}, alike);
    run_drawing(drawing);
    const bool clears = alike && !options.depth;
    Texture texture = copy_area_to_texture(area, options,
                                           clears ? std::optional(inner.background) : std::nullopt);
    come_back(clears);
    return texture;
  } catch (...) {
    come_back(false);
    throw;
  }
}

}  // namespace vaquita::api
