// /dev/usb/oh1/57e/305, the USB device that is the Wii's Bluetooth adapter.
//
// IOS knows nothing of Bluetooth or of remotes: every program brings its own Bluetooth stack, and
// IOS only carries its packets. From here down, each layer wraps the next:
//
//   bluetooth_usb          USB transfers, one for each packet
//   bluetooth/adapter      HCI: commands to the adapter, its events, and data for each connection
//   bluetooth/remote_link  L2CAP: the two channels of a connection
//   remote/wii_remote      HID: the reports that a remote sends and takes
#pragma once

#include <memory>

#include "console/bus/board.hpp"
#include "console/ios/resource.hpp"

namespace vaquita::console {

std::unique_ptr<IosResource> open_bluetooth(Board& board, IosReplies& replies);

}  // namespace vaquita::console
