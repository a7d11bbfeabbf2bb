// A frame's timing, written for people, for scripts and for trace viewers.
#pragma once

#include <map>
#include <optional>
#include <vaquita/gpu/timing.hpp>
#include <vaquita/stream/source_line.hpp>

#include "base/draft_file.hpp"

namespace vaquita::cli {

/// The call in the program that made a draw, where that is known.
using DrawCall = std::optional<SourceLine>;

/// Is given each frame piece by piece: its totals, all its draws, and then all its copies.
class TimingReport {
 public:
  virtual ~TimingReport() = default;

  virtual void begin_frame(std::size_t number, const FrameTiming& frame) = 0;
  virtual void add_draw(const DrawTiming& draw, const DrawCall& call) = 0;
  virtual void add_copy(const CopyTiming& /*copy*/) {}
  virtual void end_frame(const FrameTiming& /*frame*/) {}
};

/// Prints each frame with its `top` costliest draws.
class TextTimingReport final : public TimingReport {
 public:
  explicit TextTimingReport(std::size_t top) : top_(top) {}

  void begin_frame(std::size_t number, const FrameTiming& frame) override;
  void add_draw(const DrawTiming& draw, const DrawCall& call) override;
  void add_copy(const CopyTiming& copy) override;
  void end_frame(const FrameTiming& frame) override;

 private:
  struct Row {
    DrawTiming draw;
    DrawCall call;
  };

  static bool is_costlier(const Row& a, const Row& b);

  std::size_t top_;
  std::vector<Row> costliest_;  ///< A heap, with the cheapest of them on top.
  Charge other_draws_;
  Charge copies_;
  CopyTiming last_copy_;
};

/// Prints each frame as an element of a JSON list, which it opens but does not close.
class JsonTimingReport final : public TimingReport {
 public:
  explicit JsonTimingReport(Console console) : console_(console) {}

  void begin_frame(std::size_t number, const FrameTiming& frame) override;
  void add_draw(const DrawTiming& draw, const DrawCall& call) override;
  void add_copy(const CopyTiming& copy) override;
  void end_frame(const FrameTiming& frame) override;

 private:
  Console console_;
  bool has_frames_ = false;
  // Of the current frame.
  bool has_draws_ = false;
  bool has_copies_ = false;
};

/// What the draws of each of a program's functions cost, over many frames.
class FunctionTotals final : public TimingReport {
 public:
  void begin_frame(std::size_t number, const FrameTiming& frame) override;
  void add_draw(const DrawTiming& draw, const DrawCall& call) override;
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
class ChromeTrace final : public TimingReport {
 public:
  ChromeTrace(const std::filesystem::path& path, const std::string& title);

  void begin_frame(std::size_t number, const FrameTiming& frame) override;
  void add_draw(const DrawTiming& draw, const DrawCall& call) override;
  void add_copy(const CopyTiming& copy) override;
  /// Until this is called, the file is as it was.
  void finish();

 private:
  void add_slice(int track, const std::string& name, UnitSpan span, const std::string& arguments);
  void add_whole(int track, const std::string& name, const Charge& charge,
                 const std::string& remark);
  void add_work(const std::string& name, const Charge& charge, const std::string& remark);

  DraftFile file_;
  double clock_hz_ = 1;
};

}  // namespace vaquita::cli
