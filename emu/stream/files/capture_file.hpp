// A capture that is written while it is recorded.
#pragma once

#include "stream/files/dff_writer.hpp"
#include "stream/text/growing_text.hpp"

namespace vaquita {

/// The file is whole after each frame, so it keeps the frames so far however the process ends. It
/// is a .gxs if its name says so, and otherwise a .dff.
class CaptureFile {
 public:
  /// Removes any old file. The new one appears with its first frame.
  explicit CaptureFile(const std::filesystem::path& path);

  /// Call it once, before the first frame. `expected_frames` is only a hint.
  void begin(const StartState& start, std::size_t expected_frames);
  bool has_begun() const { return dff_ || gxs_; }
  void add(const Frame& frame);
  void close();

 private:
  bool is_text_;
  GrowingFile file_;
  std::optional<dff::Writer> dff_;
  std::optional<text::GrowingText> gxs_;
};

}  // namespace vaquita
