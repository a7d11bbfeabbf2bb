// The two files in which a Wii keeps its settings, made up for an English-speaking console with
// four paired remotes. libogc reads both as it starts.
#pragma once

#include "console/bus/board.hpp"

namespace vaquita::console {

/// What the owner has chosen in the menu.
std::vector<u8> make_sysconf(const Setup& setup);
/// What the factory has chosen: the region and the video standard.
std::vector<u8> make_setting_txt(const Setup& setup);

}  // namespace vaquita::console
