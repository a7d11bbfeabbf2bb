// The colours and texture sizes that a vertex is given. They are a part of the DrawState of their
// own, because programs change them far more often than they change the lighting or the texgens.
#pragma once

#include <vaquita/gx/registers.hpp>

#include "base/simd/block.hpp"
#include "gpu/handoff/varyings.hpp"

namespace vaquita::core {

class TransformConstants {
 public:
  explicit TransformConstants(const Registers& registers) {
    const auto argb = [](auto color) { return to_argb({color.r, color.g, color.b, color.a}); };
    for (u32 channel = 0; channel < 2; ++channel) {
      materials[channel] = argb(registers.get<xf::MaterialColor>(channel));
      ambients[channel] = argb(registers.get<xf::AmbientColor>(channel));
    }
    std::copy_n(&registers.bp[bp::CoordScaleS::slot.base], scale_words_.size(),
                scale_words_.begin());
  }

  bp::CoordScaleS s(u32 coord) const { return unpack<bp::CoordScaleS>(scale_words_[2 * coord]); }
  bp::CoordScaleT t(u32 coord) const {
    return unpack<bp::CoordScaleT>(scale_words_[2 * coord + 1]);
  }
  /// From 0..1 to sampler units, along s and t.
  std::array<float, 2> scale(u32 coord) const {
    return {static_cast<float>(texel_unit * (s(coord).size_minus_1 + 1)),
            static_cast<float>(texel_unit * (t(coord).size_minus_1 + 1))};
  }
  std::array<bool, 2> cylindrical(u32 coord) const {
    return {s(coord).cylindrical, t(coord).cylindrical};
  }

  std::array<Argb, 2> materials;
  std::array<Argb, 2> ambients;

 private:
  /// Few of them are in use, so they are unpacked only when they are read.
  std::array<u32, 2 * bp::CoordScaleS::slot.count> scale_words_;
};

}  // namespace vaquita::core
