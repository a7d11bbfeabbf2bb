#include "console/devices/bench.hpp"
#include "support/random.hpp"
#include "support/rig.hpp"

namespace vaquita::test {
namespace {

/// What libogc 2.8 writes for a mode, and what it should give.
struct ModeRow {
  const char* name;
  u32 vertical, control, first_blanking, second_blanking, interrupt, shape, second_field_offset;
  u32 half_lines;
  int lines;
};

constexpr std::array<ModeRow, 7> mode_rows{{
    {"480i", 0x0F06, 0x0001, 0x00030018, 0x00020019, 0x110701AE, 0x2850, 1280, 525, 480},
    {"240i", 0x0F06, 0x0001, 0x00030018, 0x00020019, 0x110701AE, 0x2828, 0, 525, 240},
    {"240p", 0x0F06, 0x0005, 0x00040018, 0x00040018, 0x11080001, 0x2828, 0, 526, 240},
    {"480p", 0x1E0C, 0x0005, 0x00060030, 0x00060030, 0x120E0001, 0x2828, 0, 1050, 480},
    {"528i", 0x1085, 0x0101, 0x00190039, 0x0018003A, 0x113901B1, 0x2850, 1280, 625, 528},
    {"576i", 0x1205, 0x0101, 0x00010021, 0x00000022, 0x113901B1, 0x2850, 1280, 625, 576},
    {"264p", 0x1085, 0x0105, 0x00180039, 0x00180039, 0x11390001, 0x2828, 0, 624, 264},
}};

struct VideoBench : DeviceBench {
  using DeviceBench::DeviceBench;
  static constexpr u32 xfb = 0x0050'0000;
  static constexpr Cycles ntsc_half_line = 429 * 36;

