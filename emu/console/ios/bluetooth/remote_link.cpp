#include "console/ios/bluetooth/remote_link.hpp"

namespace vaquita::console {
namespace {

constexpr u16 signal_channel = 1;

// The byte that comes before a report, or in place of one.
constexpr u8 hid_success = 0x00;
constexpr u8 hid_set_report = 0x52;
constexpr u8 hid_input = 0xA1;
constexpr u8 hid_output = 0xA2;

}  // namespace

Packet remote_address(std::size_t port) {
  return {static_cast<u8>(port + 1), 0x51, 0x56, 0x1D, 0x19, 0x00};
}

RemoteLink::RemoteLink(std::function<void(const Packet&)> send) : send_(std::move(send)) {
  connect(control_);
}

RemoteLink::Channel* RemoteLink::find_channel(u16 number) {
  if (number == control_.number) return &control_;
  return number == reports_.number ? &reports_ : nullptr;
}

void RemoteLink::send_on(u16 console_number, const Packet& payload) {
  send_(join({little_endian16(payload.size()), little_endian16(console_number), payload}));
}

void RemoteLink::send_signal(Signal signal, u8 identifier, const Packet& fields) {
  send_on(signal_channel,
          join({{static_cast<u8>(signal), identifier}, little_endian16(fields.size()), fields}));
}

void RemoteLink::send_reports(const std::vector<Packet>& reports) {
  for (const Packet& report : reports)
    send_on(reports_.console_number, join({{hid_input}, report}));
}

void RemoteLink::connect(const Channel& channel) {
  send_signal(Signal::connect, ++last_identifier_,
              join({little_endian16(channel.service), little_endian16(channel.number)}));
}

void RemoteLink::report(const Controller& controller) {
  if (is_open()) send_reports(remote_.report(controller));
}

void RemoteLink::receive(ByteSpan packet, const Controller& controller) {
  PacketReader header(packet);
  const u16 size = header.little16();
  const u16 channel = header.little16();
  PacketReader payload(header.up_to(size));

  if (channel == signal_channel) {
    const auto signal = static_cast<Signal>(payload.byte());
    const u8 identifier = payload.byte();
    const u16 fields_size = payload.little16();
    take_signal(signal, identifier, PacketReader(payload.up_to(fields_size)));
  } else if (find_channel(channel) && reports_.console_number != 0) {
    // Old versions of libogc send their orders on the control channel, and want a receipt there.
    const u8 kind = payload.byte();
    if (kind == hid_set_report) send_on(control_.console_number, {hid_success});
    if (kind == hid_set_report || kind == hid_output)
      send_reports(remote_.obey(payload.rest(), controller));
  }
}

void RemoteLink::take_signal(Signal signal, u8 identifier, PacketReader fields) {
  if (signal == Signal::connected) return take_connected(fields);
  Channel* channel = find_channel(fields.little16());
  if (!channel || channel->console_number == 0) return;
  const bool control_was_open = control_.is_open();
  const Packet console_number = little_endian16(channel->console_number);

  if (signal == Signal::configured) {
    channel->we_have_configured = true;
  } else if (signal == Signal::configure) {
    const Packet no_flags_and_success(4);
    send_signal(Signal::configured, identifier, join({console_number, no_flags_and_success}));
    channel->console_has_configured = true;
  } else if (signal == Signal::disconnect) {
    send_signal(Signal::disconnected, identifier,
                join({little_endian16(channel->number), console_number}));
    channel->console_number = 0;
    has_ended_ = control_.console_number == 0 && reports_.console_number == 0;
  }
  if (!control_was_open && control_.is_open()) connect(reports_);
}

void RemoteLink::take_connected(PacketReader fields) {
  constexpr u16 success = 0;
  constexpr u16 pending = 1;
  const u16 console_number = fields.little16();
  Channel* channel = find_channel(fields.little16());
  const u16 result = fields.little16();
  if (result == pending) return;
  if (!channel || result != success) {
    has_ended_ = true;
    return;
  }
  channel->console_number = console_number;
  const Packet no_flags(2);
  const Packet largest_packet_option{0x01, 2, 185, 0};
  send_signal(Signal::configure, ++last_identifier_,
              join({little_endian16(console_number), no_flags, largest_packet_option}));
}

}  // namespace vaquita::console
