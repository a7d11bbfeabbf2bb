#include "api/painter.hpp"

#include "api/commands/lighting.hpp"
#include "api/commands/transform.hpp"
#include "api/meshes/topology.hpp"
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
  set_matrix_indices(out_);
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

void Painter::set_draw_state(const DrawCall& call, AttributeMode mode) {
  const Material& material = call.material;
  require(material.thickness >= 0 && material.thickness <= 42.5F,
          "lines and points are 0 to 42.5 pixels thick, not {}", material.thickness);
  set_projection(out_, scene_);
  set_scissor(out_, scene_.scissor.intersect(band_.area()));
  call.format.set_registers(out_, mode);
  set_channels(out_, call);
  StageSummary stages = set_stages(out_, units_, call);
  set_pose(out_, call, stages.emboss_depth);
  stages.gen_mode.multisample = target().antialias;
  stages.gen_mode.cull = cull_mode(material.faces, call.pose[0]);
  out_.set(stages.gen_mode);
  const auto sixths = static_cast<u32>(material.thickness * bp::LinePoint::steps_per_pixel);
  out_.set(bp::LinePoint{.line_width = sixths, .point_size = sixths});
  set_pixel_state(out_, target(), call);
  blank_ = false;
}

void Painter::draw(const Geometry& geometry, const Material& material, const Pose& pose) {
  const std::vector<std::vector<u32>> runs = split_into_draws(geometry);
  if (runs.empty()) return;
  set_draw_state({scene_, VertexFormat(geometry), material, pose.matrices()},
                 AttributeMode::direct);
  heap_.flush_caches();
  write_immediate(out_.encoder(), geometry, runs);
  heap_.end_draw();
}

void Painter::draw(const Mesh& mesh, const Material& material, const Pose& pose) {
  const MeshData& data = *mesh.data_;
  for (const MeshData::Part& part : data.parts) {
    // Each part is a draw of its own to the heap, so a mesh may be larger than memory.
    set_draw_state({scene_, data.format, material, pose.matrices()}, AttributeMode::index16);
    data.format.set_arrays(out_, heap_.place(part.vertices));
    const ByteSpan commands = part.commands->data;
    const u32 list = data.display_list ? heap_.place(part.commands) : 0;
    heap_.flush_caches();
    if (data.display_list) {
      out_.encoder().call_list(list, static_cast<u32>(commands.size()));
    } else {
      out_.encoder().append(commands);
    }
    heap_.end_draw();
  }
}

Texture Painter::copy_area_to_texture(Rect area, const CopyOptions& options,
                                      std::optional<Color> clear) {
  const TextureShape shape = shape_of_copy(area, options);
  const auto texels = std::make_shared<Texels>(Texels{shape, Block::of({}, UpdateKind::texture)});
  EfbCopy copy = texture_copy(area, shape, options.halve);
  copy.address = heap_.reserve(texels->image, shape.size());
  copy.clear = clear;
  copy_efb(out_, target(), copy);
  out_.repeat<bp::PixelControl>();  // Makes later draws wait until the copy has reached memory.
  out_.restore_pins();
  heap_.end_draw();
  return {texels, {.wrap = Wrap::clamp}};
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
    Texture texture =
        copy_area_to_texture(area, options, alike ? std::optional(inner.background) : std::nullopt);
    come_back(alike);
    return texture;
  } catch (...) {
    come_back(false);
    throw;
  }
}

}  // namespace vaquita::api
