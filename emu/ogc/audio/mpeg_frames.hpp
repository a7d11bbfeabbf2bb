// Finds the frames of an MPEG audio file, such as an MP3, by their headers. It decodes nothing.
#pragma once

#include <functional>
#include <optional>
#include <vaquita/base/types.hpp>
#include <vector>

namespace vaquita::ogc {

struct MpegFrame {
  u32 size = 0;  ///< In bytes, with its header.
  u32 samples = 0;
  u32 rate = 0;
};

class MpegFrames {
 public:
  /// Fills the start of a buffer with the file's next bytes, and returns how many. 0 is the end.
  using Read = std::function<std::size_t(std::span<u8>)>;

  explicit MpegFrames(Read read) : read_(std::move(read)) {}

  /// Skips tags, and anything else that is no frame. Nothing at the end of the file.
  std::optional<MpegFrame> next();

 private:
  bool has(std::size_t size);
  std::optional<MpegFrame> frame_at(std::size_t offset);
  void skip_tag();

  Read read_;
  std::vector<u8> bytes_;
  std::size_t position_ = 0;  ///< After a tag, it may lie beyond what has been read.
  bool follows_frame_ = false;
  bool has_ended_ = false;
};

}  // namespace vaquita::ogc
