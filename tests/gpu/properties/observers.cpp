#include "stage.hpp"

namespace vaquita::test {
namespace {

constexpr Watch everything{.activity = true,
                           .texture_tiles = true,
                           .triangles = true,
                           .tallies = true,
                           .pixel = Point{104, 72}};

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
  }
  for (const auto& [draw, tile] : recorder.texture_tiles)
    add(draw, tile.map, tile.level, tile.x, tile.y, tile.width);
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

TEST_CASE("Writers, tallies and edges are the same when nothing else is watched") {
  const u32 seed = GENERATE(range(71U, 77U));
  CAPTURE(seed);
  const RandomScene scene(seed);
  Stage watched(scene);
  const Recorder recorder(watched.gpu, everything);
  const std::vector<u64> expected = watched.play(scene.commands);

  struct EdgeKeeper : Observer {
    Watch watch() const override { return {.writers = true, .edges = true}; }
    void on_edges(std::span<const OutlineEdge> edges) override {
      for (const OutlineEdge& edge : edges) starts.push_back(std::bit_cast<u64>(edge.from));
    }
    std::vector<u64> starts;
  } keeper;
  Stage outlined(scene);
  const ObserverHandle observing = outlined.gpu.observe(keeper);
  CHECK(outlined.play(scene.commands) == expected);
  CHECK((outlined.gpu.last_writers() == watched.gpu.last_writers()));
  std::vector<u64> corners;
  for (const TriangleTrace& triangle : recorder.triangles) {
    if (triangle.culled) continue;
    for (const auto& corner : triangle.outline) corners.push_back(std::bit_cast<u64>(corner));
  }
  std::ranges::sort(corners);
  std::ranges::sort(keeper.starts);
  CHECK((!corners.empty() && keeper.starts == corners));

  Stage tallied(scene);
  const Recorder tallier(tallied.gpu, {.tallies = true});
  tallied.play(scene.commands);
  CHECK((flatten(tallier, tallied.gpu) == flatten(tallier, watched.gpu)));
}

/// A random scene, cut before each draw so that memory can be written there.
class RewrittenScene {
 public:
  RewrittenScene(u32 seed, bool invalidates) : scene_(seed) {
    Stage stage(scene_);
    const Recorder recorder(stage.gpu);
    stage.gpu.write(scene_.commands);

    Random random(seed);
    const ByteSpan commands = scene_.commands;
    u64 start = 0;
    for (const Recorder::Seen& command : recorder.commands) {
      constexpr u8 first_draw_opcode = 0x80;
      if (command.opcode < first_draw_opcode) continue;
      Script script;
      script.append(commands.subspan(start, command.offset - start));
      start = command.offset;
      if (invalidates && random.one_in(4)) script.invalidate_textures();
      // Some maps come to share a cache region.
      if (random.one_in(3))
        script.set(Registers::startup().get<bp::TextureEvenRegion>(random.below(8)),
                   random.below(8));
      parts_.push_back({script.take(), random.bytes(texture_bytes)});
    }
    parts_.push_back({{commands.begin() + static_cast<s64>(start), commands.end()}, {}});
  }

  const RandomScene& scene() const { return scene_; }

  /// `write` gives some commands to the stage's Gpu.
  std::vector<u64> play(Stage& stage, auto&& write) const {
    for (const Part& part : parts_) {
      write(ByteSpan(part.commands));
      stage.memory.write(0, part.new_texels);
    }
    return stage.outcome();
  }
  std::vector<u64> play(Stage& stage) const {
    return play(stage, [&](ByteSpan commands) { stage.gpu.write(commands); });
  }

 private:
  /// The scene's textures all start in this much of its data, and its display lists lie beyond.
  static constexpr u32 texture_bytes = 0x1'0000;

  struct Part {
    std::vector<u8> commands;
    std::vector<u8> new_texels;
  };

  RandomScene scene_;
  std::vector<Part> parts_;
};

TEST_CASE("Which texels are stale follows from the stream and the writes to memory alone") {
  const u32 seed = GENERATE(range(101U, 107U));
  const bool invalidates = seed % 2 == 0;
  CAPTURE(seed, invalidates);
  const RewrittenScene rewritten(seed, invalidates);
  Stage plain(rewritten.scene());
  const std::vector<u64> expected = rewritten.play(plain);

  for (const Watch& watch :
       {Watch{.activity = true, .pixel = {}}, Watch{.triangles = true, .pixel = {}},
        Watch{.tallies = true, .pixel = {}}, Watch{.pixel = everything.pixel}}) {
    CAPTURE(watch.activity, watch.triangles, watch.tallies);
    Stage watched(rewritten.scene(), {.threads = 2});
    const Recorder recorder(watched.gpu, watch);
    CHECK(rewritten.play(watched) == expected);
  }

  Stage timed(rewritten.scene(), {.threads = 1, .timing = TimingOptions{}});
  CHECK(rewritten.play(timed) == expected);

  // A debugger does all of these, at any byte.
  Stage debugged(rewritten.scene());
  Random random(seed);
  const auto write_in_pieces = [&](ByteSpan rest) {
    while (!rest.empty()) {
      const std::size_t size = std::min<std::size_t>(rest.size(), 1 + random.below(2000));
      std::optional<Recorder> recorder;
      if (random.one_in(2)) recorder.emplace(debugged.gpu, Watch{.pixel = everything.pixel});
      debugged.gpu.write(rest.first(size));
      rest = rest.subspan(size);
      debugged.gpu.texture(random.below(8));
      if (random.one_in(2)) debugged.gpu.finish();
      if (random.one_in(3)) debugged.gpu.restore(debugged.gpu.snapshot());
    }
  };
  CHECK(rewritten.play(debugged, write_in_pieces) == expected);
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
