// The external framebuffer (XFB): the picture in RAM that the television shows.
#pragma once

#include <vaquita/base/image.hpp>

#include "console/bus/ram.hpp"

namespace vaquita::console {

/// Where the video interface finds its picture. Each pair of pixels is the bytes Y, U, Y and V.
struct ScanOut {
  static constexpr u32 bytes_per_pixel = 2;

  u32 address = 0;  ///< Physical.
  u32 stride = 0;   ///< In bytes.
  int width = 0;    ///< Even.
  int lines = 0;
  bool blanked = false;

  /// Bytes from the first pixel to the last.
  u32 extent() const { return (lines - 1) * stride + width * bytes_per_pixel; }

  friend bool operator==(const ScanOut&, const ScanOut&) = default;
};

/// The picture, in exactly the colours that Gpu::display_lines gives for the same bytes. It is
/// black if it is blanked, and so is any line that lies outside RAM.
Image read_xfb(const Ram& ram, const ScanOut& scan_out);

}  // namespace vaquita::console
