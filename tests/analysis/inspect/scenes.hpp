// Small frames to inspect.
#pragma once

#include <vaquita/inspect.hpp>

#include "support/catch.hpp"
#include "support/rig.hpp"

namespace vaquita::test {

/// One frame's commands and memory, in pixel space.
class Scene : public Script {
 public:
  static constexpr Rect area{0, 0, 64, 48};

  Scene() { use_pixel_space(); }

  void quad(Rect box, Rgba8 color, u32 depth) {
    flat_depth(depth);
    fill(box, color);
  }
  void upload(u32 address, ByteSpan data) {
    updates_.push_back({.position = static_cast<u32>(size()),
                        .address = address,
                        .data = SharedBytes({data.begin(), data.end()})});
  }
  void call(Script list, u32 address = 0x8000) {
    list.pad();
    upload(address, list.bytes());
    call_list(address, static_cast<u32>(list.size()));
  }
  /// Ends with a display copy that clears.
  Frame frame() {
    start_copy(area, {.clear = true, .to_xfb = true});
    return {SharedBytes(take()), std::move(updates_), {}};
  }

 private:
  std::vector<MemoryUpdate> updates_;
};

/// Red at the left, green in the middle and in front, blue at the right and behind them both.
inline Frame three_quads() {
  Scene scene;
  scene.quad({0, 0, 32, 48}, red, 2000);
  scene.quad({16, 0, 48, 48}, green, 1000);
  scene.quad({24, 0, 64, 48}, blue, 3000);
  return scene.frame();
}

/// The same, with the last two in a display list.
inline Frame three_quads_with_a_list() {
  Scene scene;
  scene.quad({0, 0, 32, 48}, red, 2000);
  Scene list;
  list.clear();
  list.quad({16, 0, 48, 48}, green, 1000);
  list.quad({24, 0, 64, 48}, blue, 3000);
  scene.call(list);
  return scene.frame();
}

struct Inspected {
  explicit Inspected(Frame frame)
      : player({}, {.threads = 1}), inspector(player, std::move(frame)) {}

  inspect::CommandIndex draw(std::size_t number) const {
    return inspector.listing().draws.at(number);
  }
  /// Just before the display copy.
  Rgba8 pixel(int x, int y) { return inspector.seek(inspector.last_command()).peek_color({x, y}); }

  Player player;
  inspect::Inspector inspector;
};

}  // namespace vaquita::test
