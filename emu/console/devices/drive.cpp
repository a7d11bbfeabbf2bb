#include "console/devices/drive.hpp"

#include "console/devices/bits.hpp"

namespace vaquita::console {
namespace {

/// The offset of each register, and then its fields. Evidence: libogc's dvd.c.
namespace di {
constexpr u32 status = 0x00;
constexpr Bits error_flag{2};
constexpr Bits done_flag{4};
constexpr u32 flags = error_flag.mask() | done_flag.mask();
constexpr u32 masks = 0x2A;

constexpr u32 cover = 0x04;
constexpr Bits cover_mask{1};

constexpr u32 command = 0x08;
constexpr Bits opcode{24, 8};
constexpr u32 read_disc = 0xA8;
constexpr u32 request_error = 0xE0;

constexpr u32 bytes_left = 0x18;
constexpr u32 control = 0x1C;
constexpr Bits start{0};

constexpr u32 answer = 0x20;
constexpr u32 no_disc = 0x0302'3A00;
constexpr u32 motor_stopped = 0x0002'0400;
}  // namespace di

}  // namespace

void DriveInterface::write(u32 offset, u32 value) {
  if (offset == di::status) {
    at(offset) = after_write(at(offset), value, di::flags, di::masks);
  } else if (offset == di::cover) {
    at(offset) = value & di::cover_mask.mask();  // The cover stays shut.
  } else if (offset == di::control) {
    at(offset) = value & ~di::start.mask();
    if (di::start.is_set(value)) run_command();
  } else {
    at(offset) = value;
  }
  interrupts_.set(Interrupt::drive, has_unmasked_flag(at(di::status), di::flags));
}

void DriveInterface::run_command() {
  const u32 opcode = di::opcode.of(at(di::command));
  if (opcode == di::read_disc) {
    has_failed_ = true;
    at(di::status) |= di::error_flag.mask();
    return;
  }
  if (opcode == di::request_error) {
    // If a read fails for want of a disc, libogc waits until one is put in. A stopped motor is the
    // one error on which it gives up at once, so that is the reason given, unlike on a console.
    at(di::answer) = std::exchange(has_failed_, false) ? di::motor_stopped : di::no_disc;
  }
  at(di::bytes_left) = 0;
  at(di::status) |= di::done_flag.mask();
}

}  // namespace vaquita::console
