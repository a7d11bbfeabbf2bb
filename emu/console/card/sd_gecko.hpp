// The SD Gecko: an adapter that wires an SD card to a GameCube's memory card slot.
#pragma once

#include <memory>

#include "console/card/sd_card.hpp"
#include "console/devices/exi_device.hpp"

namespace vaquita::console {

/// It belongs in slot A, which is device 0 of EXI channel 0, and which must then show as occupied.
/// libfat calls that `carda:`. Slot B stays free for a USB Gecko. The card must outlive the
/// adapter.
std::unique_ptr<ExiDevice> make_sd_gecko(SdCard& card);

}  // namespace vaquita::console
