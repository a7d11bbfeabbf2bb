// A control as the numbers that a slider or the arrow keys change, one at a time.
#pragma once

#include <vaquita/api/controls.hpp>

namespace vaquita::viewer {

struct Dial {
  const char* name = "";  ///< Empty if it is the control's only one.
  float value = 0;
  NumberRange range{};
  bool whole = false;

  /// One press of a key up (1) or down (-1).
  float stepped(int steps) const;
};

/// A point's range is a picture of this size.
std::vector<Dial> dials_of(const Control& control, Vec2 picture);
/// The control's value once its dials have been turned to these.
Control::Value value_of(const Control& control, const std::vector<Dial>& dials);

}  // namespace vaquita::viewer
