// The adapter is only wires, so this is an SDHC card's own serial (SPI) protocol, as the SD
// standard gives it. The card sends FF whenever it has nothing to say.
//
//   command   40 + number, a 32-bit argument, a checksum
//   answer    a status byte, and for some commands more
//   block     a start token, the data, a 16-bit checksum; in either direction
//
// libogc deselects the card between a command and its answer, so that changes nothing here.
#include "console/card/sd_gecko.hpp"

#include <deque>
#include <optional>

namespace vaquita::console {
namespace {

enum class SpiCommand : u8 {
  reset = 0,
  initialize = 1,
  check_voltage = 8,
  send_specific_data = 9,
  send_identity = 10,
  stop_reading = 12,
  send_status = 13,
  set_block_length = 16,
  read_block = 17,
  read_blocks = 18,
  set_block_count = 23,
  write_block = 24,
  write_blocks = 25,
  initialize_sd = 41,
  application_prefix = 55,
  send_conditions = 58,
  switch_checksums = 59,
};

u16 block_checksum(ByteSpan bytes) {
  constexpr u32 polynomial = 0x1021;
  u32 sum = 0;
  for (const u8 byte : bytes) {
    sum ^= u32{byte} << 8;
    for (int bit = 0; bit < 8; ++bit) sum = sum << 1 ^ ((sum & 0x8000) != 0 ? polynomial : 0);
  }
  return static_cast<u16>(sum);
}

class SdGecko final : public ExiDevice {
 public:
  explicit SdGecko(SdCard& card) : card_(card) {}

  u8 exchange(u8 sent) override {
    if (output_.empty() && transfer_ == SpiCommand::read_blocks) send_sector();
    u8 answer = idle_byte;
    if (!output_.empty()) {
      answer = output_.front();
      output_.pop_front();
    }
    receive(sent);
    return answer;
  }

 private:
  static constexpr std::size_t command_size = 6;
  static constexpr std::size_t block_size = 1 + SdCard::sector_size + 2;
  static constexpr u8 command_mark = 0x40;
  static constexpr u8 command_number_mask = 0x3F;

  static constexpr u8 block_token = 0xFE;
  static constexpr u8 next_written_block_token = 0xFC;
  static constexpr u8 stop_writing_token = 0xFD;
  static constexpr u8 out_of_range_token = 0x08;
  static constexpr u8 accepted_token = 0x05;
  static constexpr u8 write_error_token = 0x0D;

  static constexpr u8 status_uninitialized = 0x01;
  static constexpr u8 status_illegal_command = 0x04;

  static bool starts_command(u8 byte) { return (byte & ~command_number_mask) == command_mark; }

  void receive(u8 byte) {
    if (input_.empty()) {
      const bool writing =
          transfer_ == SpiCommand::write_block || transfer_ == SpiCommand::write_blocks;
      if (writing && byte == stop_writing_token) transfer_.reset();
      const bool starts_block = byte == block_token || byte == next_written_block_token;
      if (!starts_command(byte) && !(writing && starts_block)) return;
    }
    input_.push_back(byte);
    const bool is_command = starts_command(input_.front());
    if (input_.size() < (is_command ? command_size : block_size)) return;
    if (is_command) {
      execute(static_cast<SpiCommand>(input_[0] & command_number_mask),
              read_big_endian<4>(&input_[1]));
    } else {
      store_sector(ByteSpan(input_).subspan(1, SdCard::sector_size));
    }
    input_.clear();
  }

  void execute(SpiCommand command, u32 argument) {
    const bool prefixed = std::exchange(prefixed_, command == SpiCommand::application_prefix);
    if (command == SpiCommand::reset) initialized_ = false;
    if (command == SpiCommand::initialize || command == SpiCommand::initialize_sd)
      initialized_ = true;
    transfer_.reset();
    // A card lets at least one byte go by, and libogc skips that byte after it stops a read.
    output_ = {idle_byte, initialized_ ? u8{0} : status_uninitialized};

    switch (command) {
      case SpiCommand::check_voltage:  // The card agrees by repeating the argument.
        return send({0, 0, static_cast<u8>(argument >> 8), static_cast<u8>(argument)});
      case SpiCommand::send_conditions:  // Powered, of high capacity, and content with any voltage.
        return send({0xC0, 0xFF, 0x80, 0x00});
      case SpiCommand::send_specific_data:
        return send_block(card_.specific_data());
      case SpiCommand::send_identity:
        return send_block(std::array<u8, 16>{0, 'V', 'Q', 'C', 'A', 'R', 'D', ' '});
      case SpiCommand::send_status:
        send({0});
        if (prefixed) send_block(std::array<u8, 64>{});
        return;
      case SpiCommand::read_block:
        sector_ = argument;
        return send_sector();
      case SpiCommand::read_blocks:
      case SpiCommand::write_block:
      case SpiCommand::write_blocks:
        sector_ = argument;
        transfer_ = command;
        return;
      case SpiCommand::reset:
      case SpiCommand::initialize:
      case SpiCommand::initialize_sd:
      case SpiCommand::stop_reading:
      case SpiCommand::set_block_length:
      case SpiCommand::set_block_count:
      case SpiCommand::application_prefix:
      case SpiCommand::switch_checksums:
        return;
    }
    output_.back() |= status_illegal_command;
  }

  void send(std::initializer_list<u8> bytes) { output_.insert(output_.end(), bytes); }

  void send_block(ByteSpan bytes) {
    send({idle_byte, block_token});
    output_.insert(output_.end(), bytes.begin(), bytes.end());
    const u16 checksum = block_checksum(bytes);
    send({static_cast<u8>(checksum >> 8), static_cast<u8>(checksum)});
  }

  void send_sector() {
    std::array<u8, SdCard::sector_size> bytes{};
    if (card_.read(sector_++, bytes)) return send_block(bytes);
    send({idle_byte, out_of_range_token});
    transfer_.reset();
  }

  void store_sector(ByteSpan bytes) {
    output_ = {card_.write(sector_++, bytes) ? accepted_token : write_error_token};
    if (transfer_ == SpiCommand::write_block) transfer_.reset();
  }

  SdCard& card_;
  std::vector<u8> input_;  ///< The command or block that is arriving.
  std::deque<u8> output_;
  bool initialized_ = false;
  bool prefixed_ = false;
  std::optional<SpiCommand> transfer_;  ///< The command whose blocks are still to come.
  u32 sector_ = 0;
};

}  // namespace

std::unique_ptr<ExiDevice> make_sd_gecko(SdCard& card) { return std::make_unique<SdGecko>(card); }

}  // namespace vaquita::console
