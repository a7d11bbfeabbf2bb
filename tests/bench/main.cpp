// vaquita_bench [--record DIR] [NAME...]: times each scene on one thread and on all, or saves it.
#include <fmt/format.h>

#include <chrono>
#include <vaquita/stream/dff.hpp>
#include <vaquita/stream/player.hpp>

#include "bench/scenes.hpp"

namespace vaquita::bench {
namespace {

using Clock = std::chrono::steady_clock;
using Milliseconds = std::chrono::duration<double, std::milli>;

/// Where each frame's draw commands end.
std::vector<std::vector<std::size_t>> draw_ends(const Capture& capture) {
  std::vector<std::vector<std::size_t>> ends;
  Decoder decoder(capture.start.registers);
  for (const Frame& frame : capture.frames) {
    ends.emplace_back();
    decoder.scan(frame.commands, [&](const Command& command, std::size_t offset, bool) {
      if (command.as<command::Draw>() != nullptr)
        ends.back().push_back(offset + command.bytes.size());
    });
  }
  return ends;
}

/// The quickest of the passes through the capture that fit in a third of a second.
Milliseconds time_per_frame(const Scene& scene, const Capture& capture, unsigned threads) {
  const auto peek_at =
      scene.peeks ? draw_ends(capture) : decltype(draw_ends(capture))(capture.frames.size());
  Player player(capture.start, {.threads = threads});
  Milliseconds best = Milliseconds::max();
  for (const auto first = Clock::now(); Clock::now() - first < Milliseconds(333);) {
    const auto start = Clock::now();
    for (std::size_t frame = 0; frame < capture.frames.size(); ++frame) {
      player.begin(capture.frames[frame]);
      for (const std::size_t position : peek_at[frame]) {
        player.play_until(position);
        player.gpu().peek_depth({320, 240});
      }
      player.play_until(capture.frames[frame].commands.size());
    }
    best = std::min<Milliseconds>(best, Clock::now() - start);
  }
  return best / capture.frames.size();
}

int run(std::span<const std::string_view> names) {
  std::optional<std::filesystem::path> folder;
  if (names.size() >= 2 && names[0] == "--record") {
    folder = names[1];
    names = names.subspan(2);
  }
  std::vector<Scene> scenes = fill_scenes();
  std::ranges::move(geometry_scenes(), std::back_inserter(scenes));
  std::ranges::move(command_scenes(), std::back_inserter(scenes));
  for (const std::string_view name : names) {
    if (std::ranges::count(scenes, name, &Scene::name) == 0)
      throw Error(fmt::format("there is no scene '{}'", name));
  }

  if (!folder)
    fmt::print("{:18} {:>11} {:>11}   cost on all threads ({})\n", "scene", "one thread",
               "all threads", simd_targets().front());
  for (const Scene& scene : scenes) {
    if (!names.empty() && std::ranges::count(names, scene.name) == 0) continue;
    const Capture capture = collect(*animate(scene.animation, scene.target), 4);
    if (folder) {
      save(capture, *folder / (scene.name + ".dff"));
      continue;
    }
    const double alone = time_per_frame(scene, capture, 1).count();
    const double together = time_per_frame(scene, capture, 0).count();
    fmt::print("{:18} {:8.2f} ms {:8.2f} ms {:9.2f} ns a {}\n", scene.name, alone, together,
               1e6 * together / scene.count, scene.unit);
  }
  return 0;
}

}  // namespace
}  // namespace vaquita::bench

int main(int argc, char** argv) try {
  return vaquita::bench::run(std::vector<std::string_view>(argv + 1, argv + argc));
} catch (const std::exception& error) {
  fmt::print(stderr, "vaquita_bench: {}\n", error.what());
  return 2;
}
