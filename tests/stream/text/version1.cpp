// What version 1 means can never change. If one of these fails, raise gxs_version instead, and go
// on reading version 1 as it is here.
#include <vaquita/gx/texture_layout.hpp>

#include "stream/text/assembled.hpp"

namespace vaquita::test {

TEST_CASE("version 1 keeps its meaning") {
  const Capture capture = load_gxs(VAQUITA_SOURCE_DIR "/tests/stream/text/version1.gxs");

  CHECK(capture.start.console == Console::wii);
  CHECK(capture.start.memory_size == MemorySize{0x180'0000, 0x100'0000});
  CHECK(capture.start.registers.bp[0x4F] == 0xFF28);
  CHECK(as_hex(capture.start.tmem.span().subspan(0xC0000, 6)) == "f80007e00000");

  REQUIRE(capture.frames.size() == 2);
  const Frame& first = capture.frames[0];
  CHECK(as_hex(first.commands) == unspaced("61 40 000019"
                                           "10 0000 100d 01020304"
                                           "61 a9 e0043f"
                                           "61 94 008000"
                                           "61 c3 1fffd0"
                                           "61 59 000a01"
                                           "61 ee 0bf000"
                                           "61 05 123456"
                                           "10 0003 000c 3f800000 7fc00000 ff800000 7fc00001"
                                           "10 0003 0613 09000000 3f800000 00000000 40000000"
                                           "28 0102 8400"
                                           "48 00 00"
                                           "08 50 00003201"
                                           "08 72 41363046"
                                           "ba 0001 03 0018 fff0 07 f801"
                                           "61 52 000018"
                                           "61 52 004800"));
  REQUIRE(first.updates.size() == 1);
  CHECK(first.updates[0].position == 94);
  CHECK(first.updates[0].address == 0x1000'0020);
  CHECK(first.updates[0].kind == UpdateKind::xf_data);
  CHECK(as_hex(first.updates[0].data) == unspaced("01fe ff fffe 3f800000"));

  const Frame& second = capture.frames[1];
  CHECK(as_hex(second.commands) == unspaced("40 00003000 00000020"));
  REQUIRE(second.updates.size() == 2);
  CHECK(second.updates[0].kind == UpdateKind::vertex_array);
  CHECK(second.updates[0].data.size() == line_size);
  CHECK(as_hex(second.updates[0].data.span().first(4)) == "80ffff00");
  CHECK(as_hex(second.updates[1].data) == "6147000007" + std::string(2 * 27, '0'));
}

TEST_CASE("version 1 keeps its start-up state") {
  const Registers registers = assemble("gxs 1").start.registers;
  u32 checksum = 0;
  for (const std::span<const u32> words :
       std::initializer_list<std::span<const u32>>{registers.cp, registers.xf, registers.bp}) {
    for (const u32 word : words) checksum = checksum * 0x0100'0193 + word;
  }
  CHECK(checksum == 0x1C3B'7FF1);
}

}  // namespace vaquita::test
