#include "console/ios/sd_slot.hpp"

#include <fmt/format.h>

namespace vaquita::console {
namespace {

class SdSlot final : public IosResource {
 public:
  SdSlot(Board& board, SdCard& card) : board_(board), card_(card) {}

  Result serve(const IosRequest& request) override {
    if (request.buffers.size() < 2) return ios_result::invalid;
    switch (static_cast<Call>(request.argument)) {
      case Call::reset:
        return respond(request, card_address << 16);
      case Call::status:
        return respond(request, inserted | initialized | high_capacity);
      case Call::command:
        return run_command(request);
    }
    return respond(request, 0);  // The other calls set up the slot's own controller.
  }

 private:
  enum class Call : u32 { reset = 0x04, command = 0x07, status = 0x0B };
  enum class Command : u32 {
    send_specific_data = 9,
    read_block = 17,
    read_blocks = 18,
    write_block = 24,
    write_blocks = 25,
  };

  static constexpr u32 card_address = 1;
  static constexpr u32 inserted = 1 << 0;
  static constexpr u32 initialized = 1 << 16;
  /// Such a card counts in sectors rather than bytes.
  static constexpr u32 high_capacity = 1 << 20;

  s32 respond(const IosRequest& request, u32 first_word) {
    const IosBuffer output = request.buffers.back();
    std::ranges::fill(board_.ram.edit(output.address, output.size), 0);
    if (output.size >= sizeof(u32)) board_.ram.write32(output.address, first_word);
    return ios_result::ok;
  }

  /// The slot drops the register's last byte, a checksum, and gives the rest as four words, the
  /// lowest first. Evidence: libogc2, which reads no further than the size that it finds here.
  s32 describe_card(IosBuffer response) {
    std::array<u8, 16> data = card_.specific_data();
    if (response.size < data.size()) return ios_result::invalid;
    std::shift_right(data.begin(), data.end(), 1);
    data.front() = 0;
    for (u32 offset = 0; offset < data.size(); offset += 4) {
      const u32 word = read_big_endian<4>(&data[data.size() - 4 - offset]);
      board_.ram.write32(response.address + offset, word);
    }
    return ios_result::ok;
  }

  /// The buffers are the command, the data if there is any, and the response.
  s32 run_command(const IosRequest& request) {
    constexpr u32 argument_offset = 12;
    constexpr u32 block_count_offset = 16;
    const IosBuffer fields = request.buffers.front();
    if (fields.size < block_count_offset + sizeof(u32)) return ios_result::invalid;
    const auto command = static_cast<Command>(board_.ram.read32(fields.address));
    if (command == Command::send_specific_data) return describe_card(request.buffers.back());
    const bool reads = command == Command::read_block || command == Command::read_blocks;
    const bool writes = command == Command::write_block || command == Command::write_blocks;
    if (!reads && !writes) return respond(request, 0);

    const u32 sector = board_.ram.read32(fields.address + argument_offset);
    const u64 blocks = board_.ram.read32(fields.address + block_count_offset);
    const u64 size = blocks * SdCard::sector_size;
    const IosBuffer data = request.buffers[1];
    if (request.buffers.size() != 3 || size > data.size) return ios_result::invalid;
    const bool done = reads ? card_.read(sector, board_.ram.edit(data.address, size))
                            : card_.write(sector, board_.ram.view(data.address, size));
    if (!done && writes && card_.is_full()) {
      board_.warn(
          fmt::format("the program has written {} MiB to the SD card, and can write no more",
                      SdCard::max_written >> 20));
    }
    return done ? respond(request, 0) : ios_result::invalid;
  }

  Board& board_;
  SdCard& card_;
};

}  // namespace

std::unique_ptr<IosResource> open_sd_slot(Board& board, SdCard& card) {
  if (const std::string omissions = card.omissions(); !omissions.empty()) board.warn(omissions);
  return std::make_unique<SdSlot>(board, card);
}

}  // namespace vaquita::console
