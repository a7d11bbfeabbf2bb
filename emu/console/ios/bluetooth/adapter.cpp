#include "console/ios/bluetooth/adapter.hpp"

namespace vaquita::console {

enum class BluetoothAdapter::Command : u16 {
  inquiry = 0x0401,
  disconnect = 0x0406,
  accept_connection = 0x0409,
  reject_connection = 0x040A,
  authenticate = 0x0411,
  request_name = 0x0419,
  write_link_policy = 0x080D,
  reset = 0x0C03,
  read_stored_link_keys = 0x0C0D,
  write_scan_enable = 0x0C1A,
  report_completed_packets = 0x0C35,
  read_version = 0x1001,
  read_features = 0x1003,
  read_buffer_size = 0x1005,
  read_address = 0x1009,
};

enum class BluetoothAdapter::Event : u8 {
  inquiry_complete = 0x01,
  connection_complete = 0x03,
  connection_request = 0x04,
  disconnection_complete = 0x05,
  authentication_complete = 0x06,
  name_complete = 0x07,
  command_complete = 0x0E,
  command_status = 0x0F,
  completed_packets = 0x13,
};

enum class BluetoothAdapter::Status : u8 {
  success = 0x00,
  unknown_connection = 0x02,
  rejected = 0x0F,
  ended_by_remote = 0x13,
  ended_by_console = 0x16,
};

namespace {

constexpr std::size_t address_size = 6;
/// A connection is known by a handle of 12 bits. In a data packet, flags fill the rest.
constexpr u16 first_handle = 0x100;
constexpr u16 handle_mask = 0x0FFF;
constexpr u16 starts_packet = 0x2000;
/// The kind of connection that carries data rather than sound.
constexpr u8 data_link = 1;
/// How many more commands the adapter says that it can take.
constexpr u8 free_commands = 1;

Packet handle_of(std::size_t port) { return little_endian16(first_handle + port); }

/// libogc lets the adapter take calls a few commands before it is ready for them, so a remote waits
/// for a pause of a millisecond.
Cycles pause_before_call(const Clock& clock) { return clock.hz() / 1000; }

}  // namespace

BluetoothAdapter::BluetoothAdapter(Board& board, std::function<void()> on_packet)
    : board_(board),
      on_packet_(std::move(on_packet)),
      quiet_timer_(board.clock, [this] { call_next(); }) {}

std::optional<Controller> BluetoothAdapter::controller_in(std::size_t port) const {
  return port == 0 ? board_.controllers[0].value_or(Controller{}) : board_.controllers[port];
}

std::optional<std::size_t> BluetoothAdapter::port_at(ByteSpan address) const {
  for (std::size_t port = 0; port < ports_.size(); ++port) {
    if (std::ranges::equal(address, remote_address(port))) return port;
  }
  return {};
}

std::optional<std::size_t> BluetoothAdapter::port_connected_as(u16 handle) const {
  for (std::size_t port = 0; port < ports_.size(); ++port) {
    if ((handle & handle_mask) == first_handle + port && ports_[port].link) return port;
  }
  return {};
}

void BluetoothAdapter::queue(std::deque<Packet>& packets, Packet packet) {
  // That is room for a remote's whole EEPROM. Only a program that never listens loses packets.
  constexpr std::size_t max_packets = 1024;
  if (packets.size() < max_packets) packets.push_back(std::move(packet));
  on_packet_();
}

void BluetoothAdapter::send_event(Event event, const Packet& fields) {
  queue(events_, join({{static_cast<u8>(event), static_cast<u8>(fields.size())}, fields}));
}

void BluetoothAdapter::send_outcome(Event event, Status status, const Packet& fields) {
  send_event(event, join({{static_cast<u8>(status)}, fields}));
}

void BluetoothAdapter::complete(Command command, const Packet& results) {
  send_event(Event::command_complete, join({{free_commands},
                                            little_endian16(static_cast<u16>(command)),
                                            {static_cast<u8>(Status::success)},
                                            results}));
}

// A command that has to use the radio is answered twice: now, and by an event of its own.
void BluetoothAdapter::begin(Command command, Status status) {
  send_outcome(Event::command_status, status,
               join({{free_commands}, little_endian16(static_cast<u16>(command))}));
}

void BluetoothAdapter::take_command(ByteSpan packet) {
  PacketReader header(packet);
  const auto command = static_cast<Command>(header.little16());
  const u8 size = header.byte();
  PacketReader fields(header.up_to(size));
  quiet_timer_.set_after(pause_before_call(board_.clock));

  switch (command) {
    case Command::reset:
      for (Port& port : ports_) port = Port();
      takes_calls_ = false;
      data_.clear();
      break;
    case Command::write_scan_enable: {
      constexpr u8 page_scan = 1 << 1;
      takes_calls_ = (fields.byte() & page_scan) != 0;
      break;
    }
    case Command::read_buffer_size:
      // The size of a packet of data and of one of sound, and then how many of each it can hold.
      return complete(command,
                      join({little_endian16(339), {64}, little_endian16(10), little_endian16(0)}));
    case Command::read_version:
    case Command::read_features:
      return complete(command, Packet(8));
    case Command::read_address:
      return complete(command, {0xFF, 0x51, 0x56, 0x1D, 0x19, 0x00});
    case Command::read_stored_link_keys:  // It has room for 16, and holds none.
      return complete(command, join({little_endian16(16), little_endian16(0)}));
    case Command::write_link_policy:
      return complete(command, little_endian16(fields.little16()));
    case Command::report_completed_packets:
      return;  // The standard gives this one no answer.
    case Command::inquiry:
      begin(command, Status::success);
      return send_outcome(Event::inquiry_complete, Status::success, {});
    case Command::request_name: {
      constexpr std::size_t name_size = 248;
      Packet answer;
      append(answer, fields.up_to(address_size));
      append(answer, Packet(remote_name.begin(), remote_name.end()));
      answer.resize(address_size + name_size);
      begin(command, Status::success);
      return send_outcome(Event::name_complete, Status::success, answer);
    }
    case Command::accept_connection:
    case Command::reject_connection:
      return answer_call(command, fields.up_to(address_size));
    case Command::authenticate:
    case Command::disconnect:
      return run_on_connection(command, fields.little16());
  }
  complete(command);  // The many other commands set up the radio.
}

void BluetoothAdapter::answer_call(Command command, ByteSpan address) {
  const std::optional<std::size_t> port = port_at(address);
  if (!port || !std::exchange(ports_[*port].is_calling, false))
    return begin(command, Status::unknown_connection);
  begin(command, Status::success);
  const bool accepted = command == Command::accept_connection;
  constexpr u8 not_encrypted = 0;
  send_outcome(Event::connection_complete, accepted ? Status::success : Status::rejected,
               join({handle_of(*port), remote_address(*port), {data_link, not_encrypted}}));
  ports_[*port].is_asleep = !accepted;
  if (accepted) connect(*port);
}

void BluetoothAdapter::run_on_connection(Command command, u16 handle) {
  const std::optional<std::size_t> port = port_connected_as(handle);
  if (!port) return begin(command, Status::unknown_connection);
  begin(command, Status::success);
  if (command == Command::disconnect) return disconnect(*port, Status::ended_by_console);
  send_outcome(Event::authentication_complete, Status::success, handle_of(*port));
}

void BluetoothAdapter::take_data(ByteSpan packet) {
  PacketReader header(packet);
  const std::optional<std::size_t> port = port_connected_as(header.little16());
  if (!port) return;
  const u16 size = header.little16();
  // Delivering an event writes to RAM, where the packet lies.
  Packet payload;
  append(payload, header.up_to(size));
  quiet_timer_.set_after(pause_before_call(board_.clock));

  // The program counts the adapter's buffers, and this gives one back, on one connection.
  send_event(Event::completed_packets, join({{1}, handle_of(*port), little_endian16(1)}));
  ports_[*port].link.value().receive(payload, controller_in(*port).value_or(Controller{}));
}

void BluetoothAdapter::call_next() {
  const auto is_connecting = [](const Port& port) {
    return port.is_calling || (port.link && !port.link->is_open());
  };
  if (!takes_calls_ || std::ranges::any_of(ports_, is_connecting)) return;
  for (std::size_t port = 0; port < ports_.size(); ++port) {
    if (ports_[port].link || ports_[port].is_asleep || !controller_in(port)) continue;
    ports_[port].is_calling = true;
    const Packet device_class{0x04, 0x25, 0x00};  // A joystick.
    return send_event(Event::connection_request,
                      join({remote_address(port), device_class, {data_link}}));
  }
}

void BluetoothAdapter::connect(std::size_t port) {
  ports_[port].link.emplace([this, port](const Packet& packet) {
    queue(data_, join({little_endian16(starts_packet | (first_handle + port)),
                       little_endian16(packet.size()), packet}));
  });
}

void BluetoothAdapter::disconnect(std::size_t port, Status reason) {
  ports_[port].link.reset();
  ports_[port].is_asleep = true;
  send_outcome(Event::disconnection_complete, Status::success,
               join({handle_of(port), {static_cast<u8>(reason)}}));
}

void BluetoothAdapter::on_retrace() {
  // Input that had to queue would be stale by the time that the program saw it.
  const bool program_keeps_up = data_.empty();
  for (std::size_t index = 0; index < ports_.size(); ++index) {
    Port& port = ports_[index];
    const std::optional<Controller> controller = controller_in(index);
    if (port.link && (!controller || port.link->has_ended()))
      disconnect(index, Status::ended_by_remote);
    if (!controller) {
      port.is_asleep = false;
      continue;
    }
    const u32 held_before = std::exchange(port.last_buttons, controller->buttons);
    if ((controller->buttons & ~held_before) != 0) port.is_asleep = false;
    if (port.link && program_keeps_up) port.link->report(*controller);
  }
  if (!quiet_timer_.is_set()) call_next();
}

}  // namespace vaquita::console
