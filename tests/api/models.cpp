// Models from files: where their parts go, what their materials become, and what is refused.
#include <fmt/format.h>
#include <fmt/ranges.h>

#include <vaquita/base/files.hpp>

#include "api/rendering.hpp"
#include "support/scratch.hpp"

namespace vaquita::test {
namespace {

/// A square from -1 to 1 as a fan, and then its texture coordinates.
constexpr std::array<float, 20> model_square{-1, -1, 0, 1, -1, 0, 1, 1, 0, -1,
                                             1,  0,  0, 1, 1,  1, 1, 0, 0, 0};

struct ModelFolder : Scratch {
  ModelFolder() {
    write_file(*this / "square.bin", std::bit_cast<std::array<u8, 80>>(model_square));
    save(paint(24, 24,
               [](Vec2 uv) {
                 return uv.y < 0.5F ? Color{1, 0, 0} : Color{0, 1, 0, uv.x < 0.5F ? 1.0F : 0};
               }),
         *this / "Flag.png");
  }

  /// The square, in a file that has each pair's first text replaced by its second.
  Model gltf(std::initializer_list<std::pair<std::string_view, std::string_view>> changes,
             const ModelOptions& options = {}) const {
    std::string text = R"({"asset": {"version": "2.0"}, "nodes": [{"mesh": 0}],
      "buffers": [{"uri": "square.bin", "byteLength": 80}],
      "bufferViews": [{"buffer": 0, "byteLength": 80}],
      "accessors": [{"bufferView": 0, "componentType": 5126, "count": 4, "type": "VEC3"},
        {"bufferView": 0, "byteOffset": 48, "componentType": 5126, "count": 4, "type": "VEC2"}],
      "meshes": [{"primitives": [{"attributes": {"POSITION": 0, "TEXCOORD_0": 1}, "mode": 6,
        "material": 0}]}],
      "images": [{"uri": "Flag.png"}], "textures": [{"source": 0}],
      "materials": [{"pbrMetallicRoughness": {"baseColorTexture": {"index": 0}}}]})";
    for (const auto& [from, to] : changes) text.replace(text.find(from), from.size(), to);
    write_file(*this / "m.gltf", text);
    return load_model(*this / "m.gltf", options);
  }
};

Image picture_of(const Model& model) {
  return render_small([&](Canvas& canvas) { model.draw(canvas); });
}

bool has_note(const Model& model, std::string_view text) {
  return fmt::format("{}", fmt::join(model.notes, "\n")).find(text) != std::string::npos;
}

}  // namespace

TEST_CASE_METHOD(ModelFolder, "a glTF material gives the colours of its formula") {
  struct Case {
    std::string_view from;
    std::string_view to;
    Rgba8 top_left;
    Rgba8 bottom_right;
  };
  constexpr std::string_view material = R"("pbrMetallicRoughness")";
  constexpr std::string_view texture = R"("baseColorTexture": {"index": 0})";
  const Case cases[] = {
      {"", "", pure_red, pure_green},
      {material, R"("alphaMode": "MASK", "pbrMetallicRoughness")", pure_red, pure_black},
      {material,
       R"("emissiveFactor": [0, 0, 1], "pbrMetallicRoughness")",
       {255, 0, 255},
       {0, 255, 255}},
      // In sRGB, 0.5 is 1.055 * 0.5^(1 / 2.4) - 0.055 = 188 / 255, and 0.01 is 25 / 255.
      {texture, R"("baseColorFactor": [0.5, 0.01, 1, 0.5])", {188, 25, 255}, {188, 25, 255}},
      {texture,
       R"("baseColorFactor": [1, 1, 1, 0.5]}, "alphaMode": "BLEND", "extras": {)",
       {128, 128, 128},
       {128, 128, 128}},
      {texture,
       R"(}, "occlusionTexture": {"index": 0, "strength": 0.5)",
       {255, 255, 255},
       {128, 128, 128}},
      {R"("index": 0)",
       R"("index": 0, "extensions": {"KHR_texture_transform": {"offset": [0, 0.5]}})", pure_green,
       pure_red},
      {R"({"mesh": 0})", R"({"mesh": 0, "rotation": [0, 0, 1, 0]})", pure_green, pure_red},
      {R"({"mesh": 0})", R"({"mesh": 0, "scale": [1, -1, 1]})", pure_green, pure_red},
  };
  for (const Case& one : cases) {
    const Image picture = picture_of(gltf({{one.from, one.to}}));
    CAPTURE(one.to, picture.at(16, 16), picture.at(48, 48));
    CHECK(std::max(levels_between(picture.at(16, 16), one.top_left),
                   levels_between(picture.at(48, 48), one.bottom_right)) <= 2);
  }
}

