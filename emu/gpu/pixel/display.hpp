#pragma once

#include <utility>
#include <vaquita/base/image.hpp>
#include <vaquita/gx/copy.hpp>

namespace vaquita::core {

/// Puts display copies together into pictures. A stream says nothing of the video interface, so the
/// passes of one picture are known only by their landing on adjoining or overlapping lines.
class Display {
 public:
  /// Whether this copy would add lines to a picture that is still open.
  bool continues(const CopyPlan& copy) const;
  /// Makes room for the copy's lines, and returns the first.
  Rgba8* admit(const CopyPlan& copy);

  /// A picture as tall as a television's cannot be waiting for another pass.
  bool full() const { return picture_.height >= 480; }
  /// Says whether there was an open picture to close.
  bool close() { return std::exchange(open_, false); }
  const Image& picture() const { return picture_; }

 private:
  s64 first_line_of(const CopyPlan& copy) const { return (s64{copy.address} - address_) / stride_; }

  Image picture_;
  u32 address_ = 0;
  u32 stride_ = 0;
  bool open_ = false;
};

}  // namespace vaquita::core
