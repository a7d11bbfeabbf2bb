// /dev/es, which starts titles: the Wii's word for a program, the menu or a version of IOS.
//
// It does only what libogc needs in order to reload IOS or to leave for the menu. Every title seems
// to be installed. Starting an IOS reloads it, and starting anything else ends the run.
#pragma once

#include <memory>

#include "console/bus/board.hpp"
#include "console/ios/resource.hpp"

namespace vaquita::console {

std::unique_ptr<IosResource> open_es(Board& board, std::function<void(u8 version)> reload_ios);

}  // namespace vaquita::console
