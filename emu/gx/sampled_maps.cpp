#include "gx/sampled_maps.hpp"

#include "gx/tev_usage.hpp"

namespace vaquita {

MapSet sampled_maps(const Registers& registers) {
  MapSet maps;
  if (generated_coords(registers) == 0) return maps;
  const auto mode = registers.get<bp::GenMode>();
  const TevUsage usage = find_tev_usage(registers, OutputAlpha::used);
  for (u32 number = 0; number <= mode.last_stage; ++number) {
    const TevStageSetup stage = registers.tev_stage(number);
    if (usage.stages[number].texel_used) maps.set(stage.map);
    if (usage.stages[number].indirect_texel_used && stage.indirect.stage < mode.indirect_stages)
      maps.set(registers.get<bp::IndirectSources>().map[stage.indirect.stage]);
  }
  return maps;
}

MapSet looked_up_maps(const Registers& registers) {
  MapSet maps;
  if (generated_coords(registers) == 0) return maps;
  const auto mode = registers.get<bp::GenMode>();
  for (u32 number = 0; number <= mode.last_stage; ++number) {
    if (const TevStageSetup stage = registers.tev_stage(number); stage.textured)
      maps.set(stage.map);
  }
  const auto indirect = registers.get<bp::IndirectSources>();
  for (u32 number = 0; number < mode.indirect_stages && number < indirect.map.size(); ++number)
    maps.set(indirect.map[number]);
  return maps;
}

}  // namespace vaquita
