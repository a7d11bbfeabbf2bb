#include <iostream>

#include "ogc/bench.hpp"

namespace vaquita::test {
namespace {

/// A bench whose XFB is on the screen.
struct ScreenBench : Bench {
  ScreenBench() {
    VIDEO_ClearFrameBuffer(&TVNtsc480IntDf, xfb(), COLOR_BLACK);
    VIDEO_SetNextFramebuffer(xfb());
    VIDEO_SetBlack(false);
    VIDEO_Flush();
  }

  u8* xfb() const { return static_cast<u8*>(framebuffer.get()); }
  u32 pair_at(int x, int y) const { return read_big_endian<4>(xfb() + 1280 * y + 2 * x); }

  Image next_picture() {
    VIDEO_WaitVSync();
    return *console.gx.bridge.player().picture();
  }

  /// Stores a pair of pixels in the first line, as host words of some size.
  void store(int x, u32 pair, u32 word) const {
    for (u32 byte = 0; byte < 4; ++byte)
      xfb()[2 * x + (byte ^ (word - 1))] = static_cast<u8>(pair >> (24 - 8 * byte));
  }
};

bool looks_like(Rgba8 seen, Rgba8 meant) {
  return std::abs(seen.r - meant.r) + std::abs(seen.g - meant.g) + std::abs(seen.b - meant.b) < 8;
}

Point cursor() {
  Point place;
  CON_GetPosition(&place.x, &place.y);
  return place;
}

}  // namespace

TEST_CASE("pixels that the CPU stores are shown, whatever the size of its words") {
  for (const u32 word : {1U, 2U, 4U}) {
    ScreenBench bench;
    VIDEO_WaitVSync();
    CHECK(bench.console.gx.bridge.player().frames().count() == 0);  // A cleared XFB is no picture.
    bench.store(0, COLOR_RED, word);
    bench.store(2, COLOR_BLUE, word);
    const Image picture = bench.next_picture();
    CHECK((looks_like(picture.at(1, 0), pure_red) && looks_like(picture.at(2, 0), pure_blue) &&
           picture.at(4, 0) == pure_black && bench.printed.empty()));
    VIDEO_SetBlack(true);
    VIDEO_Flush();
    CHECK(hash(bench.next_picture()) == hash(Image(640, 480)));
  }
}

TEST_CASE_METHOD(ScreenBench, "an order that the picture does not show is noted, or declared") {
  store(0, 0x7080'7080, 1);  // A grey, or as a word a dull green.
  const Rgba8 guessed = next_picture().at(0, 0);
  CHECK(guessed.g > guessed.r);
  CHECK_THAT(printed.at(0), ContainsSubstring("byte order"));
  vaquita_declare_words(xfb(), 640 * 480 * 2, 1);
  CHECK(looks_like(next_picture().at(0, 0), {111, 111, 111}));
}

TEST_CASE_METHOD(ScreenBench, "the CPU can draw over a display copy, or blank it") {
  const auto shown_after = [&](const std::function<void()>& change) {
    use_flat_color();
    square(64, 0x00FF'00FF);
    GX_CopyDisp(xfb(), GX_TRUE);
    GX_DrawDone();
    change();
    VIDEO_Flush();
    VIDEO_WaitVSync();
    return console.retouched_picture();
  };
  CHECK_FALSE(shown_after([] {}));
  const auto drawn_on = shown_after([&] { store(0, COLOR_RED, 4); });
  REQUIRE(drawn_on);
  CHECK((looks_like(drawn_on->at(0, 0), pure_red) && looks_like(drawn_on->at(8, 8), pure_green)));
  const auto blanked = shown_after([] { VIDEO_SetBlack(true); });
  REQUIRE(blanked);
  CHECK(blanked->at(8, 8) == pure_black);
  CHECK_FALSE(shown_after([] { VIDEO_SetBlack(false); }));
}

TEST_CASE_METHOD(ScreenBench, "the text console places and colours its letters as libogc does") {
  CON_Init(xfb(), 16, 32, 96, 80, 1280);  // Ten columns and three rows.
  // A reversed space shows the ink. The values are those of libogc's table.
  const std::vector<std::pair<const char*, u32>> inks{
      {"0", 0xC080'C080},      {"31", 0x3170'31B1},          {"32;1", 0x9340'932E},
      {"2;34", 0x179C'177C},   {"96", 0xACA1'AC1E},          {"38;5;226", 0xD61E'D68F},
      {"38;5;3", 0x734F'7387}, {"38;2;255;0;0", 0x535F'53E2}};
  for (const auto& [codes, pair] : inks) {
    std::printf("\x1b[m\x1b[%sm\x1b[7m\x1b[2;3H ", codes);
    CHECK(pair_at(16 + 2 * 8, 32 + 16) == pair);
  }
  const std::vector<std::pair<const char*, Point>> moves{
      {"\x1b[m\x1b[H\tx", {5, 1}}, {"\x1b[99;99H", {10, 3}}, {"\x1b[2A\x1b[4D", {6, 1}},
      {"12345", {11, 1}},          {"6\b\b", {10, 1}},       {"\x1b[s\r\x1b[B\x1b[u", {10, 1}}};
  for (const auto& [text, place] : moves) {
    std::cout << text;
    CHECK(cursor() == place);
  }
  std::fputs("\x1b[3;1H\xDB\n", stderr);  // A full block, which scrolls up a row.
  CHECK(std::vector{pair_at(16, 48), pair_at(16, 64), pair_at(14, 48)} ==
        std::vector<u32>{0xC080'C080, COLOR_BLACK, COLOR_BLACK});
  SYS_Report(".");
  SYS_STDIO_Report(true);
  std::puts("");
  CHECK(cursor() == Point{1, 3});
  CHECK(looks_like(next_picture().at(16, 48), {204, 204, 204}));
}

TEST_CASE_METHOD(ScreenBench, "CON_InitEx lays its text over the XFB at each retrace") {
  REQUIRE(CON_InitEx(&TVNtsc480Int, 600, 0, 320, 160) == 0);
  Point letters;
  CON_GetMetrics(&letters.x, &letters.y);
  CHECK(letters == Point{5, 10});
  consoleSetWindow(nullptr, 2, 2, 99, 1);
  std::printf("\xDB\r");
  CHECK(pair_at(608, 16) == COLOR_BLACK);
  VIDEO_WaitVSync();
  CHECK(pair_at(608, 16) == 0xC080'C080);
}

}  // namespace vaquita::test
