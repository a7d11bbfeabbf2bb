// A Wii Remote with a nunchuk, as the reports that it takes and sends.
//
// A report is a number and up to 21 bytes. Output reports are the program's orders: it switches the
// camera on, reads the calibration, and chooses which input report it wants. Nearly all input
// reports begin with two bytes of buttons. libogc sends no order until the last has been answered.
//
// Rumble, the speaker and the lights are accepted and do nothing. There is no MotionPlus, and the
// interleaved reports 3E and 3F are left out.
#pragma once

#include "console/ios/remote/camera.hpp"
#include "console/ios/remote/nunchuk.hpp"

namespace vaquita::console {

class WiiRemote {
 public:
  /// Gives the reports that answer an output report.
  std::vector<Packet> obey(ByteSpan report, const Controller& controller);
  /// Gives the input reports for one field of video.
  std::vector<Packet> report(const Controller& controller);

 private:
  /// An input report's number, and how many bytes each part has in it, after the buttons.
  struct Format {
    u8 number = 0x30;
    u8 acceleration = 0;
    u8 camera = 0;
    u8 extension = 0;
  };

  void choose_format(u8 number);
  Packet status(const Controller& controller) const;
  void write_memory(PacketReader order);
  std::vector<Packet> read_memory(PacketReader order, const Controller& controller) const;
  Packet input_report(const Controller& controller, const CameraDots& dots) const;

  Format format_;
  u8 lights_ = 0;
  bool camera_on_ = false;
  bool speaker_on_ = false;
  Nunchuk nunchuk_;

  CameraDots last_dots_;
  int fields_until_blink_ = 0;
};

}  // namespace vaquita::console
