#include <fmt/format.h>

#include <vaquita/base/files.hpp>

#include "api/rendering.hpp"
#include "support/random.hpp"
#include "support/scratch.hpp"

namespace vaquita::test {
namespace {

Image render_model(const auto& model, const Pose& pose = {}) {
  return render_small([&](Canvas& canvas) {
    canvas.add_light(DirectionalLight{{1, -1, -1}});
    canvas.draw(model,
                {.texture = Texture(checkerboard(8, 4, white, grey(0.5F))), .faces = Faces::both},
                pose);
  });
}

Geometry parse_model(std::string_view text) {
  const Scratch scratch;
  write_file(scratch / "model.obj", text);
  return load_obj(scratch / "model.obj");
}

TEST_CASE("Immediate vertices, meshes and display lists draw the same") {
  Geometry torus = with_tangents(transformed(shapes::torus(0.3F, 12), rotate_x(50) * scale(0.7F)));
  torus.uvs2 = torus.uvs;
  for (const Vec2 uv : torus.uvs) torus.colors.push_back({uv.x, uv.y, 1});
  const Image immediate = render_model(torus);
  CHECK(drawn_area(immediate).width() > 50);
  CHECK(render_model(Mesh(torus)) == immediate);
  CHECK(render_model(DisplayList(torus)) == immediate);
}

TEST_CASE("A draw of more than 65,535 vertices is split without a seam") {
  using enum Primitive;
  const Primitive primitive =
      GENERATE(quads, triangles, triangle_strip, triangle_fan, lines, line_strip, points);
  // The two differ only in how long the first vertex is repeated, which draws nothing new.
  const auto scribble = [&](std::size_t repeats) {
    Geometry geometry{.primitive = primitive,
                      .positions = std::vector<Vec3>(repeats),
                      .colors = std::vector(repeats, black)};
    Random random(4);
    for (int vertex = 0; vertex < 24; ++vertex) {
      geometry.positions.push_back({random.real(-1, 1), random.real(-1, 1), 0});
      geometry.colors.push_back({random.real(0, 1), 1, 0});
    }
    return geometry;
  };
  const auto rendered = [](const auto& model) {
    return render_small([&](Canvas& canvas) { canvas.draw(model, {.blend = blend::add}); });
  };
  const Image expected = rendered(scribble(12));
  const Geometry large = scribble(65'520);
  CAPTURE(primitive);
  CHECK_FALSE(drawn_area(expected).empty());
  CHECK(rendered(large) == expected);
  CHECK(rendered(DisplayList(large)) == expected);
}

TEST_CASE("Each vertex follows its joint's matrix") {
  Geometry square = shapes::square();
  square.joints = {0, 9, 0, 9};
  std::vector<Matrix> palette(10, scale(0.5F));
  palette[9] = translate({-0.25F, 0, 0}) * scale({1, 0.5F, 1});
  CHECK(drawn_area(render_model(Mesh(square), palette)) == Rect{16, 16, 56, 48});
}

TEST_CASE("Shapes face the way of their normals, mirrored or not") {
  for (const Geometry& shape : {shapes::square(), shapes::plane(2), shapes::cube(),
                                shapes::sphere(12), shapes::cylinder(12), shapes::torus()}) {
    for (const Geometry& geometry : {shape, transformed(shape, scale({-1, 2, 1}))}) {
      for (std::size_t i = 0; i < geometry.indices.size(); i += 3) {
        const auto corner = [&](std::size_t k) {
          return geometry.positions[geometry.indices[i + k]];
        };
        REQUIRE(dot(cross(corner(1) - corner(0), corner(2) - corner(0)),
                    geometry.normals[geometry.indices[i]]) >= 0);
      }
    }
  }
}

TEST_CASE("Normals and tangents are worked out from the surface") {
  const Geometry sphere = with_normals(shapes::sphere());
  for (std::size_t i = 0; i < sphere.positions.size(); ++i)
    REQUIRE(dot(sphere.normals[i], sphere.positions[i]) > 0.999F);
  const Geometry floor = with_tangents(shapes::plane());
  CHECK(floor.tangents[0] == Vec3{1, 0, 0});
  CHECK(floor.binormals[0] == Vec3{0, 0, 1});
  const Geometry strip{.primitive = Primitive::triangle_strip,
                       .positions = {{0, 0, 0}, {1, 0, 0}, {0, 1, 0}, {1, 1, 0}}};
  CHECK(flat_shaded(strip).normals == std::vector<Vec3>(6, {0, 0, 1}));
}

TEST_CASE("An OBJ file gives triangles, with textures the right way up") {
  const std::string clean =
      "v 0 0 0\nv 1 0 0\nv 1 1 0\nv 0 1 0\nvt 0 0\nvt 1 1\nf 1/1 2/1 3/2 4/2\n";
  const Geometry quad = parse_model(clean);
  CHECK(quad.indices.size() == 6);
  CHECK(quad.normals == std::vector<Vec3>(4, {0, 0, 1}));
  CHECK(quad.uvs[0] == Vec2{0, 1});
  CHECK(quad.colors.empty());
  const Geometry windows = parse_model(
      "\xEF\xBB\xBFv 0 0 0\r\nv\t1 0 0\r\nv 1 1 0\r\nv 0 1 0\r\nmtllib gone.mtl\r\nusemtl a\r\nf "
      "-4 -3 -2 -1");
  CHECK(windows.positions == quad.positions);
  CHECK(parse_model("v 0 0 0\nv 1 0 0\nv 0 1 0\nvn 0 2 0\nf 1//1 2//1 3//1\n").normals[0] ==
        Vec3{0, 1, 0});
}

TEST_CASE("An OBJ file's smoothing groups decide its missing normals") {
  const auto normals_of_fold = [](const std::string& first, const std::string& second) {
    return parse_model("v 0 0 0\rv 1 0 0\rv 0 1 0\rv 0 0 1\r" + first + "\rf 1 2 3 # C:\\\r" +
                       second + "\rf 1 4 \\\r 2")
        .normals;
  };
  const Vec3 up{0, 1, 0};
  const Vec3 out{0, 0, 1};
  CHECK(normals_of_fold("s off", "") == std::vector{out, out, out, up, up, up});
  CHECK(normals_of_fold("s 1", "s 2") == std::vector{out, out, out, up, up, up});
  const Vec3 between = normalize(up + out);
  CHECK(normals_of_fold("", "") == std::vector{between, between, out, up});
}

TEST_CASE("The triangles of a concave OBJ face with a hole cover it once") {
  Random random(7);
  for (int corners = 4; corners < 200; corners += 7) {
    // Two stars about one centre, joined where they start. The inner one is the hole.
    std::vector<Vec3> outline;
    for (const float turn : {360.0F, -360.0F}) {
      const std::size_t first = outline.size();
      for (int corner = 0; corner < corners; ++corner) {
        const float radius = turn > 0 ? random.real(2, 9) : random.real(0.1F, 1);
        const float angle = turn * static_cast<float>(corner) / static_cast<float>(corners);
        outline.push_back(rotate_y(angle).point({radius, 0, 0}));
      }
      outline.push_back(outline[first]);
    }
    std::string text;
    std::string face = "f";
    float expected = 0;
    for (std::size_t i = 0; i < outline.size(); ++i) {
      text += fmt::format("v {} 0 {}\n", outline[i].x, outline[i].z);
      face += fmt::format(" {}", i + 1);
      expected += cross(outline[i], outline[(i + 1) % outline.size()]).y;
    }
    const Geometry model = parse_model(text + face);
    float covered = 0;
    for (std::size_t i = 0; i < model.indices.size(); i += 3) {
      const auto at = [&](std::size_t corner) {
        return model.positions[model.indices[i + corner]];
      };
      covered += length(cross(at(1) - at(0), at(2) - at(0)));
    }
    CHECK(std::abs(covered / expected - 1) < 1e-4F);
  }
}

TEST_CASE("A broken OBJ file is refused by name and line") {
  const std::string line = GENERATE("f 1 2 9", "f 1 2 3 9", "f 1 2 0", "f 1 2 -9", "f 1/5 2/5 3/5",
                                    "f 1 2 x", "v 1,5 0 0", "v 1 2", "vt 1e99 0", "f 1 2 3 \\");
  CHECK_THROWS_WITH(parse_model("v 0 0 0\nv 1 0 0\nv 0 1 0\n" + line + "\n"),
                    ContainsSubstring("model.obj:4: "));
  CHECK_THROWS_WITH(parse_model(""), ContainsSubstring("model.obj: no faces"));
}

}  // namespace
}  // namespace vaquita::test
