#include "ipc_client.hpp"

#include <vaquita/base/files.hpp>

namespace vaquita::test {

Bytes big_endian_words(std::initializer_list<u32> words) {
  Bytes bytes;
  for (const u32 word : words) {
    for (const int shift : {24, 16, 8, 0}) bytes.push_back(static_cast<u8>(word >> shift));
  }
  return bytes;
}

IpcClient::IpcClient(console::Setup setup, console::SdCard* card)
    : board(setup), hollywood(board, card) {
  board.warn = [this](const std::string& message) { warnings += message + "\n"; };
  board.power_off = [this] { ++power_offs; };
  board.interrupts.mask = 1 << 14;
  hollywood.write(4, 0x38);
}

IpcClient::Buffer IpcClient::put(ByteSpan bytes) {
  const Buffer buffer{next_address_, static_cast<u32>(bytes.size())};
  std::ranges::copy(bytes, board.ram.edit(buffer.address, buffer.size).begin());
  next_address_ += (buffer.size + 32) & ~31U;  // That leaves a zero after a path.
  return buffer;
}

Bytes IpcClient::get(Buffer buffer) const {
  const ByteSpan bytes = board.ram.view(buffer.address, buffer.size);
  return {bytes.begin(), bytes.end()};
}

u32 IpcClient::send(u32 command, s32 descriptor, std::initializer_list<u32> arguments) {
  const u32 request = put(Bytes(32)).address;
  board.ram.write32(request, command);
  board.ram.write32(request + 8, static_cast<u32>(descriptor));
  for (u32 offset = 8; const u32 argument : arguments)
    board.ram.write32(request + (offset += 4), argument);
  hollywood.write(0, request);
  hollywood.write(4, 0x31);
  take_interrupts();
  return request;
}

u32 IpcClient::send_ioctl(s32 descriptor, u32 number, Buffer input, Buffer output) {
  return send(6, descriptor, {number, input.address, input.size, output.address, output.size});
}

u32 IpcClient::send_ioctlv(s32 descriptor, u32 number, const std::vector<Buffer>& buffers) {
  Bytes table;
  for (const Buffer& buffer : buffers)
    std::ranges::copy(big_endian_words({buffer.address, buffer.size}), std::back_inserter(table));
  return send(7, descriptor, {number, static_cast<u32>(buffers.size() - 1), 1, put(table).address});
}

void IpcClient::take_interrupts() {
  while (board.interrupts.is_pending()) {
    if ((hollywood.read(4) & 4) != 0) {
      const u32 request = hollywood.read(8);
      hollywood.write(4, 0x34);
      hollywood.write(0x30, 1 << 30);
      results_[request] = static_cast<s32>(board.ram.read32(request + 4));
      hollywood.write(4, 0x38);
    }
    if ((hollywood.read(4) & 2) != 0) {
      hollywood.write(4, 0x32);
      hollywood.write(0x30, 1 << 30);
      ++acknowledgements;
    }
  }
}

void IpcClient::run_for(console::Cycles duration) {
  const console::Cycles end = board.clock.now() + duration;
  take_interrupts();
  while (board.clock.now() < end) {
    board.clock.advance_to(std::min(end, board.clock.next_due()));
    board.clock.run_due_timers();
    take_interrupts();
  }
}

std::optional<s32> IpcClient::result_of(u32 request) const {
  const auto result = results_.find(request);
  return result == results_.end() ? std::nullopt : std::optional(result->second);
}

std::optional<s32> IpcClient::await(u32 request) {
  run_for(board.clock.hz() / 1000);
  return result_of(request);
}

s32 IpcClient::open(std::string_view path) {
  return await(send(1, 0, {put(as_bytes(path)).address, 0})).value();
}

}  // namespace vaquita::test
