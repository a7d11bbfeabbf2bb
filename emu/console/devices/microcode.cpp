// Evidence: the DSP and mixer code of libogc and libogc2.
#include "console/devices/microcode.hpp"

#include "console/devices/bits.hpp"
#include "console/devices/silent_voices.hpp"

namespace vaquita::console {
namespace {

namespace from_dsp {
constexpr u32 memory_cleared = 0x8054'4348;
constexpr u32 rom_ready = 0x8071'FEED;
constexpr u32 started = 0xDCD1'0000;
constexpr u32 yielded = 0xDCD1'0002;
constexpr u32 ended = 0xDCD1'0003;
constexpr u32 done = 0xDCD1'0004;
}  // namespace from_dsp

namespace to_dsp {
constexpr u32 first_boot_mail = 0x80F3'A001;
constexpr u32 back_to_rom = 0xCDD1'0002;
}  // namespace to_dsp

namespace to_asnd {
constexpr u32 set_voice_block = 0x123;
constexpr u32 mix_first_voice = 0x111;
constexpr u32 mix_next_voice = 0x222;
constexpr u32 output = 0x666;
constexpr u32 end = 0x999;
}  // namespace to_asnd

namespace to_aesnd {
constexpr u32 set_voice_block = 0xFACE'0080;
constexpr u32 mix_first_voice = 0xFACE'0010;
constexpr u32 mix_next_voice = 0xFACE'0020;
constexpr u32 output = 0xFACE'0100;
constexpr u32 second_output = 0xFACE'0200;  // Only libogc2 sends it.
constexpr u32 end = 0xFACE'DEAD;
}  // namespace to_aesnd

}  // namespace

bool Microcode::interrupts(u32 reply) { return reply >> 16 == from_dsp::started >> 16; }

Microcode::Reply Microcode::start(bool from_rom) {
  if (state_ != State::stopped) return {};
  return from_rom ? enter_rom() : from_dsp::memory_cleared;
}

Microcode::Reply Microcode::enter_rom() {
  state_ = State::rom;
  boot_mail_count_ = 0;
  awaits_voice_block_ = false;
  return from_dsp::rom_ready;
}

Microcode::Reply Microcode::receive(u32 mail) {
  if (state_ == State::stopped) return {};
  if (state_ == State::rom) return receive_in_rom(mail);
  if (std::exchange(awaits_voice_block_, false)) {
    voice_block_ = dma_address(mail);
    return {};
  }
  if (mail == to_dsp::back_to_rom) return enter_rom();
  if (state_ == State::loaded) identify(mail);
  if (state_ == State::asnd) return receive_in_asnd(mail);
  if (state_ == State::aesnd) return receive_in_aesnd(mail);
  return {};
}

/// The ROM takes five pairs of a tag and a value, which say what to load and where to start it.
Microcode::Reply Microcode::receive_in_rom(u32 mail) {
  constexpr u32 code_address = 1;
  constexpr u32 code_size = 5;
  constexpr u32 instruction_memory_size = 0x2000;

  if (boot_mail_count_ == 0 && mail != to_dsp::first_boot_mail) return {};
  boot_mails_[boot_mail_count_++] = mail;
  if (boot_mail_count_ < boot_mails_.size()) return {};
  inspect(board_.ram.view(dma_address(boot_mails_[code_address]),
                          std::min(boot_mails_[code_size], instruction_memory_size)));
  state_ = State::loaded;
  return from_dsp::started;
}

/// All versions of AESND take the same mails, so they are told apart by two of their instructions.
void Microcode::inspect(ByteSpan code) {
  // The first test of a flag is that for a paused voice. Its bit moved in libogc 2.1.
  constexpr u32 test_flags = 0x03C0;
  constexpr u32 newer_pause_flag = 0x0008;
  // libogc2's version stores the low half of "yielded" in its mailbox.
  constexpr u32 send_yielded = 0x16FD'0002;

  std::optional<u32> first_flag;
  yields_after_output_ = false;
  for (std::size_t offset = 0; offset + 4 <= code.size(); offset += 2) {
    const u32 instruction = read_big_endian<4>(&code[offset]);
    if (!first_flag && instruction >> 16 == test_flags) first_flag = instruction & 0xFFFF;
    if (instruction == send_yielded) yields_after_output_ = true;
  }
  pause_flag_ = first_flag.value_or(newer_pause_flag);
}

void Microcode::identify(u32 first_mail) {
  if (first_mail == to_asnd::set_voice_block) {
    state_ = State::asnd;
  } else if (first_mail == to_aesnd::set_voice_block) {
    state_ = State::aesnd;
  } else {
    state_ = State::unknown;
    board_.warn(
        "the program runs code of its own on the audio DSP, which is not emulated, so it may wait "
        "for a reply that never comes");
  }
}

Microcode::Reply Microcode::receive_in_asnd(u32 mail) {
  switch (mail) {
    case to_asnd::set_voice_block:
      awaits_voice_block_ = true;
      return {};
    case to_asnd::mix_first_voice:
    case to_asnd::mix_next_voice:
      advance_asnd_voice(board_.ram, voice_block_);
      return from_dsp::done;
    case to_asnd::output:
      return from_dsp::done;
    case to_asnd::end:
      return from_dsp::ended;
    default:
      return {};
  }
}

Microcode::Reply Microcode::receive_in_aesnd(u32 mail) {
  switch (mail) {
    case to_aesnd::set_voice_block:
      awaits_voice_block_ = true;
      return {};
    case to_aesnd::mix_first_voice:
    case to_aesnd::mix_next_voice:
      advance_aesnd_voice(board_.ram, voice_block_, pause_flag_);
      return from_dsp::done;
    case to_aesnd::output:
    case to_aesnd::second_output:
      return yields_after_output_ ? from_dsp::yielded : from_dsp::done;
    case to_aesnd::end:
      return from_dsp::ended;
    default:
      return {};
  }
}

}  // namespace vaquita::console
