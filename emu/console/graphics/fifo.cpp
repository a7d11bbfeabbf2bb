#include "console/graphics/fifo.hpp"

#include <fmt/format.h>

namespace vaquita::console {
namespace {

namespace cp_register {
constexpr u32 status = 0x00;
constexpr u32 control = 0x02;
constexpr u32 clear = 0x04;
constexpr u32 request_select = 0x06;
constexpr u32 pointers = 0x20;
constexpr u32 counters = 0x40;
constexpr u32 vertex_cache_counters = 0x50;
constexpr u32 clocks_per_vertex = 0x60;
}  // namespace cp_register

namespace cp_status {
constexpr u32 above_high_mark = 1 << 0;
constexpr u32 below_low_mark = 1 << 1;
constexpr u32 reader_idle = 1 << 2;
constexpr u32 commands_idle = 1 << 3;
constexpr u32 at_breakpoint = 1 << 4;
}  // namespace cp_status

namespace cp_control {
constexpr u32 read = 1 << 0;
constexpr u32 breakpoint = 1 << 1;
constexpr u32 high_mark_interrupt = 1 << 2;
constexpr u32 low_mark_interrupt = 1 << 3;
constexpr u32 linked = 1 << 4;
constexpr u32 breakpoint_interrupt = 1 << 5;
}  // namespace cp_control

constexpr u32 clear_counters = 1 << 2;

namespace pi_register {
constexpr u32 cause = 0x00;
constexpr u32 mask = 0x04;
constexpr u32 fifo_base = 0x0C;
constexpr u32 fifo_end = 0x10;
constexpr u32 fifo_write_pointer = 0x14;
constexpr u32 abort_frame = 0x18;
constexpr u32 reset = 0x24;
constexpr u32 revision = 0x2C;
}  // namespace pi_register

/// One store to the distance register can send the reader round its ring for half a gigabyte, and
/// in no emulated time, so nothing else would stop a loop of those.
constexpr s64 most_unwritten_bytes = 32 << 20;

constexpr u32 reset_button_up = 1 << 16;
constexpr u32 chip_revision = 0x2465'00B1;

constexpr u32 whole_bursts(u32 bytes) { return bytes & ~(Io::burst_size - 1); }

/// A physical address, without the bits that the console has no wires for.
u32 wired(const Board& board, u32 address) {
  return address & (board.setup.console == Console::wii ? 0x1FFF'FFFF : 0x03FF'FFFF);
}

constexpr u32 half_of(u32 word, u32 offset) {
  return (offset % 4 == 0 ? word : word >> 16) & 0xFFFF;
}

}  // namespace

bool FifoReader::is_at_breakpoint() const {
  return (control_ & cp_control::breakpoint) != 0 &&
         pointers_[read_pointer] == pointers_[breakpoint];
}

std::optional<u64> FifoReader::offset_of_next_burst() const {
  constexpr u32 running = cp_control::read | cp_control::linked;
  if ((control_ & running) != running) return {};
  return link_.received() + pointers_[distance];
}

u32 FifoReader::status() const {
  const bool has_read_all =
      pointers_[distance] == 0 || is_at_breakpoint() || (control_ & cp_control::read) == 0;
  return (pointers_[distance] > pointers_[high_mark] ? cp_status::above_high_mark : 0) |
         (pointers_[distance] < pointers_[low_mark] ? cp_status::below_low_mark : 0) |
         (has_read_all ? cp_status::reader_idle : 0) |
         (has_read_all && link_.is_idle() ? cp_status::commands_idle : 0) |
         (is_at_breakpoint() ? cp_status::at_breakpoint : 0);
}

void FifoReader::update_interrupt() {
  const auto interrupts = [now = status(), this](u32 condition, u32 enable) {
    return (now & condition) != 0 && (control_ & enable) != 0;
  };
  board_.interrupts.set(Interrupt::fifo,
                        interrupts(cp_status::above_high_mark, cp_control::high_mark_interrupt) ||
                            interrupts(cp_status::below_low_mark, cp_control::low_mark_interrupt) ||
                            interrupts(cp_status::at_breakpoint, cp_control::breakpoint_interrupt));
}

/// Every program clears the counters as it starts, which must not switch the timing model on. One
/// that does so after drawing, or with a counter selected, means to read them.
bool FifoReader::is_measuring() {
  const Gpu& gpu = link_.finished_gpu();
  const Registers& registers = gpu.registers();
  return gpu.has_timing() || gpu.draw_count() > 0 || pack(registers.get<xf::PerfSelect>()) != 0 ||
         pack(registers.get<bp::TriangleCounter>()) != 0 ||
         pack(registers.get<bp::QuadCounter>()) != 0;
}

u32 FifoReader::counter(u32 offset) {
  const HardwareCounters counters = link_.timing().counters();
  if (offset >= cp_register::clocks_per_vertex) return counters.clocks_per_vertex << 8;
  if (offset < cp_register::vertex_cache_counters)
    return counters.shared[(offset - cp_register::counters) / 4];
  const u32 index = (offset - cp_register::vertex_cache_counters) / 4;
  return index < counters.vertex_cache.size() ? counters.vertex_cache[index] : 0;
}

u32 FifoReader::read(u32 offset) {
  if (offset == cp_register::status) {
    link_.finished_gpu();
    return status();
  }
  if (offset == cp_register::control) return control_;
  if (offset < cp_register::pointers || offset > cp_register::clocks_per_vertex + 4) return 0;
  if (offset >= cp_register::counters) return half_of(counter(offset), offset);
  return half_of(pointers_[(offset - cp_register::pointers) / 4], offset);
}

Cycles FifoReader::next_change(u32 offset) {
  return offset == cp_register::status && !link_.is_idle() ? link_.busy_until() : never;
}

void FifoReader::write(u32 offset, u32 value) {
  if (offset == cp_register::control) {
    control_ = value;
  } else if (offset == cp_register::clear) {
    if ((value & clear_counters) != 0 && is_measuring()) link_.timing().clear_counters();
  } else if (offset == cp_register::request_select) {
    // Every program writes 0 here when it starts, which must not switch the timing model on.
    const auto select = static_cast<RequestSelect>(value);
    const bool is_known =
        select >= RequestSelect::fifo && select <= RequestSelect::all && value < 0x100;
    if (is_known || link_.finished_gpu().has_timing())
      link_.timing().select_requests(is_known ? select : RequestSelect::none);
  } else if (offset >= cp_register::pointers && offset < cp_register::counters) {
    u32& pointer = pointers_[(offset - cp_register::pointers) / 4];
    pointer = offset % 4 == 0 ? (pointer & 0xFFFF'0000) | value : (pointer & 0xFFFF) | value << 16;
    pointer = whole_bursts(wired(board_, pointer));
  }
  drain();
}

void FifoReader::advance(Pointer pointer) {
  pointers_[pointer] =
      pointers_[pointer] == pointers_[end] ? pointers_[base] : pointers_[pointer] + Io::burst_size;
}

void FifoReader::note_burst() {
  unwritten_bytes_ -= Io::burst_size;
  if ((control_ & cp_control::linked) == 0) return;
  advance(write_pointer);
  pointers_[distance] += Io::burst_size;
  drain();
}

void FifoReader::drain() {
  while ((control_ & cp_control::read) != 0 && pointers_[distance] != 0 && !is_at_breakpoint() &&
         !link_.is_paused()) {
    if (!link_.is_idle()) {
      gpu_is_free_.set_to(link_.busy_until());
      break;
    }
    const ByteSpan bytes = board_.ram.view(pointers_[read_pointer], Io::burst_size);
    if (bytes.empty())
      throw Error(fmt::format("the GPU's FIFO is read at {:#010x}, where there is no memory",
                              pointers_[read_pointer]));
    unwritten_bytes_ += Io::burst_size;
    if (unwritten_bytes_ > most_unwritten_bytes)
      throw Error(fmt::format(
          "the GPU has read {} MiB more from its FIFO than was written, with no display copy",
          most_unwritten_bytes >> 20));
    advance(read_pointer);
    pointers_[distance] -= Io::burst_size;
    link_.receive(bytes);
  }
  if (link_.is_paused()) unwritten_bytes_ = std::min<s64>(unwritten_bytes_, 0);
  update_interrupt();
}

void FifoReader::abort() {
  pointers_[read_pointer] = pointers_[write_pointer];
  pointers_[distance] = 0;
  link_.abort();
  update_interrupt();
}

u32 ProcessorInterface::read(u32 offset) {
  switch (offset) {
    case pi_register::cause:
      return board_.interrupts.causes() | reset_button_up;
    case pi_register::mask:
      return board_.interrupts.mask;
    case pi_register::fifo_base:
      return base_;
    case pi_register::fifo_end:
      return end_;
    case pi_register::fifo_write_pointer:
      return write_pointer_;
    case pi_register::reset:
      return reset_;
    case pi_register::revision:
      return chip_revision;
    default:
      return 0;
  }
}

void ProcessorInterface::write(u32 offset, u32 value) {
  switch (offset) {
    case pi_register::mask:
      board_.interrupts.mask = value;
      return;
    case pi_register::fifo_base:
      base_ = whole_bursts(wired(board_, value));
      return;
    case pi_register::fifo_end:
      end_ = whole_bursts(wired(board_, value));
      return;
    case pi_register::fifo_write_pointer:
      write_pointer_ = whole_bursts(wired(board_, value));
      return;
    case pi_register::abort_frame:
      if (value % 2 != 0) reader_.abort();
      return;
    case pi_register::reset:
      // A write that keeps bit 0 set resets only the disc drive.
      reset_ = value;
      if (value % 2 == 0) board_.power_off();
      return;
    default:
      return;
  }
}

void ProcessorInterface::burst(std::span<const u8, Io::burst_size> bytes) {
  const u32 address = write_pointer_ & ~wrap_flag();
  const std::span<u8> line = board_.ram.edit(address, bytes.size());
  std::copy_n(bytes.begin(), line.size(), line.begin());
  write_pointer_ = address == end_ ? base_ | wrap_flag() : write_pointer_ + Io::burst_size;
  reader_.note_burst();
}

}  // namespace vaquita::console
