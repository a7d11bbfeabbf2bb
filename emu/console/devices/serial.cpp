#include "console/devices/serial.hpp"

#include "console/devices/bits.hpp"
#include "console/devices/gamecube_pad.hpp"

namespace vaquita::console {
namespace {

/// The offset of each register, and then its fields. Evidence: libogc's si.c.
namespace si {
constexpr u32 port_size = 12;  // Each port has these three.
constexpr u32 poll_command = 0;
constexpr u32 answer_high = 4;
constexpr Bits answer_failed{31};

constexpr u32 polling = 0x30;
constexpr Bits polled_ports{4, 4};  // Port 0 is the highest.

constexpr u32 control = 0x34;
constexpr Bits start{0};
constexpr Bits port{1, 2};
constexpr Bits receive_size{8, 7};
constexpr Bits send_size{16, 7};
constexpr Bits poll_mask{27};
constexpr Bits poll_flag{28};
constexpr Bits transfer_failed{29};
constexpr Bits done_mask{30};
constexpr Bits done_flag{31};

constexpr u32 status = 0x38;
constexpr Bits port_status(u32 number) { return {24 - 8 * static_cast<int>(number), 8}; }
constexpr Bits no_response{3};
constexpr Bits answer_ready{5};

constexpr u32 buffer = 0x80;
constexpr u32 buffer_end = 0x100;
}  // namespace si

}  // namespace

SerialInterface::SerialInterface(Board& board)
    : Device(Width::bits32), board_(board), poll_timer_(board.clock, [this] { poll(); }) {}

u32 SerialInterface::read(u32 offset) {
  if (offset < si::polling) return read_port(offset / si::port_size, offset % si::port_size);
  if (offset == si::polling) return polling_;
  if (offset == si::control) return control();
  if (offset == si::status) return status();
  if (offset >= si::buffer && offset < si::buffer_end)
    return read_big_endian<4>(&buffer_[offset - si::buffer]);
  return 0;
}

void SerialInterface::write(u32 offset, u32 value) {
  if (offset < si::polling) {
    if (offset % si::port_size == si::poll_command)
      ports_[offset / si::port_size].poll_command = value;
  } else if (offset == si::polling) {
    polling_ = value;
    schedule_poll();
  } else if (offset == si::control) {
    constexpr u32 settings = si::port.mask() | si::receive_size.mask() | si::send_size.mask() |
                             si::poll_mask.mask() | si::done_mask.mask();
    control_ = after_write(control_, value, si::done_flag.mask(), settings) |
               (control_ & si::transfer_failed.mask());
    if (si::start.is_set(value)) transfer();
    update_interrupt();
  } else if (offset == si::status) {
    for (u32 port = 0; port < ports_.size(); ++port)
      ports_[port].errors &= ~si::port_status(port).of(value);
  } else if (offset >= si::buffer && offset < si::buffer_end) {
    for (u32 byte = 0; byte < 4; ++byte)
      buffer_[offset - si::buffer + byte] = static_cast<u8>(value >> (24 - 8 * byte));
  }
}

bool SerialInterface::is_polled(u32 port) const {
  return (si::polled_ports.of(polling_) >> (ports_.size() - 1 - port) & 1) != 0;
}

u32 SerialInterface::read_port(u32 port, u32 offset) {
  if (offset == si::poll_command) return ports_[port].poll_command;
  const std::optional<Controller>& controller = board_.controllers[port];
  if (offset != si::answer_high) return controller ? static_cast<u32>(pad_report(*controller)) : 0;
  ports_[port].has_unread_poll = false;
  update_interrupt();
  return controller ? static_cast<u32>(pad_report(*controller) >> 32) : si::answer_failed.mask();
}

u32 SerialInterface::control() const {
  const bool has_unread_poll = std::ranges::any_of(ports_, &Port::has_unread_poll);
  return control_ | (has_unread_poll ? si::poll_flag.mask() : 0);
}

u32 SerialInterface::status() const {
  u32 word = 0;
  for (u32 port = 0; port < ports_.size(); ++port) {
    u32 bits = ports_[port].errors;
    if (is_polled(port))
      bits |= board_.controllers[port] ? si::answer_ready.mask() : si::no_response.mask();
    word |= si::port_status(port).holding(bits);
  }
  return word;
}

void SerialInterface::transfer() {
  const u32 port = si::port.of(control_);
  const std::optional<Controller>& controller = board_.controllers[port];
  const std::vector<u8> answer =
      controller ? pad_answer(buffer_[0], *controller) : std::vector<u8>();
  std::ranges::copy(answer, buffer_.begin());
  control_ = (control_ & ~si::transfer_failed.mask()) | si::done_flag.mask();
  if (answer.empty()) {
    control_ |= si::transfer_failed.mask();
    ports_[port].errors |= si::no_response.mask();
  }
}

void SerialInterface::poll() {
  for (u32 port = 0; port < ports_.size(); ++port)
    ports_[port].has_unread_poll = is_polled(port) && board_.controllers[port];
  update_interrupt();
  schedule_poll();
}

void SerialInterface::schedule_poll() {
  constexpr Cycles polls_per_second = 120;  // libogc asks for two in each field.
  if (si::polled_ports.is_set(polling_) && !poll_timer_.is_set())
    poll_timer_.set_after(board_.clock.hz() / polls_per_second);
}

void SerialInterface::update_interrupt() {
  board_.interrupts.set(Interrupt::serial,
                        has_unmasked_flag(control(), si::poll_flag.mask() | si::done_flag.mask()));
}

}  // namespace vaquita::console
