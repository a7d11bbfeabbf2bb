#include "console/ios/remote/nunchuk.hpp"

#include <array>
#include <cmath>

namespace vaquita::console {
namespace {

constexpr u8 stick_center = 128;
constexpr u8 stick_reach = 100;
// The top 8 bits of what its accelerometer reads.
constexpr u8 nunchuk_zero_g = 0x80;
constexpr u8 nunchuk_one_g = 0xB3;

u8 stick_position(float axis) {
  return static_cast<u8>(stick_center + std::lround(stick_reach * axis));
}

}  // namespace

Packet Nunchuk::registers() const {
  constexpr std::size_t calibration_register = 0x20;
  constexpr std::size_t identity_register = 0xFA;
  constexpr std::array<u8, 6> identity{0x00, 0x00, 0xA4, 0x20, 0x00, 0x00};
  const Packet stick_range{stick_position(1), stick_position(-1), stick_center};
  const Packet calibration = join({{nunchuk_zero_g, nunchuk_zero_g, nunchuk_zero_g, 0},
                                   {nunchuk_one_g, nunchuk_one_g, nunchuk_one_g, 0},
                                   stick_range,
                                   stick_range});
  Packet bytes(register_count);
  std::ranges::copy(calibration, &bytes[calibration_register]);
  std::ranges::copy(identity, &bytes[identity_register]);
  return as_sent(bytes);
}

void Nunchuk::write(u8 first_register, u8 value) {
  constexpr u8 key_register = 0x40;
  constexpr u8 encryption_register = 0xF0;
  constexpr u8 encryption_off = 0x55;
  if (first_register == key_register) encrypts_ = true;
  if (first_register == encryption_register && value == encryption_off) encrypts_ = false;
}

Packet Nunchuk::report(const Controller& controller, std::size_t size) const {
  const auto released = static_cast<u8>((controller.holds(Button::z) ? 0 : 1) |
                                        (controller.holds(Button::l) ? 0 : 2));
  Packet bytes{stick_position(controller.stick.x),
               stick_position(controller.stick.y),
               nunchuk_zero_g,
               nunchuk_zero_g,
               nunchuk_one_g,
               released};
  bytes.resize(size);
  return as_sent(bytes);
}

Packet Nunchuk::as_sent(Packet bytes) const {
  // With a key of zeros, the cipher comes down to this one constant. Evidence: libogc's decoder.
  constexpr u8 cipher = 0x17;
  if (encrypts_) {
    for (u8& byte : bytes) byte = static_cast<u8>((byte - cipher) ^ cipher);
  }
  return bytes;
}

}  // namespace vaquita::console
