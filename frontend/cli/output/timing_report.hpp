// A frame's timing, written for people, for scripts and for trace viewers.
#pragma once

#include <map>
#include <optional>
#include <span>
#include <vaquita/gpu/timing.hpp>
#include <vaquita/stream/source_line.hpp>

namespace vaquita::cli {

/// For each of a frame's draws, the call in the program that made it, where that is known.
using DrawCalls = std::span<const std::optional<SourceLine>>;

/// Lists the `top` costliest draws.
std::string frame_as_text(std::size_t number, const FrameTiming& frame, DrawCalls calls,
                          std::size_t top);
std::string frame_as_json(std::size_t number, const FrameTiming& frame, DrawCalls calls);

/// What the draws of each of a program's functions cost, over many frames.
class FunctionTotals {
 public:
  void add(const FrameTiming& frame, DrawCalls calls);
  bool empty() const { return totals_.empty(); }

  // Both put the costliest first.
  std::string as_text() const;
  std::string as_json() const;

 private:
  struct Total {
    std::string_view function;
    u64 draws = 0;
    u64 cycles = 0;
  };

  std::vector<Total> sorted() const;

  std::map<std::string_view, Total> totals_;
  u64 cycles_of_frames_ = 0;
};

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
