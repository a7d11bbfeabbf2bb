// What every part of the console is wired to.
#pragma once

#include <string>

#include "console/bus/clock.hpp"
#include "console/bus/interrupts.hpp"
#include "console/bus/ram.hpp"
#include "stream/live/live_source.hpp"
#include "stream/live/television.hpp"

namespace vaquita::console {

/// How the console is set up. It stays so for the whole run.
struct Setup {
  Console console{};
  Television television{};
  bool widescreen = false;
  /// What the real-time clock shows at power-on, in seconds since 1970.
  u64 date = fixed_date;
};

struct Board {
  explicit Board(const Setup& chosen) : setup(chosen), ram(chosen.console), clock(chosen.console) {}

  const Setup setup;
  Ram ram;
  Clock clock;
  InterruptLines interrupts;
  /// As the player and the script hold them. They change only at a retrace or a display copy.
  LiveSource::Controllers controllers;

  /// Text that the program sends to a debugging port, with line feeds for its line ends.
  std::function<void(std::string_view text)> print = [](std::string_view) {};
  /// Tells the user of something that the program will miss. Each message is shown once.
  std::function<void(const std::string& message)> warn = [](const std::string&) {};
  /// The program has reset the console, switched it off or gone back to its menu.
  std::function<void()> power_off = [] {};
};

/// A block of hardware registers. The bus splits and merges accesses of other sizes, so a device
/// sees only aligned ones of its own width.
class Device {
 public:
  enum class Width : u8 { bits16 = 2, bits32 = 4 };

  explicit Device(Width register_width) : width(register_width) {}
  Device(const Device&) = delete;
  Device& operator=(const Device&) = delete;
  virtual ~Device() = default;

  /// `offset` counts from the start of the block, and is below 0x400.
  virtual u32 read(u32 offset) = 0;
  virtual void write(u32 offset, u32 value) = 0;
  /// The earliest time at which a read could give another value without a timer having fired, as
  /// the video beam's position does. A loop that only polls this register is skipped up to then.
  virtual Cycles next_change(u32 /*offset*/) { return never; }

  const Width width;
};

}  // namespace vaquita::console
