// All the devices on a board with no CPU. Tests play the part of libogc.
#pragma once

#include "console/devices/drive.hpp"
#include "console/devices/dsp.hpp"
#include "console/devices/expansion.hpp"
#include "console/devices/serial.hpp"
#include "console/devices/video.hpp"
#include "support/catch.hpp"

namespace vaquita::test {

using console::Cycles;
using console::Interrupt;

struct DeviceBench {
  explicit DeviceBench(const console::Setup& setup = {}) : board(setup) {
    board.print = [this](std::string_view text) { printed += text; };
    board.warn = [this](const std::string& message) { warning = message; };
  }

  Cycles now() const { return board.clock.now(); }
  Cycles second() const { return board.clock.hz(); }
  /// Fires each timer at its exact time.
  void wait(Cycles length) {
    console::Clock& clock = board.clock;
    const Cycles end = now() + length;
    while (clock.next_due() <= end) {
      clock.advance_to(std::max(now(), clock.next_due()));
      clock.run_due_timers();
    }
    clock.advance_to(end);
  }
  /// How long it takes until the line is up. It gives up after ten seconds.
  Cycles wait_for(Interrupt line) {
    const Cycles start = now();
    while (!is_up(line) && now() - start < 10 * second())
      wait(std::max(now(), board.clock.next_due()) - now());
    return now() - start;
  }
  bool is_up(Interrupt line) const {
    return (board.interrupts.causes() >> static_cast<u32>(line) & 1) != 0;
  }

  /// For devices whose registers have 16 bits.
  static void write_pair(console::Device& device, u32 offset, u32 value) {
    device.write(offset, value >> 16);
    device.write(offset + 2, value & 0xFFFF);
  }

  console::Board board;
  console::VideoInterface vi{board};
  console::SerialInterface si{board};
  console::ExpansionInterface exi{board};
  console::AudioInterface ai{board};
  console::DspInterface dsp{board, ai};
  console::DriveInterface di{board};
  std::string printed;
  std::string warning;
};

}  // namespace vaquita::test
