// inspect_check [--time] FILE...
//
// Audits the histories of random pixels in each stream, or times what the debugger does on a click.
#include <fmt/format.h>

#include <chrono>
#include <vaquita/inspect.hpp>
#include <vaquita/stream/input.hpp>

#include "audit.hpp"

namespace {

using namespace vaquita;

/// The median of nine runs, in milliseconds. `prepare` is not timed.
double median_time(auto&& prepare, auto&& work) {
  std::array<double, 9> times{};
  for (double& time : times) {
    prepare();
    const auto start = std::chrono::steady_clock::now();
    work();
    time =
        std::chrono::duration<double, std::milli>(std::chrono::steady_clock::now() - start).count();
  }
  std::ranges::sort(times);
  return times[times.size() / 2];
}

void time_last_frame(Source& source) {
  const Capture capture = collect(source);
  Player player(capture.start);
  for (const Frame& frame : std::span(capture.frames).first(capture.frames.size() - 1))
    player.play(frame);
  const Player::Snapshot before = player.snapshot();
  const double render =
      median_time([&] { player.restore(before); }, [&] { player.play(capture.frames.back()); });
  player.restore(before);

  inspect::Inspector inspector(player, capture.frames.back());
  const auto elsewhere = [&] { inspector.run(0); };
  const std::vector<inspect::CommandIndex>& draws = inspector.listing().draws;
  double select = 0;
  for (std::size_t part = 1; part <= 8 && !draws.empty(); ++part) {
    const inspect::CommandIndex draw = draws[(draws.size() - 1) * part / 8];
    select = std::max(select, median_time(elsewhere, [&] {
                        inspect::outline(inspector.triangles(draw));
                        inspect::render_view(inspector, draw, {});
                      }));
  }
  double history = 0;
  for (const Point pixel : {Point{320, 240}, Point{100, 400}, Point{500, 100}})
    history = std::max(history,
                       median_time(elsewhere, [&] { inspect::pixel_history(inspector, pixel); }));
  fmt::print(
      "{}: {} draws; render {:.1f} ms; select a draw {:.1f} ms ({:.2f}x); pixel history {:.1f} ms "
      "({:.2f}x)\n",
      source.name(), draws.size(), render, select, select / render, history, history / render);
}

bool audit(Source& source) {
  const test::HistoryAudit result = test::audit_histories(source, 3, 24, 1);
  fmt::print("{}: {} pixels, {} fragments, {} wrong\n", source.name(), result.pixels,
             result.fragments, result.faults.size());
  for (const std::string& fault : result.faults) fmt::print("  {}\n", fault);
  return result.faults.empty();
}

}  // namespace

int main(int count, char** words) try {
  bool timing = false;
  bool passed = true;
  for (const std::string_view argument : std::span(words + 1, count - 1)) {
    if (argument == "--time") {
      timing = true;
    } else if (timing) {
      time_last_frame(*open_stream(argument));
    } else {
      passed &= audit(*open_stream(argument));
    }
  }
  return passed ? 0 : 1;
} catch (const std::exception& error) {
  fmt::print(stderr, "{}\n", error.what());
  return 2;
}
