#pragma once

#include "support/gpu_test.hpp"

namespace vaquita::test {

inline constexpr Rect full_screen{0, 0, 640, 480};
inline constexpr u64 screen_quads = 640 * 480 / 4;

inline Approx within_percent(double percent, u64 figure) {
  return Approx(static_cast<double>(figure)).epsilon(percent / 100);
}

struct TimedRig : Rig {
  explicit TimedRig(Console console = Console::gamecube, const TimingOptions& options = {})
      : Rig({.threads = 1, .timing = options}, console) {}

  Timing& timing() { return gpu().timing(); }

  /// Lets the pipeline empty, and returns the time by then.
  u64 settle() {
    set(bp::DrawDone{2});
    return timing().cycle();
  }
  /// The cycles that some commands take by themselves.
  u64 time(auto&& commands) {
    const u64 start = settle();
    commands();
    return settle() - start;
  }
  /// Ends the frame with a small copy, and returns its timing.
  FrameTiming end_frame() {
    display({0, 0, 16, 16});
    return timing().frame();
  }
  /// The last draw of a frame that holds nothing but these commands.
  DrawTiming last_draw(auto&& commands) {
    end_frame();
    commands();
    const FrameTiming frame = end_frame();
    REQUIRE_FALSE(frame.draws.empty());
    return frame.draws.back();
  }

  /// Tiny triangles, with a 16-bit position and as many zeros as the descriptor has other bytes.
  void tiny_triangles(Primitive primitive, u16 count, cp::VcdLow attributes,
                      bool textured = false) {
    attributes.position = AttributeMode::direct;
    set(attributes);
    set(cp::VcdHigh{{textured ? AttributeMode::direct : AttributeMode::absent}});
    set(cp::VatA{.position_type = ComponentType::int16, .tex0_st = true}, 1);
    const u32 others = VertexLayout(gpu().registers(), 1).size - 4;
    begin_draw(primitive, 1, count);
    for (int vertex = 0; vertex < count; ++vertex) {
      const int step = vertex / 2 % 1000;
      put(static_cast<s16>(std::min(step, 1000 - step)), static_cast<s16>(vertex % 2));
      append(std::vector<u8>(others));
    }
  }
};

}  // namespace vaquita::test
