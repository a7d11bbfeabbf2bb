// The remote's end of a Bluetooth connection, in the protocol called L2CAP.
//
// A connection carries numbered channels, and each end has its own number for each. Channel 1 is
// always there, for the signals that open and close the others. A remote opens two, first one for
// control and then one for its reports, each like this:
//
//   remote                           console
//   connect: a service, my number  →
//                                  ← connected: my number
//   configure                      →
//                                  ← configured
//                                  ← configure
//   configured                     →
#pragma once

#include <functional>
#include <string_view>

#include "console/ios/remote/wii_remote.hpp"

namespace vaquita::console {

inline constexpr std::string_view remote_name = "Nintendo RVL-CNT-01";
/// The six bytes of a remote's Bluetooth address, low byte first.
Packet remote_address(std::size_t port);

class RemoteLink {
 public:
  /// Starts to open the channels. `send` takes each L2CAP packet for the console.
  explicit RemoteLink(std::function<void(const Packet&)> send);

  void receive(ByteSpan packet, const Controller& controller);
  /// Sends the remote's input for one field.
  void report(const Controller& controller);

  bool is_open() const { return control_.is_open() && reports_.is_open(); }
  /// Whether the console has refused a channel, or closed those that were open.
  bool has_ended() const { return has_ended_; }

 private:
  enum class Signal : u8 {
    connect = 2,
    connected,
    configure,
    configured,
    disconnect,
    disconnected,
  };

  struct Channel {
    u16 service = 0;
    u16 number = 0;
    u16 console_number = 0;  ///< 0 while it is not connected.
    bool we_have_configured = false;
    bool console_has_configured = false;

    bool is_open() const {
      return console_number != 0 && we_have_configured && console_has_configured;
    }
  };

  Channel* find_channel(u16 number);
  void send_on(u16 console_number, const Packet& payload);
  void send_signal(Signal signal, u8 identifier, const Packet& fields);
  void send_reports(const std::vector<Packet>& reports);
  void connect(const Channel& channel);
  void take_signal(Signal signal, u8 identifier, PacketReader fields);
  void take_connected(PacketReader fields);

  std::function<void(const Packet&)> send_;
  Channel control_{.service = 0x11, .number = 0x40};
  Channel reports_{.service = 0x13, .number = 0x41};
  u8 last_identifier_ = 0;
  bool has_ended_ = false;
  WiiRemote remote_;
};

}  // namespace vaquita::console
