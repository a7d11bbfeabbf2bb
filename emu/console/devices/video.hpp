// The video interface (VI), which sends a picture in RAM to the television and is every program's
// clock.
//
// A frame is two fields, even when it is not interlaced. Each is counted in half lines:
//
//   | sync: 3 x EQU | blank: PRB | picture: 2 x ACV | blank: PSB |
//   ^ libogc's interrupt         ^ on_retrace
//
// libogc's handler writes the registers for a field at its start, so the picture is taken later,
// at the first active line. The horizontal scaler and the shape of the signal are left out.
#pragma once

#include <array>
#include <optional>

#include "console/bus/board.hpp"
#include "stream/live/xfb.hpp"

namespace vaquita::console {

class VideoInterface final : public Device {
 public:
  /// Starts as a loader leaves it: running in the television's standard, and blanked.
  explicit VideoInterface(Board& board);

  u32 read(u32 offset) override;
  void write(u32 offset, u32 value) override;
  Cycles next_change(u32 offset) override;

  /// Both fields, woven together if they are interlaced. Nothing if the registers point at no XFB.
  std::optional<ScanOut> scan_out() const;
  /// Between a 200th and a 20th of a second, whatever the registers say.
  Cycles field_length() const { return timing_.fields[field_].length; }
  /// When the present field began, with its vertical blanking.
  Cycles field_start() const { return field_start_; }
  Cycles line_length() const { return timing_.line; }

  /// Called between two fields, before the program can hear of the new one.
  std::function<void()> on_field_end = [] {};
  /// Called once in each field, at its first active line.
  std::function<void()> on_retrace = [] {};

 private:
  struct Timing {
    struct Field {
      Cycles length = 0;
      Cycles first_active_line = 0;
    };
    Cycles sample = 0;
    Cycles line = 0;
    std::array<Field, 2> fields;
  };

  u32 read16(u32 offset) const { return registers_[offset / 2]; }
  u32 read32(u32 offset) const { return read16(offset) << 16 | read16(offset + 2); }
  void store16(u32 offset, u32 value) { registers_[offset / 2] = static_cast<u16>(value); }
  void store32(u32 offset, u32 value);
  void start_in_standard();
  void update_timing();

  Cycles field_end() const { return field_start_ + field_length(); }
  Cycles picture_time() const { return field_start_ + timing_.fields[field_].first_active_line; }
  Cycles field_offset() const { return field_ == 0 ? 0 : timing_.fields[0].length; }
  Cycles time_into_frame() const;
  Cycles interrupt_time(u32 offset) const;
  void flag_reached_interrupts();
  void advance();
  void update_outputs();

  Board& board_;
  std::array<u16, 0x200> registers_{};
  Timing timing_;
  u32 shown_lines_ = 0;  ///< The latest ACV that was not 0, which sizes a blanked picture.
  u32 field_ = 0;
  Cycles field_start_ = 0;
  Cycles unchecked_from_ = 0;  ///< Interrupts before this time have been flagged.
  bool has_retraced_ = false;  ///< In this field.
  Timer timer_;
};

}  // namespace vaquita::console
