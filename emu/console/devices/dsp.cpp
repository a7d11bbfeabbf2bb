#include "console/devices/dsp.hpp"

#include "console/devices/bits.hpp"

namespace vaquita::console {
namespace {

/// The offset of each register, and then its fields. Evidence: libogc's dsp.c, aram.c and audio.c.
namespace dsp {
constexpr u32 to_dsp_high = 0x00;
constexpr u32 to_dsp_low = 0x02;
constexpr u32 from_dsp_high = 0x04;
constexpr u32 from_dsp_low = 0x06;
constexpr Bits mail_waits{15};

constexpr u32 control = 0x0A;
constexpr Bits reset{0};
constexpr Bits halt{2};
constexpr Bits audio_flag{3};
constexpr Bits aram_flag{5};
constexpr Bits mail_flag{7};
constexpr Bits aram_busy{9};
constexpr Bits starts_from_rom{11};
constexpr u32 flags = audio_flag.mask() | aram_flag.mask() | mail_flag.mask();
constexpr u32 masks = flags << 1;

constexpr u32 aram_mode = 0x16;
constexpr Bits aram_ready{0};

constexpr u32 aram_dma_ram_address = 0x20;
constexpr u32 aram_dma_aram_address = 0x24;
constexpr u32 aram_dma_control = 0x28;
constexpr u32 aram_dma_control_low = 0x2A;
constexpr Bits aram_dma_size{0, 31};
constexpr Bits towards_ram{31};
constexpr u64 aram_bytes_per_second = 81'000'000;

constexpr u32 audio_dma_control = 0x36;
constexpr Bits audio_blocks{0, 15};
constexpr Bits audio_plays{15};
constexpr u32 audio_blocks_left = 0x3A;
}  // namespace dsp

}  // namespace

DspInterface::DspInterface(Board& board, const AudioInterface& audio)
    : Device(Width::bits16),
      board_(board),
      audio_(audio),
      control_(dsp::halt.mask() | dsp::starts_from_rom.mask()),
      microcode_(board),
      aram_(board.setup.console),
      aram_pace_(board.clock, dsp::aram_bytes_per_second, [this] { raise(dsp::aram_flag.mask()); }),
      buffer_timer_(board.clock, [this] { play_buffer(buffer_end_); }) {}

u32 DspInterface::read(u32 offset) {
  switch (offset) {
    case dsp::to_dsp_high:  // The DSP takes each mail at once.
      return stored16(offset) & ~dsp::mail_waits.mask();
    case dsp::from_dsp_high:
      return mail_for_cpu_.empty() ? 0 : mail_for_cpu_.front() >> 16 | dsp::mail_waits.mask();
    case dsp::from_dsp_low:
      return take_mail() & 0xFFFF;
    case dsp::control:
      return control_ | (aram_pace_.is_busy() ? dsp::aram_busy.mask() : 0);
    case dsp::aram_mode:
      return stored16(offset) | dsp::aram_ready.mask();
    case dsp::audio_blocks_left:
      return blocks_left();
    default:
      return stored16(offset);
  }
}

void DspInterface::write(u32 offset, u32 value) {
  stored_[offset / 2] = static_cast<u16>(value);
  if (offset == dsp::to_dsp_low) {
    post(microcode_.receive(stored32(dsp::to_dsp_high)));
  } else if (offset == dsp::control) {
    write_control(value);
  } else if (offset == dsp::aram_dma_control_low) {
    transfer_aram();
  } else if (offset == dsp::audio_dma_control) {
    // A length that is written while a buffer plays is that of the next one.
    if (!dsp::audio_plays.is_set(value)) {
      buffer_timer_.set_to(never);
    } else if (!buffer_timer_.is_set()) {
      play_buffer(board_.clock.now());
    }
  }
}

Cycles DspInterface::next_change(u32 offset) {
  if (offset != dsp::audio_blocks_left || blocks_left() == 0) return never;
  return buffer_end_ - blocks_left() * audio_.dma_block_length();
}

void DspInterface::write_control(u32 value) {
  const bool was_halted = dsp::halt.is_set(control_);
  control_ = after_write(control_, value, dsp::flags,
                         dsp::masks | dsp::halt.mask() | dsp::starts_from_rom.mask());
  if (dsp::reset.is_set(value)) {
    microcode_.reset();
    mail_for_cpu_.clear();
  }
  if (!dsp::halt.is_set(value) && (was_halted || dsp::reset.is_set(value)))
    post(microcode_.start(dsp::starts_from_rom.is_set(value)));
  update_interrupt();
}

void DspInterface::raise(u32 flag) {
  control_ |= flag;
  update_interrupt();
}

void DspInterface::update_interrupt() {
  // Here each mask is the bit above its flag.
  board_.interrupts.set(Interrupt::dsp, has_unmasked_flag(control_, dsp::masks));
}

/// A real DSP waits until its one mailbox is empty. A short queue stands in for that wait.
void DspInterface::post(Microcode::Reply reply) {
  constexpr std::size_t longest_queue = 16;
  if (!reply || mail_for_cpu_.size() == longest_queue) return;
  mail_for_cpu_.push_back(*reply);
  if (Microcode::interrupts(*reply)) raise(dsp::mail_flag.mask());
}

u32 DspInterface::take_mail() {
  if (mail_for_cpu_.empty()) return 0;
  const u32 mail = mail_for_cpu_.front();
  mail_for_cpu_.pop_front();
  // The CPU reads one mail for each interrupt, so a mail that had to wait needs another.
  if (!mail_for_cpu_.empty() && Microcode::interrupts(mail_for_cpu_.front()))
    raise(dsp::mail_flag.mask());
  return mail;
}

/// A transfer that does not lie wholly in RAM moves nothing.
void DspInterface::transfer_aram() {
  if (aram_pace_.is_busy()) return;
  Ram& ram = board_.ram;
  const u32 ram_address = dma_address(stored32(dsp::aram_dma_ram_address));
  const u32 aram_address = dma_address(stored32(dsp::aram_dma_aram_address));
  const u32 control = stored32(dsp::aram_dma_control);
  const u32 asked = dsp::aram_dma_size.of(control);
  const u32 size = ram.contains(ram_address, asked) ? asked : 0;
  if (dsp::towards_ram.is_set(control)) {
    aram_.read(aram_address, ram.edit(ram_address, size));
  } else {
    aram_.write(aram_address, ram.view(ram_address, size));
  }
  aram_pace_.finish_after(size);
}

/// The interrupt comes as a buffer starts, which tells the program that it may name the next one.
void DspInterface::play_buffer(Cycles start) {
  // An empty buffer takes as long as one block, or else time would stand still.
  const u32 blocks = std::max(dsp::audio_blocks.of(stored16(dsp::audio_dma_control)), 1U);
  buffer_end_ = start + blocks * audio_.dma_block_length();
  buffer_timer_.set_to(buffer_end_);
  raise(dsp::audio_flag.mask());
}

/// Not counting the block that is being played.
u32 DspInterface::blocks_left() const {
  const Cycles now = board_.clock.now();
  if (!buffer_timer_.is_set() || now >= buffer_end_) return 0;
  return static_cast<u32>((buffer_end_ - now - 1) / audio_.dma_block_length());
}

}  // namespace vaquita::console
