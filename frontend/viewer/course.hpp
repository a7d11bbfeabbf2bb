// The ROMs as a gallery. Whoever includes this links vaquita::roms, as the viewer itself does not.
#pragma once

#include <vaquita/roms.hpp>
#include <vaquita/viewer.hpp>

namespace vaquita::viewer {

inline std::vector<Playable> playable_roms() {
  std::vector<Playable> playables;
  for (const RomInfo& rom : list_roms()) {
    playables.push_back({.open = [rom] { return open_rom(rom.name); },
                         .name = std::string(rom.name),
                         .summary = std::string(rom.summary)});
  }
  return playables;
}

}  // namespace vaquita::viewer
