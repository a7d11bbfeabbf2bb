#include "gpu/tev/program_cache.hpp"

#include "base/digest.hpp"

namespace vaquita::core {

std::size_t ProgramCache::KeyHash::operator()(const Key& key) const {
  return static_cast<std::size_t>(digest(std::span<const u32>(key)));
}

ProgramCache::Entry ProgramCache::find(const Registers& registers, Fidelity fidelity) {
  Key key;
  std::ranges::transform(program_registers, key.begin(),
                         [&](u32 address) { return registers.bp[address]; });
  key.back() = pack(registers.get<xf::TexGenCount>()) << 8 | static_cast<u32>(fidelity);
  Entry& entry = entries_[key];
  if (entry.program == nullptr)
    entry = {compile_program(registers, fidelity, arena_), sampled_maps(registers)};
  return entry;
}

void ProgramCache::trim() {
  if (!full()) return;
  entries_.clear();
  arena_.release();
}

}  // namespace vaquita::core
