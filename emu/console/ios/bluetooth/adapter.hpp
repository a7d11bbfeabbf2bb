// The Wii's Bluetooth adapter, with a remote in reach for each controller.
//
// A program talks to it in the host controller interface (HCI) of the Bluetooth standard. It sends
// commands, which are answered by events, and data, which goes to one connection. Fields have their
// low byte first.
//
// The remotes are already paired, so it is they that call, one at a time, as soon as the program
// listens. A remote that the program has hung up on calls again when a button is pressed, as a real
// one does. Searching for devices finds none.
#pragma once

#include <deque>

#include "console/bus/board.hpp"
#include "console/ios/bluetooth/remote_link.hpp"

namespace vaquita::console {

class BluetoothAdapter {
 public:
  /// `on_packet` is called whenever events() or data() has grown.
  BluetoothAdapter(Board& board, std::function<void()> on_packet);

  void take_command(ByteSpan packet);
  void take_data(ByteSpan packet);
  void on_retrace();

  // What waits for the program, which takes it from the front.
  std::deque<Packet>& events() { return events_; }
  std::deque<Packet>& data() { return data_; }

 private:
  enum class Command : u16;
  enum class Event : u8;
  enum class Status : u8;

  struct Port {
    bool is_calling = false;
    bool is_asleep = false;
    u32 last_buttons = 0;
    std::optional<RemoteLink> link;
  };

  /// The first port always has one.
  std::optional<Controller> controller_in(std::size_t port) const;
  std::optional<std::size_t> port_at(ByteSpan address) const;
  std::optional<std::size_t> port_connected_as(u16 handle) const;

  void queue(std::deque<Packet>& packets, Packet packet);
  void send_event(Event event, const Packet& fields);
  void send_outcome(Event event, Status status, const Packet& fields);
  void complete(Command command, const Packet& results = {});
  void begin(Command command, Status status);

  void answer_call(Command command, ByteSpan address);
  void run_on_connection(Command command, u16 handle);
  void call_next();
  void connect(std::size_t port);
  void disconnect(std::size_t port, Status reason);

  Board& board_;
  std::function<void()> on_packet_;
  std::deque<Packet> events_;
  std::deque<Packet> data_;
  std::array<Port, LiveSource::controller_ports> ports_;
  bool takes_calls_ = false;
  Timer quiet_timer_;  ///< Runs out when the program has sent nothing for a moment.
};

}  // namespace vaquita::console
