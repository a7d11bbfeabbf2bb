#include "console/devices/usb_gecko.hpp"

namespace vaquita::console {
namespace {

/// The top four bits of a command. Evidence: libogc's usbgecko.c.
enum class GeckoCommand : u8 { identify = 0x9, send = 0xB, has_room = 0xC };

u16 gecko_answer(GeckoCommand command) {
  constexpr u16 identity = 0x0470;
  constexpr u16 yes = 0x0400;
  if (command == GeckoCommand::identify) return identity;
  return command == GeckoCommand::send || command == GeckoCommand::has_room ? yes : 0;
}

}  // namespace

u8 UsbGecko::exchange(u8 sent) {
  const auto command = static_cast<GeckoCommand>(first_byte_.value_or(sent) >> 4);
  if (!first_byte_) {
    first_byte_ = sent;
    return static_cast<u8>(gecko_answer(command) >> 8);
  }
  // The letter follows the command's four bits. Some programs end their lines with "\r\n".
  const auto letter = static_cast<char>(*first_byte_ << 4 | sent >> 4);
  first_byte_.reset();
  if (command == GeckoCommand::send && letter != '\r' && letter != '\0') board_.print({&letter, 1});
  return static_cast<u8>(gecko_answer(command));
}

}  // namespace vaquita::console
