#include "console.hpp"

namespace vaquita::test {
namespace {

TEST_CASE("A perspective depth rounds as on a console") {
  ConsoleRig rig;
  const float cotangent = std::sqrt(3.0F);  // Of half the field of view, 60 degrees.
  rig.viewport(0, 0, efb_width, efb_height);
  rig.projection(ProjectionKind::perspective, {cotangent / 1.33F, 0, cotangent, 0,
                                               from_bits(0xBD0D3DCB), from_bits(0xC125846A)});
  rig.draw(Primitive::triangles, {{0, 15, -50}, {-15, -15, -50}, {15, -15, -50}});
  CHECK(rig.depth(320, 264) == 13884592);
}

void check_depth_pokes(Sweep extent) {
  ConsoleRig rig;
  std::vector<int> lost = sweep(extent, 0, 0xFF'FFFF, 2000);
  std::erase_if(lost, [&](u32 depth) {
    rig.gpu().poke_depth({10, 20}, depth);
    return rig.depth(10, 20) == depth;
  });
  CHECK(lost.empty());
}

TEST_CASE("Depths survive a CPU write and read") { check_depth_pokes(Sweep::sampled); }
TEST_CASE("Depths survive a CPU write and read, all of them", "[.full]") {
  check_depth_pokes(Sweep::full);
}

}  // namespace
}  // namespace vaquita::test
