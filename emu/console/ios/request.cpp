#include "console/ios/request.hpp"

namespace vaquita::console {
namespace {

constexpr u32 result_offset = 4;
constexpr u32 descriptor_offset = 8;
constexpr u32 arguments_offset = 12;

}  // namespace

IosRequest::IosRequest(const Ram& ram, u32 request_address)
    : address(request_address),
      command(static_cast<IosCommand>(ram.read32(address))),
      descriptor(ram.read32(address + descriptor_offset)),
      argument(ram.read32(address + arguments_offset)),
      seek_origin(ram.read32(address + arguments_offset + 4)) {
  const auto argument_at = [&](u32 index) { return address + arguments_offset + 4 * index; };
  const auto add_buffer = [&](u32 pair) {
    const IosBuffer buffer{ram.read32(pair), ram.read32(pair + 4)};
    is_sound = is_sound && (buffer.size == 0 || ram.contains(buffer.address, buffer.size));
    buffers.push_back(buffer);
  };

  if (command == IosCommand::read || command == IosCommand::write) {
    add_buffer(argument_at(0));
  } else if (command == IosCommand::ioctl) {
    add_buffer(argument_at(1));
    add_buffer(argument_at(3));
  } else if (command == IosCommand::ioctlv) {
    // The arguments count the inputs and the outputs, and point to a table of both.
    constexpr u32 max_buffers = 32;
    constexpr u32 pair_size = 8;
    const u64 count = u64{ram.read32(argument_at(1))} + ram.read32(argument_at(2));
    const u32 table = ram.read32(argument_at(3));
    is_sound = count == 0 || (count <= max_buffers && ram.contains(table, count * pair_size));
    for (u32 index = 0; is_sound && index < count; ++index) add_buffer(table + index * pair_size);
  }
}

void IosReplies::answer(const IosRequest& request, s32 result) {
  ram_.write32(request.address, static_cast<u32>(IosCommand::reply));
  ram_.write32(request.address + result_offset, static_cast<u32>(result));
  // libogc looks here to learn what kind of request has come back.
  ram_.write32(request.address + descriptor_offset, static_cast<u32>(request.command));
  addresses_.push_back(request.address);
  on_reply_();
}

std::optional<u32> IosReplies::take() {
  if (addresses_.empty()) return {};
  const u32 address = addresses_.front();
  addresses_.pop_front();
  return address;
}

}  // namespace vaquita::console
