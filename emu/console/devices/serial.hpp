// The serial interface (SI), which has a GameCube pad in each port that has a controller.
//
// A program can send one command and get its answer, and it can have the ports polled. A console
// polls a few times in each field, so what a program reads there depends on when it looks. Here a
// polled port always has an answer ready, and that is the controller as it is now. A script's input
// thus reaches the same frame however fast the CPU is. Only the polling interrupt is paced.
#pragma once

#include <array>

#include "console/bus/board.hpp"

namespace vaquita::console {

class SerialInterface final : public Device {
 public:
  explicit SerialInterface(Board& board);

  u32 read(u32 offset) override;
  void write(u32 offset, u32 value) override;

 private:
  struct Port {
    u32 poll_command = 0;
    u32 errors = 0;
    bool has_unread_poll = false;
  };

  bool is_polled(u32 port) const;
  u32 read_port(u32 port, u32 offset);
  u32 control() const;
  u32 status() const;
  void transfer();
  void poll();
  void schedule_poll();
  void update_interrupt();

  Board& board_;
  std::array<Port, LiveSource::controller_ports> ports_;
  u32 polling_ = 0;
  u32 control_ = 0;
  std::array<u8, 128> buffer_{};
  Timer poll_timer_;
};

}  // namespace vaquita::console
