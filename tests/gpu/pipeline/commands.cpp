// Commands that reach into memory or signal the CPU.
#include "support/gpu_test.hpp"

namespace vaquita::test {
namespace {

constexpr u32 list_address = 0x4000;

/// Stores a display list, and returns its padded size.
u32 store_list(Rig& rig, Encoder list, u32 address = list_address) {
  list.pad();
  rig.memory().write(address, list.bytes());
  return static_cast<u32>(list.size());
}

TEST_CASE_METHOD(Rig, "Each indexed load copies from its own array to any XF address") {
  const std::vector<u8> data = Random(1).bytes(4096);
  memory().write(0x1000, data);
  for (u32 array = 12; array < 16; ++array) {
    const u32 stride = 37 + array;
    const u32 address = 0x100 * (array - 11) - 3;
    set(cp::ArrayBase{0x1000 + array}, array);
    set(cp::ArrayStride{stride}, array);
    load_indexed({.array = array, .index = 9, .address = address, .words = array + 1});
    for (u32 word = 0; word <= array; ++word) {
      REQUIRE(gpu().registers().xf[address + word] ==
              read_big_endian<4>(&data[array + 9 * stride + 4 * word]));
    }
    CHECK(gpu().registers().xf[address + array + 1] == 0);
  }
}

TEST_CASE_METHOD(Rig, "A matrix loaded by index moves later draws only") {
  Encoder matrix;
  matrix.put(1.0F, 0.0F, 0.0F, 20.0F);
  memory().write(0x1000, matrix.bytes());
  set(cp::ArrayBase{0x1000}, 12);
  fill({0, 0, 4, 4}, red);
  load_indexed({.array = 12, .address = xf::matrices, .words = 4});
  fill({0, 0, 4, 4}, green);
  CHECK(pixel(1, 1) == red);
  CHECK(pixel(21, 1) == green);
}

TEST_CASE_METHOD(Rig, "A display list shares its state with the stream") {
  Script list;
  list.fill({0, 0, 8, 8}, red);
  list.set(bp::Token{7});
  const u32 size = store_list(*this, list);
  scissor({2, 2, 6, 6});

  SECTION("when called as it should be") { call_list(list_address, size); }
  SECTION("whatever the low five bits are") { call_list(list_address + 31, size + 31); }
  CHECK(drawn_area() == Rect{2, 2, 6, 6});
  CHECK(gpu().token() == 7);
}

TEST_CASE_METHOD(Rig, "The commands of a list are reported at the offset of its call") {
  Encoder list;
  list.put(Opcode::nop);
  list.set(bp::Token{7});
  const u32 size = store_list(*this, list);
  Recorder recorder(gpu());
  const u64 call = gpu().offset();
  call_list(list_address, size);
  CHECK(gpu().offset() == call + 9);
  REQUIRE(recorder.commands.size() == 29);
  CHECK(recorder.commands[0] == Recorder::Seen{0x40, call, {}});
  CHECK(recorder.commands[2] == Recorder::Seen{0x61, call, list_address + 1});
}

TEST_CASE_METHOD(Rig, "Display lists do not nest") {
  Encoder list;
  list.call_list(list_address, 32);
  list.set(bp::Token{7});
  const u32 size = store_list(*this, list);
  Recorder recorder(gpu());
  call_list(list_address, size);
  CHECK(gpu().token() == 7);
  CHECK(recorder.faults == std::vector{Fault::nested_display_list});
}

TEST_CASE_METHOD(Rig, "A command that the end of a list cuts off is dropped") {
  Encoder list;
  for (u32 token = 1; token <= 7; ++token) list.set(bp::Token{token});
  store_list(*this, list);
  Recorder recorder(gpu());
  call_list(list_address, 32);
  CHECK(gpu().token() == 6);
  CHECK(recorder.faults == std::vector{Fault::truncated_display_list});
}

TEST_CASE_METHOD(Rig, "Tokens and draw-done signal at every write") {
  Recorder recorder(gpu());
  for (int repeat = 0; repeat < 2; ++repeat) {
    set(bp::Token{0x1234});
    set(bp::DrawDone{2});
  }
  set(bp::TokenInterrupt{0xABCD});
  CHECK(gpu().token() == 0xABCD);
  CHECK(recorder.tokens ==
        std::vector<std::pair<u16, bool>>{{0x1234, false}, {0x1234, false}, {0xABCD, true}});
  CHECK(recorder.draws_done == 2);
}

TEST_CASE("A Wii reaches MEM2 with lists, copies and textures") {
  constexpr u32 mem2 = Memory::mem2_address;
  Rig rig({.threads = 1}, Console::wii);
  Script list;
  list.fill({0, 0, 4, 4}, red);
  rig.call_list(mem2, store_list(rig, list, mem2));
  bp::Copy control;
  control.set_format(CopyFormat::rgb565);
  rig.start_copy({0, 0, 4, 4}, control, mem2 + 0x100'0000);
  rig.bind_texture(0, {TextureFormat::rgb565, 4, 4}, mem2 + 0x100'0000);
  rig.show_texture();
  rig.fill({8, 0, 12, 4});
  CHECK(rig.pixel(9, 1) == red);
  CHECK(rig.memory().from(mem2 + 0x100'0000)[0] == 0xF8);
  CHECK(rig.memory().from(0x100'0000)[0] == 0);
}

TEST_CASE_METHOD(Rig, "A GameCube ignores the high bits of an address") {
  Script list;
  list.fill({0, 0, 4, 4}, red);
  call_list(0x9000'0000 + list_address, store_list(*this, list));
  CHECK(pixel(1, 1) == red);
}

}  // namespace
}  // namespace vaquita::test
