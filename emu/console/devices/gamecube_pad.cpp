#include "console/devices/gamecube_pad.hpp"

#include <array>
#include <cmath>

namespace vaquita::console {
namespace {

enum class PadCommand : u8 {
  identify = 0x00,
  poll = 0x40,
  read_origin = 0x41,
  recalibrate = 0x42,
  reset = 0xFF,
};

constexpr u8 stick_center = 128;

u8 stick_level(float axis) {
  constexpr float reach = 100;  // A real stick goes about this far.
  return static_cast<u8>(stick_center + std::lround(reach * std::clamp(axis, -1.0F, 1.0F)));
}

/// A trigger's button clicks at the end of its travel.
u8 trigger_level(bool clicked, float travel) {
  return static_cast<u8>(clicked ? 255 : 255 * std::clamp(travel, 0.0F, 1.0F));
}

/// The layout of mode 3, which libogc uses. Every other mode gets it too.
std::array<u8, 8> report_bytes(const Controller& controller) {
  // In the order of Button. A pad has neither minus nor home.
  constexpr std::array<u32, 14> button_bits{0x0100, 0x0200, 0x0400, 0x0800, 0x1000, 0,      0,
                                            0x0010, 0x0040, 0x0020, 0x0008, 0x0004, 0x0001, 0x0002};
  constexpr u32 always_set = 0x0080;
  const u32 buttons = controller.translate(button_bits) | always_set;
  return {static_cast<u8>(buttons >> 8),
          static_cast<u8>(buttons),
          stick_level(controller.stick.x),
          stick_level(controller.stick.y),
          stick_level(controller.substick.x),
          stick_level(controller.substick.y),
          trigger_level(controller.holds(Button::l), controller.triggers.x),
          trigger_level(controller.holds(Button::r), controller.triggers.y)};
}

}  // namespace

u64 pad_report(const Controller& controller) {
  u64 report = 0;
  for (const u8 byte : report_bytes(controller)) report = report << 8 | byte;
  return report;
}

std::vector<u8> pad_answer(u8 command, const Controller& controller) {
  switch (static_cast<PadCommand>(command)) {
    case PadCommand::identify:
    case PadCommand::reset:
      return {0x09, 0x00, 0x00};
    case PadCommand::poll: {
      const std::array<u8, 8> report = report_bytes(controller);
      return {report.begin(), report.end()};
    }
    case PadCommand::read_origin:
    case PadCommand::recalibrate:
      // The report of a pad at rest, and two spare bytes.
      return {0x00, 0x80, stick_center, stick_center, stick_center, stick_center, 0, 0, 0, 0};
  }
  return {};
}

}  // namespace vaquita::console
