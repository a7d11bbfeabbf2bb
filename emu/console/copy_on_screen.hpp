// What the screen makes of a display copy: the program may draw over it with the CPU, or blank it.
//
// The answer must not depend on the speed of the CPU, so it is not taken at any retrace that
// happens to come, when the CPU may be halfway through its text. It is taken where the program
// itself is done with the frame: at a retrace that it waits for, or when it turns to drawing the
// next one.
#pragma once

#include <vaquita/stream/player.hpp>

#include "console/devices/video.hpp"

namespace vaquita::console {

class CopyOnScreen {
 public:
  CopyOnScreen(Ram& ram, const VideoInterface& video, Player& player)
      : ram_(ram), video_(video), player_(player) {}

  /// A display copy has reached RAM.
  void note_copy(const CopyPlan& copy);
  /// The CPU has waited to the end of a field. The pixels are final now. The blanking is not, since
  /// libogc writes the registers in its interrupt.
  void note_wait();

  /// Says whether it is time to `finish`.
  bool note_retrace();
  /// Makes the picture final. False if it was so already.
  bool finish();

  /// As Feed::retouched_picture.
  std::shared_ptr<const Image> retouched() const { return retouched_; }

 private:
  enum class Stage : u8 { copied, waited, final };

  Ram& ram_;
  const VideoInterface& video_;
  Player& player_;

  bool has_shown_picture_ = false;
  Stage stage_ = Stage::final;
  u64 retraces_ = 0;        ///< Since the copy.
  std::size_t frames_ = 0;  ///< How many there were, with this one.
  ScanOut xfb_;             ///< Where the frame's passes lie.
  std::shared_ptr<const Image> copied_;
  std::shared_ptr<const Image> retouched_;
};

}  // namespace vaquita::console
