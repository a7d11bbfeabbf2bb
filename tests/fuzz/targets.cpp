#include "fuzz/targets.hpp"

#include <vaquita/analysis/hazards.hpp>
#include <vaquita/base/files.hpp>
#include <vaquita/stream/dff.hpp>
#include <vaquita/stream/gxs.hpp>
#include <vaquita/stream/player.hpp>

#include "console/loading/files.hpp"
#include "support/scene.hpp"

namespace vaquita::fuzz {
namespace {

/// A low limit on work keeps each run short, and exercises the limit.
GpuOptions frugal() { return {.threads = 1, .work_limit = 1 << 20}; }

class Onlooker final : public Observer {
 public:
  explicit Onlooker(std::size_t choice) : choice_(choice) {}

  Watch watch() const override {
    return {.activity = choice_ == 1,
            .texture_tiles = choice_ == 1,
            .triangles = choice_ == 2,
            .tallies = choice_ == 3,
            .pixel = choice_ == 4 ? std::optional(Point{100, 70}) : std::nullopt,
            .layers = choice_ == 3};
  }

 private:
  std::size_t choice_;
};

}  // namespace

void commands(ByteSpan bytes) {
  static const test::RandomScene scene(0);
  Memory memory(Console::gamecube, {.mem1 = 2 << 20});
  memory.write(0, scene.data);
  Onlooker onlooker(bytes.size() % 8);
  GpuOptions options = frugal();
  if (bytes.size() % 8 == 6) options.timing.emplace();
  Gpu gpu(memory, options);
  const ObserverHandle observing = gpu.observe(onlooker);
  std::optional<HazardChecker> checker;
  if (bytes.size() % 8 == 5) checker.emplace(gpu);
  // A fault need not be the end: an embedder may go on after it.
  for (int faults = 0; faults < 8 && gpu.offset() < bytes.size(); ++faults) {
    try {
      gpu.write(bytes.subspan(gpu.offset()));
    } catch (const StreamError&) {
      continue;
    }
  }
  gpu.end_stream();
}

void capture(ByteSpan bytes) {
  const auto source = open_dff(SharedBytes({bytes.begin(), bytes.end()}), "fuzz");
  Player player(source->start(), frugal());
  int frames = 0;
  player.play(*source, [&] { return ++frames < 3; });
}

void assembler(ByteSpan bytes) { disassemble(assemble(as_text(bytes))); }

void executable(ByteSpan bytes) { test::load_and_look_up({bytes.begin(), bytes.end()}); }

}  // namespace vaquita::fuzz
