// Streams that no program should send. The sanitisers watch these too.
#include <random>
#include <vaquita/gpu/gpu.hpp>
#include <vaquita/gx/encoder.hpp>

#include "support/awkward_floats.hpp"
#include "support/catch.hpp"
#include "support/scene.hpp"

namespace vaquita::fuzz {
namespace {

using test::awkward_floats;

struct Outcome {
  Image color;
  DepthImage depth;

  friend bool operator==(const Outcome&, const Outcome&) = default;
};

/// Plays to the end, stepping over every fault.
Outcome outcome_of(ByteSpan commands, ByteSpan data, const GpuOptions& options) {
  Memory memory;
  memory.write(0, data);
  Gpu gpu(memory, options);
  while (gpu.offset() < commands.size()) {
    try {
      gpu.write(commands.subspan(gpu.offset()));
    } catch (const StreamError&) {
      continue;
    }
  }
  return {gpu.color_buffer(), gpu.depth_buffer()};
}

void check_same_everywhere(ByteSpan commands, ByteSpan data) {
  const Outcome expected = outcome_of(commands, data, {.threads = 1});
  for (const std::string& target : simd_targets()) {
    CAPTURE(target);
    CHECK((outcome_of(commands, data, {.threads = 2, .simd = target}) == expected));
  }
}

TEST_CASE("NaN, infinite and huge matrices, lights and viewports give one picture everywhere") {
  const u32 seed = GENERATE(range(0U, 12U));
  CAPTURE(seed);
  const test::RandomScene scene(seed, 12);
  check_same_everywhere(test::with_awkward_floats(scene.commands, seed), scene.data);
}

TEST_CASE("NaN, infinite and huge coordinates give one picture everywhere") {
  const bool cutting_off = GENERATE(false, true);
  std::mt19937 random(7);
  Encoder stream;
  stream.set(xf::ClipDisable{.cutting = cutting_off, .rejection = cutting_off});
  for (u32 primitive = 0; primitive < 8; ++primitive) {
    stream.begin_draw(static_cast<Primitive>(primitive), 0, 24);
    for (int vertex = 0; vertex < 24; ++vertex) {
      for (int axis = 0; axis < 3; ++axis) {
        const bool awkward = random() % 6 == 0;
        stream.put(awkward ? awkward_floats[random() % awkward_floats.size()]
                           : static_cast<float>(random() % 100) / 100);
      }
      stream.put(static_cast<u32>(random()));
    }
  }
  check_same_everywhere(stream.bytes(), {});
}

TEST_CASE("Copies of any size, format and stride stop at the end of memory") {
  constexpr u32 size = 1 << 20;
  std::mt19937 random(3);
  Memory memory(Console::gamecube, {.mem1 = size});
  Gpu gpu(memory);
  for (int round = 0; round < 40; ++round) {
    Encoder stream;
    for (const u32 address :
         addresses_of<bp::CopySource, bp::CopySize, bp::CopyStride, bp::CopyYScale>()) {
      stream.load_bp(address, static_cast<u32>(random()));
    }
    stream.set(bp::CopyDestination{size / 32 - static_cast<u32>(random() % 64)});
    stream.load_bp(bp::Copy::slot.base, static_cast<u32>(random()));
    gpu.write(stream.bytes());
  }
  const ByteSpan before = memory.from(0).first(size - 64 * 32);
  CHECK(std::ranges::count(before, 0) == std::ssize(before));
}

}  // namespace
}  // namespace vaquita::fuzz
