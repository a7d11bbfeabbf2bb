#include <vaquita/catch2.hpp>
#include <vaquita/inspect.hpp>
#include <vaquita/roms.hpp>

#include "api/rendering.hpp"

namespace vaquita::test {
namespace {

TEST_CASE("Each ROM draws its golden frame, replays the same, and would be safe on a console") {
  const std::string name(GENERATE(from_range(list_roms())).name);
  CAPTURE(name);
  const std::unique_ptr<Source> rom = open_rom(name);
  CHECK_THAT(first_framebuffer(*rom),
             MatchesGolden(VAQUITA_SOURCE_DIR "/tests/roms/frames/" + name + ".png"));
  CHECK(replayed_pictures_of(*rom, 2) == pictures_of(*rom, 2));
  CHECK(console_hazards(*rom, 2).empty());
}

TEST_CASE("A ROM's picture depends on nothing but the frame's number") {
  for (const char* name : {"cube", "z-fighting", "showcase"}) {
    const std::vector<Image> from_start = pictures_of(*open_rom(name), 3);
    CHECK(from_start[2] != from_start[0]);
    CHECK(pictures_of(*open_rom(name, {.first_frame = 2}), 1)[0] == from_start[2]);
  }
}

/// The commands of frame 0, and all that it writes to memory.
std::vector<u8> first_bytes(Source& source) {
  const Frame frame = collect(source, 1).frames[0];
  std::vector<u8> bytes(frame.commands.span().begin(), frame.commands.span().end());
  for (const MemoryUpdate& update : frame.updates)
    bytes.insert(bytes.end(), update.data.span().begin(), update.data.span().end());
  return bytes;
}

std::vector<Control::Value> extremes_of(const Control& control) {
  if (std::holds_alternative<float>(control.initial)) return {control.range.min, control.range.max};
  if (control.kind == Control::Kind::toggle) return {false, true};
  if (control.kind == Control::Kind::color) return {black, white};
  if (control.kind == Control::Kind::direction)
    return {Vec3{0, 1, 0}, Vec3{0, 0, 1}, Vec3{0, -1, 0}};
  if (control.kind == Control::Kind::point) return {Vec2{0, 0}, Vec2{640, 480}};
  std::vector<Control::Value> choices;
  for (u32 index = 0; index < control.choices.size(); ++index) choices.emplace_back(index);
  return choices;
}

/// Tries all the extremes of a control, and says whether any has changed the stream.
bool acts(Source& rom, const Control& control) {
  const std::vector<u8> before = first_bytes(rom);
  bool changed = false;
  for (const Control::Value& value : extremes_of(control)) {
    controls_of(rom)->set(control.name, value);
    changed |= first_bytes(rom) != before;
  }
  controls_of(rom)->set(control.name, std::nullopt);
  return changed;
}

TEST_CASE("Each ROM is a lesson, whose controls all act and can go to their ends") {
  for (const RomInfo& info : list_roms()) {
    CAPTURE(info.name);
    const std::unique_ptr<Source> rom = open_rom(info.name);
    const std::vector<u8> by_default = first_bytes(*rom);
    Controls& controls = *controls_of(*rom);
    const Explanation words = controls.explanation();
    CHECK_FALSE((words.idea.empty() || words.to_try.empty() || words.unit.empty() ||
                 controls.formulas().empty()));
    const std::vector<Control> declared = controls.all();
    CHECK(std::ranges::count(declared, Control::Kind::number, &Control::kind) > 0);
    for (const Control& control : declared) {
      CAPTURE(control.name);
      // Some only change what the first control does, as the dolly does for the field of view.
      const bool acts_alone = acts(*rom, control);
      if (!acts_alone) controls.set(declared[0].name, extremes_of(declared[0]).back());
      CHECK((acts_alone || (&control != declared.data() && acts(*rom, control))));
      controls.set(declared[0].name, std::nullopt);
    }
    CHECK((first_bytes(*rom) == by_default));
  }
}

TEST_CASE("The debugger finds phong-sphere's paint in the material, and its light white") {
  inspect::Session session(open_rom("phong-sphere"));
  // Each ball is followed by the two draws of its caption, so this is the second ball.
  const Registers registers =
      inspect::RegisterWalk(session.inspector()).after(session.inspector().listing().draws[3]);
  CHECK(pack(registers.get<xf::MaterialColor>(0)) == 0xD86030FF);
  CHECK(registers.xf[xf::lights + xf::LightWords::color] == 0xFFFFFFFF);
}

TEST_CASE("An unknown ROM is refused by name") {
  CHECK_FALSE(is_rom("teapot"));
  CHECK_THROWS_WITH(open_rom("teapot"), ContainsSubstring("no ROM named teapot"));
}

}  // namespace
}  // namespace vaquita::test
