// Small draws are joined, batched and remembered in several ways, none of which may show.
#include "support/gpu_test.hpp"

namespace vaquita::test {
namespace {

constexpr Rect sprite_area{0, 0, 160, 100};

constexpr bp::BlendMode alpha_blending(bool on) {
  return {.blend = on,
          .color_write = true,
          .src = BlendFactor::src_alpha,
          .dst = BlendFactor::inverse_src_alpha};
}

/// An upright rectangle that starts at any corner and winds either way. Its colour and depth are
/// mostly flat or vary along one axis, so that its two triangles have the same planes.
std::vector<Vertex> random_sprite(Random& random) {
  const auto both = [&](float least, float most) {
    return std::array{random.real(least, most), random.real(least, most)};
  };
  const float size = random.pick({1.5F, 12.0F, 90.0F});
  const std::array middle{random.real(0, sprite_area.right), random.real(0, sprite_area.bottom)};
  const std::array x = both(middle[0] - size, middle[0] + size);
  const std::array y = both(middle[1] - size, middle[1] + size);
  const std::array s = both(-20, 20);
  const std::array t = both(-20, 20);
  const std::array z = both(0, 1);
  const std::array colors{random.color(), random.color(), random.color(), random.color()};
  const u32 depth_steps = random.below(2);
  const u32 color_steps = random.pick({0U, 0U, 1U, 2U, 3U});

  std::vector<Vertex> corners;
  for (const u32 corner : {0U, 1U, 3U, 2U}) {
    corners.push_back({x[corner % 2], y[corner / 2], z[corner & depth_steps],
                       colors[corner & color_steps], s[corner % 2], t[corner / 2]});
  }
  std::rotate(corners.begin(), corners.begin() + random.below(4), corners.end());
  if (random.one_in(2)) std::ranges::reverse(corners);
  return corners;
}

void change_some_state(Script& script, Random& random) {
  switch (random.below(8)) {
    case 0:
      return script.set(bp::ZMode{true, random.up_to(Compare::always), random.one_in(2)});
    case 1:
      return script.set(alpha_blending(random.one_in(2)));
    case 2:
      return script.scissor(
          {random.between(0, 9), random.between(0, 9), sprite_area.right, sprite_area.bottom});
    case 3:
      return script.load_floats(xf::matrices, {1, 0, 0, random.real(-3, 3)});
    case 4:
      return script.set(bp::CoordScaleS{random.below(3), false, random.one_in(4)});
    case 5:
      return script.set(
          bp::TevColor{.b = ColorInput::tex, .c = random.pick({ColorInput::ras, ColorInput::one})});
    case 6:
      return script.bind_texture(0, {TextureFormat::rgba8, 8, 8},
                                 Script::texture_address(random.below(2)));
    default:
      return;
  }
}

TEST_CASE("Sprites look as their triangles do when each is drawn alone") {
  const u32 seed = GENERATE(range(1U, 9U));
  CAPTURE(seed);
  const auto draw_sprites = [seed](bool alone) {
    Random random(seed);
    Rig rig;
    rig.load_texture(1, {random.image(8, 8)});
    rig.load_texture(0, {random.image(8, 8)});
    rig.show_texture();
    std::vector<u64> hashes;
    for (int sprite = 1; sprite <= 300; ++sprite) {
      change_some_state(rig, random);
      const std::vector<Vertex> v = random_sprite(random);
      if (alone) {
        for (const u32 second : {1U, 2U}) {
          rig.draw(Primitive::triangles, {v[0], v[second], v[second + 1]});
          rig.gpu().finish();
        }
      } else {
        rig.draw(Primitive::quads, v);
      }
      if (sprite % 20 != 0) continue;
      hashes.push_back(hash(rig.gpu().color_buffer(sprite_area)));
      hashes.push_back(hash(to_image(rig.gpu().depth_buffer(sprite_area))));
    }
    return hashes;
  };
  const std::vector<u64> together = draw_sprites(false);
  CHECK(together == draw_sprites(true));
  CHECK(together[0] != together[2]);
}

TEST_CASE("Triangles that share blocks blend as they do when each is drawn alone") {
  const u32 seed = GENERATE(range(1U, 5U));
  const bool antialiased = GENERATE(false, true);
  CAPTURE(seed, antialiased);
  const auto draw_triangles = [&](bool alone) {
    Random random(seed);
    Rig rig;
    if (antialiased) rig.antialias();
    rig.clear_efb();
    rig.set(bp::ZMode{});
    rig.set(alpha_blending(true));
    for (int triangle = 0; triangle < 3000; ++triangle) {
      // A large triangle now and then puts many slots between those that could share one.
      const float size = random.one_in(20) ? 60 : random.pick({1.0F, 3.0F, 10.0F});
      const float x = random.real(0, sprite_area.right);
      const float y = random.real(0, sprite_area.bottom);
      const auto corner = [&] {
        return Vertex{x + random.real(-size, size), y + random.real(-size, size), 0.5F,
                      random.color()};
      };
      rig.draw(Primitive::triangles, {corner(), corner(), corner()});
      if (alone) rig.gpu().finish();
    }
    return rig.gpu().color_buffer(sprite_area);
  };
  const Image together = draw_triangles(false);
  CHECK(difference(together, draw_triangles(true)) == "");
  CHECK(std::ranges::count(together.pixels, black) < std::ssize(together.pixels) / 2);
}

TEST_CASE("A clear resets depths, whatever wrote them since the same clear") {
  constexpr u32 far_depth = 0xFF'FFFF;
  const int writer = GENERATE(range(0, 5));
  CAPTURE(writer);
  Rig rig;
  rig.clear_efb(black, far_depth);
  if (writer == 0) {
    rig.fill({0, 0, 4, 4});
  } else if (writer == 1) {
    rig.fill(sprite_area);
  } else if (writer == 2) {
    rig.change(&bp::PixelControl::early_z, false);
    rig.set(bp::AlphaTest{.func0 = Compare::greater, .ref0 = 9, .func1 = Compare::always});
    rig.fill(sprite_area);
  } else if (writer == 3) {
    rig.gpu().poke_depth({2, 2}, 5);
  } else {
    rig.set(bp::ClearDepth{5});
    rig.start_copy({0, 0, 8, 8}, {.clear = true});
  }
  REQUIRE(rig.depth(2, 2) != far_depth);
  rig.clear_efb(black, far_depth);
  CHECK(rig.depth(2, 2) == far_depth);
}

}  // namespace
}  // namespace vaquita::test
