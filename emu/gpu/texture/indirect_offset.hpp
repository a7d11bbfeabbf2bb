#pragma once

#include <array>
#include <vaquita/registers/bp_texture.hpp>

namespace vaquita::core {

/// What a TEV stage's indirect command does to the stage's coordinate, with its matrix looked up.
struct IndirectOffset {
  bp::IndirectCommand command;
  bool has_matrix =
      false;  ///< A matrix applies, to the texels of an indirect stage that is enabled.
  std::array<std::array<s16, 3>, 2> matrix{};  ///< In 1/1024.
  int exponent = 0;                            ///< The offset is scaled by this power of two.

  bool moves_coordinate() const {
    return has_matrix || command.add_previous || command.wrap_s != IndirectWrap::off ||
           command.wrap_t != IndirectWrap::off;
  }
};

}  // namespace vaquita::core
