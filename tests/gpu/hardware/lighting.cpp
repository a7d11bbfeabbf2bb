#include "console.hpp"

namespace vaquita::test {
namespace {

int lit_red(ConsoleRig& rig, int material, int ambient) {
  rig.viewport(0, 0, 201, 50);
  for (const u32 control : {0U, 2U}) rig.set(xf::ChannelControl{.lighting = true}, control);
  rig.set(xf::MaterialColor{.r = static_cast<u8>(material), .a = 255});
  rig.set(xf::AmbientColor{.r = static_cast<u8>(ambient), .a = 255});
  rig.draw_quad();
  return rig.probe(125, 25).r;
}

void check_material_times_ambient(Sweep extent) {
  ConsoleRig rig;
  for (const int material : sweep(extent, 0, 255, 24)) {
    for (const int ambient : sweep(extent, 0, 255, 25)) {
      CAPTURE(material, ambient);
      REQUIRE(lit_red(rig, material, ambient) == material * weight(ambient) / 256);
    }
  }
}

TEST_CASE("Material times ambient") { check_material_times_ambient(Sweep::sampled); }
TEST_CASE("Material times ambient, all pairs", "[.full]") {
  check_material_times_ambient(Sweep::full);
}

TEST_CASE("Light of 128 or more counts one higher") {
  ConsoleRig rig;
  CHECK(lit_red(rig, 255, 255) == 255);
  CHECK(lit_red(rig, 255, 128) == 128);
  CHECK(lit_red(rig, 255, 127) == 126);
  CHECK(lit_red(rig, 200, 100) == 78);
  CHECK(lit_red(rig, 1, 254) == 0);
}

}  // namespace
}  // namespace vaquita::test
