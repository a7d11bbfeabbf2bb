// The external framebuffer (XFB): the picture in RAM that the television shows.
#pragma once

#include <memory>
#include <vaquita/base/image.hpp>

namespace vaquita {

/// Where the video interface finds its picture. Each pair of pixels is the bytes Y, U, Y and V.
struct ScanOut {
  static constexpr u32 bytes_per_pixel = 2;
  static constexpr u32 bytes_per_pair = 4;

  u32 address = 0;  ///< Physical. A source build has no such addresses, and leaves it 0.
  u32 stride = 0;   ///< In bytes.
  int width = 0;    ///< Even.
  int lines = 0;
  bool blanked = false;

  /// Bytes from the first pixel to the last.
  u32 extent() const { return (lines - 1) * stride + width * bytes_per_pixel; }

  friend bool operator==(const ScanOut&, const ScanOut&) = default;
};

/// The picture, in exactly the colours that Gpu::display_lines gives for the same bytes. It is
/// black if it is blanked, or if `bytes` do not reach to its end.
Image read_xfb(ByteSpan bytes, const ScanOut& scan_out);
/// What the screen shows, as Feed::retouched_picture gives it: null if it is the display copy.
std::shared_ptr<const Image> if_retouched(Image shown, const Image& copied);

}  // namespace vaquita
