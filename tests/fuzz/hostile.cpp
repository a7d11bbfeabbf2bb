// Streams that no program should send. The sanitisers watch these too.
#include <limits>
#include <random>
#include <vaquita/gpu/gpu.hpp>
#include <vaquita/gx/encoder.hpp>

#include "support/catch.hpp"
#include "support/scene.hpp"

namespace vaquita::fuzz {
namespace {

using Limits = std::numeric_limits<float>;
constexpr std::array awkward_floats{Limits::quiet_NaN(),
                                    Limits::infinity(),
                                    -Limits::infinity(),
                                    Limits::max(),
                                    Limits::lowest(),
                                    Limits::denorm_min(),
                                    0.0F,
                                    -0.0F,
                                    3e9F,
                                    -1e20F};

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
  std::mt19937 random(seed);
  Encoder spoiled;
  Decoder(Registers::startup())
      .scan(scene.commands, [&](const Command& command, std::size_t, bool) {
        if (command.as<command::Draw>() != nullptr) {
          constexpr std::array<u32, 4> starts{xf::matrices, xf::normal_matrices, xf::lights,
                                              xf::ViewportScale::slot.base};
          const auto address = static_cast<u32>(starts[random() % starts.size()] + random() % 12);
          spoiled.load_xf(address,
                          std::span(awkward_floats).subspan(random() % awkward_floats.size(), 1));
        }
        spoiled.append(command.bytes);
      });
  check_same_everywhere(spoiled.bytes(), scene.data);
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
