#include "console/devices/expansion.hpp"

#include "console/devices/bits.hpp"
#include "console/devices/system_chip.hpp"
#include "console/devices/usb_gecko.hpp"

namespace vaquita::console {
namespace {

/// The offset of each of a channel's registers, and then its fields. Evidence: libogc's exi.c.
namespace exi {
constexpr u32 channel_size = 0x14;

constexpr u32 status = 0x00;
constexpr Bits done_flag{3};
constexpr Bits selection{7, 3};  // A bit for each device.
constexpr Bits has_card{12};
constexpr u32 status_settings = 0x27F5;  // The three masks, the clock, the selection and bit 13.

constexpr u32 ram_address = 0x04;
constexpr u32 dma_size = 0x08;

constexpr u32 control = 0x0C;
constexpr Bits start{0};
constexpr Bits by_dma{1};
constexpr Bits direction{2, 2};
constexpr Bits last_byte{4, 2};
constexpr u32 reads = 0;  // Any other direction does both.
constexpr u32 writes = 1;

constexpr u32 data = 0x10;

/// Four times what the fastest clock moves, so that no real program is held up for long.
constexpr u64 bytes_per_second = 16'000'000;
}  // namespace exi

}  // namespace

ExpansionInterface::Channel::Channel(ExpansionInterface& owner)
    : pace(owner.board_.clock, exi::bytes_per_second,
           [this, &owner] { owner.finish_transfer(*this); }) {}

ExiDevice* ExpansionInterface::Channel::selected() const {
  const u32 selection = exi::selection.of(status);
  return std::has_single_bit(selection) ? devices[std::countr_zero(selection)].get() : nullptr;
}

u8 ExpansionInterface::Channel::exchange(u8 sent) const {
  ExiDevice* device = selected();
  return device != nullptr ? device->exchange(sent) : 0;
}

ExpansionInterface::ExpansionInterface(Board& board)
    : Device(Width::bits32),
      board_(board),
      channels_{Channel(*this), Channel(*this), Channel(*this)} {
  channels_[0].devices[1] = std::make_unique<SystemChip>(board);
  insert(1, std::make_unique<UsbGecko>(board));
}

void ExpansionInterface::insert(u32 channel, std::unique_ptr<ExiDevice> card) {
  channels_.at(channel).devices[0] = std::move(card);
}

u32 ExpansionInterface::read(u32 offset) {
  if (offset / exi::channel_size >= channels_.size()) return 0;
  const Channel& channel = channels_[offset / exi::channel_size];
  switch (offset % exi::channel_size) {
    case exi::status:
      return channel.status | (channel.devices[0] ? exi::has_card.mask() : 0);
    case exi::ram_address:
      return channel.ram_address;
    case exi::dma_size:
      return channel.dma_size;
    case exi::control:
      return channel.control;
    default:
      return channel.data;
  }
}

void ExpansionInterface::write(u32 offset, u32 value) {
  if (offset / exi::channel_size >= channels_.size()) return;
  Channel& channel = channels_[offset / exi::channel_size];
  switch (offset % exi::channel_size) {
    case exi::status:
      return write_status(channel, value);
    case exi::ram_address:
      channel.ram_address = dma_address(value);
      return;
    case exi::dma_size:
      channel.dma_size = value;
      return;
    case exi::data:
      channel.data = value;
      return;
    default:
      if (channel.pace.is_busy()) return;
      channel.control = value;
      if (!exi::start.is_set(value)) return;
      if (exi::by_dma.is_set(value)) return transfer_by_dma(channel);
      transfer_immediate(channel);
      finish_transfer(channel);
  }
}

void ExpansionInterface::write_status(Channel& channel, u32 value) {
  ExiDevice* before = channel.selected();
  channel.status = after_write(channel.status, value, exi::done_flag.mask(), exi::status_settings);
  if (ExiDevice* after = channel.selected(); after != before) {
    if (before != nullptr) before->deselect();
    if (after != nullptr) after->select();
  }
  update_interrupt();
}

/// Moves up to four bytes through the data register, from its top down.
void ExpansionInterface::transfer_immediate(Channel& channel) {
  const u32 direction = exi::direction.of(channel.control);
  u32 received = 0;
  for (u32 byte = 0; byte <= exi::last_byte.of(channel.control); ++byte) {
    const u32 shift = 24 - 8 * byte;
    const u8 sent =
        direction == exi::reads ? ExiDevice::idle_byte : static_cast<u8>(channel.data >> shift);
    received |= u32{channel.exchange(sent)} << shift;
  }
  if (direction != exi::writes) channel.data = received;
}

/// A transfer that does not lie wholly in RAM moves nothing.
void ExpansionInterface::transfer_by_dma(Channel& channel) {
  Ram& ram = board_.ram;
  const u32 size = ram.contains(channel.ram_address, channel.dma_size) ? channel.dma_size : 0;
  if (exi::direction.of(channel.control) == exi::reads) {
    for (u8& byte : ram.edit(channel.ram_address, size))
      byte = channel.exchange(ExiDevice::idle_byte);
  } else {
    for (const u8 byte : ram.view(channel.ram_address, size)) channel.exchange(byte);
  }
  channel.pace.finish_after(size);
}

void ExpansionInterface::finish_transfer(Channel& channel) {
  channel.control &= ~exi::start.mask();
  channel.status |= exi::done_flag.mask();
  update_interrupt();
}

void ExpansionInterface::update_interrupt() {
  board_.interrupts.set(Interrupt::expansion,
                        std::ranges::any_of(channels_, [](const Channel& channel) {
                          return has_unmasked_flag(channel.status, exi::done_flag.mask());
                        }));
}

}  // namespace vaquita::console
