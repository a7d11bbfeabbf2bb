#include "support/gpu_test.hpp"

namespace vaquita::test {
namespace {

/// The view spans pixels 200 to 300 on both axes, and the guard band 150 to 350.
struct GuardBandRig : Rig {
  GuardBandRig() {
    viewport(200, 200, 100, 100);
    projection(ProjectionKind::orthographic, {1, 0, -1, 0, 1, -1});
  }

  Rect area_of(float left, float top, float right, float bottom) {
    draw(Primitive::quads, {{left, top}, {right, top}, {right, bottom}, {left, bottom}});
    return drawn_area();
  }
};

TEST_CASE_METHOD(GuardBandRig, "The viewport does not limit what lies inside the guard band") {
  CHECK(area_of(-1.9F, -1.5F, 1.2F, 1.8F) == Rect{155, 175, 310, 340});
}

TEST_CASE_METHOD(GuardBandRig, "Triangles are cut at twice the view volume") {
  const float size = GENERATE(2.1F, 5.0F, 1000.0F);
  CHECK(area_of(-size, -size, size, size) == Rect{150, 150, 350, 350});
  CHECK(difference(gpu().color_buffer({150, 150, 350, 350}), Image(200, 200, white)) == "");
}

TEST_CASE_METHOD(GuardBandRig, "With cutting off, drawing passes the guard band") {
  set(xf::ClipDisable{.cutting = true});
  CHECK(area_of(-3, -3, 3, 3) == Rect{100, 100, 400, 400});
}

TEST_CASE_METHOD(GuardBandRig, "What lies wholly beyond one edge of the view is rejected") {
  CHECK(area_of(-1.8F, -1, -1.2F, 1).empty());
  CHECK(area_of(1.2F, -1, 1.8F, 1).empty());
  CHECK(area_of(-1, -1.8F, 1, -1.2F).empty());
  CHECK(area_of(-1, 1.2F, 1, 1.8F).empty());
  set(xf::ClipDisable{.rejection = true});
  CHECK(area_of(-1.8F, -1, -1.2F, 1) == Rect{160, 200, 190, 300});
}

TEST_CASE_METHOD(GuardBandRig, "Cutting keeps colours and coordinates where they were") {
  // From x = -3 to 3 is 300 pixels from column 100.
  load_texture(0, {ramp_image(512, 1)});
  const auto draw_band = [&] {
    draw(Primitive::quads, {{-3, -1, 0.5F, black, 0},
                            {3, -1, 0.5F, grey(240), 300},
                            {3, 1, 0.5F, grey(240), 300},
                            {-3, 1, 0.5F, black, 0}});
    return gpu().color_buffer({150, 250, 350, 251});
  };
  const Image colors = make_image(200, 1, [](int x, int) { return grey((50 + x) * 240 / 300); });
  CHECK(difference(draw_band(), colors, 2) == "");
  show_texture();
  const Image texels =
      make_image(200, 1, [](int x, int) { return Rgba8{static_cast<u8>(50 + x)}; });
  CHECK(difference(draw_band(), texels) == "");
}

TEST_CASE_METHOD(Rig, "Both z planes cut") {
  draw(Primitive::quads, {{0, 0, -1}, {300, 0, 2}, {300, 10, 2}, {0, 10, -1}});
  CHECK(drawn_area() == Rect{100, 0, 200, 10});
}

TEST_CASE_METHOD(Rig, "What lies exactly on the far plane is drawn") {
  draw(Primitive::quads, {{0, 0, 1}, {10, 0, 1}, {10, 10, 1}, {0, 10, 1}});
  CHECK(drawn_area() == Rect{0, 0, 10, 10});
  CHECK(depth(5, 5) == 0xFF'FFFF);
}

TEST_CASE_METHOD(Rig, "A floor that runs behind the eye reaches the bottom of the picture") {
  viewport(0, 0, 200, 200);
  scissor({0, 0, 200, 200});
  projection(ProjectionKind::perspective, {1, 0, 1, 0, -1.0F / 99, -100.0F / 99});
  change(&bp::GenMode::cull, Cull::back);
  draw(Primitive::quads, {{-900, -1, -50}, {900, -1, -50}, {900, -1, 10}, {-900, -1, 10}});
  CHECK(drawn_area() == Rect{0, 102, 200, 200});
  CHECK(difference(gpu().color_buffer({0, 102, 200, 200}), Image(200, 98, white)) == "");
}

}  // namespace
}  // namespace vaquita::test