TEST_CASE_METHOD(ModelFolder,
                 "a glTF node is placed by its ancestors, and textures fit their room") {
  const Model model = gltf({{R"({"mesh": 0})", R"({"mesh": 0, "translation": [1, 0, 0]},
      {"children": [0], "scale": [2, 2, 2], "rotation": [0, 0, 0.70710678, 0.70710678]})"}});
  CHECK(length(model.centre - Vec3{0, 2, 0}) + std::abs(model.radius - std::sqrt(8.0F)) < 1e-5);
  CHECK((model.triangles == 2 && has_note(model, "Flag.png (24x24 to 32x32)")));

  const Model small = gltf({}, {.texture_memory = 2000});
  CHECK((small.parts[0].material.texture->shape().width == 16 && small.texture_bytes <= 2000));
  CHECK(has_note(small, "shrunk"));
  CHECK(has_note(gltf({{"Flag.png", "absent.png"}}), "cannot be found are left out: absent.png"));
  CHECK(has_note(gltf({{"Flag.png", "square.bin"}}), "cannot be read"));
}

TEST_CASE_METHOD(ModelFolder, "a glTF mesh takes its morph weights and the pose of its skin") {
  // The target adds each position to itself.
  const Model morphed = gltf({{R"("mode")", R"("targets": [{"POSITION": 0}], "mode")"},
                              {R"({"mesh": 0})", R"({"mesh": 0, "weights": [0.5]})"}});
  CHECK(std::abs(morphed.radius - 1.5F * std::sqrt(2.0F)) < 1e-5);

  // The joints are all 0, and the weights are the square's first 16 numbers, which add up to 0
  // for the third vertex alone. So the joint moves the other three.
  const Model skinned =
      gltf({{R"("VEC2"})", R"("VEC2"}, {"componentType": 5121, "count": 4, "type": "VEC4"},
          {"bufferView": 0, "componentType": 5126, "count": 4, "type": "VEC4"})"},
            {R"("POSITION")", R"("JOINTS_0": 2, "WEIGHTS_0": 3, "POSITION")"},
            {R"({"mesh": 0}])", R"({"mesh": 0, "skin": 0, "scale": [9, 9, 9]},
          {"translation": [0, 0, 4]}], "skins": [{"joints": [1]}])"}});
  CHECK((skinned.centre == Vec3{0, 0, 2} && has_note(skinned, "resting pose")));
}

TEST_CASE_METHOD(ModelFolder, "a damaged glTF file is refused with its place and cause") {
  const std::string deep(100'000, '[');
  const std::array<std::string_view, 3> cases[] = {
      {R"("count": 4)", R"("count": 7)", "m.gltf: mesh 0, primitive 0: accessor 0: its 7 elements"},
      {R"("count": 4)", R"("count": 4000000000)", "more than the limit"},
      {R"("buffer": 0,)", R"("buffer": 0, "byteOffset": 4,)", "past the end of its buffer"},
      {R"("material": 0)", R"("material": 3)", "there is no material 3"},
      {R"("mode": 6)", R"("mode": 6, "indices": 0)", "an index is -1"},
      {R"({"mesh": 0})", R"({"children": [1]}, {"children": [1]})", "its own ancestor"},
      {R"("2.0")", R"("1.0")", "export it as glTF 2.0"},
      {"square.bin", "absent.bin", "absent.bin"},
      {R"("2.0")", deep, "nested"},
  };
  for (const auto& [from, to, cause] : cases) {
    std::string message;
    try {
      gltf({{from, to}});
    } catch (const Error& error) {
      message = error.what();
    }
    CAPTURE(cause, message);
    CHECK(message.find(cause) != std::string::npos);
  }
}

TEST_CASE_METHOD(ModelFolder, "an OBJ file from Windows finds its materials and pictures") {
  write_file(*this / "my paints.mtl",
             "\xEF\xBB\xBFnewmtl Material #1\r\nmap_Kd C:\\art\\FLAG.PNG\r\nbump b.png\r\n"
             "newmtl blue\r\nKd 0 0 1\r\n");
  write_file(*this / "m.OBJ",
             "mtllib my paints.mtl\nv -1 -1 0\nv 1 -1 0\nv 1 1 0\nv -1 1 0\nv 0 -1 -1\nv 1 -1 -1\n"
             "v 1 0 -1\nv 0 0 -1\nvt 0 0\nvt 1 0\nvt 1 1\nvt 0 1\nusemtl Material #1\n"
             "f 1/1 2/2 3/3 4/4\nusemtl blue\nf 5 6 7 8\nusemtl unknown\nl 5 6\n");
  const Model model = load_model(*this / "m.OBJ");
  const Image picture = picture_of(model);
  CHECK(std::array{picture.at(16, 16), picture.at(16, 48), picture.at(48, 48)} ==
        std::array{pure_red, pure_green, Rgba8{0, 0, 255}});
  CHECK((model.parts.size() == 3 && has_note(model, "bump maps are left out: Material #1") &&
         has_note(model, "grey: unknown")));
}

}  // namespace vaquita::test
