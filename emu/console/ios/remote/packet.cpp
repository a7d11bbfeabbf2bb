#include "console/ios/remote/packet.hpp"

namespace vaquita::console {

void append(Packet& packet, ByteSpan more) {
  for (const u8 byte : more) packet.push_back(byte);
}

Packet join(std::initializer_list<Packet> parts) {
  Packet whole;
  for (const Packet& part : parts) append(whole, part);
  return whole;
}

Packet little_endian16(std::size_t value) {
  return {static_cast<u8>(value), static_cast<u8>(value >> 8)};
}

Packet big_endian16(std::size_t value) {
  return {static_cast<u8>(value >> 8), static_cast<u8>(value)};
}

ByteSpan PacketReader::up_to(std::size_t count) {
  const ByteSpan taken = rest_.first(std::min(count, rest_.size()));
  rest_ = rest_.subspan(taken.size());
  return taken;
}

u8 PacketReader::byte() { return rest_.empty() ? 0 : up_to(1).front(); }

u16 PacketReader::little16() {
  const u8 low = byte();
  return static_cast<u16>(byte() << 8 | low);
}

u16 PacketReader::big16() {
  const u8 high = byte();
  return static_cast<u16>(high << 8 | byte());
}

}  // namespace vaquita::console
