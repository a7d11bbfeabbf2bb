// What observers are told.
#include "support/gpu_test.hpp"

namespace vaquita::test {
namespace {

struct ReportRig : Rig {
  Recorder recorder{gpu(),
                    {.activity = true,
                     .texture_tiles = true,
                     .triangles = true,
                     .tallies = true,
                     .pixel = Point{3, 3}}};

  const DrawActivity& latest() {
    gpu().finish();
    REQUIRE(recorder.activities.size() == gpu().draw_count());
    return recorder.activities.back();
  }
  /// One triangle that fills the scissor box, so that no quad is visited twice.
  void cover(Rect area, float z = 0.5F, Rgba8 color = white) {
    scissor(area);
    draw(Primitive::triangles,
         {{0, 0, z, color}, {512, 0, z, color, 512}, {0, 512, z, color, 0, 512}});
  }
};

TEST_CASE_METHOD(ReportRig, "Triangles are counted by their fate") {
  change(&bp::GenMode::cull, Cull::back);
  scissor({0, 0, 100, 100});
  draw(Primitive::triangles, {{0, 0},
                              {9, 0},
                              {0, 9},  // Drawn.
                              {0, 0},
                              {0, 9},
                              {9, 0},  // Culled.
                              {-20, 0},
                              {-9, 0},
                              {-20, 9},  // Rejected.
                              {0, 0},
                              {2000, 0},
                              {0, 9},  // Clipped.
                              {200, 200},
                              {209, 200},
                              {200, 209},  // Scissored.
                              {-20, 0},
                              {9, 0},
                              {0, 9}});  // In the guard band.
  const DrawActivity& a = latest();
  CHECK(std::array{a.vertices, a.triangles, a.culled, a.rejected, a.clipped, a.scissored,
                   a.planes_crossed,
                   a.clipped_vertices} == std::array<u32, 8>{18, 6, 1, 1, 1, 1, 1, 1});

  std::vector<ClipClass> classes;
  for (const TriangleTrace& triangle : recorder.triangles) classes.push_back(triangle.clip_class);
  CHECK(classes == std::vector{ClipClass::inside, ClipClass::inside, ClipClass::rejected,
                               ClipClass::clipped, ClipClass::inside, ClipClass::guard_band});
  CHECK(recorder.triangles.at(1).culled);
  CHECK(recorder.triangles.at(3).outline.size() == 4);
}

TEST_CASE_METHOD(ReportRig, "Quads are counted by their coverage") {
  cover({1, 1, 8, 8});
  CHECK(latest().quads_by_coverage == std::array<u64, 4>{1, 6, 0, 9});
  CHECK(latest().pixels_written == 49);
  draw(Primitive::triangles, {});
  CHECK(latest().triangles == 0);
}

TEST_CASE_METHOD(ReportRig, "Early z spares hidden quads their shading, and late z does not") {
  const bool early = GENERATE(false, true);
  set(bp::PixelControl{.early_z = early});
  cover({0, 0, 8, 16}, 0.25F);
  cover({0, 0, 16, 16}, 0.75F);
  CHECK(latest().quads_shaded == (early ? 32 : 64));
  CHECK(latest().pixels_shaded == (early ? 128 : 256));
  CHECK(latest().quads_written == 32);
  CHECK(gpu().last_writers().at(3, 3) == 1);
  CHECK(gpu().last_writers().at(12, 3) == 2);
  CHECK(gpu().last_writers().at(30, 3) == 0);
  CHECK(gpu().tallies().at(3, 3).fragments == 2);
  CHECK(gpu().tallies().at(3, 3).depth_failures == 1);

  REQUIRE(recorder.fragments.size() == 2);
  CHECK(recorder.fragments[0].color_after == white);
  CHECK(recorder.fragments[1].fate ==
        (early ? FragmentFate::failed_early_z : FragmentFate::failed_late_z));
}

TEST_CASE_METHOD(ReportRig, "A draw is counted whole, though a later one hides it") {
  cover({0, 0, 16, 16}, 0.75F, red);
  cover({0, 0, 16, 16}, 0.25F, green);
  CHECK(latest().quads_shaded == 64);
  CHECK(recorder.activities[0].quads_shaded == 64);
  CHECK(recorder.fragments.at(0).color_after == red);
}

TEST_CASE_METHOD(ReportRig, "Look-ups report the tiles that they touch") {
  bind_texture(2, {TextureFormat::rgb565, 64, 64}, texture_address(2));
  show_texture(2);
  cover({0, 0, 16, 8});
  const DrawActivity& activity = latest();
  CHECK(activity.lookups == 32);
  CHECK(activity.filter_passes == 32);
  CHECK(activity.lookups_by_lines[0] == 32);
  std::vector<std::pair<u64, TextureTile>> expected;
  for (u8 y = 0; y < 2; ++y)
    for (u8 x = 0; x < 4; ++x) expected.emplace_back(activity.draw, TextureTile{2, 0, x, y});
  CHECK(std::ranges::is_permutation(recorder.texture_tiles, expected));
}

}  // namespace
}  // namespace vaquita::test
