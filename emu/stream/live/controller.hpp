// The scripts that hold a controller.
#pragma once

#include <string_view>
#include <vaquita/stream/controller.hpp>
#include <vector>

#include "base/parse.hpp"

namespace vaquita {

/// Lines such as "30-59 right a stick=0,1".
class InputScript {
 public:
  InputScript() = default;
  /// Throws Error, with `name` and the line, for anything that it does not understand.
  InputScript(std::string_view text, const std::string& name);

  /// Adds what the script holds during a frame.
  void apply(std::size_t frame, Controller& controller) const;

 private:
  struct Hold {
    FrameRange frames;
    Controller controller;
  };
  std::vector<Hold> holds_;
};

}  // namespace vaquita
