#include "gx/frame_counter.hpp"

#include <cmath>

namespace vaquita {
namespace {

/// A picture as tall as an NTSC television's is not waiting for another pass.
constexpr s64 full_picture_lines = 480;
constexpr s64 most_picture_lines = 576;
/// Passes share a few rows, which the copy filter reads, so their rows and lines match only nearly.
constexpr float most_shared_rows = 8;

/// How many XFB lines below `upper` the copy `lower` starts. The two have the same stride.
s64 lines_between(const CopyPlan& upper, const CopyPlan& lower) {
  return (s64{lower.address} - upper.address) / upper.stride;
}

}  // namespace

FrameCounter::DisplayCopy::DisplayCopy(const Registers& registers) : plan(registers) {
  screen_row = plan.source.top + 2 * static_cast<int>(registers.get<bp::ScissorOffset>().half_y);
  constexpr u32 y_axis = 1;
  const float viewport_top = registers.get<xf::ViewportOffset>(y_axis).value -
                             std::abs(registers.get<xf::ViewportScale>(y_axis).value);
  viewport_row = static_cast<float>(screen_row) - viewport_top;
}

// Neighbouring lines are no evidence by themselves, since two buffers of a 240-line mode that were
// allocated one after the other lie just so.
// Test: "Display copies are joined only on evidence that they are passes of one picture".
bool FrameCounter::are_parts_of_one_picture(const DisplayCopy& upper, const DisplayCopy& lower,
                                            s64 lines_apart) {
  // Separate buffers do not share lines.
  if (lines_apart < upper.plan.height) return true;

  // The copy filter is told that the picture goes on past the seam, and ends at the outer edges.
  const bp::Copy above = upper.plan.control;
  const bp::Copy below = lower.plan.control;
  if (above.clamp_top && !above.clamp_bottom && !below.clamp_top && below.clamp_bottom) return true;

  // The lower copy shows a part of the scene that lies as much lower as its lines do.
  const auto rows_apart = static_cast<float>(upper.plan.source.height());
  const auto is_a_pass_lower = [&](float rows) {
    return rows > 0 && std::abs(rows - rows_apart) <= most_shared_rows;
  };
  return is_a_pass_lower(static_cast<float>(lower.screen_row - upper.screen_row)) ||
         is_a_pass_lower(lower.viewport_row - upper.viewport_row);
}

bool FrameCounter::continues(const Registers& registers) const {
  if (!open_) return false;
  const DisplayCopy pass(registers);
  const CopyPlan& copy = pass.plan;
  if (copy.stride == 0 || copy.stride != top_->plan.stride || copy.width != top_->plan.width ||
      (s64{copy.address} - top_->plan.address) % copy.stride != 0)
    return false;

  // `lower` must start within `upper` or just after it, and reach further down.
  const auto extends = [](const DisplayCopy& upper, const DisplayCopy& lower) {
    const s64 apart = lines_between(upper.plan, lower.plan);
    return apart > 0 && apart <= upper.plan.height &&
           apart + lower.plan.height > upper.plan.height &&
           are_parts_of_one_picture(upper, lower, apart);
  };
  const auto fits = [](const DisplayCopy& top, const DisplayCopy& bottom) {
    return lines_between(top.plan, bottom.plan) + bottom.plan.height <= most_picture_lines;
  };
  return (extends(*bottom_, pass) && fits(*top_, pass)) ||
         (extends(pass, *top_) && fits(pass, *bottom_));
}

void FrameCounter::add_scan_out(StreamPosition end) {
  open_ = false;
  frame_start_ = std::exchange(pass_start_, end);
  ++count_;
}

void FrameCounter::add_copy(const Registers& registers, StreamPosition end) {
  const DisplayCopy pass(registers);
  if (continues(registers)) {
    (pass.plan.address < top_->plan.address ? top_ : bottom_) = pass;
    open_ = lines_between(top_->plan, bottom_->plan) + bottom_->plan.height < full_picture_lines;
  } else {
    top_ = bottom_ = pass;
    open_ = pass.plan.height < full_picture_lines;
    frame_start_ = pass_start_;
    ++count_;
  }
  pass_start_ = end;
}

}  // namespace vaquita
