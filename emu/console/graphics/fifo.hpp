// The command FIFO: a ring in RAM, which the processor interface (PI) writes from the CPU's gather
// pipe and the command processor (CP) reads. A program may point the two at different buffers,
// which is how it records a display list, so every burst really goes through RAM.
#pragma once

#include "console/bus/io.hpp"
#include "console/graphics/gpu_link.hpp"

namespace vaquita::console {

/// The CP's registers, as the CPU sees them.
class FifoReader final : public Device {
 public:
  FifoReader(Board& board, GpuLink& link) : Device(Width::bits16), board_(board), link_(link) {}

  u32 read(u32 offset) override;
  void write(u32 offset, u32 value) override;
  Cycles next_change(u32 offset) override;

  /// Where in the stream a burst that is written now will come, if it is on its way to the GPU.
  std::optional<u64> offset_of_next_burst() const;
  void note_burst();
  /// Reads until the FIFO is empty, the reader is stopped, the GPU is busy, or the link pauses.
  void drain();
  /// Drops all that is unread.
  void abort();

 private:
  /// The registers that are pairs of halves, in the order of their addresses.
  enum Pointer : u8 {
    base,
    end,
    high_mark,
    low_mark,
    distance,
    write_pointer,
    read_pointer,
    breakpoint,
    pointer_count
  };

  bool is_at_breakpoint() const;
  u32 status() const;
  bool is_measuring();
  u32 counter(u32 offset);
  void advance(Pointer pointer);
  void update_interrupt();

  Board& board_;
  GpuLink& link_;
  u32 control_ = 0;
  std::array<u32, pointer_count> pointers_{};
  /// How many more bytes have been read than came in bursts. Each display copy forgives them.
  s64 unwritten_bytes_ = 0;
  Timer gpu_is_free_{board_.clock, [this] { drain(); }};
};

/// PI's registers: the interrupt controller, the FIFO's writer and the reset register.
class ProcessorInterface final : public Device {
 public:
  ProcessorInterface(Board& board, FifoReader& reader)
      : Device(Width::bits32), board_(board), reader_(reader) {}

  u32 read(u32 offset) override;
  void write(u32 offset, u32 value) override;
  void burst(std::span<const u8, Io::burst_size> bytes);

 private:
  u32 wrap_flag() const { return board_.setup.console == Console::wii ? 1U << 29 : 1U << 26; }

  Board& board_;
  FifoReader& reader_;
  u32 base_ = 0;
  u32 end_ = 0;
  u32 write_pointer_ = 0;  ///< With its wrap flag.
  u32 reset_ = 1;
};

}  // namespace vaquita::console
