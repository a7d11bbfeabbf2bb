// How a homebrew program is to be run.
#pragma once

#include <optional>
#include <string>
#include <vaquita/base/types.hpp>

#include "stream/live/controller.hpp"
#include "stream/live/television.hpp"

namespace vaquita::ogc {

struct Settings {
  std::string name = "program";
  Television television{};
  bool widescreen = false;
  std::optional<InputScript> script{};  ///< For the first controller.
  bool headless = true;
  bool ends_when_idle = true;  ///< A program that draws nothing for a minute is ended.
  bool recorded = false;       ///< What a capture cannot hold is refused.
  bool strict = false;         ///< The first hazard ends the process, with exit code 1.
};

}  // namespace vaquita::ogc
