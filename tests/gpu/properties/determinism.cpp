#include <set>

#include "stage.hpp"

namespace vaquita::test {
namespace {

TEST_CASE("Random scenes are rich enough to tell machines apart") {
  const RandomScene scene(GENERATE(range(1U, 5U)));
  Stage stage(scene);
  stage.gpu.write(scene.commands);
  std::set<Channels> colors;
  for (const Rgba8 color : stage.gpu.color_buffer(RandomScene::area).pixels)
    colors.insert(channels(color));
  CHECK(colors.size() > 200);
}

TEST_CASE("A frame is the same for any thread count and SIMD target") {
  const u32 seed = GENERATE(range(1U, 25U));
  const RandomScene scene(seed);
  const std::vector<u64> expected = Stage(scene).play(scene.commands);
  for (const GpuOptions& options : other_machines()) {
    CAPTURE(seed, options.threads, options.simd);
    CHECK(Stage(scene, options).play(scene.commands) == expected);
  }
}

TEST_CASE("A frame is the same however its bytes are split, and wherever drawing is finished") {
  const u32 seed = GENERATE(range(1U, 9U));
  const RandomScene scene(seed);
  const std::vector<u64> expected = Stage(scene).play(scene.commands);
  Random random(seed);
  for (const u32 longest : {1, 40, 3000}) {
    Stage stage(scene, {.threads = 2});
    for (ByteSpan rest = scene.commands; !rest.empty();) {
      // A copy shows up any pointer that the Gpu keeps into the caller's bytes.
      const ByteSpan piece =
          rest.first(std::min<std::size_t>(rest.size(), 1 + random.below(longest)));
      stage.gpu.write(std::vector(piece.begin(), piece.end()));
      rest = rest.subspan(piece.size());
      if (longest == 40) stage.gpu.finish();
    }
    CAPTURE(seed, longest);
    CHECK(stage.outcome() == expected);
  }
}

TEST_CASE("A snapshot taken at any byte goes on to the same frame, on any Gpu") {
  const u32 seed = GENERATE(range(41U, 51U));
  CAPTURE(seed);
  const RandomScene scene(seed);
  const std::vector<u64> expected = Stage(scene).play(scene.commands);
  const ByteSpan commands = scene.commands;
  const std::size_t cut = Random(seed).below(commands.size());

  Stage first(scene, {.threads = 2});
  first.gpu.write(commands.first(cut));
  const Gpu::Snapshot gpu = first.gpu.snapshot();
  const Memory::Snapshot memory = first.memory.snapshot();
  CHECK(first.play(commands.subspan(cut)) == expected);

  const RandomScene unrelated(0, 4);
  Stage second(unrelated, {.threads = 1, .simd = simd_targets().back()});
  second.gpu.write(unrelated.commands);
  for (Stage* stage : {&first, &second}) {
    stage->memory.restore(memory);
    stage->gpu.restore(gpu);
    CHECK(stage->gpu.offset() == cut);
    CHECK(stage->play(commands.subspan(cut)) == expected);
  }
}

TEST_CASE("A reset leaves nothing behind") {
  const RandomScene before(61);
  const RandomScene scene(62);
  Stage stage(before);
  stage.gpu.write(ByteSpan(before.commands).first(before.commands.size() - 2));
  stage.gpu.reset(Registers::startup());
  stage.memory.write(0, scene.data);
  CHECK(stage.play(scene.commands) == Stage(scene).play(scene.commands));
}

}  // namespace
}  // namespace vaquita::test
