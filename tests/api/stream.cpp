#include "api/rendering.hpp"

namespace vaquita::test {
namespace {

Image solid_image(int side, Rgba8 color) { return {side, side, color}; }

/// Draws a texture over the left or the right half of the view.
void draw_half(Canvas& canvas, const Texture& texture, float side) {
  canvas.set_camera(square_on);
  canvas.draw(shapes::square(), {.texture = texture},
              translate({side / 2, 0, 0}) * scale({0.5F, 1, 1}));
}

/// A mebibyte of one colour, quick to make.
Texture large_texture(u8 level) {
  const TextureShape shape{TextureFormat::i8, 1024, 1024};
  return Texture(EncodedTexture{shape, std::vector<u8>(shape.size(), level), {}, {}},
                 {.filter = Filter::nearest});
}

TEST_CASE("State and memory are sent only when they change") {
  const DisplayList ball(shapes::sphere());
  const Material material{
      .specular = white,
      .texture = Texture(solid_image(8, pure_red), {.format = TextureFormat::c4})};
  const auto second_frame = [&](int draws) {
    const auto source = animate([&](Canvas& canvas, int) {
      canvas.add_light(SpecularLight{});
      for (int draw = 0; draw < draws; ++draw) canvas.draw(ball, material);
    });
    return collect(*source, 2).frames[1];
  };
  constexpr std::size_t call_size = 9;
  CHECK(second_frame(1).updates.empty());
  CHECK(second_frame(1).commands.size() < 64);
  CHECK(second_frame(11).commands.size() == second_frame(1).commands.size() + 10 * call_size);
}

TEST_CASE("A texture rewritten between two draws shows both ways, live and replayed") {
  const TextureFormat format = GENERATE(TextureFormat::rgba8, TextureFormat::c4);
  Texture texture(solid_image(8, pure_black), {.format = format});
  const auto source = animate(
      [&](Canvas& canvas, int) {
        texture.update(solid_image(8, pure_red));
        draw_half(canvas, texture, -1);
        texture.update(solid_image(8, pure_green));
        draw_half(canvas, texture, 1);
      },
      exact_target);
  const std::vector<Image> pictures = pictures_of(*source, 2);
  for (const Image& picture : pictures) {
    CHECK(levels_between(picture.at(16, 32), pure_red) <= 2);
    CHECK(levels_between(picture.at(48, 32), pure_green) <= 2);
  }
  CHECK(replayed_pictures_of(*source, 2) == pictures);
  CHECK(console_hazards(*source, 2).empty());
}

TEST_CASE("The memory of dead textures and meshes is used again") {
  const auto source = animate([](Canvas& canvas, int frame) {
    canvas.draw(DisplayList(shapes::sphere(4 + frame % 9)),
                {.texture = Texture(solid_image(4 << frame % 4, pure_red))});
    canvas.copy_to_texture();
  });
  u32 lowest = UINT32_MAX;
  u32 highest = 0;
  for (int frame = 0; frame < 300; ++frame) {
    const Frame drawn = *source->next();
    for (const MemoryUpdate& update : drawn.updates) {
      lowest = std::min(lowest, update.address);
      highest = std::max(highest, update.address);
    }
  }
  CHECK(highest - lowest < 0x4000);
}

TEST_CASE("A frame can draw more textures than memory holds") {
  std::vector<Texture> textures;
  for (u8 level = 0; level < 32; ++level)
    textures.push_back(large_texture(static_cast<u8>(8 * level)));
  const Image image = render_small([&](Canvas& canvas) {
    for (int column = 0; column < 64; ++column) {
      canvas.set_scissor({column, 0, column + 1, 1});
      canvas.draw(shapes::square(), {.texture = textures[column % 32]});
    }
  });
  for (int column = 0; column < 64; ++column) REQUIRE(image.at(column, 0).r == 8 * (column % 32));
}

TEST_CASE("Rendering to a texture leaves the frame untouched, whatever its format") {
  const Target inner = GENERATE(Target(exact_target),
                                Target{.width = 128, .height = 96, .background = rgb(0x0000FF)});
  const Image image = render_small([&](Canvas& canvas) {
    const Texture texture = canvas.render_to_texture(
        inner,
        [](Canvas& offscreen) {
          offscreen.draw(shapes::square(), {.diffuse = rgb(0xFF0000)}, translate({0, 1, 1}));
        },
        {.halve = true});
    CHECK(texture.shape().width == static_cast<u32>(inner.width / 2));
    draw_half(canvas, texture, -1);
  });
  CHECK(image.at(16, 16) == pure_red);
  CHECK(image.at(16, 48) == inner.background.to_rgba8());
  CHECK(image.at(48, 16) == pure_black);
}

TEST_CASE("A copy holds what has been drawn inside the scissor") {
  const Image image = render_small([](Canvas& canvas) {
    canvas.set_scissor({8, 8, 24, 24});
    canvas.clear(rgb(0x00FF00));
    const Texture patch = canvas.copy_to_texture({.format = TextureFormat::rgb565});
    canvas.set_scissor(canvas.viewport());
    draw_half(canvas, patch, 1);
  });
  CHECK(image.at(63, 63) == pure_green);
  CHECK(drawn_area(image) == Rect{8, 0, 64, 64});
}

TEST_CASE("The default target is 640x480, dithered, with 16 bits of depth") {
  const Rendering frame =
      render([](Canvas& canvas) { canvas.draw(shapes::square(), {.diffuse = grey(0.5F)}); });
  CHECK(frame.picture.bounds() == Rect{0, 0, 640, 480});
  CHECK(frame.color.at(320, 240) != frame.color.at(320, 241));
  CHECK(frame.depth.at(320, 240) % 32 == 0);
}

TEST_CASE("An RGBA6 target keeps alpha") {
  const Image image = render_small(
      [](Canvas& canvas) {
        canvas.draw(shapes::square(), {.diffuse = white.with_alpha(1 / 3.0F)});
      },
      {.width = 64, .height = 64, .format = PixelFormat::rgba6_z24});
  CHECK(middle_of(image).a == 85);
}

TEST_CASE("A tall antialiased picture is drawn in two passes that join up") {
  const auto source = animate(
      [](Canvas& canvas, int frame) {
        canvas.set_camera(square_on);
        if (frame == 0) canvas.draw(shapes::square(), {}, rotate_z(20) * scale({0.1F, 3, 1}));
      },
      {.antialias = true});
  const std::vector<Image> pictures = pictures_of(*source, 2);
  REQUIRE(pictures[0].bounds() == Rect{0, 0, 640, 480});
  int soft_pixels = 0;
  for (int y = 1; y < 479; ++y) {
    float width = 0;
    float moment = 0;
    for (int x = 0; x < 640; ++x) {
      const float cover = static_cast<float>(pictures[0].at(x, y).g) / 255;
      width += cover;
      moment += cover * (static_cast<float>(x) + 0.5F);
      soft_pixels += cover > 0.1F && cover < 0.9F;
    }
    REQUIRE(width == Approx(48 / cosine(20)).margin(1));
    REQUIRE(moment / width ==
            Approx(320 + (static_cast<float>(y) - 239.5F) * sine(20) / cosine(20)).margin(0.4));
  }
  CHECK(soft_pixels > 700);
  CHECK(drawn_area(pictures[1]).empty());
  CHECK(replayed_pictures_of(*source, 2) == pictures);
  CHECK(console_hazards(*source, 2).empty());
}

TEST_CASE("A raw register write holds until it is released") {
  const Image image = render_small([](Canvas& canvas) {
    const Texture red(solid_image(4, pure_red));
    canvas.set_register(
        bp::BlendMode{.logic = true, .color_write = true, .logic_op = LogicOp::not_src});
    canvas.clear(black);
    draw_half(canvas, red, -1);
    canvas.release_registers();
    draw_half(canvas, red, 1);
  });
  CHECK(image.at(16, 32) == Rgba8{0, 255, 255});
  CHECK(image.at(48, 32) == pure_red);
}

TEST_CASE("A stream goes on soundly after its animation has thrown") {
  const Mesh square(shapes::square());
  bool fails = true;
  const auto source = animate(
      [&](Canvas& canvas, int) {
        canvas.draw(square, {.diffuse = rgb(0x00FF00)});
        if (std::exchange(fails, false)) throw Error("once");
      },
      exact_target);
  CHECK_THROWS(source->next());
  Player player(source->start());
  player.play(*source, [] { return false; });
  CHECK(levels_between(middle_of(*player.picture()), pure_green) <= 2);
}

}  // namespace
}  // namespace vaquita::test
