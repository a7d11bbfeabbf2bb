#include "stage.hpp"

namespace vaquita::test {
namespace {

constexpr Watch everything{
    .activity = true, .triangles = true, .tallies = true, .pixel = Point{104, 72}};

/// The reports as numbers, for comparison.
std::vector<u64> flatten(const Recorder& recorder, Gpu& gpu) {
  std::vector<u64> all;
  const auto add = [&](auto... numbers) { (all.push_back(static_cast<u64>(numbers)), ...); };
  for (const DrawActivity& a : recorder.activities) {
    add(a.draw, a.vertices, a.triangles, a.rejected, a.culled, a.clipped, a.scissored,
        a.planes_crossed, a.clipped_vertices, a.quads_shaded, a.quads_past_alpha, a.quads_written,
        a.pixels_shaded, a.pixels_written, a.lookups, a.filter_passes);
    std::apply(add, a.quads_by_coverage);
    std::apply(add, a.lookups_by_lines);
    for (const TextureTile tile : a.texture_tiles) add(std::bit_cast<u32>(tile));
  }
  for (const TriangleTrace& t : recorder.triangles) {
    add(t.draw, t.number, t.clip_class, t.culled);
    for (const auto& corner : t.outline) add(std::bit_cast<u64>(corner));
  }
  for (const FragmentTrace& f : recorder.fragments) {
    add(f.draw, f.triangle, f.samples, f.fate, f.depth, f.depth_after, std::bit_cast<u32>(f.fogged),
        std::bit_cast<u32>(f.color_after));
    for (const StageTrace& stage : f.stages) add(std::bit_cast<u64>(stage.result));
  }
  const Grid<u32> writers = gpu.last_writers();
  const Grid<PixelTally> tallies = gpu.tallies();
  for (int y = 0; y < RandomScene::area.bottom; ++y) {
    for (int x = 0; x < RandomScene::area.right; ++x) {
      const PixelTally tally = tallies.at(x, y);
      add(writers.at(x, y), tally.fragments, tally.depth_failures, tally.stages, tally.lod);
    }
  }
  return all;
}

TEST_CASE("Observers never change a pixel") {
  const u32 seed = GENERATE(range(71U, 81U));
  CAPTURE(seed);
  const RandomScene scene(seed);
  const std::vector<u64> expected = Stage(scene).play(scene.commands);
  for (const Watch& watch : {Watch{.activity = true, .pixel = {}}, everything}) {
    Stage stage(scene, {.threads = 2});
    const Recorder recorder(stage.gpu, watch);
    CHECK(stage.play(scene.commands) == expected);
    CHECK(recorder.activities.size() == stage.gpu.draw_count());
  }
}

TEST_CASE("Observers hear the same for any thread count and SIMD target") {
  const u32 seed = GENERATE(range(81U, 86U));
  const RandomScene scene(seed);
  const auto reports = [&](const GpuOptions& options) {
    Stage stage(scene, options);
    const Recorder recorder(stage.gpu, everything);
    stage.gpu.write(scene.commands);
    return flatten(recorder, stage.gpu);
  };
  const std::vector<u64> expected = reports({.threads = 1});
  for (const GpuOptions& options : other_machines()) {
    CAPTURE(seed, options.threads, options.simd);
    CHECK((reports(options) == expected));
  }
}

}  // namespace
}  // namespace vaquita::test
