// Building and reading the short packets that a remote and a console exchange.
#pragma once

#include <initializer_list>
#include <vaquita/base/types.hpp>
#include <vector>

namespace vaquita::console {

using Packet = std::vector<u8>;

void append(Packet& packet, ByteSpan more);
Packet join(std::initializer_list<Packet> parts);
Packet little_endian16(std::size_t value);
Packet big_endian16(std::size_t value);

/// Takes fields from the front of a packet. Past its end they are zero, so a packet that is cut
/// short does no harm.
class PacketReader {
 public:
  explicit PacketReader(ByteSpan packet) : rest_(packet) {}

  u8 byte();
  u16 little16();
  u16 big16();
  /// As many of `count` bytes as there are.
  ByteSpan up_to(std::size_t count);
  ByteSpan rest() const { return rest_; }

 private:
  ByteSpan rest_;
};

}  // namespace vaquita::console
