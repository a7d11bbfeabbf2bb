// Everything that a test of the GPU needs.
#pragma once

#include "support/catch.hpp"
#include "support/formulas.hpp"
#include "support/random.hpp"
#include "support/recorder.hpp"
#include "support/rig.hpp"

template <>
struct Catch::StringMaker<vaquita::Rect> {
  static std::string convert(vaquita::Rect area) {
    return fmt::format("({}, {}) to ({}, {})", area.left, area.top, area.right, area.bottom);
  }
};
