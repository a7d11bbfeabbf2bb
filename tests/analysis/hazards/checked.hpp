// Pieces of streams as text, and the rules that they fire.
#pragma once

#include <vaquita/analysis/hazards.hpp>
#include <vaquita/stream/gxs.hpp>

#include "support/catch.hpp"

namespace vaquita::test {

inline const std::string point = "\ndraw points\n 0 0 0.5, 1 2 3 4\n";  // 19 bytes.

/// Stage 0 shows an 8x8 texture at 0x1000, with a coordinate made from the position.
inline const std::string textured = R"(
  texture_image width=8 height=8 format=i8
  texture_address address=0x1000
  texgen source=position
  texgen_count 1
  gen_mode tex_coords=1
  tev_order textured0
  tev_color d=tex
)";

inline std::vector<Finding> findings_of(const std::string& text) {
  return find_hazards(*make_source(assemble(text), "test"), {.gpu = {.threads = 1}});
}

/// The names of the rules that fire, in order.
inline std::string fired(const std::string& text) {
  std::string names;
  for (const Finding& finding : findings_of(text))
    names += (names.empty() ? "" : " ") + finding.rule;
  return names.empty() ? "nothing" : names;
}

}  // namespace vaquita::test
