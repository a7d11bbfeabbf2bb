#include <vaquita/gx/encoder.hpp>
#include <vaquita/stream/input.hpp>

#include "support/catch.hpp"

namespace vaquita::test {
namespace {

std::vector<std::size_t> raw_frame_sizes(Encoder commands,
                                         std::span<const MemoryImage> images = {}) {
  const auto source = open_raw(SharedBytes(commands.take()), "raw", Console::wii, images);
  std::vector<std::size_t> sizes;
  while (const auto frame = source->next()) sizes.push_back(frame->commands.size());
  return sizes;
}

}  // namespace

TEST_CASE("raw bytes are cut after display copies") {
  Encoder commands;
  commands.set(bp::Copy{});
  commands.set(bp::Copy{.to_xfb = true});
  commands.set(bp::Copy{.to_xfb = true});
  SECTION("tidying up belongs to the last frame") {
    commands.set(bp::DrawDone{});
    CHECK(raw_frame_sizes(commands) == std::vector<std::size_t>{10, 10});
  }
  SECTION("further draws make a frame") {
    commands.begin_draw(Primitive::points, 0, 0);
    CHECK(raw_frame_sizes(commands) == std::vector<std::size_t>{10, 5, 3});
  }
}

TEST_CASE("a display list's vertex format decides where raw frames end") {
  Encoder list;
  list.set(cp::VcdLow{.position = AttributeMode::index8});
  list.pad();
  const std::array images{MemoryImage{"list", 0x9000'0000, SharedBytes(list.take())}};
  Encoder commands;
  commands.call_list(0x1000'0000, 32);
  commands.begin_draw(Primitive::points, 0, 5);
  commands.set(bp::Copy{.to_xfb = true});  // Five vertices, which only look like a copy.
  commands.set(bp::Copy{.to_xfb = true});
  commands.set(bp::Copy{.to_xfb = true});
  CHECK(raw_frame_sizes(commands, images) == std::vector<std::size_t>{22, 5});
}

TEST_CASE("a memory image must lie inside memory") {
  const SharedBytes bytes(std::vector<u8>(4));
  const std::array images{MemoryImage{"late.bin", 0x017F'FFFE, bytes}};
  CHECK_THROWS_WITH(open_raw(bytes, "raw", Console::gamecube, images),
                    ContainsSubstring("late.bin: 4 bytes at address 0x017ffffe"));
}

}  // namespace vaquita::test
