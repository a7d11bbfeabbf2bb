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
             "# <filepath=\"older.png\" />\r"
             "<filepath=\"art\\my wall.png\" id=\"wall\" colfmt=9 palfmt=1/> // <wall>\r\n"
             "< FILEPATH = \"art\\my wall.png\"\r\n\tid=small colfmt=\"14\" mipmap=yes maxlod=1 "
             "xsize=8 ysize=8 wraps=2 />");
  CHECK_THAT(shell("vaquita tex set.scf -o set.tpl --header set.h --depfile set.d").err,
             ContainsSubstring("set.scf:4: wraps=2 is ignored"));
  CHECK(succeed("vaquita tex set.tpl").out ==
        "0: 16x8 c8, 1 level, 256 rgb565 colours\n1: 8x8 cmpr, 2 levels\n");
  CHECK(text("set.h") == "#pragma once\n\n#define wall 0\n#define small 1\n");
  CHECK_THAT(text("set.d"), ContainsSubstring("/art/my\\ wall.png"));
  const SharedBytes file = read_file(*this / "set.tpl");
  CHECK(decode_tpl(file, "set").at(1).wrap_s == Wrap::repeat);
}

// The expected values are what gxtexconv (gamecube-tools 3b7f914) makes of the same scripts.
TEST_CASE_METHOD(Workspace, "a script's sizes, levels and colours are gxtexconv's") {
  save(Image(30, 13, {207, 103, 23, 220}), *this / "flat.png");
  struct Conversion {
    std::string keys;
    std::string listing;
    Rgba8 texel;
  };
  for (const auto& [keys, listing, texel] : std::vector<Conversion>{
           {"", "32x16 rgba8, 1 level", {207, 103, 23, 220}},
           {"colfmt=1 width=8 height=8", "32x16 i8, 1 level", {111, 111, 111, 111}},
           {"colfmt=2 xsize=10", "32x16 ia4, 1 level", {102, 102, 102, 221}},
           {"colfmt=4 mipmap=yes", "32x16 rgb565, 1 level", {206, 101, 16, 255}},
           {"colfmt=5 xsize=10 ysize=6", "10x6 rgb5a3, 1 level", {204, 102, 17, 219}},
           {"mipmap=yes minlod=1 maxlod=3", "16x8 rgba8, 3 levels", {207, 103, 23, 220}},
           {"mipmap=yes maxlod=1 remaplod=1", "32x16 rgba8, 3 levels", {207, 103, 23, 220}}}) {
    CAPTURE(keys);
    write_file(*this / "a.scf", "<filepath=flat.png " + keys + " />");
    CHECK(shell("vaquita tex a.scf -o a.png && vaquita tex a.scf").out == "0: " + listing + "\n");
    CHECK(image("a.png").at(1, 1) == texel);
  }

  // Halving weighs four rows by 1, 3, 3 and 1, less those that lie outside.
  save(two_tone_picture(4, 4), *this / "halves.png");
  write_file(*this / "a.scf", "<filepath=halves.png mipmap=yes maxlod=1 />");
  succeed("vaquita tex a.scf --level 1 -o a.png");
  CHECK(image("a.png").at(0, 0).r == (255 * 6 + 3) / 7);
}

TEST_CASE_METHOD(Workspace, "a TGA file is known by its name, and a huge one is refused") {
  using namespace std::string_literals;
  const std::string kind = "\0\0\2\0\0\0\0\0\0\0\0\0"s;
  write_file(*this / "dot.TGA", kind + "\1\0\1\0\x20\x08\x1E\x14\x0A\x28"s);
  succeed("vaquita tex dot.TGA -o dot.png");
  CHECK(image("dot.png") == Image(1, 1, {10, 20, 30, 40}));
  write_file(*this / "huge.tga", kind + "\0\x50\0\x50\x20\x08"s);
  CHECK_THAT(refusal("vaquita tex huge.tga"), ContainsSubstring("huge.tga: "));
}

TEST_CASE_METHOD(Workspace, "TIFF and compressed BMP are read, but not if they are cut short") {
  using namespace std::string_literals;
  const auto words = [](std::initializer_list<u32> values) {
    std::string bytes;
    for (const u32 value : values)
      for (const int shift : {0, 8, 16, 24}) bytes += static_cast<char>(value >> shift);
    return bytes;
  };
  // Each picture is one column of two pixels. The TIFF's tags give its width, height, bits, kind
  // of grey, and the place and the size of its one strip.
  std::string tiff = "II*\0"s + words({8}) + "\6\0"s;
  for (const auto& [tag, value] :
       {std::pair(256U, 1U), {257, 2}, {258, 8}, {262, 1}, {273, 86}, {279, 2}})
    tiff += words({4 << 16 | tag, 1, value});
  tiff += words({0}) + "\xFF\0"s;
  const std::string bmp = "BM" + words({72, 0, 62, 40, 1, 2, 8 << 16 | 1, 1, 10, 0, 0, 2, 0}) +
                          words({0, 0xFF'FFFF}) + "\1\0\0\0\1\1\0\0\0\1"s;
  const std::string tga = "\0\0\3\0\0\0\0\0\0\0\0\0\1\0\2\0\x08\x20\xFF\0"s;
  for (const auto& [name, bytes] : {std::pair("a.tif"s, tiff), {"a.bmp", bmp}, {"a.tga", tga}}) {
    write_file(*this / name, bytes);
    succeed("vaquita tex " + name + " -o out.png");
    CHECK(image("out.png") == two_tone_picture(1, 2));
    write_file(*this / name, bytes.substr(0, bytes.size() - 2));
    CHECK_THAT(refusal("vaquita tex " + name), ContainsSubstring(name + ": "));
  }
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
