#include <fmt/format.h>

#include <vaquita/gx/texture_encoder.hpp>
#include <vaquita/stream/gxs.hpp>

#include "base/names.hpp"
#include "scenes.hpp"
#include "support/random.hpp"
#include "support/scene.hpp"

namespace vaquita::test {
namespace {

using inspect::DrawOutcome;

inspect::Funnel funnel_of(Frame frame) {
  Inspected inspected(std::move(frame));
  return make_funnel(inspected.inspector);
}

/// The camera has a field of view of 90 degrees, and sees from 1 to 101 in front of it.
inspect::Funnel funnel_of_text(const std::string& commands) {
  const std::string text =
      "projection[0] 1 0 1 0 -0.01 -1.01\nprojection_mode kind=perspective\ngen_mode cull=back\n" +
      commands + "\ncopy to_xfb";
  return funnel_of(assemble(text).frames.at(0));
}

/// A clockwise square at z = -2. It fills the middle half of the view, which is 320x240 pixels.
std::string square_text(const std::string& rest = "255 0 0 255") {
  return fmt::format("\ndraw quads\n -1 1 -2, {0}\n 1 1 -2, {0}\n 1 -1 -2, {0}\n -1 -1 -2, {0}\n",
                     rest);
}

/// The near and far sides of a box, which cover the same pixels.
std::string box_text(const std::string& near, const std::string& far) {
  return square_text(near) +
         fmt::format("draw quads\n -2 -2 -4, {0}\n 2 -2 -4, {0}\n 2 2 -4, {0}\n -2 2 -4, {0}", far);
}

std::string moved_by(const std::string& x, const std::string& y, const std::string& z) {
  return fmt::format("matrix[0] 1 0 0 {} 0 1 0 {} 0 0 1 {}\n", x, y, z);
}

std::string warnings_of(const inspect::Funnel& funnel) {
  std::string texts;
  for (const inspect::Suspects& suspects : funnel.suspects) {
    if (suspects.is_warning) texts += suspects.list_draws() + ": " + suspects.text;
  }
  return texts;
}

}  // namespace

TEST_CASE("A draw's verdict says where it was lost") {
  const std::string square = square_text();
  const std::string blend = "blend_mode blend src=src_alpha dst=inverse_src_alpha";
  const std::vector<std::tuple<std::string, DrawOutcome, std::string>> cases{
      {square, DrawOutcome::visible, "76,800 pixels are visible"},
      {"draw quads", DrawOutcome::empty, "it has no vertices"},
      {moved_by("0", "0", "5") + square, DrawOutcome::behind_camera,
       "both triangles are behind the camera"},
      {"projection_mode kind=orthographic\n" + moved_by("0", "0", "5") + square,
       DrawOutcome::behind_camera, "behind the camera"},
      {moved_by("0", "0", "1.5") + square, DrawOutcome::out_of_view, "nearer than the near plane"},
      {moved_by("0", "0", "-200") + square, DrawOutcome::out_of_view, "beyond the far plane"},
      {moved_by("-9", "0", "0") + square, DrawOutcome::out_of_view, "left of the view"},
      {moved_by("0", "9", "0") + square, DrawOutcome::out_of_view, "above the view"},
      {moved_by("nan", "0", "0") + square, DrawOutcome::not_finite, "NaN"},
      {"gen_mode cull=front" + square, DrawOutcome::culled, "winding clockwise (cull=front)"},
      {"scissor_bottom_right x=351 y=361" + square, DrawOutcome::scissored, "10x20 at (0, 0)"},
      {"scissor_bottom_right x=501 y=821" + square, DrawOutcome::scissored, "160x480"},
      {"matrix[0] 0.001 0 0 0 0 0.001 0 0" + square, DrawOutcome::too_small, "too small"},
      {"z_mode func=greater" + square, DrawOutcome::failed_depth,
       "all 76,800 fragments fail the depth test (needs z > stored z)"},
      {"alpha_test func0=less ref0=9" + square, DrawOutcome::failed_alpha,
       "all 76,800 fragments fail the alpha test (needs alpha < 9)"},
      {"blend_mode color_write=off" + square, DrawOutcome::color_masked, "colour writes off"},
      {blend + square_text("9 9 9 0"), DrawOutcome::transparent, "alpha of 0"},
      {square + square, DrawOutcome::covered, "all 76,800 pixels are covered by later draws"},
      {square + blend + square, DrawOutcome::covered, "covered"},
      {square + blend + square_text("9 9 9 254"), DrawOutcome::visible, "76,800 pixels"},
      {square + "copy_size width=8 height=8", DrawOutcome::not_copied, "outside the area"},
      {square + "copy to_xfb=off clear", DrawOutcome::in_texture, "76,800 pixels are copied"}};
  for (const auto& [commands, outcome, words] : cases) {
    const inspect::Funnel funnel = funnel_of_text(commands);
    const inspect::DrawFunnel& draw = funnel.draws.at(0);
    CAPTURE(commands, draw.verdict, name_of(draw.outcome));
    CHECK((draw.outcome == outcome && draw.verdict.find(words) != std::string::npos &&
           funnel.suspects.empty() != draw.left_nothing()));
  }
}

TEST_CASE("A funnel counts the fragments that fail, and the pixels that last") {
  const inspect::Funnel funnel = funnel_of(three_quads_with_a_list());
  std::vector<std::array<u64, 4>> counts;
  for (const inspect::DrawFunnel& draw : funnel.draws)
    counts.push_back(
        {draw.fragments / 48, draw.failed_depth / 48, draw.written / 48, draw.visible / 48});
  CHECK(counts == decltype(counts){{32, 0, 32, 16}, {32, 0, 32, 32}, {40, 24, 16, 16}});

  // More layers than a pixel can list.
  Scene scene;
  scene.set(bp::BlendMode{
      .blend = true, .color_write = true, .src = BlendFactor::one, .dst = BlendFactor::one});
  for (int layer = 0; layer < 12; ++layer) scene.fill({0, 0, 4, 4}, {1, 1, 1});
  CHECK(std::ranges::count(funnel_of(scene.frame()).draws, u64{16},
                           &inspect::DrawFunnel::visible) == 12);
}

TEST_CASE("A draw that is visible but wrong gets a warning") {
  const std::string lit =
      "vcd_low normal=direct color0=absent\ninput_counts normals=1 colors=0\n"
      "channel_control[0] material=reg lighting lights0to3=1 diffuse=clamp\n"
      "normal_matrix[0] 1 0 0 0 1 0 0 0 1\n";
  const std::string zeros = "normal_matrix[0] 0 0 0 0 0 0 0 0 0\n";
  const std::string box = box_text("9 9 9 9", "9 9 9 9");
  const std::vector<std::pair<std::string, std::string>> cases{
      {lit + square_text("0 0 1"), ""},
      {lit + zeros + square_text("0 0 1"),
       "draw 0: the normal matrix (normal_matrix[0]) is all zeros"},
      {lit + zeros + "channel_control[0] diffuse=none" + square_text("0 0 1"), ""},
      {lit + square_text("0 0 0"), "draw 0: a normal is zero"},
      {moved_by("nan", "0", "0") + square_text(),
       "draw 0: the position matrix (matrix[0]) holds a NaN"},
      {box, ""},
      {"gen_mode cull=front" + box, "draws 0-1: the cull mode or the winding"},
      {lit + "gen_mode cull=front" + box_text("0 0 1", "0 0 -1"), "draws 0-1: the cull mode"},
      {lit + "gen_mode cull=front" + box_text("0 0 -1", "0 0 1"), ""}};
  for (const auto& [commands, start] : cases) {
    const std::string warnings = warnings_of(funnel_of_text(commands));
    CAPTURE(commands, warnings);
    CHECK((start.empty() ? warnings.empty() : warnings.starts_with(start)));
  }
}

TEST_CASE("A texture's bytes tell which format they were meant for") {
  using enum TextureFormat;
  const Image picture = make_image(64, 64, [](int x, int y) {
    return Rgba8{static_cast<u8>(4 * x), static_cast<u8>(255 - 3 * y), static_cast<u8>(x * y / 16)};
  });
  const std::vector<std::pair<TextureFormat, TextureFormat>> cases{
      {rgba8, rgba8}, {rgb565, rgb565}, {cmpr, cmpr},    {i8, i8},       {rgba8, rgb565},
      {rgba8, i8},    {rgba8, cmpr},    {rgb565, rgba8}, {cmpr, rgb5a3}, {i8, i4}};
  for (const auto& [stored, declared] : cases) {
    Scene scene;
    scene.upload(Scene::texture_address(0), encode_texture(picture, stored).texels);
    scene.bind_texture(0, {declared, 64, 64}, Scene::texture_address(0));
    scene.set(xf::TexGenCount{1});
    scene.append(
        assemble("tev_order[0] textured0\ntev_color[0] d=tex").frames.at(0).commands.span());
    scene.fill({0, 0, 8, 8});
    const std::string warnings = warnings_of(funnel_of(scene.frame()));
    const std::string end =
        fmt::format("read as {}, but its bytes look like {}", name_of(declared), name_of(stored));
    CAPTURE(warnings, end);
    CHECK((stored == declared ? warnings.empty() : warnings.ends_with(end)));
  }
}

TEST_CASE("Making a funnel changes no pixel, and its counts add up") {
  const RandomScene scene(GENERATE(range(1U, 7U)));
  Inspected frame({SharedBytes(scene.commands), {{.data = SharedBytes(scene.data)}}, {}});
  const u64 unwatched = hash(frame.player.gpu().color_buffer());
  const inspect::Funnel funnel = make_funnel(frame.inspector);
  CHECK(hash(frame.player.gpu().color_buffer()) == unwatched);
  CHECK(*frame.player.picture() == *frame.inspector.listing().picture);
  CHECK(std::ranges::all_of(funnel.draws, [](const inspect::DrawFunnel& draw) {
    return draw.failed_alpha + draw.written <= draw.fragments &&
           draw.visible + draw.not_copied + draw.transparent <= draw.written &&
           (draw.fragments == 0 || draw.count(TriangleFate::rasterized) > 0);
  }));
}

TEST_CASE("The triangles that miss a pixel are those that would have covered it") {
  // Corners on half pixels put many centres exactly on an edge, where the fill rule decides.
  Random random(1);
  std::vector<Vertex> corners(600);
  for (Vertex& corner : corners) {
    corner.x = 0.52F + static_cast<float>(random.between(0, 6));
    corner.y = 0.52F + static_cast<float>(random.between(0, 6));
  }
  const auto history = [&](Cull cull, Rect scissor) {
    Scene scene;
    scene.set(bp::GenMode{.channels = 1, .cull = cull});
    scene.scissor(scissor);
    scene.draw(Primitive::triangles, corners);
    Inspected frame(scene.frame());
    return pixel_history(frame.inspector, {3, 2});
  };
  const auto triangles_of = [](const inspect::PixelHistory& pixel) {
    std::vector<u32> numbers;
    for (const inspect::PixelEvent& event : pixel.events()) {
      if (event.fragment) numbers.push_back(pixel.fragments[*event.fragment].trace.triangle);
      if (event.missed) numbers.push_back(pixel.missed[*event.missed].triangle);
    }
    return numbers;
  };
  const inspect::PixelHistory drawn = history(Cull::none, Scene::area);
  const inspect::PixelHistory culled = history(Cull::back, Scene::area);
  const inspect::PixelHistory scissored = history(Cull::none, {4, 0, 64, 48});
  CHECK((drawn.missed.empty() && scissored.fragments.empty()));
  CHECK(triangles_of(culled) == triangles_of(drawn));
  CHECK(triangles_of(scissored) == triangles_of(drawn));
  CHECK(culled.missed.at(0).verdict == "culled for winding anticlockwise (cull=back)");
  CHECK(scissored.missed.at(0).verdict == "scissored, outside the box 60x48 at (4, 0)");
}

}  // namespace vaquita::test
