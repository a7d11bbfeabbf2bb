#include "gpu/transform/xf_memory.hpp"

#include <cstring>

namespace vaquita::core {

void MatrixVersions::refresh(Matrices::Bank bank, const Registers& registers, Arena& arena) {
  constexpr u32 group_rows = Matrices::group_rows;
  const u32 count = bank.rows / group_rows;
  for (stale_groups &= low_bits(static_cast<int>(count)); stale_groups != 0;
       stale_groups &= stale_groups - 1) {
    const u32 index = std::countr_zero(stale_groups);
    // The fourth word of a normal matrix's row is the first of the next, and is never used.
    const auto row = [&](u32 number) {
      Row words;
      std::memcpy(&words,
                  &registers.xf[bank.address + (index * group_rows + number) * bank.columns],
                  sizeof(Row));
      return words;
    };
    const auto* group =
        arena.make<Matrices::Group>(Matrices::Group{row(0), row(1), row(2), row(3)});
    // The normal matrices have half as many rows. Repeating them makes their row numbers wrap.
    for (u32 place = index; place < latest.groups.size(); place += count)
      latest.groups[place] = group;
  }
}

Lights::Lights(const Registers& registers) {
  using Words = xf::LightWords;
  u32 address = xf::lights;
  const auto triple = [&](u32 word) {
    return std::array{registers.xf_float(address + word), registers.xf_float(address + word + 1),
                      registers.xf_float(address + word + 2)};
  };
  for (Light& light : lights) {
    const auto color = unpack<xf::MaterialColor>(registers.xf[address + Words::color]);
    light = {{static_cast<float>(color.r), static_cast<float>(color.g), static_cast<float>(color.b),
              static_cast<float>(color.a)},
             triple(Words::angle_attenuation),
             triple(Words::distance_attenuation),
             triple(Words::position),
             triple(Words::direction)};
    address += Words::size;
  }
}

}  // namespace vaquita::core
