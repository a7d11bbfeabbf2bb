// The pictures of a run that its capture cannot hold, because the CPU drew or blanked them. A test
// runs a source build in another process, and gets its frames from the capture and this log.
#pragma once

#include "base/input_file.hpp"
#include "base/open_file.hpp"
#include "stream/live/live_source.hpp"

namespace vaquita {

class ScreenLogWriter {
 public:
  /// The file must exist, and be empty.
  explicit ScreenLogWriter(const std::filesystem::path& path);

  /// Call it for every frame in turn, with the number of display copies so far.
  void add(const Picture& picture, u64 display_copies);

 private:
  OpenFile file_;
  std::shared_ptr<const Image> previous_;
};

/// Plays the whole run: the capture's frames, with the log's pictures among and over them.
std::unique_ptr<Source> with_screen_log(std::unique_ptr<Source> capture, InputFile log);

}  // namespace vaquita
