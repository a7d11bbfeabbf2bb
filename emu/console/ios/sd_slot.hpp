// /dev/sdio/slot0, the Wii's SD slot. It passes the commands of the SD standard on to the card.
//
// IOS says that it has already initialised the card, so only reading, writing and asking for its
// size have to do anything. libogc is content with a response of zeros to every other command.
#pragma once

#include <memory>

#include "console/bus/board.hpp"
#include "console/card/sd_card.hpp"
#include "console/ios/resource.hpp"

namespace vaquita::console {

std::unique_ptr<IosResource> open_sd_slot(Board& board, SdCard& card);

}  // namespace vaquita::console
