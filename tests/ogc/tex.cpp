#include "base/names.hpp"
#include "stream/files/tpl.hpp"

#include "frontend/cli/workspace.hpp"

namespace vaquita::test {
namespace {

/// White above and black below, which every format holds exactly.
Image two_tone_picture(int width, int height) {
  Image picture(width, height, {0, 0, 0});
  std::fill_n(picture.pixels.begin(), width * (height / 2), Rgba8{255, 255, 255});
  return picture;
}

}  // namespace

TEST_CASE_METHOD(Workspace, "a picture goes to TPL and back in every format") {
  const Image picture = two_tone_picture(10, 6);
  save(picture, *this / "in.png");
  for (const std::string_view format : names_of<TextureFormat>()) {
    if (format.empty()) continue;
    CAPTURE(format);
    succeed(fmt::format("vaquita tex in.png --format {} -o a.tpl && vaquita tex a.tpl -o out.png",
                        format));
    const SharedBytes file = read_file(*this / "a.tpl");
    CHECK(name_of(decode_tpl(file, "a").at(0).shape.format) == format);
    CHECK(std::ranges::equal(image("out.png").pixels, picture.pixels, {}, &Rgba8::g, &Rgba8::g));
  }
}

TEST_CASE_METHOD(Workspace, "BMP keeps colours, alpha and the way up") {
  Image picture = two_tone_picture(5, 4);
  picture.at(1, 0) = {10, 20, 30, 40};
  save(picture, *this / "in.png");
  succeed(
      "vaquita tex in.png -o a.tpl && vaquita tex a.tpl -o b.BMP && vaquita tex b.BMP -o out.png");
  CHECK(text("b.BMP").starts_with("BM"));
  CHECK(image("out.png") == picture);
}

TEST_CASE_METHOD(Workspace, "a script makes a TPL file, its header and its dependencies") {
  std::filesystem::create_directories(*this / "art");
  save(two_tone_picture(16, 8), *this / "art/my wall.png");
  write_file(*this / "set.scf",
             "\xEF\xBB\xBF<!-- <filepath=\"old.png\" /> -->\r\n"
             "<filepath=\"art\\my wall.png\" id=\"wall\" colfmt=9 palfmt=1/>\r\n"
             "< FILEPATH = \"art/my wall.png\"\r\n\tid=small colfmt=\"14\" mipmap=yes maxlod=2 "
             "width=8 height=8 wraps=2 >");
  succeed("vaquita tex set.scf -o set.tpl --header set.h --depfile set.d");
  CHECK(succeed("vaquita tex set.tpl").out ==
        "0: 16x8 c8, 1 level, 16 rgb565 colours\n1: 8x8 cmpr, 3 levels\n");
  CHECK(text("set.h") == "#pragma once\n\n#define wall 0\n#define small 1\n");
  CHECK_THAT(text("set.d"), ContainsSubstring("/art/my\\ wall.png"));
  const SharedBytes file = read_file(*this / "set.tpl");
  const TplTexture small = decode_tpl(file, "set").at(1);
  CHECK(std::pair(small.wrap_s, small.wrap_t) == std::pair(Wrap::mirror, Wrap::repeat));
  succeed("vaquita tex set.tpl --index 1 --level 2 -o level.png");
  CHECK(image("level.png") == two_tone_picture(2, 2));
}

TEST_CASE_METHOD(Workspace, "tex refuses bad input, and writes nothing") {
  save(two_tone_picture(8, 8), *this / "in.png");
  save(two_tone_picture(1025, 2), *this / "wide.png");
  write_file(*this / "cut.bmp", "BM123");
  write_file(*this / "bad.scf", "\n<filepath=\"in.png\" colfmt=7 />");
  const Names before = list();
  for (const auto& [arguments, cause] : {std::pair("bad.scf -o a.tpl", "bad.scf:2: colfmt"),
                                         {"bad.scf --format i4 -o a.tpl", "its own formats"},
                                         {"wide.png -o a.tpl", "wide.png: "},
                                         {"cut.bmp -o a.tpl", "cut.bmp: "},
                                         {"in.png -o a.jpg", "a.jpg: "},
                                         {"in.png --index 1 -o a.png", "--index"},
                                         {"in.png --level 1 -o a.png", "--level"}}) {
    CHECK_THAT(refusal(std::string("vaquita tex ") + arguments), ContainsSubstring(cause));
  }
  CHECK(list() == before);
}

}  // namespace vaquita::test
