#include "console/ios/remote/wii_remote.hpp"

#include <cmath>

namespace vaquita::console {
namespace {

enum class OutputReport : u8 {
  lights = 0x11,
  format = 0x12,
  camera = 0x13,
  speaker = 0x14,
  status = 0x15,
  write_memory = 0x16,
  read_memory = 0x17,
};

constexpr u8 status_report = 0x20;
constexpr u8 memory_report = 0x21;
constexpr u8 acknowledge_report = 0x22;

// Bits in the first byte of an output report.
constexpr u8 wants_answer = 1 << 1;
constexpr u8 switches_on = 1 << 2;
constexpr u8 means_registers = 1 << 2;  // A read or a write goes to the EEPROM otherwise.
constexpr u8 lights_mask = 0xF0;

/// The top byte of the addresses of an extension's registers.
constexpr u8 extension_bank = 0xA4;

// What the accelerometer reads, in 10 bits.
constexpr int zero_g = 512;
constexpr int one_g = 616;

/// The two bytes of buttons, high byte first.
u32 remote_buttons(const Controller& controller) {
  // A, B, 1, 2, plus, minus, home, three that the remote lacks, up, down, left and right.
  constexpr std::array<u32, 14> bits{0x0008, 0x0004, 0x0002, 0x0001, 0x1000, 0x0010, 0x0080,
                                     0,      0,      0,      0x0800, 0x0400, 0x0100, 0x0200};
  return controller.translate(bits);
}

Packet begin_report(u8 number, const Controller& controller) {
  return join({{number}, big_endian16(remote_buttons(controller))});
}

u32 accelerometer_reading(float force) {
  return static_cast<u32>(zero_g + std::lround(force * (one_g - zero_g)));
}

/// It is blank but for the accelerometer's calibration.
Packet eeprom() {
  constexpr std::size_t size = 0x1700;
  constexpr std::size_t calibration_address = 0x16;
  constexpr std::array<u8, 7> calibration{zero_g >> 2, zero_g >> 2, zero_g >> 2, 0,
                                          one_g >> 2,  one_g >> 2,  one_g >> 2};
  Packet bytes(size);
  std::ranges::copy(calibration, &bytes[calibration_address]);
  return bytes;
}

}  // namespace

std::vector<Packet> WiiRemote::obey(ByteSpan report, const Controller& controller) {
  PacketReader order(report);
  const u8 number = order.byte();
  const PacketReader whole_order = order;
  const u8 flags = order.byte();
  const Packet done = join({begin_report(acknowledge_report, controller), {number, 0}});
  switch (static_cast<OutputReport>(number)) {
    case OutputReport::lights:
      lights_ = flags & lights_mask;
      break;
    case OutputReport::format:
      choose_format(order.byte());
      break;
    case OutputReport::camera:
      camera_on_ = (flags & switches_on) != 0;
      break;
    case OutputReport::speaker:
      speaker_on_ = (flags & switches_on) != 0;
      break;
    case OutputReport::status:
      return {status(controller)};
    case OutputReport::read_memory:
      return read_memory(whole_order, controller);
    case OutputReport::write_memory:
      write_memory(whole_order);
      return {done};
  }
  if ((flags & wants_answer) == 0) return {};
  return {done};
}

void WiiRemote::choose_format(u8 number) {
  constexpr std::array<Format, 8> formats{{
      {0x30, 0, 0, 0},
      {0x31, 3, 0, 0},
      {0x32, 0, 0, 8},
      {0x33, 3, extended_dots_size, 0},
      {0x34, 0, 0, 19},
      {0x35, 3, 0, 16},
      {0x36, 0, basic_dots_size, 9},
      {0x37, 3, basic_dots_size, 6},
  }};
  for (const Format& format : formats) {
    if (format.number == number) format_ = format;
  }
  fields_until_blink_ = 0;
}

// libogc asks for the camera's dots only once this says that the camera is on.
Packet WiiRemote::status(const Controller& controller) const {
  constexpr u8 has_extension = 1 << 1;
  constexpr u8 has_speaker_on = 1 << 2;
  constexpr u8 has_camera_on = 1 << 3;
  constexpr u8 full_battery = 200;
  const auto flags = static_cast<u8>(lights_ | has_extension | (speaker_on_ ? has_speaker_on : 0) |
                                     (camera_on_ ? has_camera_on : 0));
  return join({begin_report(status_report, controller), {flags, 0, 0, full_battery}});
}

void WiiRemote::write_memory(PacketReader order) {
  const bool to_registers = (order.byte() & means_registers) != 0;
  const u8 bank = order.byte();
  const auto first_register = static_cast<u8>(order.big16());
  const u8 size = order.byte();
  if (to_registers && bank == extension_bank && size > 0)
    nunchuk_.write(first_register, order.byte());
}

std::vector<Packet> WiiRemote::read_memory(PacketReader order, const Controller& controller) const {
  const bool from_registers = (order.byte() & means_registers) != 0;
  const u8 bank = order.byte();
  const std::size_t start = order.big16();
  const std::size_t end = start + order.big16();
  Packet memory;
  if (!from_registers) memory = eeprom();
  if (from_registers && bank == extension_bank) memory = nunchuk_.registers();

  // Each report brings up to 16 bytes. A byte before them holds their count and an error code.
  constexpr std::size_t most = 16;
  const auto answer = [&](std::size_t address, std::size_t count_and_error, Packet bytes) {
    bytes.resize(most);
    return join({begin_report(memory_report, controller),
                 {static_cast<u8>(count_and_error)},
                 big_endian16(address),
                 bytes});
  };
  constexpr u8 no_such_device = 0xF7;
  constexpr u8 no_such_address = 0xF8;
  if (memory.empty()) return {answer(start, no_such_device, {})};
  if (end > memory.size()) return {answer(start, no_such_address, {})};
  std::vector<Packet> reports;
  for (std::size_t address = start; address < end; address += most) {
    const ByteSpan part = ByteSpan(memory).subspan(address, std::min(most, end - address));
    reports.push_back(answer(address, (part.size() - 1) << 4, {part.begin(), part.end()}));
  }
  return reports;
}

Packet WiiRemote::input_report(const Controller& controller, const CameraDots& dots) const {
  Packet report = begin_report(format_.number, controller);
  if (format_.acceleration > 0) {
    const Gravity gravity = controller.gravity();
    const u32 x = accelerometer_reading(gravity.x);
    const u32 y = accelerometer_reading(gravity.y);
    const u32 z = accelerometer_reading(gravity.z);
    // The low bits go in the gaps among the buttons, where y and z have room for only one.
    report[1] |= static_cast<u8>((x & 3) << 5);
    report[2] |= static_cast<u8>((y & 2) << 4 | (z & 2) << 5);
    for (const u32 axis : {x, y, z}) report.push_back(static_cast<u8>(axis >> 2));
  }
  if (format_.camera == basic_dots_size) append(report, basic_dots(dots));
  if (format_.camera == extended_dots_size) append(report, extended_dots(dots));
  if (format_.extension > 0) append(report, nunchuk_.report(controller, format_.extension));
  return report;
}

// libogc steadies a shaking hand: its pointer trails the dots by up to 8 pixels, and may stay that
// far off for good. But after 8 reports without dots it takes the next position as it comes, and
// until then it keeps the old one. So the camera blinks before each move, which makes a mouse or a
// script exact. It also blinks now and then at rest, since a program that is busy loading lets
// reports go unread.
std::vector<Packet> WiiRemote::report(const Controller& controller) {
  constexpr std::size_t blink_length = 8;
  constexpr int fields_between_blinks = 30;
  const bool sees = camera_on_ && format_.camera > 0;
  const CameraDots dots = sees ? sensor_bar_seen_by(controller) : CameraDots{};
  const bool has_moved = std::exchange(last_dots_, dots) != dots;

  std::vector<Packet> reports;
  if (has_moved || (dots != CameraDots{} && --fields_until_blink_ < 0)) {
    reports.assign(blink_length, input_report(controller, {}));
    fields_until_blink_ = fields_between_blinks;
  }
  reports.push_back(input_report(controller, dots));
  return reports;
}

}  // namespace vaquita::console
