#include "support/gpu_test.hpp"

namespace vaquita::test {
namespace {

std::vector<u8> read_back(const Memory& memory, u32 address, std::size_t size) {
  std::vector<u8> bytes(size, 0xEE);
  memory.read(address, bytes);
  return bytes;
}

TEST_CASE("Memory ends where a console's does") {
  const std::vector<u8> pair{1, 2};
  Memory gamecube;
  gamecube.write(0x017F'FFFE, pair);
  CHECK(read_back(gamecube, 0x017F'FFFD, 4) == std::vector<u8>{0, 1, 2, 0});
  CHECK_THROWS_AS(gamecube.write(0x017F'FFFF, pair), Error);

  const Memory wii(Console::wii);
  CHECK(wii.contains(0x13FF'FFFF, 1));
  CHECK_FALSE(wii.contains(0x13FF'FFFF, 2));
  CHECK_FALSE(wii.contains(0x0180'0000, 1));
}

TEST_CASE("Memory knows which pages have changed") {
  Memory memory;
  const std::vector<u8> bytes{1, 2, 3};
  memory.write(0x10'0000, bytes);
  const u64 version = memory.version();
  memory.write(0x10'0000, bytes);
  memory.write(0x20'0000, bytes);
  CHECK_FALSE(memory.changed_since(version, 0x10'0000, 0x1'0000));
  CHECK(memory.changed_since(version, 0x1F'0000, 0x1'0001));
}

TEST_CASE("Memory tells a write beside some bytes from a write to them") {
  Random random(1);
  Memory memory;
  constexpr u32 address = 0x10'0020;
  constexpr u32 size = 0x1'0000;
  const std::vector<u8> bytes = random.bytes(size);
  memory.write(address, bytes);
  const u64 version = memory.version();
  memory.write(address - 32, random.bytes(32));
  memory.write(address + size, random.bytes(32));
  CHECK(memory.still_holds(version, address, bytes));
  memory.edit(address + GENERATE(0U, 0x7FE0U, size - 1), 1)[0] ^= 1;
  CHECK_FALSE(memory.still_holds(version, address, bytes));
}

TEST_CASE("Memory snapshots can be restored in any order") {
  constexpr u32 size = 0x4'0000;
  Random random(1);
  Memory memory(Console::gamecube, {.mem1 = size});
  std::vector<u8> model(size);
  std::vector<std::pair<Memory::Snapshot, std::vector<u8>>> saved{{memory.snapshot(), model}};
  for (int step = 0; step < 200; ++step) {
    const std::vector<u8> before = model;
    const u64 version = memory.version();
    if (random.one_in(4)) {
      saved.emplace_back(memory.snapshot(), model);
    } else if (random.one_in(3)) {
      const auto& [snapshot, contents] = saved[random.below(saved.size())];
      memory.restore(snapshot);
      model = contents;
    } else {
      const std::vector<u8> bytes = random.bytes(random.below(20'000));
      const u32 address = random.below(size - bytes.size());
      memory.write(address, bytes);
      std::ranges::copy(bytes, model.begin() + address);
    }
    REQUIRE((read_back(memory, 0, size) == model));
    if (model != before) REQUIRE(memory.changed_since(version, 0, size));
  }
  CHECK_THROWS_AS(Memory().restore(saved[0].first), Error);
}

}  // namespace
}  // namespace vaquita::test
