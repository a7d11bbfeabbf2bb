// The nunchuk: a stick and two buttons, plugged into a remote. It is always held level.
//
// It shows as 256 registers, which hold its calibration and its identity. Nintendo's own library
// writes a key there, after which a nunchuk encrypts all that it sends. That is left out, except
// for the key of zeros that libogc wrote before version 1.8.12.
#pragma once

#include "console/ios/remote/packet.hpp"
#include "stream/live/controller.hpp"

namespace vaquita::console {

class Nunchuk {
 public:
  static constexpr std::size_t register_count = 256;

  Packet registers() const;
  void write(u8 first_register, u8 value);
  /// Its part of an input report, padded to `size` bytes.
  Packet report(const Controller& controller, std::size_t size) const;

 private:
  Packet as_sent(Packet bytes) const;

  bool encrypts_ = false;
};

}  // namespace vaquita::console
