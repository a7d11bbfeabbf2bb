// Blending, the order that it needs, and the alpha test, which needs none.
#include "support/common.hpp"

namespace vaquita::roms::blending {

const Explanation lesson{
    .idea =
        "Blending mixes a new pixel with the one that is already there, so the order of drawing "
        "matters. The top row draws the same panes in three ways, and the numbers give the order. "
        "Only the last is right from every side. Below, blended leaves write depth even where they "
        "are clear, and so cut holes in any that are drawn behind them later. The alpha test "
        "discards such pixels instead.",
    .to_try = {"Turn the camera half way round, and the unsorted panes come right.",
               "Raise the alpha to 1. Depth writes now give the right picture, in any order.",
               "Set the destination to one. A sum is the same in any order, so the middle panel "
               "matches the sorted one.",
               "Raise the threshold, and the leaves wither."},
    .unit =
        "The alpha test follows the last TEV stage, and the depth test must then wait for it. The "
        "pixel engine (PE) blends the result into the embedded framebuffer (EFB)."};

enum class Order : u8 { writing_depth, unsorted, sorted };

struct Pane {
  Color color;
  Vec3 centre;
};
/// From the first camera, the nearest comes first.
constexpr std::array<Pane, 3> panes{{{rgb(0xFF3030), {-0.45F, -0.4F, 0.8F}},
                                     {rgb(0x30E040), {0, 0, 0}},
                                     {rgb(0x3060FF), {0.45F, 0.4F, -0.8F}}}};

/// Its alpha falls slowly towards its edge, so that the alpha test's threshold moves that edge.
static Color leaf(Vec2 uv) {
  const float across = std::abs(2 * uv.x - 1);
  const float width = 0.85F * sine(180 * uv.y) * (0.55F + 0.45F * uv.y);
  const float vein = std::min(across * 6, fraction(7 * uv.y + 2.5F * across) * 4);
  const Color blade =
      mix(rgb(0xD0F070), mix(rgb(0x60C030), rgb(0x187828), uv.y), ramp(0, 0.6F, vein));
  return blade.with_alpha(std::clamp(0.5F + 3 * (width - across - 0.18F), 0.0F, 1.0F));
}

static Geometry plant() {
  std::vector<Geometry> leaves;
  // The leaves on the left are drawn from back to front, and those on the right from front to back.
  for (const int number : {8, 6, 4, 2, 0, 1, 3, 5, 7}) {
    const auto place = static_cast<float>(number);
    const float lean = (number % 2 == 0 ? 1.0F : -1.0F) * (68 - 8 * place);
    Geometry& blade = leaves.emplace_back(
        transformed(shapes::square(), translate({0, -1.05F, 0.6F - 0.15F * place}) *
                                          rotate_z(lean) * scale(0.62F + 0.07F * place) *
                                          translate({0, 0.95F, 0}) * scale({0.55F, 1, 1})));
    blade.colors.assign(blade.positions.size(), grey(1 - 0.05F * place));
  }
  return merged(leaves);
}

static void draw_panes(Canvas& canvas, const Mesh& square, Material glass, Order order) {
  const Matrix view = canvas.camera().view();
  std::array queue = panes;
  // Parallel panes are in order if their planes are, whichever of their centres is nearer.
  const float eye = canvas.camera().eye.z;
  if (order == Order::sorted) {
    std::stable_sort(queue.begin(), queue.end(), [eye](const Pane& a, const Pane& b) {
      return std::abs(a.centre.z - eye) > std::abs(b.centre.z - eye);
    });
  }
  glass.depth_write = order == Order::writing_depth;
  for (const Pane& pane : queue) {
    glass.diffuse = pane.color.with_alpha(glass.diffuse.a);
    canvas.draw(square, glass, translate(pane.centre) * scale(0.85F));
  }

  const Vec2 half{static_cast<float>(canvas.viewport().width()) / 2,
                  static_cast<float>(canvas.viewport().height()) / 2};
  const std::array lens = canvas.camera().projection_terms(half.x / half.y);
  for (std::size_t place = 0; place < queue.size(); ++place) {
    const Vec3 corner = view.point(queue[place].centre + Vec3{-0.65F, 0.65F, 0});
    if (-corner.z < canvas.camera().near) continue;
    caption(canvas, std::to_string(place + 1),
            {static_cast<int>(half.x * (1 - lens[0] * corner.x / corner.z)),
             static_cast<int>(half.y * (1 + lens[2] * corner.y / corner.z))});
  }
}

static void draw_spots(Canvas& canvas, const Texture& disc, float alpha, Blend mode, float frame) {
  const Vec2 middle{static_cast<float>(canvas.viewport().width()) / 2, 108};
  float angle = frame / 2;
  for (const Pane& pane : panes) {
    const Vec2 centre = middle + Vec2{sine(angle), -cosine(angle)} * 36;
    const Vec3 corner{centre.x - 60, centre.y - 60, 0};
    overlay(canvas, transformed(rectangle({0, 0, 120, 120}), translate(corner)),
            {.diffuse = pane.color.with_alpha(alpha),
             .stages = {{.texture = disc, .alpha = tev::prev * tev::tex}},
             .blend = mode,
             .alpha_test = {Compare::greater, 0}});
    angle += 120;
  }
}

/// The names of the factors. GX has one code for "the other colour", whichever side that is.
static std::vector<std::string> factor_names(const std::string& other) {
  return {"zero", "one", other, "1-" + other, "alpha", "1-alpha"};
}

Animation make() {
  const Mesh square(shapes::square());
  const Mesh leaves(plant());
  const Texture blade(paint(128, 128, leaf), {.mipmaps = true, .sampling = {.wrap = Wrap::clamp}});
  const Texture disc(paint(128, 128, [](Vec2 uv) { return radius_of(uv) < 0.97F ? white : black; }),
                     {.format = TextureFormat::i4, .sampling = {.filter = Filter::nearest}});
  const Material backdrop{.texture = Texture(checkerboard(8, 2, rgb(0x303848), rgb(0x485060)),
                                             {.sampling = {.filter = Filter::nearest}}),
                          .coords = TexGen::uv(scale({4.5F, 5, 1}))};

  return [=](Canvas& canvas, float frame) {
    Controls& controls = canvas.controls();
    const float alpha = controls.number("alpha", 0.6F, {0, 1}, "How opaque panes and spots are");
    const std::vector<std::string> source_names = factor_names("old");
    const std::vector<std::string> destination_names = factor_names("new");
    const Blend mode{
        controls.choice("source", BlendFactor::src_alpha, source_names, "Multiplies the new pixel"),
        controls.choice("destination", BlendFactor::inverse_src_alpha, destination_names,
                        "Multiplies the old pixel"),
        controls.toggle("subtract", false, "Take the new pixel from the old, without factors")};
    const float threshold =
        controls.number("threshold", 0.5F, {0, 1}, "The alpha test keeps what is above this");
    const Camera camera = controls.orbit({.eye = orbit(18 * sine(frame), 6.5F, 0.4F), .fov = 36});

    for (int panel = 0; panel < 6; ++panel) {
      enter_panel(canvas, panel, 3, 2);
      fill_viewport(canvas, backdrop);
      canvas.set_camera(camera);
      Material foliage{.texture = blade, .faces = Faces::both};
      if (panel < 3) {
        draw_panes(canvas, square,
                   {.diffuse = white.with_alpha(alpha), .blend = mode, .faces = Faces::both},
                   static_cast<Order>(panel));
      } else if (panel < 5) {
        if (panel == 3) foliage.blend = blend::alpha;
        if (panel == 4) foliage.alpha_test = {Compare::greater, threshold};
        canvas.draw(leaves, foliage, translate({0, 0.2F, 0}) * scale(1.25F));
      } else {
        draw_spots(canvas, disc, alpha, mode, frame);
      }
      caption(canvas, std::array{"DEPTH WRITES", "NO DEPTH WRITES", "BACK TO FRONT",
                                 "BLENDED LEAVES", "ALPHA TEST", "BLEND FACTORS"}[panel]);
    }

    controls.explain(lesson);
    if (mode.subtract) {
      controls.formula("pixel = old - new");
    } else {
      controls.formula("pixel = new × ({}) + old × ({})", source_names[static_cast<u32>(mode.src)],
                       destination_names[static_cast<u32>(mode.dst)]);
      controls.formula("alpha = {}, and 1-alpha = {}", alpha, 1 - alpha);
    }
    controls.formula("a leaf's pixel is kept if its alpha > {}", threshold);
  };
}

}  // namespace vaquita::roms::blending
