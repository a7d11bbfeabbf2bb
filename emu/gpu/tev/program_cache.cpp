#include "gpu/tev/program_cache.hpp"

#include "base/quick_hash.hpp"

namespace vaquita::core {

const ProgramCache::Entry& ProgramCache::find(const Registers& registers, Fidelity fidelity) {
  static_assert(shared_program_registers.size() % 2 == 0);
  std::array<u64, 1 + shared_program_registers.size() / 2 + 2 * max_tev_stages> words;
  std::size_t size = 0;
  const auto add = [&](const auto& addresses) {
#pragma GCC unroll 16
    for (std::size_t index = 0; index < addresses.size(); index += 2)
      words[size++] =
          u64{registers.bp[addresses[index]]} << 32 | registers.bp[addresses[index + 1]];
  };
  words[size++] = pack(registers.get<xf::TexGenCount>()) << 8 | static_cast<u32>(fidelity);
  add(shared_program_registers);
  for (u32 stage = 0; stage <= registers.get<bp::GenMode>().last_stage; ++stage)
    add(stage_registers(stage));
  const std::span key = std::span(words).first(size);

  const Entries::value_type*& recent = recent_[quick_hash(key, recent_.size())];
  if (recent == nullptr || !std::ranges::equal(recent->first, key, std::equal_to{})) {
    const auto found = entries_.try_emplace({key.begin(), key.end()}).first;
    if (found->second.program == nullptr)
      found->second = {compile_program(registers, fidelity, arena_), sampled_maps(registers)};
    recent = &*found;
  }
  return recent->second;
}

void ProgramCache::trim() {
  if (!full()) return;
  recent_ = {};
  entries_.clear();
  arena_.release();
}

}  // namespace vaquita::core
