// A frame's timing, written for people, for scripts and for trace viewers.
#pragma once

#include <vaquita/gpu/timing.hpp>

namespace vaquita::cli {

/// Lists the `top` costliest draws.
std::string frame_as_text(std::size_t number, const FrameTiming& frame, std::size_t top);
std::string frame_as_json(std::size_t number, const FrameTiming& frame);

/// Chrome's trace event format, with a track for frames, one for draws and one for each unit.
class ChromeTrace {
 public:
  explicit ChromeTrace(const std::string& title);

  void add(std::size_t number, const FrameTiming& frame);
  const std::string& finish() { return text_ += "\n]}\n"; }

 private:
  std::string text_;
};

}  // namespace vaquita::cli
