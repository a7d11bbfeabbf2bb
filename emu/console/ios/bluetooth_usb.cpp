#include "console/ios/bluetooth_usb.hpp"

#include "console/ios/bluetooth/adapter.hpp"

namespace vaquita::console {
namespace {

class BluetoothUsb final : public IosResource {
 public:
  BluetoothUsb(Board& board, IosReplies& replies)
      : ram_(board.ram), replies_(replies), adapter_(board, [this] { deliver(); }) {}

  Result serve(const IosRequest& request) override {
    const std::optional<Endpoint> endpoint = endpoint_of(request);
    if (!endpoint) return ios_result::invalid;
    const IosBuffer buffer = request.buffers.back();
    switch (*endpoint) {
      case Endpoint::commands:
        adapter_.take_command(ram_.view(buffer.address, buffer.size));
        return static_cast<s32>(buffer.size);
      case Endpoint::data_out:
        adapter_.take_data(ram_.view(buffer.address, buffer.size));
        return static_cast<s32>(buffer.size);
      case Endpoint::events:
        return hold(request, event_readers_);
      case Endpoint::data_in:
        return hold(request, data_readers_);
    }
    return ios_result::invalid;
  }

  // The reports of a retrace thus arrive in one run of interrupts, before the thread that waited
  // for the retrace goes on. What it then reads does not depend on how fast the CPU is.
  bool is_listening(const IosRequest& request) const override {
    const std::optional<Endpoint> endpoint = endpoint_of(request);
    return endpoint == Endpoint::events || endpoint == Endpoint::data_in;
  }

  void on_retrace() override { adapter_.on_retrace(); }

 private:
  enum class Transfer : u32 { control, bulk, interrupt };
  enum class Endpoint : u8 { commands = 0x00, data_out = 0x02, events = 0x81, data_in = 0x82 };

  /// The packet is always a request's last buffer. The first names the endpoint, except in a
  /// control transfer, which has only one.
  std::optional<Endpoint> endpoint_of(const IosRequest& request) const {
    if (request.command != IosCommand::ioctlv || request.buffers.size() < 2) return {};
    const auto transfer = static_cast<Transfer>(request.argument);
    if (transfer == Transfer::control) return Endpoint::commands;
    const IosBuffer endpoint = request.buffers.front();
    if (transfer > Transfer::interrupt || endpoint.size == 0) return {};
    return static_cast<Endpoint>(ram_.view(endpoint.address, 1).front());
  }

  Result hold(const IosRequest& request, std::deque<IosRequest>& readers) {
    constexpr std::size_t max_readers = 16;
    if (readers.size() >= max_readers) return ios_result::queue_full;
    readers.push_back(request);
    deliver();
    return held;
  }

  /// Data waits for the events before it, which may announce its connection.
  void deliver() {
    deliver_from(adapter_.events(), event_readers_);
    if (adapter_.events().empty()) deliver_from(adapter_.data(), data_readers_);
  }

  void deliver_from(std::deque<Packet>& packets, std::deque<IosRequest>& readers) {
    for (; !packets.empty() && !readers.empty(); packets.pop_front(), readers.pop_front()) {
      const IosBuffer buffer = readers.front().buffers.back();
      const std::size_t size = std::min<std::size_t>(buffer.size, packets.front().size());
      std::copy_n(packets.front().begin(), size, ram_.edit(buffer.address, size).begin());
      replies_.answer(readers.front(), static_cast<s32>(size));
    }
  }

  Ram& ram_;
  IosReplies& replies_;
  std::deque<IosRequest> event_readers_;
  std::deque<IosRequest> data_readers_;
  BluetoothAdapter adapter_;
};

}  // namespace

std::unique_ptr<IosResource> open_bluetooth(Board& board, IosReplies& replies) {
  return std::make_unique<BluetoothUsb>(board, replies);
}

}  // namespace vaquita::console
