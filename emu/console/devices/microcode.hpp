// Stands in for the programs that run on the audio DSP, which is not emulated. The CPU talks to
// them in mails of 32 bits, and this gives the replies that it waits for.
//
//   stopped --start--> ROM --ten mails--> loaded --first mail--> ASND, AESND or unknown
//                       ^-------------------- "back to the ROM" --------'
//
// libogc's two mixers are known, and their voices advance in silence. Any other program takes its
// mails and never replies.
#pragma once

#include <array>
#include <optional>

#include "console/bus/board.hpp"

namespace vaquita::console {

class Microcode {
 public:
  /// A mail from the DSP, if there is one.
  using Reply = std::optional<u32>;

  explicit Microcode(Board& board) : board_(board) {}

  void reset() { state_ = State::stopped; }
  /// The DSP has been let go. It starts from its ROM, or else from the short program with which
  /// libogc clears its memory. If it was only paused, it goes on where it was.
  Reply start(bool from_rom);
  Reply receive(u32 mail);

  /// Whether the DSP interrupts the CPU when it sends this mail.
  static bool interrupts(u32 reply);

 private:
  enum class State : u8 { stopped, rom, loaded, asnd, aesnd, unknown };

  Reply enter_rom();
  Reply receive_in_rom(u32 mail);
  void inspect(ByteSpan code);
  void identify(u32 first_mail);
  Reply receive_in_asnd(u32 mail);
  Reply receive_in_aesnd(u32 mail);

  Board& board_;
  State state_ = State::stopped;
  std::array<u32, 10> boot_mails_{};
  u32 boot_mail_count_ = 0;
  bool awaits_voice_block_ = false;
  u32 voice_block_ = 0;
  // How versions of AESND differ.
  u32 pause_flag_ = 0;
  bool yields_after_output_ = false;
};

}  // namespace vaquita::console
