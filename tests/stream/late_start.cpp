// Captures that start after a stream's first frame.
#include <vaquita/analysis/hazards.hpp>
#include <vaquita/stream/dff.hpp>

#include "stream/replay.hpp"
#include "support/catch.hpp"
#include "support/rig.hpp"

namespace vaquita::test {
namespace {

constexpr Rect late_screen{0, 0, 64, 48};

/// Three frames. `set_up` comes before the first, and `draw` makes each.
Capture late_film(const std::function<void(Script&, Frame&)>& set_up,
                  const std::function<void(Script&, Frame&, float number)>& draw, bool clears) {
  Capture capture;
  Script script;
  script.use_pixel_space();
  for (const float number : {0.0F, 1.0F, 2.0F}) {
    Frame& frame = capture.frames.emplace_back();
    if (number == 0) set_up(script, frame);
    draw(script, frame, number);
    script.start_copy(late_screen,
                      {.clamp_top = true, .clamp_bottom = true, .clear = clears, .to_xfb = true});
    frame.commands = SharedBytes(script.take());
  }
  return capture;
}

/// Those of successive frames cut through each other.
void slanted_triangle(Script& script, Frame& /*frame*/, float number) {
  const float near = 0.1F + 0.4F * number;
  script.draw(Primitive::triangles, {{3 + 7 * number, 2, near, {250, 3, 90, 40}},
                                     {61, 9 + 5 * number, 1 - near, {7, 255, 33, 200}},
                                     {20, 47, 0.5F, {19, 80, 255, 120}}});
}

std::vector<Picture> all_pictures(std::shared_ptr<Source> source) {
  const auto every_frame = [](std::size_t) { return true; };
  Playback playback(std::move(source), {.gpu = {.threads = 1},
                                        .color = true,
                                        .depth = true,
                                        .commands = true,
                                        .keeps_state = every_frame});
  std::vector<Picture> pictures;
  while (std::optional<Picture> picture = playback.next()) pictures.push_back(std::move(*picture));
  return pictures;
}

/// Checks that a file of the last two frames replays them, and returns its source.
std::shared_ptr<Source> check_late_start(const Capture& film) {
  const std::vector<Picture> run = all_pictures(make_source(film, "run"));
  Capture late = capture_from(run.at(1).state_before.value(), film.start, run[1].commands);
  late.frames.push_back(run.at(2).commands);
  std::shared_ptr<Source> file = open_dff(SharedBytes(encode_dff(late)), "late");
  const std::vector<Picture> replay = all_pictures(file);
  REQUIRE(replay.size() == 2);
  for (const Picture& picture : replay) {
    const Picture& original = run[picture.number + 1];
    CHECK((*picture.display == *original.display && picture.color == original.color &&
           picture.depth == original.depth));
  }
  return file;
}

}  // namespace

TEST_CASE("a late capture has the EFB of its moment, in every format") {
  for (const PixelFormat format :
       {PixelFormat::rgb8_z24, PixelFormat::rgba6_z24, PixelFormat::rgb565_z16}) {
    const auto set_up = [format](Script& script, Frame&) {
      script.set(bp::PixelControl{.format = format});
      script.set(bp::BlendMode{.blend = true,
                               .dither = true,
                               .color_write = true,
                               .alpha_write = true,
                               .src = BlendFactor::src_alpha,
                               .dst = BlendFactor::dst_alpha});
      script.set(bp::GenMode{.channels = 1, .multisample = format == PixelFormat::rgb565_z16});
      for (u32 pixel = 0; pixel < 4; ++pixel)
        script.set(bp::SamplePositions{{2, 6, 10}, {3, 10, 5}}, pixel);
    };
    CAPTURE(format);
    CHECK(find_hazards(*check_late_start(late_film(set_up, slanted_triangle, false))).empty());
  }
}

TEST_CASE("a late capture of a stream that clears has no draws but its own") {
  const auto set_up = [](Script& script, Frame&) { script.set(bp::ClearBlueGreen{200, 100}); };
  const std::shared_ptr<Source> late = check_late_start(late_film(set_up, slanted_triangle, true));
  CHECK(all_pictures(late).at(0).draws == 1);
  CHECK(find_hazards(*late).empty());
}

TEST_CASE("a late capture keeps stale texels, and the colours that stand in for absent ones") {
  const auto set_up = [](Script& script, Frame&) {
    script.bind_texture(0, {TextureFormat::i8, 8, 4}, 0x4000);
    script.set(xf::TexGenCount{1});
    script.set(bp::GenMode{.tex_coords = 1, .channels = 1});
    script.set(bp::TevOrder{.textured = {true}});
    script.set(bp::TevColor{.b = ColorInput::ras, .c = ColorInput::tex});
    for (int quad = 0; quad < 4; ++quad) script.fill({}, green);
  };
  const auto draw = [](Script& script, Frame& frame, float number) {
    const auto texel = static_cast<u8>(200 - 50 * number);
    frame.updates.push_back({.address = 0x4000, .data = SharedBytes(std::vector<u8>(32, texel))});
    script.set(cp::VcdLow{.position = AttributeMode::direct});
    script.begin_draw(Primitive::triangles, 0, 3);
    script.put(0.F, 0.F, 0.F, 0.F, 0.F, 60.F, 0.F, 0.F, 0.F, 0.F, 0.F, 40.F, 0.F, 0.F, 0.F);
  };
  const std::shared_ptr<Source> late = check_late_start(late_film(set_up, draw, true));
  CHECK(all_pictures(late).at(1).color.at(5, 5) == Rgba8{0, 200, 0});
}

TEST_CASE("a late capture that could not be exact is refused") {
  const auto set_up = [](Script& script, Frame& frame) {
    slanted_triangle(script, frame, 0);
    script.set(bp::GenMode{.channels = 1, .z_freeze = true});
    script.set(bp::ZMode{.test = true, .func = Compare::always, .write = true});
  };
  CHECK_THROWS_WITH(check_late_start(late_film(set_up, slanted_triangle, false)),
                    ContainsSubstring("frozen"));
}

}  // namespace vaquita::test
