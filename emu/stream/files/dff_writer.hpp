// Makes a .dff a frame at a time, such that the file is whole after each.
#pragma once

#include "base/growing_file.hpp"
#include "stream/files/dff_dolphin.hpp"

namespace vaquita::dff {

class Writer {
 public:
  /// The list of frames gets room for `expected_frames`, and moves to the end if it outgrows that.
  Writer(const StartState& start, std::size_t expected_frames);

  /// Throws Error if the file would pass a limit.
  void add(const Frame& frame);
  /// What the file has gained since the last call.
  FileGrowth take();

 private:
  Section append(const auto& elements);
  void patch(u64 offset, const auto& records);
  void write_start(const StartState& start);
  void move_list(std::size_t room);

  DolphinFixes fixes_;
  Header header_;
  std::vector<u8> prelude_;  ///< Until the first frame has taken it.
  std::vector<UpdateRecord> postponed_;
  std::vector<FrameRecord> frames_;
  std::size_t listed_frames_ = 0;  ///< How many of those the file's list has as they are now.
  std::size_t room_in_list_ = 0;
  u64 size_ = 0;
  FileGrowth growth_;
};

}  // namespace vaquita::dff
