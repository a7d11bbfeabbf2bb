#include "scenes.hpp"

namespace vaquita::test {
namespace {

const inspect::RegisterWrite no_depth_test{Bus::bp, bp::ZMode::slot.base, pack(bp::ZMode{})};

}  // namespace

TEST_CASE("A disabled draw leaves the others their numbers") {
  Inspected frame(GENERATE(three_quads(), three_quads_with_a_list()));
  Inspected edited(disable_draw(frame.inspector, frame.draw(1)));
  CHECK(edited.inspector.listing().draws.size() == 3);
  CHECK(edited.pixel(28, 8) == red);
  CHECK(edited.pixel(40, 8) == blue);
  CHECK_THROWS_AS(disable_draw(frame.inspector, 0), Error);
}

TEST_CASE("An edit reaches one draw, or all that rely on the write") {
  Inspected frame(GENERATE(three_quads(), three_quads_with_a_list()));
  Inspected all(set_register(frame.inspector, frame.draw(1), no_depth_test));
  CHECK(all.pixel(28, 8) == blue);
  // Green is drawn but leaves red's depth, which still hides blue.
  Inspected one(
      set_register(frame.inspector, frame.draw(1), no_depth_test, inspect::Scope::one_draw));
  CHECK(one.pixel(28, 8) == green);
  CHECK(one.pixel(40, 8) == blue);
  // Dragging a value edits it again and again, which must not pile up writes.
  const Frame again =
      set_register(one.inspector, one.draw(1), no_depth_test, inspect::Scope::one_draw);
  CHECK(again.commands.size() == one.inspector.frame().commands.size());
}

TEST_CASE("An edit at the source changes one word of a load, and adds no command") {
  Inspected frame(three_quads());
  const inspect::RegisterWrite shift{Bus::xf, xf::ViewportOffset::slot.base,
                                     std::bit_cast<u32>(342.0F + 512 + 8)};
  Inspected edited(set_register(frame.inspector, frame.draw(2), shift));
  CHECK(edited.inspector.frame().commands.size() == frame.inspector.frame().commands.size());
  CHECK(edited.pixel(7, 8) == black);
  CHECK(edited.pixel(8, 8) == red);
}

TEST_CASE("Edits get past write masks, indexed loads and the TEV's two banks") {
  Scene scene;
  scene.set(bp::WriteMask{1});
  scene.set(bp::ZMode{.test = true});
  scene.load_indexed({.array = 12, .index = 0, .address = 40, .words = 4});
  scene.tev_color(TevRegister::c0, {1, 2, 3, 4});
  scene.tev_konst(1, {5, 6, 7, 8});
  scene.fill({0, 0, 8, 8});
  Inspected frame(scene.frame());

  const auto scope = GENERATE(inspect::Scope::at_source, inspect::Scope::one_draw);
  const auto registers_with = [&](inspect::RegisterWrite write) {
    Inspected edited(set_register(frame.inspector, frame.draw(0), write, scope));
    const Registers at_end = edited.inspector.registers_after(SIZE_MAX);
    if (scope == inspect::Scope::one_draw)
      CHECK(at_end.tev_banks == frame.inspector.registers_after(SIZE_MAX).tev_banks);
    return edited.inspector.registers_after(edited.draw(0));
  };
  CHECK(registers_with(no_depth_test).bp[no_depth_test.address] == 0);
  CHECK(registers_with({Bus::xf, 41, 77}).xf[41] == 77);
  const Registers registers =
      registers_with({Bus::bp, bp::TevRedAlpha::slot.address(1), pack(bp::TevRedAlpha{90, 4})});
  CHECK(registers.tev_color(TevRegister::c0) == TevValue{90, 2, 3, 4});
  CHECK(registers.tev_konst(1) == TevValue{5, 6, 7, 8});
}

TEST_CASE("A disabled stage hands on the result of the stage before it") {
  Scene scene;
  scene.set(bp::GenMode{.channels = 1, .last_stage = 1});
  scene.set(bp::TevColor{.d = ColorInput::ras, .dest = TevRegister::c1});
  scene.set(bp::TevColor{.d = ColorInput::c1, .scale = TevScale::half}, 1);
  scene.fill({0, 0, 8, 8}, {200, 100, 50});
  scene.fill({8, 0, 16, 8}, {200, 100, 50});
  Inspected frame(scene.frame());
  Inspected edited(disable_stage(frame.inspector, frame.draw(0), 1));
  CHECK(edited.pixel(4, 4) == Rgba8{200, 100, 50});
  CHECK(edited.pixel(12, 4) == Rgba8{100, 50, 25});
}

TEST_CASE("Memory updates stay with their commands through an edit") {
  Scene scene;
  for (const Rgba8 color : {red, green}) {
    Script list;
    list.fill({0, 0, 8, color == red ? 16 : 8}, color);
    scene.fill({32, 0, 40, 8});
    scene.call(list);
  }
  Inspected frame(scene.frame());
  Inspected edited(disable_draw(frame.inspector, frame.draw(0)));
  CHECK(edited.pixel(4, 12) == red);
  CHECK(edited.pixel(4, 4) == green);
}

}  // namespace vaquita::test
