#include "gpu/tev/program_cache.hpp"

#include <utility>

#include "base/digest.hpp"

namespace vaquita::core {

std::size_t ProgramCache::KeyHash::operator()(const Key& key) const {
  return static_cast<std::size_t>(digest(std::span<const u32>(key)));
}

ProgramCache::Entry ProgramCache::find(const Registers& registers, Fidelity fidelity) {
  // Naming each address as a constant lets the compiler copy neighbouring registers together.
  const Key key = [&]<std::size_t... Index>(std::index_sequence<Index...>) {
    return Key{registers.bp[program_registers[Index]]...,
               pack(registers.get<xf::TexGenCount>()) << 8 | static_cast<u32>(fidelity)};
  }
  (std::make_index_sequence<program_registers.size()>());
  // Programs often set a stage up in steps, and end where they were for the draw before.
  if (latest_ == nullptr || latest_->first != key) latest_ = &*entries_.try_emplace(key).first;
  Entry& entry = latest_->second;
  if (entry.program == nullptr)
    entry = {compile_program(registers, fidelity, arena_), sampled_maps(registers)};
  return entry;
}

void ProgramCache::trim() {
  if (!full()) return;
  latest_ = nullptr;
  entries_.clear();
  arena_.release();
}

}  // namespace vaquita::core