  /// Returns the length of a half line.
  Cycles configure(const ModeRow& mode) {
    const bool is_pal = mode.control >> 8 == 1;
    const bool is_doubled = mode.half_lines > 1000;
    vi.write(0x00, mode.vertical);
    vi.write(0x02, mode.control);
    write_pair(vi, 0x04, is_pal ? 0x4B6A01B0 : 0x476901AD);
    write_pair(vi, 0x0C, mode.first_blanking);
    write_pair(vi, 0x10, mode.second_blanking);
    write_pair(vi, 0x1C, xfb);
    write_pair(vi, 0x24, xfb + mode.second_field_offset);
    write_pair(vi, 0x30, mode.interrupt);
    vi.write(0x48, mode.shape);
    vi.write(0x6C, is_doubled ? 1 : 0);
    return (is_pal ? 432 : 429) * (is_doubled ? 18 : 36);
  }
  /// As libogc's handler does. Returns a bit for each interrupt that was flagged.
  u32 acknowledge() {
    u32 flagged = 0;
    for (u32 index = 0; index < 4; ++index) {
      const u32 high = vi.read(0x30 + 4 * index);
      flagged |= (high >> 15) << index;
      vi.write(0x30 + 4 * index, high & 0x7FFF);
    }
    return flagged;
  }
};

TEST_CASE("The video starts running and blanked, in the television's standard") {
  const auto field = [](Console kind, Television television) {
    return VideoBench({.console = kind, .television = television}).vi.field_length();
  };
  CHECK(field(Console::gamecube, Television::ntsc) == 8'108'100);
  CHECK(field(Console::wii, Television::ntsc) == 12'162'150);
  CHECK(field(Console::gamecube, Television::progressive) == 8'108'100);
  CHECK(field(Console::gamecube, Television::pal) == 486'000'000 / 50);

  VideoBench ntsc;
  CHECK(ntsc.vi.read(0x00) == 0x0006);
  CHECK(ntsc.vi.read(0x02) == 0x0001);
  CHECK(ntsc.vi.read(0x6E) == 0);
  CHECK_FALSE(ntsc.vi.scan_out());
  CHECK(VideoBench({.television = Television::pal}).vi.read(0x02) == 0x0101);
  CHECK(VideoBench({.television = Television::progressive}).vi.read(0x6E) == 1);
}

TEST_CASE("Each of libogc's modes has its timing and its picture") {
  for (const ModeRow& mode : mode_rows) {
    INFO(mode.name);
    VideoBench bench;
    const Cycles field = bench.configure(mode) * mode.half_lines;
    CHECK(bench.vi.field_length() == field);
    for (u32 index = 0; index < 4; ++index) {
      CHECK(bench.wait_for(Interrupt::video) == field);
      CHECK(bench.acknowledge() == 1U << index % 2);
      CHECK_FALSE(bench.is_up(Interrupt::video));
    }
    CHECK(bench.vi.scan_out() == ScanOut{VideoBench::xfb, 1280, 640, mode.lines, false});
  }
}

TEST_CASE_METHOD(VideoBench, "A retrace shows what the field's handler wrote") {
  std::vector<std::pair<Cycles, std::optional<ScanOut>>> retraces;
  vi.on_retrace = [&] { retraces.emplace_back(now(), vi.scan_out()); };
  wait_for(Interrupt::video);
  const Cycles field_start = now();
  REQUIRE(retraces.size() == 1);
  wait(1000);
  configure(mode_rows[0]);
  wait(vi.field_length());
  REQUIRE(retraces.size() == 2);
  CHECK(retraces[1].first == field_start + (3 * 6 + 25) * ntsc_half_line);
  CHECK(retraces[1].second == ScanOut{xfb, 1280, 640, 480, false});
}

TEST_CASE_METHOD(VideoBench, "The beam counts from 1, through both fields") {
  CHECK(vi.read(0x2C) == 1);
  CHECK(vi.read(0x2E) == 1);
  wait(2 * ntsc_half_line - 1);
  CHECK(vi.read(0x2C) == 1);
  CHECK(vi.read(0x2E) == 858);
  wait(40);
  CHECK(vi.read(0x2C) == 2);
  CHECK(vi.next_change(0x2C) == 4 * ntsc_half_line);
  CHECK(vi.next_change(0x2E) == 2 * ntsc_half_line + 2 * 36);
  CHECK(vi.next_change(0x30) == console::never);
  wait_for(Interrupt::video);
  CHECK(vi.read(0x2C) == 263);
  CHECK(vi.read(0x2E) == 430);
  wait(vi.field_length() - 1);
  CHECK(vi.read(0x2C) == 525);
  wait(1);
  CHECK(vi.read(0x2C) == 1);
}

TEST_CASE_METHOD(VideoBench, "A video interrupt comes at its line, and only if it is enabled") {
  write_pair(vi, 0x38, 0x0032'0001);
  write_pair(vi, 0x3C, 0x9064'000B);  // Writing the flag does not set it.
  CHECK(wait_for(Interrupt::video) == 99 * 2 * ntsc_half_line + 10 * 36);
  vi.write(0x3C, 0x9064);
  CHECK(is_up(Interrupt::video));
  CHECK(acknowledge() == 0b1100);
}

TEST_CASE_METHOD(VideoBench, "A field of no length, or an endless one, keeps the old timing") {
  int retraces = 0;
  vi.on_retrace = [&] { ++retraces; };
  const u32 value = GENERATE(0, 0xFFFF);
  vi.write(0x06, value == 0 ? 0 : 429);
  for (const u32 offset : {0x00, 0x0C, 0x0E, 0x10, 0x12}) vi.write(offset, value);
  wait(second());
  CHECK(retraces >= 59);
  CHECK(retraces <= 60);
}

TEST_CASE("The registers say where the picture is") {
  VideoBench bench({.console = Console::wii});
  console::VideoInterface& vi = bench.vi;
  bench.configure(mode_rows[0]);
  const auto point_at = [&](u32 first, u32 second) {
    VideoBench::write_pair(vi, 0x1C, first);
    VideoBench::write_pair(vi, 0x24, second);
    return vi.scan_out();
  };
  CHECK(point_at(0x1080'0000, 0x80'0028) == ScanOut{0x1000'0000, 1280, 640, 480, false});
  CHECK(point_at(0x10'0500, 0x10'0000) == ScanOut{0x10'0000, 1280, 640, 480, false});
  CHECK(point_at(0x10'0000, 0x20'0000) == ScanOut{0x10'0000, 2560, 640, 240, false});
  CHECK(point_at(0x0410'0000, 0x10'0500) == ScanOut{0x10'0008, 1280, 624, 480, false});
  CHECK_FALSE(point_at(0, 1280));
  CHECK_FALSE(point_at(0x100B'FFFF, 0x0C'0027));  // It would run off the end of MEM1.
  vi.write(0x00, 0x0006);
  CHECK(point_at(0x10'0000, 0x10'0500) == ScanOut{0x10'0000, 1280, 640, 480, true});
}

TEST_CASE("An XFB in RAM has the colours of the display copy that wrote it") {
  constexpr Rect area{0, 0, 256, 128};
  Rig rig;
  rig.paint(Random(1).image(area.width(), area.height()));
  const std::vector<u8> bytes = rig.copy(area, {.to_xfb = true});

  ScanOut scan_out{0x10'0000, 512, area.width(), area.height(), false};
  CHECK(difference(read_xfb(bytes, scan_out), *rig.gpu().display_lines()) == "");
  scan_out.blanked = true;
  CHECK(read_xfb(bytes, scan_out) == Image(area.width(), area.height(), black));
}

}  // namespace
}  // namespace vaquita::test
