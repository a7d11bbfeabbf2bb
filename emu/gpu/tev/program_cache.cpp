#include "gpu/tev/program_cache.hpp"

#include "base/digest.hpp"

namespace vaquita::core {

const Program& ProgramCache::find(const Registers& registers, Fidelity fidelity) {
  std::array<u32, program_registers.size() + 1> key;
  std::ranges::transform(program_registers, key.begin(),
                         [&](u32 address) { return registers.bp[address]; });
  key.back() = pack(registers.get<xf::TexGenCount>()) << 8 | static_cast<u32>(fidelity);
  const Program*& program = by_digest_[digest(std::span<const u32>(key))];
  if (program == nullptr) program = compile_program(registers, fidelity, arena_);
  return *program;
}

void ProgramCache::trim() {
  if (!full()) return;
  by_digest_.clear();
  arena_.release();
}

}  // namespace vaquita::core
