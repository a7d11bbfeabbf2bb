#include "gx/catalog.hpp"

#include "support/gpu_test.hpp"

namespace vaquita::test {
namespace {

TEST_CASE("No two fields share a bit, and no two registers an address") {
  for (const RegisterInfo& info : register_catalog()) {
    CAPTURE(info.slot.name);
    u32 taken = info.slot.bus == Bus::bp ? 0xFF00'0000 : 0;
    for (const FieldInfo& field : info.fields) {
      REQUIRE((taken & field.mask()) == 0);
      taken |= field.mask();
    }
    for (u32 index = 0; index < info.slot.count; ++index) {
      const RegisterRef found =
          find_register(info.slot.bus, info.slot.address(index)).value_or(RegisterRef{});
      REQUIRE(found.info == &info);
      REQUIRE(found.index == index);
    }
  }
}

TEST_CASE("Fields pack to the words that libraries write") {
  CHECK(pack(bp::ZMode{true, Compare::less_equal, true}) == 0x17);
  CHECK(pack(bp::TevColor{.d = ColorInput::ras, .clamp = true}) == 0x08FFFA);
  CHECK(pack(bp::TevRedAlpha{.r = -1, .a = -1024}) == 0x4007FF);
  CHECK(pack(bp::FogA{1.5F}) == 0x3FC00);
  CHECK(unpack<bp::TextureMode>(0xE0 << 9).lod_bias == -32);
  CHECK(bp::TextureImage::slot.address(3) == 0x8B);
  CHECK(bp::TextureImage::slot.address(4) == 0xA8);
}

TEST_CASE_METHOD(Rig, "The write mask applies to the next BP write only") {
  const auto clear_depth = [&] { return gpu().registers().get<bp::ClearDepth>().value; };
  set(bp::ClearDepth{0x111111});
  set(bp::WriteMask{0x00FF00});

  SECTION("which keeps the other bits") {
    set(xf::ErrorBits{1});
    set(bp::ClearDepth{0x222222});
    CHECK(clear_depth() == 0x112211);
    set(bp::ClearDepth{0x333333});
    CHECK(clear_depth() == 0x333333);
  }
  SECTION("even to a register with no function") {
    load_bp(0xFF, 0);
    set(bp::ClearDepth{0x222222});
    CHECK(clear_depth() == 0x222222);
  }
  SECTION("even to the mask itself") {
    set(bp::WriteMask{0xFF0F00});
    set(bp::ClearDepth{0x222222});
    CHECK(clear_depth() == 0x111211);
  }
  SECTION("whose side effect sees the merged value") {
    set(bp::Token{0x1234});
    CHECK(gpu().token() == 0x1200);
  }
}

TEST_CASE_METHOD(Rig, "TEV registers and constants share addresses, not values") {
  tev_color(TevRegister::c0, {-5, 300, 7, -1024});
  tev_konst(1, {1, 2, 3, 4});
  set(bp::TevBlueGreen{.b = 8, .g = 9, .konst = true}, 1);
  CHECK(gpu().registers().tev_color(TevRegister::c0) == TevValue{-5, 300, 7, -1024});
  CHECK(gpu().registers().tev_konst(1) == TevValue{1, 9, 8, 4});
}

TEST_CASE_METHOD(Rig, "The CP ignores the address bits that a group does not need") {
  load_cp(0x3F, 7);
  load_cp(0x7A, 0x1234);
  CHECK(gpu().registers().get<cp::MatrixIndexA>().position == 7);
  CHECK(pack(gpu().registers().get<cp::VatA>(2)) == 0x1234);
}

TEST_CASE_METHOD(Rig, "An XF load may run from memory into the registers, and off their end") {
  const std::array<u32, 3> words{1, 2, 3};
  load_xf(xf::first_register - 1, words);
  load_xf(xf::address_count - 1, words);
  set(bp::Token{9});
  CHECK(gpu().registers().get<xf::ErrorBits>().value == 2);
  CHECK(gpu().registers().get<xf::PostTexGen>(7).row == 1);
  CHECK(gpu().token() == 9);
}

}  // namespace
}  // namespace vaquita::test
