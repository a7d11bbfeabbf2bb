#include <vaquita/api/animation.hpp>
#include <vaquita/roms.hpp>

namespace vaquita::roms {

// Each ROM is one file in roms/, with a namespace of its own.
// clang-format off
namespace triangle { Animation make(); }
// clang-format on

namespace {

struct Entry {
  RomInfo info;
  Animation (*make)();
};

constexpr Entry catalog[] = {
    {{"triangle", "Three vertices and three colours"}, triangle::make},
};

const Entry* find_entry(std::string_view name) {
  for (const Entry& entry : catalog) {
    if (entry.info.name == name) return &entry;
  }
  return nullptr;
}

}  // namespace
}  // namespace vaquita::roms

namespace vaquita {

std::vector<RomInfo> list_roms() {
  std::vector<RomInfo> list;
  for (const roms::Entry& entry : roms::catalog) list.push_back(entry.info);
  return list;
}

bool is_rom(std::string_view name) { return roms::find_entry(name) != nullptr; }

std::unique_ptr<Source> open_rom(std::string_view name, const RomOptions& options) {
  const roms::Entry* entry = roms::find_entry(name);
  if (entry == nullptr)
    throw Error("there is no ROM named " + std::string(name) + "; `vaquita roms` lists them");
  Target target{.background = rgb(0x101420)};
  if (options.depth24) target.format = PixelFormat::rgb8_z24;
  const auto from_first_frame = [animation = entry->make(), options](Canvas& canvas, int frame) {
    animation(canvas, options.first_frame + frame);
  };
  return animate(from_first_frame, target, std::string(name));
}

}  // namespace vaquita
