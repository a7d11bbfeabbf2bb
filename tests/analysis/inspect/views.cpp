#include <cmath>
#include <map>
#include <vaquita/roms.hpp>

#include "scenes.hpp"

namespace vaquita::test {
namespace {

using inspect::Overlay;

/// The label of the legend's colour that is nearest to the view's at an EFB position.
std::string label_at(const inspect::View& view, float x, float y) {
  const float scale = static_cast<float>(view.image.width) / view.area.width();
  const Rgba8 color = view.image.at(static_cast<int>((x - view.area.left) * scale),
                                    static_cast<int>((y - view.area.top) * scale));
  const auto distance = [&](const inspect::LegendEntry& entry) {
    return std::max({std::abs(entry.color.r - color.r), std::abs(entry.color.g - color.g),
                     std::abs(entry.color.b - color.b)});
  };
  const inspect::LegendEntry nearest = std::ranges::min(view.legend, {}, distance);
  return distance(nearest) <= 40 ? nearest.label : "none";
}

inspect::View overlay_of(Frame commands, Overlay overlay) {
  Inspected frame(std::move(commands));
  return render_view(frame.inspector, frame.inspector.last_command(), {.overlay = overlay});
}

}  // namespace

TEST_CASE("Heat overlays count what happened to each pixel") {
  const inspect::View overdraw = overlay_of(three_quads(), Overlay::overdraw);
  CHECK(label_at(overdraw, 8, 8) == "1");
  CHECK(label_at(overdraw, 20, 8) == "2");
  CHECK(label_at(overdraw, 28, 8) == "3");
  CHECK(label_at(overdraw, 100, 8) == "none");
  const inspect::View failures = overlay_of(three_quads(), Overlay::depth_failures);
  CHECK(label_at(failures, 20, 8) == "none");
  CHECK(label_at(failures, 28, 8) == "1");
  CHECK(label_at(overlay_of(three_quads(), Overlay::cycles), 20, 8) == "0.5");
}

TEST_CASE("The draw-cycles overlay shows the cost of the draw that is seen") {
  Scene scene;
  scene.fill({0, 0, 640, 480});  // 76,800 quads.
  scene.fill({0, 0, 4, 4});
  const inspect::View view = overlay_of(scene.frame(), Overlay::draw_cycles);
  CHECK(label_at(view, 20, 20) == "30k");
  CHECK(label_at(view, 2, 2) == "0");
}

TEST_CASE("What was cleared away is left out of overlays") {
  Scene scene;
  scene.fill({0, 0, 32, 8});
  scene.start_copy({0, 0, 16, 8}, {.clear = true});
  scene.fill({0, 0, 32, 8});
  const inspect::View view = overlay_of(scene.frame(), Overlay::overdraw);
  CHECK(label_at(view, 8, 4) == "1");
  CHECK(label_at(view, 24, 4) == "2");
}

TEST_CASE("The mip overlay shows the level that was looked up") {
  Scene scene;
  scene.set(xf::TexGenCount{1});
  scene.set(bp::GenMode{.tex_coords = 1, .channels = 1});
  scene.set(bp::TevOrder{.textured = {true}});
  scene.bind_texture(0, {TextureFormat::i8, 64, 64, 7}, 0x1000);
  scene.set(bp::TextureMode{.mip = MipFilter::nearest});
  scene.fill({0, 0, 16, 16}, white, {0, 0, 72, 72});
  CHECK(label_at(overlay_of(scene.frame(), Overlay::mip_level), 8, 8) == "2");
}

TEST_CASE("Triangles are told apart by clip class, near and from afar") {
  Scene scene;
  scene.viewport(200, 200, 100, 100);
  scene.projection(ProjectionKind::orthographic, {1, 0, 1, 0, 1, -1});
  // Each has a level top edge, from `left` to `right`.
  const auto wedge = [&](float left, float right, float y) {
    scene.draw(Primitive::triangles, {{left, y}, {right, y}, {left, y - 0.25F}});
  };
  wedge(0, 0.5F, 0.75F);
  wedge(0, 1.5F, 0.25F);
  wedge(0, 3, -0.25F);
  wedge(1.25F, 1.75F, -0.75F);
  const Frame frame = scene.frame();

  const inspect::View near = overlay_of(frame, Overlay::clip_class);
  CHECK(label_at(near, 260, 212) == "inside");
  CHECK(label_at(near, 260, 237) == "in guard band");
  CHECK(label_at(near, 260, 262) == "clipped");
  CHECK(label_at(near, 320, 287) == "rejected");
  const inspect::View far = overlay_of(frame, Overlay::guard_band);
  CHECK(label_at(far, 200, 250) == "viewport");
  CHECK(label_at(far, 150, 250) == "guard band");
  CHECK(label_at(far, 640, 250) == "scissor");
  const Image wires = overlay_of(frame, Overlay::wireframe).image;
  CHECK(wires.at(260, 237) == wires.at(260, 212));
  CHECK(wires.at(260, 237) != wires.at(260, 240));
}

TEST_CASE("The guard-band ROM draws in the colours of its overlay") {
  inspect::Session session(open_rom("guard-band"));
  const inspect::CommandIndex last = session.inspector().last_command();
  const Image drawn = render_view(session.inspector(), last, {}).image;
  // The ROM's captions give each fate in its colour, from the left, and two frames lie above them.
  const std::map<std::string, Rect> places{
      {"inside", {20, 440, 170, 480}},    {"in guard band", {170, 440, 320, 480}},
      {"clipped", {320, 440, 470, 480}},  {"rejected", {470, 440, 640, 480}},
      {"viewport", {198, 132, 204, 138}}, {"guard band", {78, 42, 84, 48}}};
  for (const auto& [color, label] :
       render_view(session.inspector(), last, {.overlay = Overlay::guard_band}).legend) {
    if (label == "scissor") continue;
    const Rect place = places.at(label);
    // The ROM's antialiased EFB holds only five or six bits of each channel.
    const auto is_alike = [ink = color](Rgba8 pixel) {
      return std::max({std::abs(pixel.r - ink.r), std::abs(pixel.g - ink.g),
                       std::abs(pixel.b - ink.b)}) < 8;
    };
    bool found = false;
    for (int y = place.top; y < place.bottom; ++y)
      found |= std::any_of(&drawn.at(place.left, y), &drawn.at(place.right, y), is_alike);
    INFO(label);
    CHECK(found);
  }
}

TEST_CASE("Lines at no finite place are left out") {
  Scene scene;
  scene.set(xf::ClipDisable{.cutting = true, .rejection = true});
  const float wild = GENERATE(std::numeric_limits<float>::infinity(),
                              std::numeric_limits<float>::quiet_NaN(), 3e38F);
  scene.draw(Primitive::triangles, {{0, 0}, {wild, 5}, {5, -wild}});
  scene.load_floats(xf::ViewportScale::slot.base, {wild});
  Inspected frame(scene.frame());
  CHECK(
      render_view(frame.inspector, frame.inspector.last_command(), {.overlay = Overlay::guard_band})
          .image.width > 0);
  for (const inspect::Segment& edge : inspect::outline(frame.inspector.triangles(frame.draw(0))))
    CHECK(std::abs(edge.to[0] - edge.from[0]) < 1e5F);
}

TEST_CASE("Depth is stretched over the range that is drawn") {
  Inspected frame(three_quads());
  const inspect::View view =
      render_view(frame.inspector, frame.draw(2), {.channel = inspect::Channel::depth});
  CHECK(view.image.at(28, 8) == white);
  CHECK(view.image.at(8, 8).r == 148);
  CHECK(view.image.at(56, 8).r == 40);
  CHECK(view.image.at(100, 8) == black);
}

TEST_CASE("An outline leaves out the edges inside a draw") {
  Inspected frame(three_quads_with_a_list());
  const std::vector<inspect::Segment> edges =
      inspect::outline(frame.inspector.triangles(frame.draw(1)));
  REQUIRE(edges.size() == 4);
  for (const auto& [from, to] : edges)
    CHECK(std::hypot(to[0] - from[0], to[1] - from[1]) == Approx(from[0] == to[0] ? 48 : 32));
}

TEST_CASE("A frame's view can stop at a draw") {
  Inspected frame(three_quads());
  const Image image = inspect::render_frame_view(frame.inspector, {}, 0);
  CHECK(image.bounds() == Scene::area);
  CHECK(image.at(28, 8) == red);
  CHECK(inspect::render_frame_view(frame.inspector, {}, 99).at(56, 8) == blue);
}

}  // namespace vaquita::test
