#pragma once

#include <vaquita/gx/registers.hpp>

namespace vaquita {

/// How the colour channels that are on use the lights. Each mask has a bit for each light.
struct LightUse {
  u32 any = 0;
  u32 as_spot = 0;
  u32 as_specular = 0;

  explicit LightUse(const Registers& registers) {
    const u32 channels = registers.get<xf::ChannelCount>().count;
    // The controls are those of colour 0, colour 1, alpha 0 and alpha 1.
    for (u32 index = 0; index < xf::ChannelControl::slot.count; ++index) {
      const auto control = registers.get<xf::ChannelControl>(index);
      if (index % 2 >= channels || !control.lighting) continue;
      any |= control.lights();
      if (control.attenuate)
        (control.attenuation == AttenuationKind::spot ? as_spot : as_specular) |= control.lights();
    }
  }
};

}  // namespace vaquita
