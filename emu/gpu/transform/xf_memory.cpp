#include "gpu/transform/xf_memory.hpp"

#include <cstring>

namespace vaquita::core {

bool Matrices::forget(Bank bank, u32 address, u32 count) {
  const u32 first = std::max(address, bank.address);
  const u32 end = std::min(address + count, bank.address + bank.rows * bank.columns);
  if (first >= end) return false;
  const auto group_of = [&](u32 word) {
    return (word - bank.address) / (group_rows * bank.columns);
  };
  std::fill(groups.begin() + group_of(first), groups.begin() + group_of(end - 1) + 1, nullptr);
  return true;
}

void Matrices::refresh(Bank bank, const Registers& registers, Arena& arena) {
  const u32 count = bank.rows / group_rows;
  for (u32 index = 0; index < count; ++index) {
    if (groups[index] != nullptr) continue;
    Group& group = *arena.make<Group>();
    // The fourth word of a normal matrix's row is the first of the next, and is never used.
    for (u32 row = 0; row < group_rows; ++row) {
      std::memcpy(&group[row],
                  &registers.xf[bank.address + (index * group_rows + row) * bank.columns],
                  sizeof(Row));
    }
    groups[index] = &group;
  }
  // The normal matrices have half as many rows. Repeating them makes their row numbers wrap.
  std::copy_n(groups.begin(), groups.size() - count, groups.begin() + count);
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
